// PluriSnake by pointer and keys.

import { arrow, between, pointOf, ring } from "../board/shapes.js";
import { cellsOf } from "../words.js";
import { ARROWS, distance, followPointer, OFF_BOARD, WASD } from "./input.js";
import { Path } from "./path.js";

/**
 * In cells. A drag enters a cell only near its centre, so that a diagonal misses the cells beside
 * it.
 */
const CATCH_RADIUS = 0.42;
const SAMPLE_SPACING = 0.2;
const TAP_SLACK = 0.3;
const TRIPLE_TAP_MS = 700;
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
  aside =
    "Drag back along a path to shorten it, or off the board to drop it. A triple tap on the board ends the game.";
  keys = [
    [["←", "↑", "→", "↓"], "Move the cursor, or the path in hand (so do W, A, S and D)"],
    [["Q", "E", "Z", "C"], "The same, diagonally"],
    [["Space", "Enter"], "Begin a path at the cursor, and then play it"],
    [["Backspace"], "Take back the path's last cell"],
    [["Esc"], "Drop the path"],
  ];

  #table;
  #path;
  /** The pointer that is down: `{from, point, cell, wandered, isOff}`, or null. */
  #pointer = null;
  #taps = [];

  constructor(table) {
    this.#table = table;
    this.#path = new Path(table);
    followPointer(table.board, {
      down: (point) => this.#touch(point),
      move: (point) => this.#follow(point),
      up: (point) => this.#lift(point),
      cancel: () => this.cancel(),
    });
  }

  /** Handles a key, and says whether it was one of this game's. */
  press(key) {
    const isOurs = key in DIRECTIONS || [" ", "Enter", "Backspace"].includes(key);
    if (isOurs) this.#obey(key);
    return isOurs;
  }

  cancel() {
    this.#pointer = null;
    this.#drop();
  }

  /** Marks that point out the move of a frame. */
  pointOut({ move, width }) {
    const points = cellsOf(move, width).map((cell) => pointOf(cell, width));
    return [ring("", points[0]), arrow("", points, 0.12)];
  }

  #obey(key) {
    const [path, { cursor }] = [this.#path, this.#table];
    const { cells } = path;
    if (key === "Backspace") return cells.length > 1 ? path.enter(cells.at(-2)) : this.#drop();
    if (!(key in DIRECTIONS)) return cells.length ? this.#play() : path.begin(cursor.cell);
    if (!cells.length) return cursor.step(DIRECTIONS[key]);
    return path.enter(cursor.beside(cells.at(-1), DIRECTIONS[key]));
  }

  #touch(point) {
    const cell = this.#table.board.cellAt(point);
    if (cell === null) return;
    this.#pointer = { from: point, point, cell, wandered: false, isOff: false };
    this.#path.begin(cell);
  }

  /** Enters every cell on the way to `point`: a quick drag reports few of them. */
  #follow(point) {
    const pointer = this.#pointer;
    if (!pointer) return;
    const samples = Math.ceil(distance(pointer.point, point) / SAMPLE_SPACING);
    for (let sample = 1; sample <= samples; sample++) {
      const at = between(pointer.point, point, sample / samples);
      const cell = this.#table.board.cellAt(at);
      const isCaught = cell !== null && distance(at, at.map(Math.round)) <= CATCH_RADIUS;
      if (!isCaught || cell === pointer.cell) continue;
      pointer.cell = cell;
      this.#path.enter(cell);
    }
    const isOff = !this.#table.board.holds(point);
    if (isOff) this.#table.rest(OFF_BOARD);
    else if (pointer.isOff) this.#path.show();
    Object.assign(pointer, { point, isOff });
    pointer.wandered ||= distance(pointer.from, point) > TAP_SLACK;
  }

  #lift(point) {
    this.#follow(point);
    const pointer = this.#pointer;
    if (!pointer) return;
    this.#pointer = null;
    if (pointer.isOff) this.#drop();
    // A move may be final, so letting go on a refused cell does not play the path up to it.
    else if (this.#path.blocked) this.#path.drop();
    else this.#play();

    const time = performance.now();
    const isRecent = (tap) =>
      time - tap.time < TRIPLE_TAP_MS && distance(tap.point, point) < 2 * TAP_SLACK;
    this.#taps = pointer.wandered ? [] : [...this.#taps.filter(isRecent), { time, point }];
    if (this.#taps.length === 3) this.#table.dispatchEvent(new Event("tripletap"));
  }

  #play() {
    if (this.#path.cells.length === 1) this.#drop();
    else this.#path.play();
  }

  #drop() {
    this.#path.drop();
    this.#table.rest(this.prompt);
  }
}
