// The engine and the solver, each loaded once, when it is first needed.

import { checkMaySolve } from "./analysis-policy.js";
import { requireSupport } from "./browser-support.js";
import { load } from "./engine/plurisnake.js";

let sources = {};

/** Sets where `engine` and `solver` are loaded from. With only an engine, the page has no solver. */
export function setWasmSources(given) {
  sources = given;
}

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

const loadEngineOnce = once("engine", () => load(sources.engine));

export async function loadEngine() {
  requireSupport();
  return loadEngineOnce();
}

const loadSolver = once("solver", async () => {
  const solver = await import("./engine/solver.js");
  return solver.loadSolver(sources.solver);
});

/** The solver, if this page's policy allows it on the puzzle. */
export async function solverFor(puzzle) {
  const { Game } = await loadEngine();
  await checkMaySolve(puzzle, new Game(puzzle).frame.board);
  return loadSolver();
}

export const hasSolver = () => !sources.engine || Boolean(sources.solver);

/** A JSON replay of these moves, with any further `keys`. */
export const replayOf = (puzzle, moves, keys) =>
  JSON.stringify({ format: "plurisnake-replay", version: 1, ...puzzle, moves, ...keys });
