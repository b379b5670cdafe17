// Ranked play: take a ticket, play its puzzle, and send the replay.

import { el, fill } from "../web/dom.js";
import { loadEngine } from "../web/engines.js";
import { forgetGame, mountPlay } from "../web/play/play.js";
import { address, call, recall, remember, storageKey } from "./api.js";
import { logIn, problem, runPage } from "./login.js";

/** Refusals that sending the same game again cannot mend. */
const FINAL_STATUSES = [403, 409, 413, 422];

runPage(async function play(main) {
  const { game } = main.dataset;
  const player = await logIn(main);
  const slot = `ticket:${game}:${player.id}`;
  // An attempt outlives a reload, until its score is in or its ticket has expired.
  let ticket = recall(slot);
  if (!ticket || Date.parse(ticket.expires_at) <= Date.now()) {
    if (ticket) forgetGame(gameKey(ticket));
    ticket = await call("POST", "v1/tickets", { game });
    remember(slot, ticket);
  }

  function endAttempt() {
    forgetGame(gameKey(ticket));
    if (recall(slot)?.ticket === ticket.ticket) remember(slot, null);
  }

  const playAgain = () => el("a", { class: "button", href: location.href }, "Play again");

  async function submit(played, panel) {
    fill(panel, el("p", { class: "muted", role: "status" }, "Sending your game…"));
    try {
      const replay = JSON.parse(new TextDecoder().decode((await loadEngine()).convert(played.replay, "json")));
      const receipt = await call("POST", "v1/scores", replay);
      endAttempt();
      const board = address(`boards/${game}/${ticket.day}${receipt.rank ? `?around=${player.id}#marked` : ""}`);
      const links = [el("a", { class: "button primary", href: board }, "See the board"), playAgain()];
      fill(panel, standing(receipt), el("div", { class: "actions" }, links));
    } catch (error) {
      const isFinal = FINAL_STATUSES.includes(error.status);
      if (isFinal) endAttempt();
      const next = isFinal ? playAgain() : el("button", { class: "primary", onclick: () => submit(played, panel) }, "Send again");
      fill(panel, problem(error), el("div", { class: "actions" }, next));
    }
  }

  const keys = { ticket: ticket.ticket };
  await mountPlay(main, { puzzle: ticket.puzzle, title: `Ranked, ${ticket.day}`, storageKey: gameKey(ticket), keys, onEnd: submit });
});

function gameKey({ ticket }) {
  return storageKey(`game:${ticket}`);
}

function standing({ score, rank, best }) {
  const place = rank && ` You are ranked ${rank.toLocaleString()}${best > score ? `, with your best of ${best.toLocaleString()}` : ""}.`;
  return el("p", { class: "notice good", role: "status" }, "Verified.", place);
}
