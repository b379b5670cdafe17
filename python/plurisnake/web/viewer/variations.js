// Lines that branch from a replay: the user's own, and the solver's. Each has `from`, the first
// step at which it differs from the replay.

import { el, fill } from "../dom.js";
import { formatNumber, shortMove } from "../format.js";

const OWN = "Your line";

const beginsWith = (frames, start) => start.every(({ move }, step) => move === frames[step]?.move);

export class Variations {
  element = el("div", { class: "variations", role: "group", "aria-label": "Lines" });

  #game;
  #lines = [];
  #choose;

  /** `choose(line)` is called with the game or a variation, when its button is pressed. */
  constructor(game, choose) {
    this.#game = game;
    this.#choose = choose;
  }

  /** A line that begins with these frames: `preferred`, the game, a known one or else a new one. */
  through(frames, preferred) {
    const known = [preferred, this.#game, ...this.#lines];
    const found = known.find((line) => beginsWith(line.frames, frames));
    if (found) return found;
    this.#drop((line) => line.label === OWN && beginsWith(frames, line.frames));
    return this.add(frames, OWN);
  }

  add(frames, label) {
    const game = this.#game;
    const parting = frames.findIndex(({ move }, step) => move !== game.frames[step]?.move);
    const line = {
      label,
      puzzle: game.puzzle,
      frames,
      from: parting < 0 ? frames.length : parting,
    };
    this.#drop(
      (other) => other.frames.length === frames.length && beginsWith(other.frames, frames),
    );
    this.#lines.push(line);
    return line;
  }

  /** Undoes a variation's last move, and returns the remaining line. */
  shorten(line) {
    this.#drop((other) => other === line);
    const frames = line.frames.slice(0, Math.max(line.frames.length - 1, 1));
    return frames.length > line.from ? this.add(frames, OWN) : this.#game;
  }

  /** Lists the lines, with the score that each ends on. */
  show(current) {
    const nameOf = ({ label, from, frames }) =>
      label === OWN ? `${from}. ${shortMove(frames[from].move)}` : label;
    const chip = (line) =>
      el(
        "button",
        {
          type: "button",
          "aria-pressed": String(line === current),
          onclick: () => this.#choose(line),
        },
        line === this.#game ? "Game" : nameOf(line),
        " ",
        el("small", {}, formatNumber(line.frames.at(-1).score)),
      );
    fill(this.element, this.#lines.length > 0 && [this.#game, ...this.#lines].map(chip));
  }

  #drop(isUnwanted) {
    this.#lines = this.#lines.filter((line) => !isUnwanted(line));
  }
}
