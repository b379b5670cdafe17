// Tile Wipeout by pointer and keys. The line follows the finger, along the engine's own preview.

import { arrow, clamp, pointOf, ring } from "../board/shapes.js";
import { eventsOf } from "../games/events.js";
import { columnName } from "../words.js";
import { ARROWS, distance, followPointer, OFF_BOARD, WASD } from "./input.js";

/** In cells: how far a drag goes before it picks a line, and before letting go plays it. */
const SLACK = 0.12;
const COMMITTED = 0.35;
const FURTHEST_BEAT = 0.95;
const ARROW_CLEARANCE = 0.36;
/** In cells: a swipe outwards from the edge may end off the board, if it is no longer than this. */
const FLICK = 1.25;

function swipeText([column, row], [right, down]) {
  if (Math.abs(right) >= Math.abs(down)) return `${row + 1}${right < 0 ? "L" : "R"}`;
  return `${columnName(column)}${down < 0 ? "U" : "D"}`;
}

export class SwipeInput {
  prompt = "Swipe a row or a column.";
  example = "3R or cU";
  aside = "To call off a swipe, drag back to where it began, or off the board.";
  keys = [
    [["←", "↑", "→", "↓"], "Move the cursor"],
    [["W", "A", "S", "D"], "Swipe the cursor's column or row (so does Shift with an arrow)"],
  ];

  #table;
  /** The drag in hand: `{from, cell, move, after, beat, isOff}`, or null. */
  #drag = null;

  constructor(table) {
    this.#table = table;
    table.addEventListener("change", () => (this.#drag = null));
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
    this.#drag = { from, cell, move: null, after: null, beat: 0, isOff: false };
  }

  #follow(point) {
    const [drag, table] = [this.#drag, this.#table];
    if (!drag) return;
    const isOff = !table.board.holds(point) && distance(drag.from, point) > FLICK;
    if (isOff !== drag.isOff) table.say(isOff ? OFF_BOARD : this.prompt);
    const offset = point.map((value, axis) => value - drag.from[axis]);
    const reach = isOff ? 0 : Math.max(...offset.map(Math.abs));
    const move = reach < SLACK ? null : swipeText(pointOf(drag.cell, table.frame.width), offset);
    if (move !== drag.move) drag.after = move && table.ask(move).frame;
    Object.assign(drag, { move, isOff, beat: clamp(reach - SLACK, 0, FURTHEST_BEAT) });
    if (drag.after) table.board.pose(table.frame, drag.after, drag.beat);
    else table.board.show(table.frame);
  }

  #release(point) {
    this.#follow(point);
    const drag = this.#drag;
    if (!drag) return;
    this.#drag = null;
    if (drag.beat + SLACK >= COMMITTED) this.#table.play(drag.move, drag.beat);
    else this.#table.rest(drag.isOff && this.prompt);
  }
}
