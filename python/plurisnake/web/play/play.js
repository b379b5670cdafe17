// The play component: for `plurisnake play`, for practice, and for a leaderboard's ranked games.

import { isActive } from "../active-component.js";
import { moveForm } from "../board/move-form.js";
import { PlayableBoard } from "../board/playable-board.js";
import { el, fill } from "../dom.js";
import { optionBadges, puzzleLabel } from "../games/puzzles.js";
import { openRules } from "../games/rules-dialog.js";
import { mount } from "../mount.js";
import { writeStored } from "../storage.js";
import { hasSolver } from "../wasm.js";
import { button } from "../widgets.js";
import { Attempt } from "./attempt.js";
import { keysHelp, listenToKeys } from "./keys.js";
import {
  boardAndCommentary,
  endButton,
  hintButton,
  liveClock,
  liveFigures,
  liveMoveCount,
  playArea,
  resultCard,
} from "./panel.js";
import { onTripleTap } from "./triple-tap.js";

const CLEARED = "The board is clear: end the game to keep this score.";
export const MOVED_ON = "The game has moved on in another tab.";

/**
 * Fills `root` with a game to play. It makes no request once the engine has loaded.
 *
 * - `puzzle`: a puzzle's keys; `title`: words to head it with
 * - `storageKey`: where the browser keeps the game, so that a reload goes on with it
 * - `resume`: `{moves, times, elapsed, hints, finished}` to go on from, if nothing is stored
 * - `elapsed`: milliseconds since the board was first shown, if the host knows. Otherwise time
 *   spent with the page closed is not counted
 * - `keys`: more keys for the replay, such as `ticket`
 * - `undo`, `hints`: whether to offer them. Without `hints` the solver is never loaded
 * - `endWhenCleared`: whether a clear board ends the game, even where the rules allow more moves
 * - `countMoves`: whether to show the number of moves, as where it breaks ties
 * - `footer`: an element to stand under the buttons; `warning`: words to begin with
 * - `onMove(played)`: called after each move or undo, with the keys of `resume`, `score`, and
 *   `replay` in msgpack
 * - `onEnd(played, panel)`: called when the game ends, or if it has ended already, with an empty
 *   element under the final score
 *
 * Returns `{end}`, a function that ends the game as it stands.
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

export const forgetGame = (storageKey) => writeStored(storageKey, null);

class Play {
  #engine;
  #options;
  #again;
  #attempt;
  #playable;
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
    // A phone may discard a hidden page with no pagehide event.
    for (const type of ["pagehide", "visibilitychange"]) {
      addEventListener(type, () => this.#attempt.saveClock(), { signal: this.#live.signal });
    }
    const { game } = this.#attempt;
    this.#playable = new PlayableBoard(boardAndCommentary(game.frame), game.frame, {
      preview: (move) => game.preview(move),
      accept: (frame, beat) =>
        this.#attempt.finished
          ? this.#showResult()
          : this.#unlessStale(() => this.#play(frame, beat)),
    });
  }

  show(root) {
    const [playable, attempt, { title, footer, warning, countMoves }] = [
      this.#playable,
      this.#attempt,
      this.#options,
    ];
    const { puzzle, frame } = attempt.game;
    this.#area = playArea(playable, {
      subtitle: [title ?? puzzleLabel(puzzle), optionBadges(this.#engine, puzzle)],
      figures: liveFigures(playable, countMoves && ["Moves", liveMoveCount(playable)], [
        "Time",
        liveClock(attempt, this.#live.signal),
      ]),
      panel: [fill(this.#panel, playable.commentary, this.#controls()), footer],
    });
    fill(root, this.#area);
    playable.set(frame);
    playable.showPosition(`${playable.presentation.aim} ${playable.input.prompt}`);
    if (warning) playable.showMessage(warning, true);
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
    const [playable, attempt, options] = [this.#playable, this.#attempt, this.#options];
    const undo = options.undo ? this.#undoButton() : null;
    const hint =
      options.hints && hasSolver() ? hintButton(playable, attempt, this.#live.signal) : null;
    const end = () => this.end();
    const more = [undo && [["U"], "Undo"], hint && [["H"], "A hint"]].filter(Boolean);
    const rules = () => openRules(this.#engine, attempt.game.puzzle, keysHelp(playable, more));
    const press = (control) => () => control?.click();
    listenToKeys(
      playable,
      { "?": rules, r: rules, h: press(hint), u: press(undo) },
      this.#live.signal,
    );
    const endGame = endButton(playable, end);
    if (playable.presentation.endsOnTripleTap) {
      onTripleTap(() => isActive(endGame) && endGame.click(), this.#live.signal);
    }
    const buttons = [button("book", "Rules", rules), undo, hint, endGame];
    return [el("div", { class: "actions" }, buttons), moveForm(playable)];
  }

  #undoButton() {
    const control = button("undo", "Undo", () => this.#unlessStale(() => this.#undo()));
    const update = () => (control.disabled = this.#playable.frame.number === 0);
    this.#playable.addEventListener("change", update);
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
    this.#playable.showMessage(frame.narration + advice);
    const shown = this.#playable.advance(frame, beat);
    this.#options.onMove?.(this.#attempt.played);
    await shown;
    if (this.#attempt.finished) this.#showResult();
  }

  #undo() {
    const [playable, attempt] = [this.#playable, this.#attempt];
    attempt.undo();
    this.#options.onMove?.(attempt.played);
    if (this.#live.signal.aborted) return this.#again({ resume: attempt.played, warning: null });
    playable.set(attempt.game.frame);
    playable.showPosition(`Move ${playable.frame.number + 1} is taken back.`);
  }

  #showResult() {
    if (this.#live.signal.aborted) return;
    this.#live.abort();
    const [playable, { undo, onEnd }] = [this.#playable, this.#options];
    playable.cursor.visible = false;
    playable.set(playable.frame);
    playable.showPosition();
    this.#area.classList.add("finished");
    const extras = el("div");
    const card = resultCard(playable.frame, extras, undo && this.#undoButton());
    fill(this.#panel, card);
    card.focus({ preventScroll: true });
    card.scrollIntoView({ block: "nearest" });
    if (playable.frame.cleared) playable.board.celebrate();
    onEnd?.(this.#attempt.played, extras);
  }
}
