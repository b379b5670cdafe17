// The solver. Each search gets its own worker, since terminating it is the only way to cancel.

import { besideBundle, builtin, compile, readJson, toBytes, toCount, toNumber } from "./bridge.js";

const MISTAKES_NAMED = 3;
const HINT_EFFORT = 0.25;

const defaultSource = () =>
  import.meta.url ? new URL("solver.wasm", import.meta.url) : besideBundle("solver.wasm");

export async function loadSolver(source = defaultSource()) {
  const module = await compile(source);

  async function search(name, replay, { effort = 1, signal }, ...others) {
    // A view would be posted with the whole of its buffer.
    const args = [Uint8Array.from(toBytes(replay)), toNumber("effort", effort), ...others];
    return readJson(...(await inWorker({ module, name, args }, signal)));
  }

  // The game that the last hint leads to. Fresh searches could each prefer another, and go in circles.
  let last = {};

  async function hint(replay, { effort = HINT_EFFORT, signal } = {}) {
    const known = new TextEncoder().encode(last.effort === effort ? last.plan : "");
    const found = await search("plurisnake_hint", replay, { effort, signal }, known);
    if (!found) return null;
    const { plan, ...advice } = found;
    last = { effort, plan };
    return advice;
  }

  return {
    hint,
    solve: async (replay, options = {}) => search("plurisnake_solve", replay, options),
    review: async (replay, { limit = MISTAKES_NAMED, ...options } = {}) =>
      search("plurisnake_review", replay, options, toCount("limit", limit)),
  };
}

/**
 * Makes one call, as `connect` in bridge.js does, with numbers and bytes as its arguments. It is a
 * string because bundlers rewrite a function's source to call helpers that a worker lacks.
 */
const WORKER_SOURCE = `
const port = globalThis.process?.getBuiltinModule("node:worker_threads").parentPort ?? globalThis;
port.onmessage = ({ data: { module, name, args } }) => {
  const { exports } = new WebAssembly.Instance(module);
  const words = (at, count) => new Uint32Array(exports.memory.buffer, at, count);
  const bytes = (at, count) => new Uint8Array(exports.memory.buffer, at, count);
  function copyIn(value) {
    if (typeof value === "number") return value;
    const at = exports.plurisnake_reserve(8 + value.length) >>> 0;
    if (at === 0) throw new RangeError("the solver has no room for the replay");
    words(at, 2).set([at + 8, value.length]);
    bytes(at + 8, value.length).set(value);
    return at;
  }
  const [status, size, start] = words(exports[name](...args.map(copyIn)) >>> 0, 3);
  port.postMessage([status, bytes(start, size).slice()]);
};`;

/** Made from source, a worker needs no file, and so starts from a single page on any origin. */
function startWorker(onAnswer, onError) {
  const threads = builtin("node:worker_threads");
  if (threads) {
    return new threads.Worker(WORKER_SOURCE, { eval: true })
      .on("message", onAnswer)
      .on("error", onError);
  }
  const url = URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));
  const worker = new Worker(url);
  URL.revokeObjectURL(url);
  worker.onmessage = ({ data }) => onAnswer(data);
  worker.onerror = ({ message }) => onError(new Error(message ?? "the worker could not start"));
  return worker;
}

async function inWorker(job, signal) {
  signal?.throwIfAborted();
  let worker;
  let abort;
  try {
    return await new Promise((resolve, reject) => {
      abort = () => reject(signal.reason);
      signal?.addEventListener("abort", abort);
      worker = startWorker(resolve, reject);
      worker.postMessage(job);
    });
  } finally {
    signal?.removeEventListener("abort", abort);
    worker?.terminate();
  }
}
