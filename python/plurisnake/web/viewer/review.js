// The solver's opinion: par, and the moves that cost most, each with a better line to watch.

import { el, fill } from "../dom.js";
import { button } from "../widgets.js";
import { grouped, sentence, shortMove } from "../words.js";

function standing(score, par) {
  if (score === par) return "Level with par";
  return `${grouped(Math.abs(par - score))} ${score < par ? "short of" : "better than"} par`;
}

function row(title, detail, action) {
  return el("li", {}, el("p", {}, title, " ", el("span", { class: "muted" }, detail)), action);
}

function parRow({ score, frames }, watch) {
  const action = button("play", "Watch par", () => watch({ from: 1, frames, label: "Par" }));
  return row(el("b", {}, `Par ${grouped(score)}`), "is the best that the solver found", action);
}

function mistakeRow({ move, played, cost, score, frames }, watch) {
  const name = played ? `${move}. ${shortMove(played)}?` : "Stopping?";
  const better = frames.length ? shortMove(frames[0].move) : "stopping";
  const detail = `cost ${grouped(cost)}; ${better} reaches ${grouped(score)}`;
  const line = { from: move, frames, label: `Better line from move ${move}` };
  const action = button("play", "Better line", () => watch(line));
  return row(el("b", { class: "costly" }, name), detail, action);
}

/** `watch({from, frames, label})` plays a line that branches from the replay. */
export function reviewCard({ par, mistakes }, score, watch) {
  const tone = score < par.score ? "" : "good";
  const badge = el("span", { class: `badge ${tone}` }, standing(score, par.score));
  const rows = [
    parRow(par, watch),
    mistakes?.map((mistake) => mistakeRow(mistake, watch)),
    mistakes?.length === 0 && el("li", { class: "muted" }, "It found no move that cost anything."),
  ];
  return [el("header", {}, el("h2", {}, "Review"), badge), el("ul", {}, rows)];
}

/** A button that runs `request`, which takes the solver some seconds. */
export function reviewOffer(request) {
  const problem = el("p", { class: "commentary bad", role: "alert" });
  const ask = button("chart", "Review this game", async () => {
    ask.disabled = true;
    fill(problem);
    fill(ask.lastChild, "The solver is thinking…");
    await request().catch((error) => fill(problem, sentence(error.message)));
    fill(ask.lastChild, "Review this game");
    ask.disabled = false;
  });
  return [ask, problem];
}
