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

/** The better move, and what it achieves. */
export function adviceFor({ line, score, reason }) {
  const better = line.length ? `${shortMove(line[0])}, which leads to` : "to stop here, on";
  return `Better is ${better} ${formatNumber(score)}. ${reason}`;
}

function row(title, detail, ...more) {
  return el("li", {}, el("p", {}, title, " ", el("span", { class: "muted" }, detail)), more);
}

export class Review {
  element = el("div", { class: "review" });

  #layout;
  #mistakes = [];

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
    this.#mistakes = mistakes ?? [];
    this.#layout.setReview(review);
  }

  /** Draws the better move on the board, whenever the game is at the position before a mistake. */
  markBetterMoves(playable) {
    playable.addEventListener("change", () => {
      const { line, game, playback } = this.#layout;
      const mistake = this.#mistakes.find(({ move }) => move === playback.step + 1);
      if (mistake && line === game) playable.suggest(mistake.line[0], mistake.cells);
    });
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
      const askedAt = this.#layout.frame;
      try {
        const solver = await solverFor(this.#layout.game.puzzle);
        this.show(await solver.review(replayTo(this.#layout.game), { signal }));
        ask.remove();
        // Show the costliest move, unless the user is in a line or has moved on meanwhile.
        const { frame, line, game } = this.#layout;
        if (this.#mistakes.length && line === game && frame === askedAt)
          this.#goTo(this.#mistakes[0]);
      } catch (error) {
        fill(note, sentence(error.message)).className = "commentary bad";
        ask.addEventListener("click", () => note.remove(), { once: true });
        ask.disabled = false;
      }
    });
    return ask;
  }

  #mistakeRow(mistake) {
    const { move, played, cost, line: moves } = mistake;
    const name = played ? `${move}. ${shortMove(played)}?` : "Stopping?";
    const line = { from: move, moves, label: `Better line from move ${move}` };
    return row(
      el("b", { class: "costly" }, name),
      `cost ${formatNumber(cost)}`,
      button(null, "Show", () => this.#goTo(mistake), "show"),
      this.#watchButton("Better line", line),
      el("p", { class: "reason" }, adviceFor(mistake)),
    );
  }

  #goTo({ move }) {
    this.#layout.showGame(move - 1);
    this.#layout.panels[0].board.element.scrollIntoView({ block: "nearest" });
  }

  #watchButton(label, line) {
    return button("play", label, () => this.#layout.watch(line));
  }
}
