// PluriSnake by pointer and keys. A path grows cell by cell, and the engine judges and previews
// each step.

import { arrow, between, disc, pointOf, ring } from "../board/shapes.js";
import { eventsOf } from "../games/events.js";
import { cellName, cellsOf } from "../words.js";
import { ARROWS, followPointer } from "./input.js";

/**
 * In cells. A drag enters a cell only near its centre, so that a diagonal misses the cells beside
 * it.
 */
const CATCH_RADIUS = 0.42;
const SAMPLE_SPACING = 0.2;
const TAP_SLACK = 0.3;
const TRIPLE_TAP_MS = 700;
const MOVED_RADIUS = 0.36;
const STEP_SPEED = 2.2;
const DIRECTIONS = {
  ...ARROWS,
  q: [-1, -1],
  w: [0, -1],
  e: [1, -1],
  a: [-1, 0],
  d: [1, 0],
  z: [-1, 1],
  s: [0, 1],
  x: [0, 1],
  c: [1, 1],
};

const distance = (from, to) => Math.hypot(to[0] - from[0], to[1] - from[1]);

export class PathInput {
  static prompt = "Drag through circles of one colour, or drag a snake by its end.";
  static example = "a1+b2 or b2-c3-d3";
  static aside = "Drag back along a path to shorten it. A triple tap on the board ends the game.";
  static keys = [
    [["←", "↑", "→", "↓"], "Move the cursor, or the path in hand (so do W, A, S and D)"],
    [["Q", "E", "Z", "C"], "The same, diagonally"],
    [["Space", "Enter"], "Begin a path at the cursor, and then play it"],
    [["Backspace"], "Take back the path's last cell"],
    [["Esc"], "Drop the path"],
  ];

  #table;
  /**
   * The cells that the engine has accepted so far, each `{cell, frame}` with the preview up to it.
   */
  #path = [];
  /** The pointer that is down: `{from, point, cell, wandered}`, or null. */
  #pointer = null;
  /** Whether the engine refused the last cell that was tried. */
  #blocked = false;
  #taps = [];

  constructor(table) {
    this.#table = table;
    table.addEventListener("change", () => (this.#path = []));
    followPointer(table.board, {
      down: (point) => this.#touch(point),
      move: (point) => this.#follow(point),
      up: (point) => this.#lift(point),
      cancel: () => this.cancel(),
    });
  }

  /** Handles a key, and says whether it was one of this game's. */
  press(key) {
    const { cursor } = this.#table;
    const steer = () =>
      this.#path.length
        ? this.#enter(cursor.beside(this.#head, DIRECTIONS[key]))
        : cursor.step(DIRECTIONS[key]);
    const choose = () => (this.#path.length ? this.#commit() : this.#begin(cursor.cell));
    const retract = () =>
      this.#path.length > 1 ? this.#enter(this.#path.at(-2).cell) : this.#drop();
    const action = DIRECTIONS[key]
      ? steer
      : { " ": choose, Enter: choose, Backspace: retract }[key];
    if (action) this.#table.inTurn(action);
    return Boolean(action);
  }

  cancel() {
    this.#pointer = null;
    this.#table.inTurn(() => this.#drop());
  }

  /** Marks that point out the move of a frame. */
  pointOut({ move, width }) {
    const points = cellsOf(move, width).map((cell) => pointOf(cell, width));
    return [ring("", points[0]), arrow("", points, 0.12)];
  }

  get #head() {
    return this.#path.at(-1).cell;
  }

  #touch(point) {
    const cell = this.#table.board.cellAt(point);
    if (cell === null) return;
    this.#pointer = { from: point, point, cell, wandered: false };
    this.#table.inTurn(() => this.#begin(cell));
  }

  /** Enters every cell on the way to `point`: a quick drag reports few of them. */
  #follow(point) {
    const pointer = this.#pointer;
    if (!pointer) return;
    const samples = Math.ceil(distance(pointer.point, point) / SAMPLE_SPACING);
    for (let sample = 1; sample <= samples; sample++) {
      const at = between(pointer.point, point, sample / samples);
      const cell = this.#table.board.cellAt(at);
      if (cell === null || cell === pointer.cell || distance(at, at.map(Math.round)) > CATCH_RADIUS)
        continue;
      pointer.cell = cell;
      this.#table.inTurn(() => this.#enter(cell));
    }
    pointer.point = point;
    pointer.wandered ||= distance(pointer.from, point) > TAP_SLACK;
  }

