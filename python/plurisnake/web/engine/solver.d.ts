/** The solver, which searches in a worker. The manual is docs/javascript.md. */

import type { Replay, Source } from "./plurisnake.js";

export interface SearchOptions {
  /** At 1, the default, a full board takes a second or two. */
  effort?: number;
  /** Ends the search, whose promise is then rejected with the signal's reason. */
  signal?: AbortSignal;
}

export interface Solution {
  /** The moves to play from the position, as text. */
  moves: string[];
  /** The score at their end. */
  score: number;
  /** Whether it is proved that no line scores more. */
  optimal: boolean;
}

/** What the first move of a line achieves. */
export interface Explanation {
  /** A sentence or two, such as "Breaks the last 2 red squares, at c3 and d4." */
  reason: string;
  /** The indices of the cells that the reason is about. */
  cells: number[];
}

export interface Hint extends Explanation {
  /** The move to play, as text. */
  move: string;
  /** The line that it begins, and the score at its end. */
  line: string[];
  score: number;
}

export interface Mistake extends Explanation {
  /** Counted from 1. One past the last move means that it was a mistake to stop. */
  move: number;
  played: string | null;
  cost: number;
  /** What to play instead, and the score at its end. */
  line: string[];
  score: number;
}

export interface Review {
  game: string;
  score: number;
  par: number;
  par_line: string[];
  /** The best final score found from each position, the start first. */
  outlook: number[];
  /** The costliest first. */
  mistakes: Mistake[];
}

export interface Solver {
  /** The best line found from the end of a replay, such as `game.replay()`. */
  solve(replay: Replay, options?: SearchOptions): Promise<Solution>;
  /**
   * A move that a person can follow, or null if stopping is best. `effort` is 0.25 by default.
   * After a hint is followed, the next comes from the same line with no new search.
   */
  hint(replay: Replay, options?: SearchOptions): Promise<Hint | null>;
  /** Where a game lost its points. It takes up to four times as long as `solve`. */
  review(replay: Replay, options?: SearchOptions & { limit?: number }): Promise<Review>;
}

/** Loads the solver: by default `solver.wasm`, from beside this module. */
export function loadSolver(source?: Source): Promise<Solver>;
