// The best line that the solver finds from the position on show, kept up as the position changes.

import { el, fill } from "../dom.js";
import { loadSolver } from "../engines.js";
import { button } from "../widgets.js";
import { grouped, sentence, shortMove } from "../words.js";
import { movesOf, replayTo } from "./line.js";

/** A position that is only passed through gets no search. */
const SETTLE_MS = 200;
const MOVES_SHOWN = 5;

export class Best {
  toggle = button("bulb", "Best from here", () => this.#switch());
  element = el("div", { class: "best", role: "status" });

  #theatre;
  #table;
  #isOn = false;
  /** The solution from each frame that has been searched. */
  #found = new WeakMap();
  #search = new AbortController();

  constructor(theatre, table, signal) {
    this.#theatre = theatre;
    this.#table = table;
    this.toggle.ariaPressed = "false";
    table.addEventListener("change", () => this.#follow());
    signal.addEventListener("abort", () => this.#isOn && this.#switch());
  }

  #switch() {
    this.#isOn = !this.#isOn;
    this.toggle.ariaPressed = String(this.#isOn);
    if (!this.#isOn) this.#table.advise(null);
    this.#follow();
  }

  #follow() {
    this.#search.abort();
    this.#search = new AbortController();
    const { signal } = this.#search;
    const { line, frame, playback } = this.#theatre;
    if (!this.#isOn) return fill(this.element);
    if (playback.playing) return this.#say("Pause to see the best from here.");
    if (this.#found.has(frame)) return this.#show(line, frame);

    this.#say("The solver is thinking…");
    const search = async () => {
      const solver = await loadSolver();
      this.#found.set(frame, await solver.solve(replayTo(line, frame.number), { signal }));
      if (!signal.aborted) this.#show(line, frame);
    };
    const fail = (error) => signal.aborted || this.#say(sentence(error.message));
    setTimeout(() => signal.aborted || search().catch(fail), SETTLE_MS);
  }

  #say(words) {
    fill(this.element, el("p", { class: "muted" }, words));
  }

  #show(line, frame) {
    const found = this.#found.get(frame);
    // The search is not exhaustive, so the line on show may do better.
    const own = {
      moves: movesOf(line.frames.slice(frame.number)),
      score: line.frames.at(-1).score,
    };
    const { moves, score, optimal } = own.score > found.score ? own : found;
    const shown = moves.slice(0, MOVES_SHOWN).map(shortMove).join(" ");
    const words = [
      el("b", {}, `${optimal ? "Best possible" : "Best found"}: ${grouped(score)}`),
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
      button(null, "Play it", () => this.#table.play(moves[0])),
      button("play", "Watch", () => this.#theatre.watch(best)),
    ];
    fill(this.element, el("p", {}, words), actions);
    this.#table.advise(moves.length ? this.#table.ask(moves[0]).frame : null);
  }
}
