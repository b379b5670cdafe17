// A board on the page. It shows a frame, or any moment of the move between two frames.
//
// A move is timed in beats. From 0 to `beats(frame)` the pieces travel, and in one more beat the
// result shows. Each game's `scene(before, after, beat)` draws that moment from the frame's events.

import { el, fill, svg } from "../dom.js";
import { box, CELL, clamp, group, lerp, paint, pointOf, text } from "../drawing/shapes.js";
import { COLOURS, cellName, columnName } from "../format.js";
import { GAMES } from "../games/games.js";

const MARGIN = 34;
const RIM = 14;
const LONGEST_TRAVEL_MS = 2400;
const WAVE_MS = 1100;

const prefersReducedMotion = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

export class Board {
  #game;
  #width;
  #pieces;
  #marks = svg("g", { class: "marks" });
  #table = el("tbody");
  #stop = () => {};

  constructor({ game, title, width }) {
    this.#game = GAMES[game];
    this.#width = width;
    const side = width * CELL;
    const ground = svg("g");
    paint(ground, background(width));
    // A nested <svg> clips the tiles that wrap round the edge.
    this.#pieces = svg("svg", { class: "pieces", width: side, height: side });
    const whole = side + MARGIN + RIM;
    this.drawing = svg(
      "svg",
      {
        class: "drawing",
        viewBox: `${-MARGIN} ${-MARGIN} ${whole} ${whole}`,
        "aria-hidden": "true",
      },
      ground,
      this.#pieces,
      this.#marks,
    );
    const spoken = el(
      "div",
      { class: "visually-hidden" },
      el("table", { "aria-label": `${title} board` }, this.#table),
    );
    this.element = el("div", { class: "board" }, this.drawing, spoken);
  }

  /** Shows a position, with no animation. */
  show(frame) {
    this.#stop();
    paint(this.#pieces, this.#game.still(frame));
    this.element.dataset.shown = frame.number;
    const sides = [...Array(this.#width).keys()];
    const cell = (index) =>
      el("td", {}, `${cellName(index, this.#width)}: ${this.#game.describeCell(frame, index)}`);
    fill(
      this.#table,
      sides.map((row) =>
        el(
          "tr",
          {},
          sides.map((column) => cell(row * this.#width + column)),
        ),
      ),
    );
  }

  /** Shows one moment of the move that leads to `after`. */
  pose(before, after, beat) {
    this.#stop();
    this.#draw(before, after, beat);
  }

  /** Draws shapes over the pieces, replacing the previous marks. */
  mark(...shapes) {
    paint(this.#marks, group({}, shapes).children);
  }

  /** How long a move's animation takes at normal speed. */
  duration(frame) {
    return this.#travelTime(frame) + this.#game.resultTime(frame);
  }

  /**
   * Animates a move from one beat to another, by default the whole of it; `to` may be the earlier.
   * Resolves to true at its end, or to false as soon as something else is drawn instead.
   */
  animate(before, after, { from = 0, to = this.#game.beats(after) + 1, speed = 1 } = {}) {
    this.#stop();
    if (prefersReducedMotion()) {
      this.#draw(before, after, to);
      return Promise.resolve(true);
    }
    const beats = this.#game.beats(after);
    const [travel, result] = [this.#travelTime(after), this.#game.resultTime(after)];
    const timeOf = (beat) => clamp(beat / beats) * travel + clamp(beat - beats) * result;
    const beatOf = (time) => clamp(time / travel) * beats + clamp((time - travel) / result);
    const length = Math.abs(timeOf(to) - timeOf(from)) / speed;
    const began = performance.now();
    this.#draw(before, after, from);
    return new Promise((resolve) => {
      const tick = (now) => {
        const share = length ? clamp((now - began) / length) : 1;
        this.#draw(before, after, share < 1 ? beatOf(lerp(timeOf(from), timeOf(to), share)) : to);
        if (share < 1) request = requestAnimationFrame(tick);
        else resolve(true);
      };
      let request = requestAnimationFrame(tick);
      this.#stop = () => {
        cancelAnimationFrame(request);
        resolve(false);
      };
    });
  }

  /** Sends a wave of colour across the empty cells. */
  celebrate() {
    if (prefersReducedMotion()) return;
    this.drawing.querySelectorAll(".well").forEach((well, cell) => {
      const [column, row] = pointOf(cell, this.#width);
      const fill = `var(--${COLOURS[(column + row) % COLOURS.length]})`;
      well.animate([{ fill, offset: 0.3 }], {
        duration: WAVE_MS,
        delay: ((column + row) * WAVE_MS) / (2 * this.#width),
      });
    });
  }

  /** Where a pointer event falls, in cells. */
  pointAt({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(
      this.drawing.getScreenCTM().inverse(),
    );
    return [x / CELL - 0.5, y / CELL - 0.5];
  }

  /** Whether a point is on the board, its rim included. */
  holds(point) {
    return point.every((place) => {
      const units = (place + 0.5) * CELL;
      return units >= -MARGIN && units <= this.#width * CELL + RIM;
    });
  }

  /** The cell that holds a point, or null. */
  cellAt(point) {
    const [column, row] = point.map(Math.round);
    return Math.min(column, row) >= 0 && Math.max(column, row) < this.#width
      ? row * this.#width + column
      : null;
  }

  #draw(before, after, beat) {
    delete this.element.dataset.shown;
    paint(this.#pieces, this.#game.scene(before, after, beat));
  }

  #travelTime(frame) {
    return Math.min(this.#game.beats(frame) * this.#game.beatTime(frame), LONGEST_TRAVEL_MS);
  }
}

function background(width) {
  const label = (x, y, words) => text({ class: "coordinate", x, y }, words);
  const edge = -MARGIN / 2 + 2;
  return [
    ...Array.from({ length: width * width }, (_, cell) => box("well", pointOf(cell, width))),
    ...Array.from({ length: width }, (_, column) =>
      label((column + 0.5) * CELL, edge, columnName(column)),
    ),
    ...Array.from({ length: width }, (_, row) => label(edge, (row + 0.5) * CELL, String(row + 1))),
  ];
}
