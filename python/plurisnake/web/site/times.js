// Formats times in the user's time zone, or as a countdown.

import { millisecondsUntil } from "./site.js";

const MINUTE_MS = 60_000;
const LONGEST_COUNTDOWN_MINUTES = 48 * 60;
const local = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short" });

export const localTime = (time) => `on ${local.format(new Date(time))}`;

/** Such as `in 3 h 12 min`. A time that is past or far off gets its date. */
export function when(time) {
  const minutes = Math.ceil(millisecondsUntil(time) / MINUTE_MS);
  if (minutes <= 0 || minutes > LONGEST_COUNTDOWN_MINUTES) return localTime(time);
  const [hours, rest] = [Math.floor(minutes / 60), minutes % 60];
  return ["in", hours && `${hours} h`, rest && `${rest} min`].filter(Boolean).join(" ");
}

/** Rewrites the `<time>` elements, which the server gives in UTC. */
export function showTimes() {
  for (const time of document.querySelectorAll("time")) time.textContent = when(time.dateTime);
}
