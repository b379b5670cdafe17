// The keyboard of the play page, and its help.

import { isActive } from "../active-component.js";
import { el } from "../dom.js";
import { ARROWS } from "../games/input.js";
import { keyName, keyTable, physicalKey, shouldIgnoreKey, targetOf } from "../widgets.js";

/** Sends key presses to the board, unless a control has the focus. */
export function listenToKeys(playable, shortcuts, signal) {
  const { input } = playable;
  const { element } = playable.board;
  Object.assign(element, {
    tabIndex: 0,
    role: "application",
    ariaLabel: "The board. Arrow keys move the cursor; press ? for the other keys.",
  });
  element.addEventListener("pointerdown", () => (playable.cursor.visible = false), {
    capture: true,
  });
  const keys = { ...shortcuts, Escape: () => input.cancel() };
  const onKey = (event) => {
    const key = keyName(event);
    const pressesControl =
      (key === " " || key === "Enter") && targetOf(event).matches?.("button, a, summary");
    if (pressesControl || shouldIgnoreKey(event) || !isActive(element)) return;
    // Ignore auto-repeat, or a held key would play many moves.
    if (event.repeat && (event.shiftKey || !ARROWS[key])) return;
    // Match direction keys by position first, so that they form a cross on any layout.
    if (input.press(physicalKey(event)) || input.press(key, event.shiftKey)) {
      playable.cursor.visible = true;
      playable.redrawMarks();
      element.focus({ preventScroll: true });
    } else if (key in keys) keys[key]();
    else return;
    event.preventDefault();
  };
  addEventListener("keydown", onKey, { signal });
}

/** `more` are further rows of `[keys, meaning]`. */
export function keysHelp({ input }, more) {
  const rows = [...input.keys, ...more, [["?"], "This page"]];
  return [
    el("p", { class: "muted" }, input.tips),
    el("h3", {}, "Keys"),
    keyTable(rows),
    el(
      "p",
      { class: "muted" },
      "On other layouts, steer with the keys that are where a US keyboard has these. The others go by their letters.",
    ),
  ];
}
