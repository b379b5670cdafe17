// Putting a component on a page, in place of the one that was there.

import { fill } from "./dom.js";
import { loadEngine } from "./engines.js";
import { button, errorNotice } from "./widgets.js";
import { sentence } from "./words.js";

const mounted = new WeakMap();

/**
 * Calls `build(engine, signal)` to fill `root`, and gives its result. The signal aborts when
 * something else is mounted there. A failure is shown in `root`.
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
