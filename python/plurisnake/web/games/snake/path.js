// A PluriSnake move being dragged. The engine checks and previews it after each cell.

import { arrow, disc, pointOf, ring } from "../../drawing/shapes.js";
import { cellName } from "../../format.js";
import { eventsOf } from "../events.js";
import { flightPath } from "./scene.js";

const MOVED_RADIUS = 0.36;
const FLIGHT_DRAWN = [0.15, 0.25, 0.35, 0.45, 0.55, 0.65, 0.75, 0.85];
const STEP_SPEED = 2.2;

export class Path {
  /** The cells that the engine has accepted so far. */
  cells = [];
  /** Whether the engine refused the last cell tried. */
  blocked = false;
  #playable;

  constructor(playable) {
    this.#playable = playable;
    playable.addEventListener("change", () => (this.cells = []));
  }

  begin(cell) {
    this.#setCells([cell]);
  }

  /** Going back to the cell before the last takes the last one off. */
  enter(cell) {
    const { cells } = this;
    if (!cells.length) return;
    const isRevisit = cells.slice(-2).includes(cell);
    const next = isRevisit ? cells.slice(0, cells.lastIndexOf(cell) + 1) : [...cells, cell];
    const refusal = this.#setCells(next);
    if (!refusal) return;
    // Keep the first error while the drag continues past the refused cell.
    if (!(this.blocked && refusal.rule === "not_adjacent")) this.#playable.showRefusal(refusal);
    this.blocked = true;
  }

  /** Draws the path again, after something else was drawn. */
  show() {
    const { cells, blocked } = this;
    if (cells.length) this.#setCells(cells);
    this.blocked = blocked;
  }

  play() {
    const { cells } = this;
    this.cells = [];
    if (cells.length > 1) this.#playable.play(this.#text(cells), cells.length - 1);
  }

  /** Cancels the move, but keeps the last message and marks. */
  drop() {
    this.cells = [];
    this.#playable.board.show(this.#playable.frame);
  }

  /** Sets the path and shows its preview, or returns the engine's refusal. */
  #setCells(cells) {
    const playable = this.#playable;
    const { frame, refusal } = cells.length > 1 ? playable.preview(this.#text(cells)) : {};
    if (refusal) return refusal;
    const to = cells.length - 1;
    const from = Math.min(this.cells.length - 1, to);
    this.cells = cells;
    this.blocked = false;
    playable.cursor.cell = cells[to];
    if (frame) {
      playable.showMessage(`Preview: ${frame.narration}`);
      playable.board.animate(playable.frame, frame, { from, to, speed: STEP_SPEED });
      playable.mark(previewMarks(frame));
    } else {
      playable.showPosition(`From ${playable.cursor.describe()}`);
      playable.mark(ring("", pointOf(cells[0], playable.frame.width)));
    }
  }

  /** A path from a snake is a slide, and any other is a link. */
  #text(cells) {
    const { snakes, width } = this.#playable.frame;
    const joint = snakes.some((snake) => snake.includes(cells[0])) ? "-" : "+";
    return cells.map((cell) => cellName(cell, width)).join(joint);
  }
}

/** Rings the circles that would move and the squares that would break. An arrow shows the last jump. */
function previewMarks(frame) {
  const { destroyed, teleported } = eventsOf(frame);
  const at = (cell) => pointOf(cell, frame.width);
  const jumps = teleported?.circles.filter(Boolean) ?? [];
  const landings = [...new Set(jumps.map(([, to]) => to))];
  const moved = landings.filter((cell) => !frame.snakes.flat().includes(cell));
  return [
    ["moved-edge", "moved"].map((kind) => moved.map((cell) => disc(kind, at(cell), MOVED_RADIUS))),
    destroyed?.cells.map((cell) => ring("", at(cell))),
    jumps
      .slice(-1)
      .map(([from, to]) => arrow("", FLIGHT_DRAWN.map(flightPath(at(from), at(to))), 0)),
  ];
}
