// The page's address names the move on show, as in `game.html#12`.

import { el, fill } from "../dom.js";
import { openDialog } from "../widgets.js";

// Browsers limit how often the address may change.
const WRITE_DELAY_MS = 150;

/** A notebook's frame has no address. */
export const hasAddress = location.protocol !== "about:";

export const stepIn = (address) => Number(address.match(/#(\d+)$/)?.[1] ?? 0);

let timer;

export function writeAddress(step) {
  clearTimeout(timer);
  if (!hasAddress || step === stepIn(location.href)) return;
  timer = setTimeout(() => history.replaceState(null, "", `#${step}`), WRITE_DELAY_MS);
}

/** Shows the link to a step, and copies it if the browser allows. */
export async function shareStep(step) {
  const { href: value } = new URL(`#${step}`, location.href);
  const field = el("input", { class: "address", readonly: true, value, "aria-label": "Address" });
  const note = el("p", { class: "muted", role: "status" });
  openDialog(`Link to move ${step}`, note, field);
  field.select();
  try {
    await navigator.clipboard.writeText(value);
    fill(note, "Copied to the clipboard.");
  } catch {
    fill(note, "Copy this address.");
  }
}
