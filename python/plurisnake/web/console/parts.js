// The small pieces that the console's pages are built from.

import { el } from "../dom.js";
import { safeText } from "../format.js";

export const when = (time) => time.slice(0, 16).replace("T", " ");

export const badge = (text, tone = "") => el("span", { class: `badge ${tone}` }, text);
export const stateBadge = (state) =>
  state !== "ranked" && badge(state, state === "held" ? "warn" : "bad");

/** With an `entry`, the player's file opens on it. */
export const playerLink = (id, name, entry) =>
  el("a", { href: entry ? `#${id}/${entry}` : `#${id}` }, el("bdi", {}, safeText(name)));

export const card = (title, ...content) =>
  el("section", { class: "card", "aria-label": title }, el("h3", {}, title), content);

/** Each column is `[heading, cellOf, class]`. */
export function table(columns, records) {
  const headings = columns.map(([text, , kind]) => el("th", { scope: "col", class: kind }, text));
  const row = (record) =>
    el(
      "tr",
      {},
      columns.map(([, cellOf, kind]) => el("td", { class: kind }, cellOf(record))),
    );
  return el(
    "table",
    {},
    el("thead", {}, el("tr", {}, headings)),
    el("tbody", {}, records.map(row)),
  );
}
