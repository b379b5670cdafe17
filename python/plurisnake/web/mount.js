// Mounts a component in an element, replacing the previous one.

import { fill } from "./dom.js";
import { sentence } from "./format.js";
import { loadEngine } from "./wasm.js";
import { button, errorNotice } from "./widgets.js";

const mounted = new WeakMap();

/**
 * Calls `build(engine, signal)` to fill `root`, and returns its result. The signal aborts when
 * something else is mounted there. An error is shown in `root`.
 */
export async function mount(root, build) {
  mounted.get(root)?.abort();
  const live = new AbortController();
  mounted.set(root, live);
  try {
    const engine = await loadEngine();
    if (!live.signal.aborted) return build(engine, live.signal);
  } catch (error) {
    if (live.signal.aborted) return;
    fill(
      root,
      errorNotice(sentence(error.message)),
      button(null, "Try again", () => mount(root, build)),
    );
  }
}
