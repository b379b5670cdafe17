// The analysis card: trying moves, the best from here, par and the review.

import { el } from "../dom.js";
import { hasSolver } from "../engines.js";
import { moveForm } from "../play/panel.js";
import { Best } from "./best.js";
import { Review } from "./review.js";
import { takeMoves } from "./what-if.js";

const TAKE_OVER = "Drag on the board to try another move.";
const NO_SOLVER = "For a review, export this page with --solver.";

/** Adds the card to a theatre, if there is anything for it to hold, and gives its keys. */
export function addAnalysis(engine, theatre, { analysis, par }, signal) {
  if (!analysis && !par) return {};
  const review = new Review(theatre);
  const card = el("section", { class: "analysis card", "aria-label": "Analysis" }, review.element);
  theatre.addCard(card);
  if (par) review.show({ par: engine.verify(par).score, par_line: engine.contents(par).moves });
  const keys = { u: () => theatre.undo(), Escape: () => theatre.showGame() };
  if (!analysis) return keys;

  const table = takeMoves(engine, theatre);
  const note = el("p", { class: "muted" }, TAKE_OVER, !hasSolver() && ` ${NO_SOLVER}`);
  card.append(el("footer", {}, note, moveForm(table)));
  if (!hasSolver()) return keys;

  const best = new Best(theatre, table, signal);
  card.prepend(el("div", { class: "actions" }, best.toggle, review.offer(signal)), best.element);
  return { ...keys, b: () => best.toggle.click() };
}
