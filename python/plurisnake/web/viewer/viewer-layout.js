// The boards and the sidebar. It shows the replays, or a variation in place of the first.

import { downloadReplay } from "../bytes.js";
import { el } from "../dom.js";
import { button } from "../widgets.js";
import { BoardPanel } from "./board-panel.js";
import { controls } from "./controls.js";
import { frameAt, framesAfter, replayOfLine } from "./line.js";
import { MoveList } from "./move-list.js";
import { Playback } from "./playback.js";
import { Plot } from "./plot.js";
import { Variations } from "./variations.js";

export class ViewerLayout {
  playback = new Playback();
  /** The first board's line: the first replay, which is `game`, or a variation of it. */
  line;

  #engine;
  #others;
  #shared;
  #review = {};
  #variations;
  #lineActions = el(
    "div",
    { class: "actions line-actions" },
    button("download", "Download this line", () => downloadReplay(this.#engine, this.replays[0])),
    button("bin", "Delete this line", () => {
      this.#variations.remove(this.line);
      this.showGame();
    }),
  );
  #moves;
  #plot = new Plot(this.playback);

  constructor(engine, lines, shared) {
    this.#engine = engine;
    [this.game, ...this.#others] = lines;
    this.line = this.game;
    this.#shared = shared;
    this.#variations = new Variations(this.game, (line) =>
      this.#present(line, line.from ?? this.gameStep),
    );
    this.#moves = new MoveList(this.playback, [this.#variations.element, this.#lineActions]);
    this.panels = lines.map((line, side) => new BoardPanel(line, side));

    const playbackCard = el(
      "section",
      { class: "controls card", "aria-label": "Playback" },
      this.#plot.element,
      controls(this.playback),
    );
    this.element = el(
      "div",
      { class: lines.length > 1 ? "viewer-layout paired" : "viewer-layout" },
      lines.length > 1 && sideChooser(lines),
      el(
        "div",
        { class: "board-panels" },
        this.panels.map((panel) => panel.element),
      ),
      el("div", { class: "sidebar" }, playbackCard, this.#moves.element),
    );
  }

  /** The first board's position. */
  get frame() {
    return frameAt(this.line, this.playback.step);
  }

  /** The current step or, in a variation, the last step that it shares with the game. */
  get gameStep() {
    return Math.min(this.playback.step, (this.line.from ?? Infinity) - 1);
  }

  /** The games being shown, as bytes. The first may be a variation. */
  get replays() {
    const own = this.line.bytes ?? replayOfLine(this.#engine, this.line);
    return [own, ...this.#others.map(({ bytes }) => bytes)];
  }

  restoreLines() {
    this.#variations.restore(this.#engine);
  }

  /** Puts a card in the sidebar, over the moves. */
  addCard(card) {
    this.#moves.element.before(card);
  }

  /** Marks the game with a review's `par`, `outlook` and `mistakes`, or with some of them. */
  setReview(review) {
    this.#review = review;
    this.#present(this.line, this.playback.step);
  }

  showGame(step = this.gameStep) {
    this.#present(this.game, step);
  }

  /** Plays the move that leads to `frame`, whose animation has been shown up to `beat`. */
  play(frame, beat) {
    const frames = [...this.line.frames.slice(0, frame.number), frame];
    const line = this.#variations.through(frames, this.line);
    if (line !== this.line) this.#present(line, frame.number - 1);
    this.playback.watch(frame.number, beat);
  }

  undo() {
    if (this.line === this.game) return;
    const step = this.line.frames.length - 2;
    this.#present(this.#variations.shorten(this.line), step);
  }

  /** Plays a variation through: `moves` in place of those of `parent` from step `from` on. */
  watch({ parent = this.game, from, moves, label }) {
    const frames = framesAfter(this.#engine, parent, from, moves);
    this.#present(this.#variations.add(frames, label), from - 1);
    this.panels[0].board.element.scrollIntoView({ block: "nearest" });
    if (moves.length) this.playback.toggle();
  }

  #present(line, step) {
    this.line = line;
    const isGame = line === this.game;
    const lines = [line, ...this.#others];
    const review = isGame ? this.#review : { par: this.#review.par };
    const actions = !isGame && [
      button("back", "Back to the game", () => this.showGame()),
      button("undo", "Undo", () => this.undo()),
    ];
    this.panels[0].load(line, actions, review.mistakes);
    this.element.classList.toggle("branched", !isGame);
    this.#variations.show(line);
    this.#lineActions.hidden = isGame;
    this.playback.load(lines, this.panels, step);
    this.#plot.load(lines, review);
    this.#moves.load(lines, {
      shared: isGame ? this.#shared : null,
      costly: review.mistakes?.map(({ move }) => move),
    });
  }
}

/** On a phone, where there is room for one board, this chooses which. */
function sideChooser(lines) {
  const name = `side-${Math.random()}`;
  const choice = ({ label }, side) =>
    el(
      "label",
      { class: `side-${side}` },
      el("input", { type: "radio", name, value: side, checked: side === 0 }),
      el("bdi", {}, label),
    );
  return el(
    "div",
    { class: "board-chooser", role: "radiogroup", "aria-label": "Board" },
    lines.map(choice),
  );
}
