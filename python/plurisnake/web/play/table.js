// A board that takes moves, in play, the tutorial and the viewer alike. It shows what the engine
// makes of a drag, and hands each legal move to its owner.

import { faultRing } from "../board/marks.js";
import { el } from "../dom.js";
import { EngineError } from "../engine/plurisnake.js";
import { GAMES } from "../games/games.js";
import { sentence } from "../words.js";
import { Cursor } from "./input.js";
import { PathInput } from "./path-input.js";
import { SwipeInput } from "./swipe-input.js";

const INPUTS = { wipeout: SwipeInput, snake: PathInput };
const MOVE_SPEED = 1.7;

/** It fires "change" for a new position, and "tripletap". */
export class Table extends EventTarget {
  cursor = new Cursor(this);
  /** For screen readers alone. */
  aside = el("p", { class: "visually-hidden", "aria-live": "polite" });

  #owner;
  #marks = [];
  #advice = [];

  /**
   * The owner's `preview(move)` is the engine's. Its `accept(frame, beat)` gets the frame of a legal
   * move, whose animation has been shown up to that beat.
   */
  constructor({ board, commentary }, frame, owner) {
    super();
    Object.assign(this, { board, commentary, frame, look: GAMES[frame.game] });
    this.#owner = owner;
    this.input = new INPUTS[frame.game](this);
    board.element.classList.add("playable");
  }

  say(words, isBad = false) {
    this.commentary.textContent = sentence(words);
    this.commentary.classList.toggle("bad", isBad);
  }

  whisper(words) {
    this.aside.textContent = words;
    this.redrawMarks();
  }

  mark(...shapes) {
    this.#marks = shapes;
    this.redrawMarks();
  }

  /** Points out the move of a frame, or none, whenever this position is at rest. */
  advise(frame) {
    this.#advice = frame ? this.input.pointOut(frame) : [];
    this.mark(this.#advice);
  }

  redrawMarks() {
    this.board.mark(this.#marks, this.cursor.mark());
  }

  /** Shows the present position. */
  rest(words) {
    this.board.show(this.frame);
    this.mark(this.#advice);
    if (words) this.say(words);
  }

  /** Takes a position without drawing it, and drops any move in the making. */
  set(frame) {
    this.frame = frame;
    this.#advice = [];
    this.dispatchEvent(new Event("change"));
  }

  /** Takes the position after a move, and shows the rest of that move. */
  async advance(frame, beat) {
    const before = this.frame;
    this.set(frame);
    this.mark();
    const isWhole = await this.board.animate(before, frame, { from: beat, speed: MOVE_SPEED });
    if (isWhole) this.board.show(frame);
  }

  /** What a move would do: `{frame}` or `{refusal}`. */
  ask(move) {
    try {
      return this.#owner.preview(move);
    } catch (error) {
      if (error instanceof EngineError) return { refusal: error };
      throw error;
    }
  }

  play(move, beat = 0) {
    const { frame, refusal } = this.ask(move);
    if (frame) return this.#owner.accept(frame, beat);
    this.rest();
    this.refuse(refusal);
  }

  refuse({ message, cell }) {
    // The engine's sentence begins with the move's number and text, which the player can see.
    this.say(message.replace(/^move \d+ \(.*?\): /, ""), true);
    this.mark(faultRing(cell, this.frame.width));
  }
}
