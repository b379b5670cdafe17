// Which puzzles this page may run the solver on. A leaderboard restricts it, or its own viewer would
// hand a player the best line for an open round.

import { readStored, writeStored } from "./storage.js";

const STORAGE_KEY = "plurisnake:practice-deals";
const DEALS_KEPT = 200;

const keyOf = ({ game, seed, board }) => `${game}:${seed ?? ""}:${board ?? ""}`;
const storedDeals = () => [readStored(STORAGE_KEY) ?? []].flat();

const allowed = new Set();
let policy = () => true;

/**
 * `ask({puzzle, board})` returns, or resolves to, whether the solver may run on a puzzle. `board` is
 * its start position as text. Boards that practice dealt in this browser are always allowed.
 */
export function setSolverPolicy(ask) {
  policy = ask;
}

/** Allows a puzzle on this page, whatever the policy says. */
export function allowSolving(puzzle) {
  allowed.add(keyOf(puzzle));
}

/** Allows a board that practice dealt, on later visits too. */
export function recordDeal(puzzle) {
  allowSolving(puzzle);
  writeStored(STORAGE_KEY, [...storedDeals(), keyOf(puzzle)].slice(-DEALS_KEPT));
}

/** Throws an Error for the user, unless the solver may run on this puzzle. */
export async function checkMaySolve(puzzle, board) {
  const key = keyOf(puzzle);
  if (allowed.has(key) || storedDeals().includes(key)) return;
  if ((await policy({ puzzle, board })) !== true) {
    throw new Error("on this site the solver works only on closed rounds and practice boards");
  }
  allowed.add(key);
}
