// Shared by every game's input: pointer tracking, and a cursor for the keyboard.

import { clamp, pointOf, ring } from "../drawing/shapes.js";
import { cellName } from "../format.js";

export const ARROWS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

export const WASD = { a: [-1, 0], d: [1, 0], w: [0, -1], s: [0, 1] };

export const distance = (from, to) => Math.hypot(to[0] - from[0], to[1] - from[1]);

export const OFF_BOARD = "Let go here to play nothing.";

/** Calls `down`, `move` and `up` with a point in cells, and `cancel` on a pointercancel event. */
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
  #playable;

  constructor(playable) {
    this.#playable = playable;
  }

  /** The neighbour of a cell in a direction, or the cell itself at the edge. */
  beside(cell, [right, down]) {
    const { width } = this.#playable.frame;
    const [column, row] = pointOf(cell, width);
    const inside = (place) => place === clamp(place, 0, width - 1);
    return inside(column + right) && inside(row + down) ? cell + down * width + right : cell;
  }

  step(direction) {
    this.cell = this.beside(this.cell, direction);
    this.#playable.announce(this.describe());
  }

  describe() {
    const { frame, presentation } = this.#playable;
    return `${cellName(this.cell, frame.width)}: ${presentation.describeCell(frame, this.cell)}`;
  }

  mark() {
    return this.visible && ring("cursor", pointOf(this.cell, this.#playable.frame.width));
  }
}
