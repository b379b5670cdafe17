// The solver. Each search has a worker of its own, since ending that is the only way to stop it.

import { builtin, compile, connect, readJson, toBytes, toCount, toNumber } from "./bridge.js";

const MISTAKES_NAMED = 3;
const HINT_EFFORT = 0.25;

export async function loadSolver(source = new URL("solver.wasm", import.meta.url)) {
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

/** The worker's program. It runs from its source, so it may use nothing around it. */
function serve(connect) {
  const port = globalThis.process?.getBuiltinModule("node:worker_threads").parentPort ?? globalThis;
  port.onmessage = ({ data: { module, name, args } }) => {
    const call = connect(new WebAssembly.Instance(module).exports);
    call(name, args, (status, data) => port.postMessage([status, data.slice()]));
  };
}

/** Made from source, a worker needs no file, and so starts from a single page on any origin. */
function startWorker(onAnswer, onError) {
  const program = `(${serve})(${connect})`;
  const threads = builtin("node:worker_threads");
  if (threads) {
    return new threads.Worker(program, { eval: true }).on("message", onAnswer).on("error", onError);
  }
  const url = URL.createObjectURL(new Blob([program], { type: "text/javascript" }));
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
