// One line's board, with its figures above and a sentence about the last move below.

import { Board } from "../board/board.js";
import { el, fill } from "../dom.js";
import { faultMarks } from "../drawing/fault-marks.js";
import { formatDuration, sentence } from "../format.js";
import { fillDefinitions } from "../widgets.js";
import { frameAt, gameOf, isFault, lastStep } from "./line.js";
import { adviceFor } from "./review.js";

const REWIND_SPEED = 2.5;

export class BoardPanel {
  commentary = el("p", { class: "commentary", "aria-live": "polite" });

  #line;
  #mistakes;
  #title = el("div", { class: "board-title" });
  #figures = el("dl", { class: "figures" });

  constructor(line, side) {
    this.board = new Board(line.frames[0]);
    const header = el("header", {}, this.#title, this.#figures);
    const parts = [header, this.board.element, this.commentary];
    this.element = el("section", { class: `board-panel side-${side}` }, parts);
    this.load(line);
  }

  /**
   * Switches to another line of the same puzzle. `actions` are shown under its name, and
   * `mistakes` are those of its review.
   */
  load(line, actions, mistakes = []) {
    this.#mistakes = mistakes;
    this.#line = line;
    this.element.ariaLabel = line.label;
    fill(this.#title, el("h2", { title: line.label }, el("bdi", {}, line.label)), actions);
  }

  /** Silences the live region during playback, which is too fast for a screen reader. */
  set isSilent(isSilent) {
    this.commentary.setAttribute("aria-live", isSilent ? "off" : "polite");
  }

  duration(step) {
    const frame = this.#line.frames[step];
    return frame ? this.board.duration(frame) : 0;
  }

  show(step) {
    this.board.mark();
    this.#showAtRest(step);
  }

  /** Keeps any marks added during the animation, such as the solver's arrow. */
  #showAtRest(wanted) {
    const line = this.#line;
    const step = Math.min(wanted, lastStep(line));
    const frame = frameAt(line, step);
    this.#describe(step);
    this.board.show(frame);
    if (!isFault(line, step) || line.verdict.move === null) return;
    const { cell, rule, code } = line.verdict;
    this.board.mark(faultMarks({ move: line.refused, cell, rule: rule ?? code }, frame.width));
  }

  /** Animates the move that leads to `step`, from a beat on. */
  async advance(step, speed, from = 0) {
    const { frames } = this.#line;
    this.board.mark();
    if (frames[step]) {
      this.#describe(step, frames[step - 1]);
      if (!(await this.board.animate(frames[step - 1], frames[step], { speed, from }))) return;
    }
    this.#showAtRest(step);
  }

  /** Animates the move after `step`, backwards. */
  async retreat(step, speed) {
    const [before, after] = this.#line.frames.slice(step, step + 2);
    this.board.mark();
    if (after) {
      this.#describe(step);
      const from = gameOf(this.#line).beats(after);
      if (!(await this.board.animate(before, after, { from, to: 0, speed: speed * REWIND_SPEED })))
        return;
    }
    this.#showAtRest(step);
  }

  #describe(step, figuresFrame = frameAt(this.#line, step)) {
    const line = this.#line;
    const game = gameOf(line);
    const time = line.times ? [["Time", formatDuration(line.times[step - 1] ?? 0)]] : [];
    fillDefinitions(this.#figures, [...game.figures(figuresFrame), ...time]);
    const fault = isFault(line, step);
    const { narration, ending } = frameAt(line, step);
    const remark = line.marks?.find((mark) => mark.move === step)?.words;
    const mistake = this.#mistakes.find(({ move }) => move === step + 1);
    const comment = mistake ? adviceFor(mistake) : (narration ?? game.aim);
    const story = fault ? [line.verdict.message] : [comment, ending, remark];
    const words = story.filter(Boolean).map(sentence).join(" ");
    this.commentary.classList.toggle("bad", fault);
    if (this.commentary.textContent !== words) this.commentary.textContent = words;
  }
}
