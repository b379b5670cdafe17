// A line is one game to watch: {label, frames, times, verdict, refused, …}, as
// render/viewer_data.py makes it. Its steps are its frames, and one more for `refused`, the illegal
// move that ended it.

import { GAMES } from "../games/games.js";

export const gameOf = (line) => GAMES[line.frames[0].game];
export const lastStep = (line) => line.frames.length - (line.refused ? 0 : 1);
export const frameAt = (line, step) => line.frames[Math.min(step, line.frames.length - 1)];
export const moveAt = (line, step) => line.frames[step]?.move ?? line.refused;

/** Whether the verdict blames this step. */
export function isFault({ verdict, ...line }, step) {
  return verdict?.ok === false && step === lastStep(line);
}

/** The line that leaves `line` at step `from`, and goes on with `frames`. */
export function branch(line, { from, frames, label }) {
  return { label, from, frames: [...line.frames.slice(0, from), ...frames] };
}
