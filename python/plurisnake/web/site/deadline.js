// Warns before a ticket expires, and ends its game in time for the score to count.
//
// The operator can move a closing time, and a device's clock can jump. So the page keeps asking the
// server, and ends a game only on a recent answer.

import { el, fill } from "../dom.js";
import { formatDuration } from "../format.js";
import { refreshAttempt } from "./attempts.js";
import { data, millisecondsUntil, siteUrl } from "./site.js";

/** The time that is allowed for the replay to reach the server. */
const SENDING_MS = 3000;
const WARNING_MS = 15 * 60_000;
const URGENT_MS = 60_000;
const TICK_MS = 250;
const POLL_MS = 30_000;
/** In the last seconds, an answer of this age stands in for one that is late. */
const RECENT_MS = 8000;
/** How long the last answer may take, and the shortest time between two requests. */
const PATIENCE_MS = 1000;

const since = (time) => Math.abs(Date.now() - time);

/** Calls `end` just before the ticket expires, if the game `hasBegun()` and `signal` is live. */
export function watchDeadline(attempt, { end, hasBegun, signal }) {
  if (signal.aborted) return;
  const banner = document.querySelector("#deadline");
  const untilEnd = () => millisecondsUntil(attempt.ticket.expires_at) - SENDING_MS;
  let answeredAt = Date.now();
  let askedAt = 0;
  let isAsking = false;
  let isStopped = false;
  let alarm;

  async function ask() {
    if (isAsking || since(askedAt) < PATIENCE_MS) return;
    [isAsking, askedAt] = [true, Date.now()];
    const isAnswered = (await refreshAttempt(attempt)) !== null;
    isAsking = false;
    if (isAnswered) answeredAt = Date.now();
    setAlarm();
    tick(isAnswered);
  }

  function tick(isJustAnswered = false) {
    if (isStopped) return;
    if (attempt.expired) return showExpired();
    const left = untilEnd();
    if (left > 0) return countDown(left);
    const isSure = isJustAnswered || (left < -PATIENCE_MS && since(answeredAt) < RECENT_MS);
    if (isSure && hasBegun()) {
      stop();
      return end();
    }
    show("timer", true, "Time is up, unless the round was extended. Asking the leaderboard…");
    ask();
  }

  function countDown(left) {
    const interval = left < RECENT_MS / 2 ? RECENT_MS / 2 : POLL_MS;
    const isIdle = document.hidden && left > WARNING_MS;
    if (!isIdle && Math.min(since(answeredAt), since(askedAt)) > interval) ask();
    if (left > WARNING_MS && !data.round.time_limit) banner.hidden = true;
    else {
      const time = el("strong", {}, formatDuration(left + 999));
      show("timer", left <= URGENT_MS, time, " left, and then the game is sent");
    }
  }

  /** A hidden tab may throttle the interval to once a minute, but not a single timeout. */
  function setAlarm() {
    clearTimeout(alarm);
    const left = untilEnd();
    if (left > 0 && left < 2 ** 31) alarm = setTimeout(() => tick(), left + TICK_MS);
  }

  function showExpired() {
    stop();
    show(
      "alert",
      true,
      "The time for this game has run out, so it cannot be ranked. Play on for its own sake, or go to ",
      el("a", { href: siteUrl("") }, "today's puzzles"),
      ".",
    );
  }

  function show(role, isUrgent, ...words) {
    banner.hidden = false;
    banner.setAttribute("role", role);
    banner.classList.toggle("bad", isUrgent);
    fill(banner, words);
  }

  function stop() {
    isStopped = true;
    clearInterval(ticker);
    clearTimeout(alarm);
    banner.hidden = true;
  }

  const ticker = setInterval(() => tick(), TICK_MS);
  signal.addEventListener("abort", stop);
  setAlarm();
  tick();
}
