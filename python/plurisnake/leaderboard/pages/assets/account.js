// The player's own page: their token, logging out, and erasure.

import { el } from "../web/dom.js";
import { address, call, remember } from "./api.js";
import { logIn, runPage, showPanel } from "./login.js";

runPage(async function account(main) {
  const { name, token } = await logIn(main);

  function logOut() {
    if (!confirm("Without a copy of your token you cannot log in again. Log out?")) return;
    remember("player", null);
    runPage(account);
  }

  async function erase() {
    await call("DELETE", "v1/players/me");
    remember("player", null);
    showPanel(main, "Erased", el("p", {}, "Your name, scores and replays are gone."));
  }

  const askToErase = () => confirm("Erase your name, scores and replays? This cannot be undone.") && runPage(erase);

  showPanel(
    main,
    el("bdi", {}, name),
    el("a", { class: "button primary", href: address("") }, "Today's puzzles"),
    token &&
      el(
        "details",
        {},
        el("summary", {}, "Show my token"),
        el("p", { class: "muted" }, "It logs you in on another device. Whoever has it can play as you, or erase you."),
        el("code", { class: "token" }, token),
      ),
    el(
      "div",
      { class: "actions" },
      token && el("button", { onclick: logOut }, "Log out"),
      el("button", { class: "danger", onclick: askToErase }, "Erase my account"),
    ),
  );
});
