// The engine and the solver, each loaded once, when it is first needed.

import { load } from "./engine/plurisnake.js";

/** The WebAssembly that a one-file page holds. Any other page fetches it from `engine/`. */
export const carried = {};

/** Keeps what `start` gives, unless it fails: the network may be back for the next try. */
function once(name, start) {
  let loading;
  return () => {
    loading ??= start().catch((cause) => {
      loading = null;
      throw new Error(`the ${name} did not load: ${cause.message}`, { cause });
    });
    return loading;
  };
}

export const loadEngine = once("engine", () => load(carried.engine));

export const loadSolver = once("solver", async () => {
  const solver = await import("./engine/solver.js");
  return solver.loadSolver(carried.solver);
});

export const hasSolver = () => !carried.engine || Boolean(carried.solver);

/** A replay of these moves, which claims nothing. */
export const replayOf = (puzzle, moves) =>
  JSON.stringify({ format: "plurisnake-replay", version: 1, ...puzzle, moves });
