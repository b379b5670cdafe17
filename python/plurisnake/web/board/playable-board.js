// A board that accepts moves, used in play, the tutorial and the viewer. It previews a drag with
// the engine, and passes each legal move to its owner.

import { el } from "../dom.js";
import { faultRing } from "../drawing/fault-marks.js";
import { pointOf, ring } from "../drawing/shapes.js";
import { EngineError } from "../engine/plurisnake.js";
import { sentence } from "../format.js";
import { GAMES } from "../games/games.js";
import { Cursor } from "../games/input.js";

const MOVE_SPEED = 1.7;

/** Fires "change" for a new position. */
export class PlayableBoard extends EventTarget {
  cursor = new Cursor(this);
  /** A live region for screen readers. */
  announcer = el("p", { class: "visually-hidden", "aria-live": "polite" });

  #owner;
  #marks = [];
  #suggestion = [];

  /**
   * `owner.preview(move)` calls the engine. `owner.accept(frame, beat)` receives the frame of a
   * legal move, whose animation has already been shown up to `beat`.
   */
  constructor({ board, commentary }, frame, owner) {
    super();
    Object.assign(this, { board, commentary, frame, presentation: GAMES[frame.game] });
    this.#owner = owner;
    this.input = new this.presentation.Input(this);
    board.element.classList.add("playable");
  }

  showMessage(words, isBad = false) {
    this.commentary.textContent = sentence(words);
    this.commentary.classList.toggle("bad", isBad);
  }

  announce(words) {
    this.announcer.textContent = words;
    this.redrawMarks();
  }

  mark(...shapes) {
    this.#marks = shapes;
    this.redrawMarks();
  }

  /**
   * Marks a move, and the `cells` that make it good, until the position changes. With no move, it
   * clears the marks.
   */
  suggest(move, cells = []) {
    const { frame } = move ? this.preview(move) : {};
    const rings = cells.map((cell) => ring("reason", pointOf(cell, this.frame.width)));
    this.#suggestion = frame ? [this.input.moveMarks(frame), rings] : [];
    this.mark(this.#suggestion);
  }

  redrawMarks() {
    this.board.mark(this.#marks, this.cursor.mark());
  }

  /** Redraws the current position, and optionally shows a message. */
  showPosition(words) {
    this.board.show(this.frame);
    this.mark(this.#suggestion);
    if (words) this.showMessage(words);
  }

  /** Sets the position without drawing it, and cancels any unfinished move. */
  set(frame) {
    this.frame = frame;
    this.#suggestion = [];
    this.dispatchEvent(new Event("change"));
  }

  /** Sets the position after a move, and animates the rest of that move. */
  async advance(frame, beat) {
    const before = this.frame;
    this.set(frame);
    this.mark();
    const isWhole = await this.board.animate(before, frame, { from: beat, speed: MOVE_SPEED });
    if (isWhole) this.board.show(frame);
  }

  /** What a move would do: `{frame}` or `{refusal}`. */
  preview(move) {
    try {
      return this.#owner.preview(move);
    } catch (error) {
      if (error instanceof EngineError) return { refusal: error };
      throw error;
    }
  }

  play(move, beat = 0) {
    const { frame, refusal } = this.preview(move);
    if (frame) return this.#owner.accept(frame, beat);
    this.showPosition();
    this.showRefusal(refusal);
  }

  showRefusal({ message, cell }) {
    // The engine's sentence begins with the move's number and text, which the player can see.
    this.showMessage(message.replace(/^move \d+ \(.*?\): /, ""), true);
    this.mark(faultRing(cell, this.frame.width));
  }
}
