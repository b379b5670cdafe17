// Formats times in the user's time zone, or as a countdown, and keeps them current.

import { data, millisecondsUntil, reload } from "./site.js";

const MINUTE_MS = 60_000;
const LONGEST_COUNTDOWN_MINUTES = 48 * 60;
const TICK_MS = 500;
// Jittered, so that open pages do not all reload in the same instant.
const RELOAD_DELAY_MS = 3000 * Math.random();
const local = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short" });

export const localTime = (time) => `on ${local.format(new Date(time))}`;

/** Such as `in 3 h 12 min`. A time that is past or far off gets its date. */
export function when(time) {
  const minutes = Math.ceil(millisecondsUntil(time) / MINUTE_MS);
  if (minutes <= 0 || minutes > LONGEST_COUNTDOWN_MINUTES) return localTime(time);
  const [hours, rest] = [Math.floor(minutes / 60), minutes % 60];
  return ["in", hours && `${hours} h`, rest && `${rest} min`].filter(Boolean).join(" ");
}

/** Such as `2 d 03:12:09`. */
function countdown(time) {
  const seconds = Math.max(Math.ceil(millisecondsUntil(time) / 1000), 0);
  const days = Math.floor(seconds / 86_400);
  return (
    (days ? `${days} d ` : "") + new Date((seconds % 86_400) * 1000).toISOString().slice(11, 19)
  );
}

/** Rewrites the `<time>` elements, which the server gives in UTC. */
export function showTimes() {
  for (const time of document.querySelectorAll("time")) {
    const text = (time.matches(".countdown") ? countdown : when)(time.dateTime);
    if (time.textContent !== text) time.textContent = text;
  }
}

/** Keeps the page's times current, and reloads it once one has come, such as a round's opening. */
export function followTimes() {
  const times = [...document.querySelectorAll("time")].map(({ dateTime }) => dateTime);
  const ahead = times.filter((time) => Date.parse(time) > data.now * 1000);
  const ticker = setInterval(() => {
    showTimes();
    const hasCome = ahead.some((time) => millisecondsUntil(time) <= -RELOAD_DELAY_MS);
    if (!hasCome || document.hidden || !navigator.onLine) return;
    clearInterval(ticker);
    reload();
  }, TICK_MS);
  showTimes();
}
