// What the two games' inputs have in common: one pointer at a time, and a cursor for the keyboard.

import { clamp, pointOf, ring } from "../board/shapes.js";
import { cellName } from "../words.js";

export const ARROWS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

export const WASD = { a: [-1, 0], d: [1, 0], w: [0, -1], s: [0, 1] };

export const distance = (from, to) => Math.hypot(to[0] - from[0], to[1] - from[1]);

export const OFF_BOARD = "Let go here to play nothing.";

/**
 * Calls `down`, `move` and `up` with a point in cells, and `cancel` when the browser takes the
 * pointer away.
 */
export function followPointer(board, { down, move, up, cancel }) {
  const { element } = board;
  let held = null;
  element.addEventListener("pointerdown", (event) => {
    if (event.button !== 0 || !event.isPrimary) return;
    held = event.pointerId;
    element.setPointerCapture(held);
    down(board.pointAt(event));
  });
  const whileHeld = (type, isLast, handle) =>
    element.addEventListener(type, (event) => {
      if (event.pointerId !== held) return;
      if (isLast) held = null;
      handle(board.pointAt(event));
    });
  whileHeld("pointermove", false, move);
  whileHeld("pointerup", true, up);
  whileHeld("pointercancel", true, cancel);
}

/** The cell that the keys act on. It shows only once a key has been used. */
export class Cursor {
  cell = 0;
  visible = false;
  #table;

  constructor(table) {
    this.#table = table;
  }

  /** The neighbour of a cell in a direction, or the cell itself at the edge. */
  beside(cell, [right, down]) {
    const { width } = this.#table.frame;
    const [column, row] = pointOf(cell, width);
    const inside = (place) => place === clamp(place, 0, width - 1);
    return inside(column + right) && inside(row + down) ? cell + down * width + right : cell;
  }

  step(direction) {
    this.cell = this.beside(this.cell, direction);
    this.#table.whisper(this.describe());
  }

  describe() {
    const { frame, look } = this.#table;
    return `${cellName(this.cell, frame.width)}: ${look.describeCell(frame, this.cell)}`;
  }

  mark() {
    return this.visible && ring("cursor", pointOf(this.cell, this.#table.frame.width));
  }
}
