// Tile Wipeout by pointer and keys. The line follows the finger, along the engine's own preview.

import { arrow, clamp, pointOf, ring } from "../board/shapes.js";
import { eventsOf } from "../games/events.js";
import { columnName } from "../words.js";
import { ARROWS, followPointer } from "./input.js";

/** In cells: how far a drag goes before it picks a line, and before letting go plays it. */
const SLACK = 0.12;
const COMMITTED = 0.35;
const FURTHEST_BEAT = 0.95;
const ARROW_CLEARANCE = 0.36;
const WASD = { a: [-1, 0], d: [1, 0], w: [0, -1], s: [0, 1] };

function swipeText([column, row], [right, down]) {
  if (Math.abs(right) >= Math.abs(down)) return `${row + 1}${right < 0 ? "L" : "R"}`;
  return `${columnName(column)}${down < 0 ? "U" : "D"}`;
}

export class SwipeInput {
  static prompt = "Swipe a row or a column.";
  static example = "3R or cU";
  static aside = "To call off a swipe, drag back to where it began.";
  static keys = [
    [["←", "↑", "→", "↓"], "Move the cursor"],
    [["W", "A", "S", "D"], "Swipe the cursor's column or row (so does Shift with an arrow)"],
  ];

  #table;
  /** The drag in hand: `{from, cell, move, reach, previews, beat}`, or null. */
  #drag = null;

  constructor(table) {
    this.#table = table;
    followPointer(table.board, {
      down: (point) => this.#begin(point),
      move: (point) => this.#follow(point),
      up: (point) => this.#release(point),
      cancel: () => this.cancel(),
    });
  }

  /** Handles a key, and says whether it was one of this game's. */
  press(key, shifted) {
    const { cursor, frame } = this.#table;
    const swipe = WASD[key] ?? (shifted && ARROWS[key]);
    if (swipe) this.#table.play(swipeText(pointOf(cursor.cell, frame.width), swipe));
    else if (ARROWS[key]) cursor.step(ARROWS[key]);
    return Boolean(swipe || ARROWS[key]);
  }

  cancel() {
    this.#drag = null;
    this.#table.rest();
  }

  /** Marks that point out the move of a frame. */
  pointOut(frame) {
    const { line } = eventsOf(frame).shifted;
    const points = line.map((cell) => pointOf(cell, frame.width));
    const arrows = points
      .slice(1)
      .map((to, place) => arrow("", [points[place], to], ARROW_CLEARANCE));
    return [ring("", points[0], points.at(-1)), arrows];
  }

  #begin(from) {
    const cell = this.#table.board.cellAt(from);
    if (cell === null) return;
    this.#table.rest();
    this.#drag = { from, cell, move: null, reach: 0, previews: new Map(), beat: 0 };
  }

  #preview(move) {
    return this.#table.inTurn(() => this.#table.ask(move));
  }

  #aim(drag, point) {
    const offset = point.map((value, axis) => value - drag.from[axis]);
    drag.reach = Math.max(...offset.map(Math.abs));
    drag.move =
      drag.reach < SLACK ? null : swipeText(pointOf(drag.cell, this.#table.frame.width), offset);
  }

  async #follow(point) {
    const drag = this.#drag;
    if (!drag) return;
    this.#aim(drag, point);
    const { move, previews } = drag;
    if (move && !previews.has(move)) previews.set(move, this.#preview(move));
    const after = (await previews.get(move))?.frame;
    if (drag !== this.#drag || move !== drag.move) return;
    drag.beat = after ? clamp(drag.reach - SLACK, 0, FURTHEST_BEAT) : 0;
    if (after) this.#table.board.pose(this.#table.frame, after, drag.beat);
    else this.#table.board.show(this.#table.frame);
  }

  #release(point) {
    const drag = this.#drag;
    if (!drag) return;
    this.#aim(drag, point);
    if (drag.reach < COMMITTED) return this.cancel();
    this.#drag = null;
    this.#table.play(drag.move, drag.beat);
  }
}
