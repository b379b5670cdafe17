// The solver's opinion: par, and the moves that cost most, each with a better line to watch.

import { el, fill } from "../dom.js";
import { button } from "../widgets.js";
import { grouped, sentence, shortMove } from "../words.js";

/** `watch({from, frames, label})` plays a line that branches from the replay. */
export function reviewCard({ par, mistakes }, score, watch) {
  const gap = par.score - score;
  const standing = gap === 0 ? "Level with par" : `${grouped(Math.abs(gap))} ${gap > 0 ? "short of" : "better than"} par`;
  const row = (title, detail, action, line) =>
    el("li", {}, el("p", {}, title, el("span", { class: "muted" }, detail)), button("play", action, () => watch(line)));
  const mistakeRow = ({ move, played, cost, score: reached, frames }) => {
    const title = el("b", { class: "costly" }, played ? `${move}. ${shortMove(played)}?` : "Stopping?");
    const better = frames.length ? shortMove(frames[0].move) : "stopping";
    const detail = ` cost ${grouped(cost)}; ${better} reaches ${grouped(reached)}`;
    return row(title, detail, "Better line", { from: move, frames, label: `Better line from move ${move}` });
  };
  const parLine = { from: 1, frames: par.frames, label: "The solver's par" };
  const parRow = row(el("b", {}, `Par ${grouped(par.score)}`), " is the best that the solver found", "Watch par", parLine);
  const flawless = mistakes?.length === 0 && el("li", { class: "muted" }, "It found no move that cost anything.");
  return [
    el("header", {}, el("h2", {}, "Review"), el("span", { class: `badge ${gap > 0 ? "" : "good"}` }, standing)),
    el("ul", {}, parRow, mistakes?.map(mistakeRow), flawless),
  ];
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
