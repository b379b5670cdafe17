// The keyboard of the play page, and its help.

import { el } from "../dom.js";
import { isForeignKey, keyOf, keyTable, placeOf } from "../widgets.js";
import { ARROWS } from "./input.js";

/** Keys steer the board unless a control has the focus. */
export function listenToKeys(table, shortcuts, signal) {
  const { input } = table;
  const { element } = table.board;
  Object.assign(element, {
    tabIndex: 0,
    role: "application",
    ariaLabel: "The board. Arrow keys move the cursor; press ? for the other keys.",
  });
  element.addEventListener("pointerdown", () => (table.cursor.visible = false), { capture: true });
  const keys = { ...shortcuts, Escape: () => input.cancel() };
  const onKey = (event) => {
    const key = keyOf(event);
    const pressesControl =
      (key === " " || key === "Enter") && event.target.matches?.("button, a, summary");
    if (pressesControl || isForeignKey(event) || !element.isConnected) return;
    // A key that is held down must not spend move after move.
    if (event.repeat && (event.shiftKey || !ARROWS[key])) return;
    // The keys that steer go by their place first, so that they form a cross on any layout.
    if (input.press(placeOf(event)) || input.press(key, event.shiftKey)) {
      table.cursor.visible = true;
      table.redrawMarks();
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
    el("p", { class: "muted" }, input.aside),
    el("h3", {}, "Keys"),
    keyTable(rows),
    el(
      "p",
      { class: "muted" },
      "On other layouts, steer with the keys that are where a US keyboard has these. The others go by their letters.",
    ),
  ];
}
