// Warns before a ticket expires, and ends its game in time for the score to count.

import { el, fill } from "../dom.js";
import { formatDuration } from "../format.js";
import { data, millisecondsUntil, siteUrl } from "./site.js";

/** The time that is allowed for the replay to reach the server. */
const SENDING_MS = 3000;
const WARNING_MS = 15 * 60_000;
const URGENT_MS = 60_000;
const TICK_MS = 250;

/** Calls `end` just before the ticket expires, if the game `hasBegun()` and `signal` is live. */
export function watchDeadline(ticket, { end, hasBegun, signal }) {
  if (signal.aborted) return;
  const banner = document.querySelector("#deadline");
  const untilEnd = () => millisecondsUntil(ticket.expires_at) - SENDING_MS;
  let alarm;

  function tick() {
    const left = untilEnd();
    if (left <= 0) return runOut(left > -SENDING_MS && hasBegun());
    banner.hidden = left > WARNING_MS && !data.round.time_limit;
    banner.classList.toggle("bad", left <= URGENT_MS);
    banner.role = "timer";
    fill(banner, el("strong", {}, formatDuration(left + 999)), " left, and then the game is sent");
  }

  function runOut(isWorthSending) {
    stop();
    if (isWorthSending) return end();
    banner.hidden = false;
    banner.role = "alert";
    banner.classList.add("bad");
    const today = el("a", { href: siteUrl("") }, "today's puzzles");
    fill(
      banner,
      "The time for this game has run out, so it cannot be ranked. Play on for its own sake, or go to ",
      today,
      ".",
    );
  }

  function stop() {
    clearInterval(ticker);
    clearTimeout(alarm);
    banner.hidden = true;
  }

  // The interval notices time that passed while the device slept, but a hidden tab may throttle it
  // to once a minute. A single timeout is not throttled like that.
  const ticker = setInterval(tick, TICK_MS);
  if (untilEnd() < 2 ** 31) alarm = setTimeout(tick, untilEnd() + TICK_MS);
  signal.addEventListener("abort", stop);
  tick();
}
