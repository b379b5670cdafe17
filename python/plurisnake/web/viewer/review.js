// The solver's review of a game: par, and the costliest moves, each with a better line.

import { el, fill } from "../dom.js";
import { formatNumber, sentence, shortMove } from "../format.js";
import { solverFor } from "../wasm.js";
import { button } from "../widgets.js";
import { replayTo } from "./line.js";

function standing(score, par) {
  if (score === par) return "Level with par";
  return `${formatNumber(Math.abs(par - score))} ${score < par ? "short of" : "better than"} par`;
}

function row(title, detail, action) {
  return el("li", {}, el("p", {}, title, " ", el("span", { class: "muted" }, detail)), action);
}

export class Review {
  element = el("div", { class: "review" });

  #layout;

  constructor(layout) {
    this.#layout = layout;
  }

  /** Shows a review, or the part of one that is `{par, par_line}`. */
  show(review) {
    const { par, par_line: moves, mistakes } = review;
    const { score } = this.#layout.game.frames.at(-1);
    const badge = el("span", { class: score < par ? "badge" : "badge good" }, standing(score, par));
    const watchPar = this.#watchButton("Watch par", { from: 1, moves, label: "Par" });
    const rows = [
      row(el("b", {}, `Par ${formatNumber(par)}`), badge, watchPar),
      mistakes?.map((mistake) => this.#mistakeRow(mistake)),
      mistakes?.length === 0 &&
        el("li", { class: "muted" }, "The solver found no move that cost anything."),
    ];
    fill(this.element, el("ul", {}, rows));
    this.#layout.setReview(review);
  }

  /** A button that runs the review, which takes a few seconds. `signal` cancels it. */
  runButton(signal) {
    const ask = button("chart", "Review this game", async () => {
      const note = el(
        "p",
        { class: "muted", role: "status" },
        "The solver is going through the game…",
      );
      this.element.prepend(note);
      ask.disabled = true;
      try {
        const solver = await solverFor(this.#layout.game.puzzle);
        this.show(await solver.review(replayTo(this.#layout.game), { signal }));
        ask.remove();
      } catch (error) {
        fill(note, sentence(error.message)).className = "commentary bad";
        ask.addEventListener("click", () => note.remove(), { once: true });
        ask.disabled = false;
      }
    });
    return ask;
  }

  #mistakeRow({ move, played, cost, score, line: moves }) {
    const name = played ? `${move}. ${shortMove(played)}?` : "Stopping?";
    const better = moves.length ? shortMove(moves[0]) : "stopping";
    const detail = `cost ${formatNumber(cost)}; ${better} reaches ${formatNumber(score)}`;
    const line = { from: move, moves, label: `Better line from move ${move}` };
    return row(el("b", { class: "costly" }, name), detail, this.#watchButton("Better line", line));
  }

  #watchButton(label, line) {
    return button("play", label, () => this.#layout.watch(line));
  }
}
