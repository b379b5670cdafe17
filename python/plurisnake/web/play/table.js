// A game in progress: its board and present frame, and the one queue through which it talks to the
// engine. It fires "change" when the position changes, "end" with the result in `detail`, and
// "stale" when the game was ended elsewhere.

import { Board } from "../board/board.js";
import { faultRing } from "../board/marks.js";
import { el } from "../dom.js";
import { GAMES } from "../games/games.js";
import { sentence } from "../words.js";
import { Cursor } from "./input.js";

const MOVE_SPEED = 1.7;
const CLEARED = "The board is clear: end the game to keep this score.";

export class Table extends EventTarget {
  finished = false;
  cursor = new Cursor(this);
  commentary = el("p", { class: "commentary", role: "status" });
  /** For screen readers alone. */
  aside = el("p", { class: "visually-hidden", "aria-live": "polite" });

  #game;
  #queue = Promise.resolve();
  #marks = [];
  #ending = false;

  /** `game` is a RemoteGame or a LocalGame. */
  constructor(game, frame) {
    super();
    this.#game = game;
    this.frame = frame;
    this.look = GAMES[frame.game];
    this.board = new Board(frame);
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

  redrawMarks() {
    this.board.mark(this.#marks, this.cursor.mark());
  }

  /** Shows the present position, unmarked. */
  rest(words) {
    this.board.show(this.frame);
    this.mark();
    if (words) this.say(words);
  }

  /** Runs a task once those before it are done, so that quick moves keep their order. */
  inTurn(task) {
    this.#queue = this.#queue
      .then(() => (this.finished ? null : task()))
      .catch((error) => this.#recover(error));
    return this.#queue;
  }

  /** Plays a move, whose animation has already been shown up to `beat`. */
  play(move, beat = 0) {
    return this.inTurn(() => this.playNow(move, beat));
  }

  end() {
    return this.inTurn(() => this.#endNow());
  }

  /** What a move would do: `{frame}` or `{refusal}`. */
  ask(move) {
    return this.#game.preview(move);
  }

  async playNow(move, beat) {
    const { frame, refusal, warning } = await this.#game.play(move);
    if (refusal) {
      this.rest();
      return this.refuse(refusal);
    }
    const before = this.frame;
    this.frame = frame;
    this.mark();
    const advice = this.look.isCleared(frame) && !frame.over ? ` ${CLEARED}` : "";
    this.say(warning ?? this.look.narrate(before, frame) + advice, Boolean(warning));
    this.dispatchEvent(new Event("change"));
    const shown = this.board
      .animate(before, frame, { from: beat, speed: MOVE_SPEED })
      .then((whole) => whole && this.board.show(frame));
    if (frame.over) await shown.then(() => this.#endNow());
  }

  refuse({ message, cell }) {
    // The engine's sentence begins with the move's number and text, which the player can see.
    this.say(message.replace(/^move \d+ \(.*?\): /, ""), true);
    this.mark(faultRing(cell, this.frame.width));
  }

  async #endNow() {
    this.#ending = true;
    const detail = await this.#game.finish();
    this.finished = true;
    this.cursor.visible = false;
    this.rest();
    this.dispatchEvent(new CustomEvent("end", { detail }));
  }

  /**
   * After a failed request the server may or may not have the move, so it is asked where the game
   * stands.
   */
  async #recover(error) {
    const state = await this.#game.load().catch(() => null);
    const endedElsewhere = state?.finished && !this.#ending;
    this.#ending = false;
    if (endedElsewhere) return this.dispatchEvent(new Event("stale"));
    this.frame = state?.frame ?? this.frame;
    this.rest();
    this.say(state ? error.message : `${error.message}. Your moves so far are safe`, true);
    this.dispatchEvent(new Event("change"));
  }
}
