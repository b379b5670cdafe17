// A PluriSnake move in the making. It grows cell by cell, and the engine judges and previews each.
// Its methods are to be called in the table's turn.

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
    const { frame, look } = this.#table;
    this.cells = [cell];
    this.blocked = false;
    this.#table.rest(`From ${cellName(cell, frame.width)}: ${look.describeCell(frame, cell)}`);
    this.#table.mark(ring("", pointOf(cell, frame.width)));
  }

  /** Enters these cells in order. Going back to the cell before the last takes the last one off. */
  async enter(cells) {
    if (!this.cells.length) return;
    // One question for all of them keeps a quick drag from falling behind a distant server.
    if (cells.length > 1 && !(await this.#become([...this.cells, ...cells]))) return;
    for (const cell of cells) {
      const revisited = this.cells.slice(-2).includes(cell);
      const next = revisited
        ? this.cells.slice(0, this.cells.lastIndexOf(cell) + 1)
        : [...this.cells, cell];
      const refusal = await this.#become(next);
      if (!refusal) continue;
      // A drag that goes on past a refused cell is still refused for the first reason.
      if (!(this.blocked && refusal.rule === "not_adjacent")) this.#table.refuse(refusal);
      this.blocked = true;
    }
  }

  async play() {
    const { cells } = this;
    this.cells = [];
    if (cells.length > 1) await this.#table.playNow(this.#text(cells), cells.length - 1);
  }

  /** Forgets the move. Whatever was last said and marked stays. */
  drop() {
    this.cells = [];
    this.#table.board.show(this.#table.frame);
  }

  /** Makes `cells` the path and shows its preview, or gives the engine's refusal. */
  async #become(cells) {
    const table = this.#table;
    const { frame, refusal } = cells.length > 1 ? await table.ask(this.#text(cells)) : {};
    if (refusal) return refusal;
    table.cursor.cell = cells.at(-1);
    if (!frame) return this.begin(cells[0]);

    const to = cells.length - 1;
    const from = Math.min(this.cells.length - 1, to);
    this.cells = cells;
    this.blocked = false;
    table.say(`Preview: ${table.look.narrate(table.frame, frame)}`);
    table.board.animate(table.frame, frame, { from, to, speed: STEP_SPEED });
    table.mark(previewMarks(frame));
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
  const jumps = teleported?.circles ?? [];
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
