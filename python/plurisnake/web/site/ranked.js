// Ranked play: take a ticket, play its puzzle in the browser, and send the replay.

import { requireSupport } from "../browser-support.js";
import { el } from "../dom.js";
import { plural } from "../format.js";
import { GAMES } from "../games/games.js";
import { mountPlay } from "../play/play.js";
import { loadEngine } from "../wasm.js";
import { button } from "../widgets.js";
import {
  attemptsOf,
  isLive,
  refreshAttempt,
  saveAttempt,
  savedGame,
  storageKeyOf,
} from "./attempts.js";
import { watchDeadline } from "./deadline.js";
import { becomeGuest, currentPlayer, isGuest, logIn, mayBecomeGuest } from "./login.js";
import { Result } from "./result.js";
import {
  actions,
  client,
  data,
  fromTemplate,
  link,
  note,
  playerId,
  reload,
  runPage,
  showPanel,
  siteUrl,
} from "./site.js";
import { followTimes, showTimes } from "./times.js";

const OPENING_POLL_MS = 30_000;

const { round } = data;
const title = el("bdi", {}, round.title);
const ranking = () => link(data.ranking, "See the ranking");
const practice = () =>
  note(
    "New to it? ",
    el("a", { href: siteUrl(`practice/${round.game}`) }, "Learn and practise first"),
    ", with no name and no score.",
  );

const logInLink = () =>
  note("Played here before? ", el("a", { href: siteUrl("account#log-in") }, "Log in"), " first.");

runPage(async (main) => {
  requireSupport();
  if (round.state !== "open" && !attemptsHere(playerId()).length) return showNotOpen(main);
  const player =
    (await currentPlayer()) ?? (mayBecomeGuest() ? null : await logIn(main, practice()));
  const saved = player && (await savedAttempt(player.id));
  if (!saved && round.state !== "open") return showNotOpen(main);
  const attempt = saved ?? (await begin(main, player));
  if (attempt) await play(main, attempt);
});

function attemptsHere(player) {
  const isHere = ({ ticket }) =>
    ticket.round === round.id || (data.isToday && ticket.day && ticket.puzzle.game === round.game);
  return attemptsOf(player).filter(isHere);
}

/** The attempt named in the URL, or else one that the server says can still be ranked. */
async function savedAttempt(player) {
  const kept = attemptsHere(player);
  await Promise.all(
    kept.filter(isLive).map(async (attempt) => (attempt.age = await refreshAttempt(attempt))),
  );
  return kept.find(({ ticket }) => location.hash === `#${ticket.ticket}`) ?? kept.find(isLive);
}

function showNotOpen(main) {
  if (round.state === "upcoming") {
    showPanel(main, title, fromTemplate("opening"), fromTemplate("terms"), practice());
    setInterval(followOpening, OPENING_POLL_MS);
    return followTimes();
  }
  const isClosed = round.state === "closed";
  const words = isClosed
    ? "This round has closed."
    : "This day is over. Once its last games are in, it can be played unranked.";
  const unranked = isClosed && link(`practice/${round.id}`, "Play unranked");
  const today = link("", "Today's puzzles", "primary");
  showPanel(main, title, el("p", {}, words), actions(today, unranked, ranking()));
}

/** The operator can bring a round forward while its players wait. */
async function followOpening() {
  const latest = document.hidden ? round : await client.round(round.id).catch(() => round);
  if (latest.opens_at !== round.opens_at) reload();
}

/** If a ticket uses an attempt or starts a timer, wait for the player to press Start. */
async function begin(main, known) {
  let player = known;
  if (round.attempts || round.time_limit) {
    const fresh = { attempts_left: round.attempts };
    const [progress] = await Promise.all([
      player ? client.progress(round.id) : fresh,
      loadEngine(),
    ]);
    if (progress.attempts_left === 0 && !progress.holds_ticket)
      return showNoAttemptsLeft(main, progress);
    await askToStart(main, progress, !player && logInLink());
    // Another tab may have logged in, or started, meanwhile.
    player ??= await currentPlayer();
    const started = player && (await savedAttempt(player.id));
    if (started) return started;
  }
  player ??= await becomeGuest();
  const ticket = await client.ticket({ round: round.id });
  return saveAttempt({ player: player.id, ticket, title: round.title });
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

function askToStart(main, { attempts_left: left }, offer) {
  const words =
    left === 0
      ? "You began your last attempt in another browser. Here it starts from the first move, and its time has not stopped."
      : [
          left && `You have ${plural(left, "attempt")} left, and starting uses one. `,
          round.time_limit && "The clock runs from the moment that you see the board.",
        ];
  return new Promise((resolve) => {
    const start = button(null, "Start", resolve, "primary");
    showPanel(main, title, fromTemplate("terms"), el("p", {}, words), start, practice(), offer);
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
    elapsed: attempt.age ?? 0,
    footer: el(
      "div",
      { class: "while-playing advice" },
      fromTemplate("advice"),
      isGuest(attempt.player) && [practice(), logInLink()],
    ),
    keys: { ticket: ticket.ticket },
    endWhenCleared: true,
    countMoves: round.tie_break === "moves" && !GAMES[round.game].showsMovesLeft,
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
  watchDeadline(attempt, { end: game.end, hasBegun, signal: ended.signal });
}
