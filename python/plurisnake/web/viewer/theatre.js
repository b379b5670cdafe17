// The boards and everything beside them. It shows the replays, or a solver's line in place of the
// first.

import { el, fill } from "../dom.js";
import { post } from "../request.js";
import { button } from "../widgets.js";
import { controls } from "./controls.js";
import { branch } from "./line.js";
import { MoveList } from "./move-list.js";
import { Playback } from "./playback.js";
import { Plot } from "./plot.js";
import { reviewCard, reviewOffer } from "./review.js";
import { Stage } from "./stage.js";

export class Theatre {
  playback = new Playback();

  /** The solver's line that stands in for the first replay, or null. */
  #branch = null;
  #lines;
  #shared;
  #review;
  #plot = new Plot(this.playback);
  #moves = new MoveList(this.playback);
  #stages = el("div", { class: "stages" });
  #reviewCard = el("section", { class: "review card", hidden: true });

  constructor(lines, { shared, review, served }) {
    this.#lines = lines;
    this.#shared = shared;
    const panel = el(
      "section",
      { class: "controls card", "aria-label": "Playback" },
      this.#plot.element,
      controls(this.playback),
    );
    const sidebar = el("div", { class: "sidebar" }, panel, this.#reviewCard, this.#moves.element);
    this.element = el("div", { class: "theatre" }, this.#stages, sidebar);
    if (review) this.#setReview(review);
    else if (served && lines.length === 1 && lines[0].file) this.#offerReview();
  }

  /** The present step or, in a solver's line, the last that it has in common with the replay. */
  get replayStep() {
    return Math.min(this.playback.step, (this.#branch?.from ?? Infinity) - 1);
  }

  /** Shows the replays themselves, at a step. */
  showReplays(step) {
    this.#branch = null;
    this.#present(this.#lines, step, this.#review ?? {});
  }

  #offerReview() {
    const request = async () => {
      this.#setReview(await post("/review", { files: [this.#lines[0].file] }));
      this.showReplays(this.playback.step);
    };
    fill(this.#reviewCard, reviewOffer(request)).hidden = false;
  }

  #setReview(review) {
    this.#review = review;
    const { score } = this.#lines[0].frames.at(-1);
    fill(
      this.#reviewCard,
      reviewCard(review, score, (line) => this.#watchBranch(line)),
    ).hidden = false;
  }

  #watchBranch(suggested) {
    const line = branch(this.#lines[0], suggested);
    const back = button("back", "Back to the game", () => this.showReplays(line.from));
    this.#branch = line;
    this.#present([line, ...this.#lines.slice(1)], line.from - 1, { par: this.#review.par }, back);
    this.element.querySelector(".board").scrollIntoView({ block: "nearest" });
    if (suggested.frames.length) this.playback.toggle();
  }

  #present(lines, step, review, action) {
    const stages = lines.map((line, side) => new Stage(line, side, side === 0 && action));
    fill(
      this.#stages,
      stages.map((stage) => stage.element),
    );
    this.element.classList.toggle("paired", lines.length > 1);
    this.element.classList.toggle("branched", this.#branch !== null);
    this.playback.load(lines, stages, step);
    this.#plot.load(lines, review);
    this.#moves.load(lines, {
      shared: this.#branch ? null : this.#shared,
      costly: review.mistakes?.map(({ move }) => move),
    });
  }
}
