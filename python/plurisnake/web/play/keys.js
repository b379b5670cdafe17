// The keyboard of the play page, and its help.

import { el } from "../dom.js";
import { isForeignKey, keyOf, keyTable } from "../widgets.js";
import { ARROWS } from "./input.js";

/** Keys steer the board unless a control has the focus. */
export function listenToKeys(table, input, shortcuts, signal) {
  const { element } = table.board;
  Object.assign(element, {
    tabIndex: 0,
    role: "application",
    ariaLabel: "The board. Arrow keys move the cursor; press ? for the other keys.",
  });
  element.addEventListener("pointerdown", () => (table.cursor.visible = false), { capture: true });
  const onKey = (event) => {
    const key = keyOf(event);
    const pressesControl =
      (key === " " || key === "Enter") && event.target.matches?.("button, a, summary");
    if (pressesControl || isForeignKey(event) || !element.isConnected) return;
    // A key that is held down must not spend move after move.
    if (event.repeat && (event.shiftKey || !ARROWS[key])) return;
    if (shortcuts[key]) shortcuts[key]();
    else if (input.press(key, event.shiftKey)) {
      table.cursor.visible = true;
      table.redrawMarks();
      element.focus({ preventScroll: true });
    } else return;
    event.preventDefault();
  };
  addEventListener("keydown", onKey, { signal });
}

export function keysHelp(Input, hasHints) {
  const rows = [...Input.keys, ...(hasHints ? [[["H"], "A hint"]] : []), [["?"], "This page"]];
  return [el("p", { class: "muted" }, Input.aside), el("h3", {}, "Keys"), keyTable(rows)];
}
