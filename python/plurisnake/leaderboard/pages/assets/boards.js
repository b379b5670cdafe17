// What only the browser knows about a board: which row is yours, and how long the day has left.

import { el } from "../web/dom.js";
import { call, recall } from "./api.js";

const MINUTE_MS = 60_000;

function countDown(clock) {
  const minutes = Math.ceil((Date.parse(clock.dateTime) - Date.now()) / MINUTE_MS);
  clock.textContent = minutes > 0 ? `in ${Math.floor(minutes / 60)} h ${minutes % 60} min` : "when you reload";
  setTimeout(countDown, MINUTE_MS, clock);
}

async function pointOut({ id }) {
  const rows = document.querySelectorAll(`tr[data-player="${Number(id)}"]`);
  for (const row of rows) {
    row.setAttribute("aria-current", "true");
    row.querySelector(".name").append(el("span", { class: "badge" }, "You"));
  }
  const { dataset } = document.querySelector("main");
  if (rows.length || !("paged" in dataset)) return;
  const found = await call("GET", `v1/leaderboards/${dataset.board}?around=${id}&limit=1`).catch(() => null);
  if (found) document.querySelector("#paging").prepend(el("a", { class: "button", href: `?around=${id}#marked` }, "Find me"));
}

document.querySelectorAll("[data-countdown]").forEach(countDown);
const player = recall("player");
if (player) pointOut(player);
