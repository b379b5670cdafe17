// A PluriSnake move in the making. It grows cell by cell, and the engine judges and previews each.

import { arrow, disc, pointOf, ring } from "../board/shapes.js";
import { eventsOf } from "../games/events.js";
import { flightPath } from "../games/snake-scene.js";
import { cellName } from "../words.js";

const MOVED_RADIUS = 0.36;
const FLIGHT_DRAWN = [0.15, 0.25, 0.35, 0.45, 0.55, 0.65, 0.75, 0.85];
const STEP_SPEED = 2.2;

export class Path {
  /** The cells that the engine has accepted so far. */
  cells = [];
  /** Whether it refused the last cell that was tried. */
  blocked = false;
  #table;

  constructor(table) {
    this.#table = table;
    table.addEventListener("change", () => (this.cells = []));
  }

  begin(cell) {
    this.#become([cell]);
  }

  /** Going back to the cell before the last takes the last one off. */
  enter(cell) {
    const { cells } = this;
    if (!cells.length) return;
    const isRevisit = cells.slice(-2).includes(cell);
    const next = isRevisit ? cells.slice(0, cells.lastIndexOf(cell) + 1) : [...cells, cell];
    const refusal = this.#become(next);
    if (!refusal) return;
    // A drag that goes on past a refused cell is still refused for the first reason.
    if (!(this.blocked && refusal.rule === "not_adjacent")) this.#table.refuse(refusal);
    this.blocked = true;
  }

  /** Draws the path again, after something else was drawn. */
  show() {
    const { cells, blocked } = this;
    if (cells.length) this.#become(cells);
    this.blocked = blocked;
  }

  play() {
    const { cells } = this;
    this.cells = [];
    if (cells.length > 1) this.#table.play(this.#text(cells), cells.length - 1);
  }

  /** Forgets the move. Whatever was last said and marked stays. */
  drop() {
    this.cells = [];
    this.#table.board.show(this.#table.frame);
  }

  /** Makes `cells` the path and shows its preview, or gives the engine's refusal. */
  #become(cells) {
    const table = this.#table;
    const { frame, refusal } = cells.length > 1 ? table.ask(this.#text(cells)) : {};
    if (refusal) return refusal;
    const to = cells.length - 1;
    const from = Math.min(this.cells.length - 1, to);
    this.cells = cells;
    this.blocked = false;
    table.cursor.cell = cells[to];
    if (frame) {
      table.say(`Preview: ${frame.narration}`);
      table.board.animate(table.frame, frame, { from, to, speed: STEP_SPEED });
      table.mark(previewMarks(frame));
    } else {
      table.rest(`From ${table.cursor.describe()}`);
      table.mark(ring("", pointOf(cells[0], table.frame.width)));
    }
  }

  /** A path from a snake is a slide, and any other is a link. */
  #text(cells) {
    const { snakes, width } = this.#table.frame;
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
