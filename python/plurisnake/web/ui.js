// The playable board and the viewer, for other people's pages. ui.d.ts documents them.
//
// Each is mounted in a shadow root with its own styles, so the page links no style sheet, and
// neither side's rules affect the other.

import { el, fill } from "./dom.js";
import { toBytes } from "./engine/bridge.js";
import { unmount as unmountFrom } from "./mount.js";
import { mountPlay as play } from "./play/play.js";
import { mountPractice as practice } from "./play/practice.js";
import { mountTutorial as tutorial } from "./play/tutorial.js";
import { STYLES } from "./ui-styles.js";
import { audience } from "./viewer/audience.js";
import { mountViewer as viewer } from "./viewer/viewer.js";

export { setSolverPolicy } from "./analysis-policy.js";
export { setWasmSources } from "./wasm.js";

const NARROW_PX = 680;

audience.seesEvidence = false;

/** For each of the page's elements: `{page, resizes}` inside its shadow root. */
const mounted = new WeakMap();
let sheet;

function shadowPage(root) {
  if (root?.nodeType !== Node.ELEMENT_NODE) {
    throw new TypeError(`the first argument is the element to mount in, not ${root}`);
  }
  unmount(root);
  if (!sheet) {
    sheet = new CSSStyleSheet();
    sheet.replaceSync(STYLES);
  }
  const [host, page] = [el("div"), el("div", { class: "page" })];
  fill(host.attachShadow({ mode: "open" }), page).adoptedStyleSheets = [sheet];
  fill(root, host);

  // A container query would collapse the width of a root that shrinks to fit its content.
  const resizes = new ResizeObserver(() =>
    requestAnimationFrame(() => page.classList.toggle("narrow", host.offsetWidth < NARROW_PX)),
  );
  resizes.observe(host);
  mounted.set(root, { page, resizes });
  return page;
}

export function unmount(root) {
  const { page, resizes } = mounted.get(root) ?? {};
  if (!page) return;
  mounted.delete(root);
  resizes.disconnect();
  unmountFrom(page);
  fill(root);
}

export const mountPlay = async (root, options) => play(shadowPage(root), options);

export async function mountPractice(root, options) {
  await practice(shadowPage(root), options);
}

export async function mountTutorial(root, options) {
  await tutorial(shadowPage(root), options);
}

export async function mountViewer(root, { replays, ...options }) {
  if (!Array.isArray(replays) || ![1, 2].includes(replays.length)) {
    throw new TypeError("replays is an array of one replay, or two to compare");
  }
  const labelled = replays
    .map((replay) => (replay?.bytes ? replay : { bytes: replay }))
    .map((replay) => ({ ...replay, bytes: toBytes(replay.bytes) }));
  const shown = await viewer(shadowPage(root), { ...options, replays: labelled });
  return { goTo: (move) => shown?.layout?.showGame(move) };
}
