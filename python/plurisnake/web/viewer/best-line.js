// The solver's best line from the position shown. It updates as the position changes.

import { el, fill } from "../dom.js";
import { formatNumber, sentence, shortMove } from "../format.js";
import { solverFor } from "../wasm.js";
import { button } from "../widgets.js";
import { movesOf, replayTo } from "./line.js";

/** Debounce, so that stepping quickly through positions starts no search. */
const SETTLE_MS = 200;
const MOVES_SHOWN = 5;

export class BestLine {
  toggle = button("bulb", "Best from here", () => this.#switch());
  element = el("div", { class: "best", role: "status" });

  #layout;
  #playable;
  #isOn = false;
  /** The solution from each frame that has been searched. */
  #found = new WeakMap();
  #search = new AbortController();

  constructor(layout, playable, signal) {
    this.#layout = layout;
    this.#playable = playable;
    this.toggle.ariaPressed = "false";
    playable.addEventListener("change", () => this.#follow());
    signal.addEventListener("abort", () => this.#isOn && this.#switch());
  }

  #switch() {
    this.#isOn = !this.#isOn;
    this.toggle.ariaPressed = String(this.#isOn);
    if (!this.#isOn) this.#playable.suggest(null);
    this.#follow();
  }

  #follow() {
    this.#search.abort();
    this.#search = new AbortController();
    const { signal } = this.#search;
    const { line, frame, playback } = this.#layout;
    if (!this.#isOn) return fill(this.element);
    if (playback.playing) return this.#showMessage("Pause to see the best from here.");
    if (this.#found.has(frame)) return this.#show(line, frame);

    this.#showMessage("The solver is thinking…");
    const search = async () => {
      const solver = await solverFor(line.puzzle);
      this.#found.set(frame, await solver.solve(replayTo(line, frame.number), { signal }));
      if (!signal.aborted) this.#show(line, frame);
    };
    const fail = (error) => signal.aborted || this.#showMessage(sentence(error.message));
    setTimeout(() => signal.aborted || search().catch(fail), SETTLE_MS);
  }

  #showMessage(words) {
    fill(this.element, el("p", { class: "muted" }, words));
  }

  #show(line, frame) {
    const found = this.#found.get(frame);
    // The search is not exhaustive, so the line being shown may score more.
    const own = {
      moves: movesOf(line.frames.slice(frame.number)),
      score: line.frames.at(-1).score,
    };
    const { moves, score, optimal } = own.score > found.score ? own : found;
    const shown = moves.slice(0, MOVES_SHOWN).map(shortMove).join(" ");
    const effect = moves.length > 0 && this.#playable.preview(moves[0]).frame.narration;
    const words = [
      el("b", {}, `${optimal ? "Best possible" : "Best found"}: ${formatNumber(score)}`),
      " ",
      el(
        "span",
        { class: "muted" },
        moves.length > MOVES_SHOWN ? `${shown} …` : shown || "by stopping here",
      ),
    ];
    const from = frame.number + 1;
    const best = { parent: line, from, moves, label: `Best from move ${from}` };
    const actions = moves.length > 0 && [
      button(null, "Play it", () => this.#playable.play(moves[0])),
      button("play", "Watch", () => this.#layout.watch(best)),
    ];
    fill(
      this.element,
      el("p", {}, words, effect && el("span", { class: "reason" }, sentence(effect))),
      actions,
    );
    this.#playable.suggest(moves[0]);
  }
}
