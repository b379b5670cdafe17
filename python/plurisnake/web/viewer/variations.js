// Lines that branch from a replay: the user's own, and the solver's. Each has `from`, the first
// step at which it differs from the replay. The user's own are saved in the browser.

import { el, fill } from "../dom.js";
import { EngineError } from "../engine/plurisnake.js";
import { formatNumber, shortMove } from "../format.js";
import { framesAfter } from "./line.js";
import { SavedLines } from "./saved-lines.js";

const OWN = "Your line";

const isOwn = ({ label }) => label === OWN;
const beginsWith = (frames, start) => start.every(({ move }, step) => move === frames[step]?.move);

export class Variations {
  element = el("div", { class: "variations", role: "group", "aria-label": "Lines" });

  #game;
  #lines = [];
  #choose;
  #saved;

  /** `choose(line)` is called with the game or a variation, when its button is pressed. */
  constructor(game, choose) {
    this.#game = game;
    this.#choose = choose;
    this.#saved = new SavedLines(game.contents.fingerprint);
  }

  /** Adds the lines that were saved on earlier visits. */
  restore(engine) {
    for (const { from, moves } of this.#saved.read()) {
      if (!this.#game.frames[from - 1]) continue;
      try {
        const line = this.#lineOf(framesAfter(engine, this.#game, from, moves), OWN);
        if (line.from < line.frames.length) this.#lines.push(line);
      } catch (error) {
        // A damaged record must not keep the replay from opening.
        if (!(error instanceof EngineError)) throw error;
      }
    }
  }

  /** A line that begins with these frames: `preferred`, the game, a known one or else a new one. */
  through(frames, preferred) {
    const known = [preferred, this.#game, ...this.#lines];
    const found = known.find((line) => beginsWith(line.frames, frames));
    if (found) return found;
    this.#drop((line) => isOwn(line) && beginsWith(frames, line.frames));
    return this.add(frames, OWN);
  }

  /** Returns the new line, or an existing one with the same moves. */
  add(frames, label) {
    const isSame = (line) =>
      line.frames.length === frames.length && beginsWith(line.frames, frames);
    const line = this.#lines.find(isSame) ?? this.#lineOf(frames, label);
    if (!this.#lines.includes(line)) this.#lines.push(line);
    if (isOwn(line)) this.#saved.update({ added: [line] });
    return line;
  }

  remove(line) {
    this.#drop((other) => other === line);
  }

  /** Undoes a variation's last move, and returns the remaining line. */
  shorten(line) {
    this.remove(line);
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

  #lineOf(frames, label) {
    const { puzzle, frames: played } = this.#game;
    const branch = frames.findIndex(({ move }, step) => move !== played[step]?.move);
    return { label, puzzle, frames, from: branch < 0 ? frames.length : branch };
  }

  #drop(isUnwanted) {
    this.#saved.update({ removed: this.#lines.filter(isUnwanted).filter(isOwn) });
    this.#lines = this.#lines.filter((line) => !isUnwanted(line));
  }
}
