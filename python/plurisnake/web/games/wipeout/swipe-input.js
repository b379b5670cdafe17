// Pointer and keyboard input for Tile Wipeout. The swiped line follows the pointer.

import { arrow, clamp, pointOf, ring } from "../../drawing/shapes.js";
import { columnName } from "../../format.js";
import { eventsOf } from "../events.js";
import { ARROWS, distance, followPointer, OFF_BOARD, WASD } from "../input.js";

/** In cells: how far a drag goes before it picks a line, and before letting go plays it. */
const DEAD_ZONE = 0.12;
const COMMIT_DISTANCE = 0.35;
const FURTHEST_BEAT = 0.95;
const ARROW_CLEARANCE = 0.36;
/** In cells: a swipe outwards from the edge may end off the board, if it is no longer than this. */
const MAX_FLICK = 1.25;

function swipeText([column, row], [right, down]) {
  if (Math.abs(right) >= Math.abs(down)) return `${row + 1}${right < 0 ? "L" : "R"}`;
  return `${columnName(column)}${down < 0 ? "U" : "D"}`;
}

export class SwipeInput {
  prompt = "Swipe a row or a column.";
  example = "3R or cU";
  tips = "To cancel a swipe, drag back to where it began, or off the board.";
  keys = [
    [["←", "↑", "→", "↓"], "Move the cursor"],
    [["W", "A", "S", "D"], "Swipe the cursor's column or row (so does Shift with an arrow)"],
  ];

  #playable;
  /** The current drag: `{from, cell, move, after, beat, isOff}`, or null. */
  #drag = null;

  constructor(playable) {
    this.#playable = playable;
    playable.addEventListener("change", () => (this.#drag = null));
    followPointer(playable.board, {
      down: (point) => this.#begin(point),
      move: (point) => this.#follow(point),
      up: (point) => this.#release(point),
      cancel: () => this.cancel(),
    });
  }

  /** Handles a key, and returns whether this game uses it. */
  press(key, shifted) {
    const { cursor, frame } = this.#playable;
    const swipe = WASD[key] ?? (shifted && ARROWS[key]);
    if (swipe) this.#playable.play(swipeText(pointOf(cursor.cell, frame.width), swipe));
    else if (ARROWS[key]) cursor.step(ARROWS[key]);
    return Boolean(swipe || ARROWS[key]);
  }

  cancel() {
    this.#drag = null;
    this.#playable.showPosition();
  }

  /** Marks that show the move that leads to a frame. */
  moveMarks(frame) {
    const { line } = eventsOf(frame).shifted;
    const points = line.map((cell) => pointOf(cell, frame.width));
    const arrows = points
      .slice(1)
      .map((to, place) => arrow("", [points[place], to], ARROW_CLEARANCE));
    return [ring("", points[0], points.at(-1)), arrows];
  }

  #begin(from) {
    const cell = this.#playable.board.cellAt(from);
    if (cell === null) return;
    this.#playable.showPosition();
    this.#drag = { from, cell, move: null, after: null, beat: 0, isOff: false };
  }

  #follow(point) {
    const [drag, playable] = [this.#drag, this.#playable];
    if (!drag) return;
    const isOff = !playable.board.holds(point) && distance(drag.from, point) > MAX_FLICK;
    if (isOff !== drag.isOff) playable.showMessage(isOff ? OFF_BOARD : this.prompt);
    const offset = point.map((value, axis) => value - drag.from[axis]);
    const reach = isOff ? 0 : Math.max(...offset.map(Math.abs));
    const move =
      reach < DEAD_ZONE ? null : swipeText(pointOf(drag.cell, playable.frame.width), offset);
    if (move !== drag.move) drag.after = move && playable.preview(move).frame;
    Object.assign(drag, { move, isOff, beat: clamp(reach - DEAD_ZONE, 0, FURTHEST_BEAT) });
    if (drag.after) playable.board.pose(playable.frame, drag.after, drag.beat);
    else playable.board.show(playable.frame);
  }

  #release(point) {
    this.#follow(point);
    const drag = this.#drag;
    if (!drag) return;
    this.#drag = null;
    if (drag.beat + DEAD_ZONE >= COMMIT_DISTANCE) this.#playable.play(drag.move, drag.beat);
    else this.#playable.showPosition(drag.isOff && this.prompt);
  }
}
