// A line is a sequence of moves to watch: `{label, puzzle, frames}`, plus `verdict`, `bytes` and
// `contents` if it is a replay. It has a step for each frame, and one more if it ends in the
// illegal move `refused`.

import { EngineError } from "../engine/plurisnake.js";
import { safeText } from "../format.js";
import { GAMES } from "../games/games.js";
import { replayOf } from "../wasm.js";

const LONGEST_LABEL = 80;

export const gameOf = (line) => GAMES[line.frames[0].game];
export const lastStep = (line) => line.frames.length - (line.refused ? 0 : 1);
export const frameAt = (line, step) => line.frames[Math.min(step, line.frames.length - 1)];
export const moveAt = (line, step) => line.frames[step]?.move ?? line.refused;
export const movesOf = (frames) => frames.slice(1).map(({ move }) => move);

/** A replay of a line's legal moves, up to a step. */
export const replayTo = (line, step = Infinity) =>
  replayOf(line.puzzle, movesOf(line.frames.slice(0, step + 1)));

/** A variation as a replay in msgpack, with its score. It has no player and no times. */
export function replayOfLine(engine, { puzzle, frames }) {
  const replay = replayOf(puzzle, movesOf(frames), { score: frames.at(-1).score });
  return engine.convert(replay, "msgpack");
}

/** Whether the verdict blames this step. */
export function isFault({ verdict, ...line }, step) {
  return verdict?.ok === false && step === lastStep(line);
}

/** The frames of `line` before step `from`, and then those of `moves`. */
export function framesAfter(engine, line, from, moves) {
  const kept = line.frames.slice(0, from);
  const replay = replayOf(line.puzzle, [...movesOf(kept), ...moves]);
  return [...kept, ...engine.frames(replay, { first: from }).frames];
}

/** Verifies replays. One that cannot be decoded becomes a line with a verdict and no frames. */
export function readLines(engine, replays, expect) {
  const lines = replays.map((replay) => readLine(engine, replay, expect));
  // Label the boards by player if the names differ, and otherwise by file name.
  const players = new Set(lines.map(({ contents }) => contents?.player).filter(Boolean));
  return lines.map((line) => {
    const names = [line.contents?.player, line.name];
    const known = (players.size === lines.length ? names : names.toReversed()).find(Boolean);
    return { ...line, label: safeText(line.label || known || "Replay", LONGEST_LABEL) };
  });
}

function readLine(engine, replay, expect) {
  const { bytes } = replay;
  const judged = replay.verdict ?? engine.verify(bytes, { expect: expect ?? "any" });
  const isPuzzleChecked = !replay.verdict && (expect ?? "any") !== "any";
  const verdict = { ...judged, isPuzzleChecked, message: safeText(judged.message) };
  const contents = bytes && contentsOf(engine, bytes);
  if (!contents) return { ...replay, verdict, frames: [] };
  const { puzzle, moves, times } = contents;
  const reached = verdict.move ?? moves.length;
  return {
    ...replay,
    verdict,
    contents,
    puzzle,
    frames: engine.frames(bytes).frames.slice(0, reached + 1),
    refused: verdict.code === "illegal_move" ? moves[reached - 1] : null,
    unplayed: moves.length - reached,
    times: times?.length ? times.slice(0, reached) : null,
  };
}

function contentsOf(engine, bytes) {
  try {
    return engine.contents(bytes);
  } catch (error) {
    if (error instanceof EngineError) return null;
    throw error;
  }
}

/** The pairs of steps that screening counts as shared, or null if the boards differ. */
export function sharedSteps(engine, [first, second]) {
  if (first.frames[0].board !== second?.frames[0].board) return null;
  return engine
    .sharedMoves(first.bytes, second.bytes)
    .filter(([own, other]) => own <= lastStep(first) && other <= lastStep(second));
}
