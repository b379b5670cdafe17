// Pointer and keyboard input for PluriSnake.

import { arrow, lerpPoint, pointOf, ring } from "../../drawing/shapes.js";
import { cellsOf } from "../../format.js";
import { ARROWS, distance, followPointer, OFF_BOARD, WASD } from "../input.js";
import { Path } from "./path.js";

/** In cells. A drag enters a cell only near its centre, so a diagonal skips the cells beside it. */
const ENTER_RADIUS = 0.42;
const SAMPLE_SPACING = 0.2;
const DIRECTIONS = {
  ...ARROWS,
  ...WASD,
  q: [-1, -1],
  e: [1, -1],
  z: [-1, 1],
  x: [0, 1],
  c: [1, 1],
};

export class PathInput {
  prompt = "Drag through circles of one colour, or drag a snake by its end.";
  example = "a1+b2 or b2-c3-d3";
  tips =
    "Drag back along a path to shorten it, or off the board to drop it. To end the game, you can also triple-tap anywhere.";
  keys = [
    [["←", "↑", "→", "↓"], "Move the cursor, or the end of the path (so do W, A, S and D)"],
    [["Q", "E", "Z", "C"], "The same, diagonally"],
    [["Space", "Enter"], "Begin a path at the cursor, and then play it"],
    [["Backspace"], "Take back the path's last cell"],
    [["Esc"], "Drop the path"],
  ];

  #playable;
  #path;
  /** The pointer that is down: `{point, cell, isOff}`, or null. */
  #pointer = null;

  constructor(playable) {
    this.#playable = playable;
    this.#path = new Path(playable);
    followPointer(playable.board, {
      down: (point) => this.#pointerDown(point),
      move: (point) => this.#follow(point),
      up: (point) => this.#pointerUp(point),
      cancel: () => this.cancel(),
    });
  }

  /** Handles a key, and returns whether this game uses it. */
  press(key) {
    const isOurs = key in DIRECTIONS || [" ", "Enter", "Backspace"].includes(key);
    if (isOurs) this.#handleKey(key);
    return isOurs;
  }

  cancel() {
    this.#pointer = null;
    this.#drop();
  }

  /** Marks that show the move that leads to a frame. */
  moveMarks({ move, width }) {
    const points = cellsOf(move, width).map((cell) => pointOf(cell, width));
    return [ring("", points[0]), arrow("", points, 0.12)];
  }

  #handleKey(key) {
    const [path, { cursor }] = [this.#path, this.#playable];
    const { cells } = path;
    if (key === "Backspace") return cells.length > 1 ? path.enter(cells.at(-2)) : this.#drop();
    if (!(key in DIRECTIONS)) return cells.length ? this.#play() : path.begin(cursor.cell);
    if (!cells.length) return cursor.step(DIRECTIONS[key]);
    return path.enter(cursor.beside(cells.at(-1), DIRECTIONS[key]));
  }

  #pointerDown(point) {
    const cell = this.#playable.board.cellAt(point);
    if (cell === null) return;
    this.#pointer = { point, cell, isOff: false };
    this.#path.begin(cell);
  }

  /** Enters every cell on the way to `point`, since a fast drag fires few pointer events. */
  #follow(point) {
    const pointer = this.#pointer;
    if (!pointer) return;
    const samples = Math.ceil(distance(pointer.point, point) / SAMPLE_SPACING);
    for (let sample = 1; sample <= samples; sample++) {
      const at = lerpPoint(pointer.point, point, sample / samples);
      const cell = this.#playable.board.cellAt(at);
      const isCaught = cell !== null && distance(at, at.map(Math.round)) <= ENTER_RADIUS;
      if (!isCaught || cell === pointer.cell) continue;
      pointer.cell = cell;
      this.#path.enter(cell);
    }
    const isOff = !this.#playable.board.holds(point);
    if (isOff) this.#playable.showPosition(OFF_BOARD);
    else if (pointer.isOff) this.#path.show();
    Object.assign(pointer, { point, isOff });
  }

  #pointerUp(point) {
    this.#follow(point);
    const pointer = this.#pointer;
    if (!pointer) return;
    this.#pointer = null;
    if (pointer.isOff) this.#drop();
    // Moves cannot be undone, so releasing on an illegal cell plays none of the path.
    else if (this.#path.blocked) this.#path.drop();
    else this.#play();
  }

  #play() {
    if (this.#path.cells.length === 1) this.#drop();
    else this.#path.play();
  }

  #drop() {
    this.#path.drop();
    this.#playable.showPosition(this.prompt);
  }
}