  #lift(point) {
    this.#follow(point);
    const pointer = this.#pointer;
    if (!pointer) return;
    this.#pointer = null;
    const now = performance.now();
    const recent = this.#taps.filter(
      (tap) => now - tap.time < TRIPLE_TAP_MS && distance(tap.point, point) < 2 * TAP_SLACK,
    );
    this.#taps = pointer.wandered ? [] : [...recent, { time: now, point }];
    // A move cannot be taken back, so letting go on a refused cell does not play the path up to it.
    this.#table.inTurn(() => (this.#blocked ? this.#abandon() : this.#commit()));
    if (this.#taps.length === 3) this.#table.end();
  }

  #begin(cell) {
    const { frame, look } = this.#table;
    this.#path = [{ cell, frame: null }];
    this.#blocked = false;
    this.#table.rest();
    this.#table.say(`From ${cellName(cell, frame.width)}: ${look.describeCell(frame, cell)}`);
    this.#mark();
  }

  /** Adds a cell to the path. Going back to the cell before the last takes the last one off. */
  async #enter(cell) {
    const table = this.#table;
    const path = this.#path;
    if (!path.length) return;
    const isBack = cell === path.at(-2)?.cell;
    if (isBack) path.pop();
    else if (cell !== this.#head) {
      const { frame } = await table.previewNow(
        this.#text([...path.map((step) => step.cell), cell]),
      );
      if (frame) path.push({ cell, frame });
    }
    this.#blocked = cell !== this.#head;
    if (this.#blocked) return;
    const { frame } = path.at(-1);
    const beat = path.length - 1;
    table.cursor.cell = this.#head;
    table.say(frame ? `Preview: ${table.look.narrate(table.frame, frame)}` : PathInput.prompt);
    if (!frame) table.board.show(table.frame);
    else
      table.board.animate(table.frame, frame, {
        from: isBack ? beat : beat - 1,
        to: beat,
        speed: STEP_SPEED,
      });
    this.#mark();
  }

  /**
   * Rings the squares that would break and the circles that would move, with an arrow for the last.
   */
  #mark() {
    const { width } = this.#table.frame;
    const { frame } = this.#path.at(-1);
    const { destroyed, teleported } = frame ? eventsOf(frame) : {};
    const jump = teleported?.circles
      .at(-1)
      .slice(0, 2)
      .map((cell) => pointOf(cell, width));
    const landings = new Set(teleported?.circles.map(([, to]) => to));
    const moved = [...landings].filter((cell) => !frame.snakes.flat().includes(cell));
    this.#table.mark(
      moved.map((cell) => disc("moved", pointOf(cell, width), MOVED_RADIUS)),
      !frame && ring("", pointOf(this.#head, width)),
      destroyed?.cells.map((cell) => ring("doomed", pointOf(cell, width))),
      jump && arrow("jump", jump),
    );
  }

  async #commit() {
    const path = this.#path;
    this.#path = [];
    if (path.length > 1)
      await this.#table.playNow(this.#text(path.map((step) => step.cell)), path.length - 1);
    else if (path.length) this.#drop();
  }

  /** Drops the path, but leaves the refusal on show. */
  #abandon() {
    this.#path = [];
    this.#table.board.show(this.#table.frame);
  }

  #drop() {
    this.#path = [];
    this.#table.rest(PathInput.prompt);
  }

  /** A path from a snake is a slide, and any other is a link. */
  #text(cells) {
    const { snakes, width } = this.#table.frame;
    const joint = snakes.some((snake) => snake.includes(cells[0])) ? "-" : "+";
    return cells.map((cell) => cellName(cell, width)).join(joint);
  }
}
