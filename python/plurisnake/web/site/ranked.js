// Ranked play: take a ticket, play its puzzle in the browser, and send the replay.

import { el } from "../dom.js";
import { plural } from "../format.js";
import { mountPlay } from "../play/play.js";
import { loadEngine } from "../wasm.js";
import { button } from "../widgets.js";
import { attemptsOf, hasExpired, saveAttempt, savedGame, storageKeyOf } from "./attempts.js";
import { watchDeadline } from "./deadline.js";
import { logIn } from "./login.js";
import { Result } from "./result.js";
import {
  actions,
  client,
  data,
  fromTemplate,
  link,
  note,
  playerId,
  runPage,
  showPanel,
  siteUrl,
} from "./site.js";
import { showTimes, when } from "./times.js";

const { round } = data;
const title = el("bdi", {}, round.title);
const ranking = () => link(data.ranking, "See the board");
const practice = () =>
  note(
    "New to it? ",
    el("a", { href: siteUrl(`practice/${round.game}`) }, "Learn and practise first"),
    ", with no name and no score.",
  );

runPage(async (main) => {
  if (round.state !== "open" && !savedAttempt(playerId())) return showNotOpen(main);
  const player = await logIn(main, practice());
  const attempt = savedAttempt(player.id) ?? (await begin(main, player.id));
  if (attempt) await play(main, attempt);
});

/** The attempt named in the URL, or else one that can still be ranked. */
function savedAttempt(player) {
  const isHere = ({ ticket }) =>
    ticket.round === round.id || (data.isToday && ticket.day && ticket.puzzle.game === round.game);
  const kept = attemptsOf(player).filter(isHere);
  return (
    kept.find(({ ticket }) => location.hash === `#${ticket.ticket}`) ??
    kept.find((attempt) => !hasExpired(attempt) && !attempt.refusal)
  );
}

function showNotOpen(main) {
  const words = {
    upcoming: `This round opens ${when(round.opens_at)}.`,
    finishing: "This day is over. Once its last games are in, it can be played unranked.",
    closed: "This round has closed.",
  };
  const unranked =
    round.state === "closed" && link(`practice/${round.id}`, "Play unranked", "primary");
  showPanel(main, title, el("p", {}, words[round.state]), actions(unranked, ranking()));
}

/** If a ticket uses an attempt or starts a timer, wait for the player to press Start. */
async function begin(main, player) {
  await loadEngine();
  if (round.attempts || round.time_limit) {
    const progress = await client.progress(round.id);
    if (progress.attempts_left === 0 && !progress.holds_ticket)
      return showNoAttemptsLeft(main, progress);
    await askToStart(main, progress);
  }
  return (
    savedAttempt(player) ??
    saveAttempt({ player, ticket: await client.ticket({ round: round.id }), title: round.title })
  );
}

function showNoAttemptsLeft(main, { entry }) {
  const watch = entry !== null && link(`replays/${entry}`, "Watch your game", "primary");
  showPanel(
    main,
    title,
    el("p", {}, "You have no attempt left in this round."),
    actions(watch, ranking()),
  );
}

function askToStart(main, { attempts_left: left }) {
  const words =
    left === 0
      ? "You began your last attempt in another browser. Here it starts from the first move, and its time has not stopped."
      : [
          left && `You have ${plural(left, "attempt")} left, and starting uses one. `,
          round.time_limit && "The clock runs from the moment that you see the board.",
        ];
  return new Promise((resolve) => {
    const start = button(null, "Start", resolve, "primary");
    showPanel(main, title, fromTemplate("terms"), el("p", {}, words), start, practice());
    showTimes();
    start.focus();
  });
}

async function play(main, attempt) {
  const { ticket } = attempt;
  const result = new Result(attempt);
  const ended = new AbortController();
  let { moves } = savedGame(attempt);
  const game = await mountPlay(main, {
    puzzle: ticket.puzzle,
    title: `Ranked: ${ticket.day ?? attempt.title}`,
    storageKey: storageKeyOf(attempt),
    keys: { ticket: ticket.ticket },
    endWhenCleared: true,
    onMove(played) {
      moves = played.moves;
      // Submit before the last move's animation ends, in case the page is closed during it.
      if (played.finished) result.send(played);
    },
    onEnd(played, panel) {
      ended.abort();
      result.send(played);
      panel.append(result.element);
    },
  });
  // Check both: another tab's moves are only in storage, and storage may be blocked.
  const hasBegun = () => moves.length > 0 || savedGame(attempt).moves.length > 0;
  watchDeadline(ticket, { end: game.end, hasBegun, signal: ended.signal });
}
