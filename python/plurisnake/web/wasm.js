// The engine and the solver, each loaded once, when it is first needed.

import { load } from "./engine/plurisnake.js";

/** The WebAssembly bytes that a one-file page embeds. Other pages fetch them from `engine/`. */
export const embeddedWasm = {};

/** Caches the result of `start`. A failure is not cached, so the next call retries. */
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

export const loadEngine = once("engine", () => load(embeddedWasm.engine));

export const loadSolver = once("solver", async () => {
  const solver = await import("./engine/solver.js");
  return solver.loadSolver(embeddedWasm.solver);
});

export const hasSolver = () => !embeddedWasm.engine || Boolean(embeddedWasm.solver);

/** A JSON replay of these moves, with no claimed score. */
export const replayOf = (puzzle, moves) =>
  JSON.stringify({ format: "plurisnake-replay", version: 1, ...puzzle, moves });
