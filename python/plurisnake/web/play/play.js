// The play component: for `plurisnake play`, for practice, and for a leaderboard's ranked games.

import { el, fill } from "../dom.js";
import { hasSolver } from "../engines.js";
import { departureBadges, originOf } from "../games/puzzles.js";
import { openRules } from "../games/rules.js";
import { mount } from "../mount.js";
import { remember } from "../storage.js";
import { button } from "../widgets.js";
import { Attempt } from "./attempt.js";
import { keysHelp, listenToKeys } from "./keys.js";
import {
  endButton,
  hintButton,
  liveClock,
  liveFigures,
  moveForm,
  playArea,
  resultCard,
  seatFor,
} from "./panel.js";
import { Table } from "./table.js";

const CLEARED = "The board is clear: end the game to keep this score.";
export const MOVED_ON = "The game has moved on in another tab.";

/**
 * Fills `root` with a game to play. It makes no request once the engine has loaded.
 *
 * - `puzzle`: a puzzle's keys; `title`: words to head it with
 * - `storageKey`: where the browser keeps the game, so that a reload goes on with it
 * - `resume`: `{moves, times, elapsed, hints, finished}` to go on from, if nothing is stored
 * - `keys`: more keys for the replay, such as `ticket`
 * - `undo`, `hints`: whether to offer them. Without `hints` the solver is never loaded
 * - `endWhenCleared`: whether a clear board ends the game, even where the rules allow more moves
 * - `footer`: an element to stand under the buttons; `warning`: words to begin with
 * - `onMove(played)`: called after each move or undo, with the keys of `resume`, `score`, and
 *   `replay` in msgpack
 * - `onEnd(played, panel)`: called when the game ends, or if it has ended already, with an empty
 *   element under the final score
 *
 * Gives `{end}`, a function that ends the game as it stands.
 */
export async function mountPlay(root, options) {
  let play;
  const start = (changes) =>
    mount(root, (engine, signal) => {
      play = new Play(engine, { ...options, ...changes }, signal, start);
      play.show(root);
    });
  await start();
  return {
    async end() {
      // If another tab has played on, the first call only catches up with it.
      await play?.end();
      play?.end();
    },
  };
}

export const forgetGame = (storageKey) => remember(storageKey, null);

class Play {
  #engine;
  #options;
  #again;
  #attempt;
  #table;
  #area;
  #panel = el("div", { class: "play-tools" });
  /** Aborts when the game's result is shown, or the component is replaced. */
  #live = new AbortController();

  constructor(engine, options, signal, again) {
    this.#engine = engine;
    this.#options = options;
    this.#again = again;
    signal.addEventListener("abort", () => this.#live.abort());
    this.#attempt = new Attempt(engine, options);
    const { game } = this.#attempt;
    this.#table = new Table(seatFor(game.frame), game.frame, {
      preview: (move) => game.preview(move),
      accept: (frame, beat) =>
        this.#attempt.finished
          ? this.#showResult()
          : this.#unlessStale(() => this.#play(frame, beat)),
    });
  }

  show(root) {
    const [table, attempt, { title, footer, warning }] = [
      this.#table,
      this.#attempt,
      this.#options,
    ];
    const { puzzle, frame } = attempt.game;
    this.#area = playArea(table, {
      subtitle: [title ?? originOf(puzzle), departureBadges(this.#engine, puzzle)],
      figures: liveFigures(table, ["Time", liveClock(attempt, this.#live.signal)]),
      panel: [fill(this.#panel, table.commentary, this.#controls()), footer],
    });
    fill(root, this.#area);
    table.set(frame);
    table.rest(`${table.look.aim} ${table.input.prompt}`);
    if (warning) table.say(warning, true);
    if (attempt.finished) this.#showResult();
  }

  end() {
    if (this.#live.signal.aborted) return;
    return this.#unlessStale(() => {
      this.#attempt.finish();
      this.#showResult();
    });
  }

  /** The buttons, and the keys that press them. */
  #controls() {
    const [table, attempt, options] = [this.#table, this.#attempt, this.#options];
    const undo = options.undo ? this.#undoButton() : null;
    const hint =
      options.hints && hasSolver() ? hintButton(table, attempt, this.#live.signal) : null;
    const end = () => this.end();
    const more = [undo && [["U"], "Undo"], hint && [["H"], "A hint"]].filter(Boolean);
    const rules = () => openRules(this.#engine, attempt.game.puzzle, keysHelp(table, more));
    const press = (control) => () => control?.click();
    listenToKeys(
      table,
      { "?": rules, r: rules, h: press(hint), u: press(undo) },
      this.#live.signal,
    );
    table.addEventListener("tripletap", end, { signal: this.#live.signal });
    const buttons = [button("book", "Rules", rules), undo, hint, endButton(table, end)];
    return [el("div", { class: "actions" }, buttons), moveForm(table)];
  }

  #undoButton() {
    const control = button("undo", "Undo", () => this.#unlessStale(() => this.#undo()));
    const update = () => (control.disabled = this.#table.frame.number === 0);
    this.#table.addEventListener("change", update);
    update();
    return control;
  }

  #unlessStale(act) {
    return this.#attempt.isStale ? this.#again({ warning: MOVED_ON }) : act();
  }

  async #play(frame, beat) {
    this.#attempt.play(frame.move);
    if (frame.cleared && this.#options.endWhenCleared) this.#attempt.finish();
    const advice = frame.cleared && !this.#attempt.finished ? ` ${CLEARED}` : "";
    this.#table.say(frame.narration + advice);
    const shown = this.#table.advance(frame, beat);
    this.#options.onMove?.(this.#attempt.played);
    await shown;
    if (this.#attempt.finished) this.#showResult();
  }

  #undo() {
    const [table, attempt] = [this.#table, this.#attempt];
    attempt.undo();
    this.#options.onMove?.(attempt.played);
    if (this.#live.signal.aborted) return this.#again({ resume: attempt.played, warning: null });
    table.set(attempt.game.frame);
    table.rest(`Move ${table.frame.number + 1} is taken back.`);
  }

  #showResult() {
    if (this.#live.signal.aborted) return;
    this.#live.abort();
    const [table, { undo, onEnd }] = [this.#table, this.#options];
    table.cursor.visible = false;
    table.set(table.frame);
    table.rest();
    this.#area.classList.add("finished");
    const extras = el("div");
    const card = resultCard(table.frame, extras, undo && this.#undoButton());
    fill(this.#panel, card);
    card.focus({ preventScroll: true });
    card.scrollIntoView({ block: "nearest" });
    if (table.frame.cleared) table.board.celebrate();
    onEnd?.(this.#attempt.played, extras);
  }
}
