// The analysis card: trying moves, the best from here, par and the review.

import { moveForm } from "../board/move-form.js";
import { el } from "../dom.js";
import { hasSolver } from "../wasm.js";
import { BestLine } from "./best-line.js";
import { Review } from "./review.js";
import { acceptMoves } from "./try-moves.js";

const TAKE_OVER = "Drag on the board to try another move.";
const NO_SOLVER = "For a review, export this page with --solver.";

/** Adds the card to the layout, unless it would be empty, and returns its keyboard shortcuts. */
export function addAnalysis(engine, layout, { analysis, par }, signal) {
  if (!analysis && !par) return {};
  const review = new Review(layout);
  const card = el("section", { class: "analysis card", "aria-label": "Analysis" }, review.element);
  layout.addCard(card);
  if (par)
    review.show({
      par: engine.verify(par, { expect: "any" }).score,
      par_line: engine.contents(par).moves,
    });
  const keys = { u: () => layout.undo(), Escape: () => layout.showGame() };
  if (!analysis) return keys;

  const playable = acceptMoves(engine, layout);
  layout.restoreLines();
  const note = el("p", { class: "muted" }, TAKE_OVER, !hasSolver() && ` ${NO_SOLVER}`);
  card.append(el("footer", {}, note, moveForm(playable)));
  if (!hasSolver()) return keys;

  review.markBetterMoves(playable);
  const best = new BestLine(layout, playable, signal);
  card.prepend(
    el("div", { class: "actions" }, best.toggle, review.runButton(signal)),
    best.element,
  );
  return { ...keys, b: () => best.toggle.click() };
}
