// The home page's list of games that are begun, unsent or refused.

import { el, fill } from "../dom.js";
import { plural, sentence } from "../format.js";
import { button } from "../widgets.js";
import { attemptsOf, deleteAttempt, savedGame } from "./attempts.js";
import { actions, client, link, note } from "./site.js";
import { when } from "./times.js";

export function showUnfinished(section, player) {
  const attempts = attemptsOf(player);
  section.hidden = attempts.length === 0;
  const rows = attempts.map((attempt) => row(attempt, () => showUnfinished(section, player)));
  fill(section, el("h2", {}, "Where you left off"), el("ul", { class: "listing" }, rows));
}

function row(attempt, refresh) {
  const { ticket, title } = attempt;
  const { words, isLost } = stateOf(attempt);
  const path = `play/${ticket.round}#${ticket.ticket}`;
  function dismiss() {
    deleteAttempt(attempt);
    refresh();
  }
  return el(
    "li",
    {},
    el("img", {
      src: new URL(`${ticket.puzzle.game}.svg`, import.meta.url),
      alt: "",
      width: 40,
      height: 40,
    }),
    el("div", {}, el("strong", {}, el("bdi", {}, title)), note(words)),
    isLost
      ? actions(link(path, "Open"), button(null, "Dismiss", dismiss))
      : link(path, "Continue", "primary"),
  );
}

function stateOf(attempt) {
  const { ticket, refusal } = attempt;
  const made = `${plural(savedGame(attempt).moves.length, "move")} made.`;
  if (client.queued.some((game) => game.ticket === ticket.ticket))
    return { words: "Finished, and being sent." };
  if (refusal) return { words: `Not ranked. ${sentence(refusal)}`, isLost: true };
  if (attempt.expired) return { words: `${made} Its time has run out.`, isLost: true };
  return {
    words: ticket.expires_at ? `${made} Its time runs out ${when(ticket.expires_at)}.` : made,
  };
}
