// Ranked play: take a ticket, play its puzzle, and send the replay.

import { el, fill } from "../web/dom.js";
import { mountPlay } from "../web/play/play.js";
import { RemoteGame } from "../web/play/remote-game.js";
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
    if (ticket) gameFor(ticket).forget();
    ticket = await call("POST", "v1/tickets", { game });
    remember(slot, ticket);
  }
  const attempt = gameFor(ticket);

  function endAttempt() {
    attempt.forget();
    if (recall(slot)?.ticket === ticket.ticket) remember(slot, null);
  }

  const playAgain = () => el("a", { class: "button", href: location.href }, "Play again");

  async function submit(played, panel) {
    fill(panel, el("p", { class: "muted", role: "status" }, "Sending your game…"));
    try {
      const replay = { format: "plurisnake-replay", version: 1, ...ticket.puzzle, ...played, ticket: ticket.ticket };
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

  await mountPlay(main, attempt, { title: `Ranked, ${ticket.day}`, onFinish: submit });
});

function gameFor({ puzzle, ticket }) {
  return new RemoteGame({ puzzle, url: address("v1/play"), storageKey: storageKey(`game:${ticket}`) });
}

function standing({ score, rank, best }) {
  const place = rank && ` You are ranked ${rank.toLocaleString()}${best > score ? `, with your best of ${best.toLocaleString()}` : ""}.`;
  return el("p", { class: "notice good", role: "status" }, "Verified.", place);
}
