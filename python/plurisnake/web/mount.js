// Mounts a component in an element, replacing the previous one.

import { trackUse } from "./active-component.js";
import { fill } from "./dom.js";
import { sentence } from "./format.js";
import { loadEngine } from "./wasm.js";
import { button, errorNotice } from "./widgets.js";

const mounted = new WeakMap();

/** Stops the component in `root`, and leaves its elements there. */
export const unmount = (root) => mounted.get(root)?.abort();

/**
 * Calls `build(engine, signal)` to fill `root`, and returns its result. The signal aborts when
 * something else is mounted there. An error is shown in `root`.
 */
export async function mount(root, build) {
  unmount(root);
  const live = new AbortController();
  mounted.set(root, live);
  trackUse(root, live.signal);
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
