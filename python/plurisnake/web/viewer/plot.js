// The score over the game, with par and the costliest moves. A click seeks.

import { el, fill, svg } from "../dom.js";
import { formatNumber } from "../format.js";
import { frameAt, gameOf, lastStep } from "./line.js";

const HEADROOM = 1.08;
const UNIT_BOX = { viewBox: "0 0 100 100", preserveAspectRatio: "none" };

/** The curves to draw, each `{name, kind, game, values}`. Those of one game share a scale. */
function seriesOf(lines, { par, outlook }, last) {
  const series = [];
  const add = (line, name, kind, values) =>
    series.push({ name, kind, game: line.frames[0].game, values });
  lines.forEach((line, side) => {
    const valuesOf = (key) => line.frames.map((frame) => frame[key]);
    add(line, lines.length > 1 ? line.label : "Score", `score side-${side}`, valuesOf("score"));
    for (const [key, name] of Object.entries(gameOf(line).plotted ?? {})) {
      add(line, side === 0 && name, `resource side-${side}`, valuesOf(key));
    }
  });
  if (outlook) add(lines[0], "Best from here", "outlook", outlook);
  if (par) add(lines[0], `Par ${formatNumber(par)}`, "par", Array(last + 2).fill(par));
  return series;
}

export class Plot {
  #playback;
  #legend = el("figcaption");
  #area = el("div", { class: "plot-area" });
  #cursor = el("div", { class: "plot-cursor" });
  /** For each game, the highest value that is drawn. */
  #tops = {};

  constructor(playback) {
    this.#playback = playback;
    this.element = el("figure", { class: "plot" }, this.#legend, this.#area);
    this.#area.addEventListener("pointerdown", (event) => this.#grab(event));
    this.#area.addEventListener("pointermove", (event) => this.#scrub(event));
    playback.addEventListener("change", () => {
      this.#cursor.style.left = `${this.#x(playback.step)}%`;
    });
  }

  load(lines, review) {
    const series = seriesOf(lines, review, this.#playback.last);
    this.#tops = {};
    for (const { game, values } of series) {
      this.#tops[game] = Math.max(this.#tops[game] ?? 1, ...values);
    }
    const [{ game, values: scores }] = series;
    const summary = `The score, from ${formatNumber(scores[0])} to ${formatNumber(scores.at(-1))}`;
    const curves = series.map((each) => this.#curve(each, each === series[0]));
    const drawing = svg("svg", { ...UNIT_BOX, role: "img", "aria-label": summary }, curves);
    const top = el(
      "span",
      { class: "plot-top", "aria-hidden": "true" },
      formatNumber(this.#tops[game]),
    );

    const rejected = lines.filter((line) => line.verdict?.ok === false);
    const faults = rejected.map((line) =>
      this.#pin(el("span", { class: "pin fault" }), line, lastStep(line)),
    );
    const costly = review.mistakes?.map((mistake) => this.#costlyPin(lines[0], mistake));
    fill(this.#area, drawing, top, this.#cursor, faults, costly);

    const named = series.filter(({ name }) => name);
    const legend = named.map(({ name, kind }) => el("bdi", { class: kind }, name));
    fill(this.#legend, legend);
  }

  #curve({ kind, game, values }, isShaded) {
    const points = values
      .map((value, step) => `${this.#x(step)},${this.#y(value, game)}`)
      .join(" ");
    const beneath = `0,100 ${points} ${this.#x(values.length - 1)},100`;
    const shade = isShaded && svg("polygon", { class: kind, points: beneath });
    return [shade, svg("polyline", { class: kind, points })];
  }

  #costlyPin(line, { move, played, cost, score }) {
    const title = `${played ? `Move ${move}` : "Stopping"} cost ${formatNumber(cost)}`;
    const onclick = () => this.#playback.seek(move - 1);
    const marker = el("button", { class: "pin costly", title, "aria-label": title, onclick }, "?");
    // Stopping early has no step, so pin it above the last one, at the score that was missed.
    return this.#pin(marker, line, move, played ? undefined : score);
  }

  /** Places an element at a step, by default on the line's score curve. */
  #pin(element, line, step, score = frameAt(line, step).score) {
    const { game } = line.frames[0];
    element.style.left = `${this.#x(step)}%`;
    element.style.top = `${this.#y(score, game)}%`;
    return element;
  }

  #x(step) {
    return 100 * Math.min(step / (this.#playback.last || 1), 1);
  }

  #y(value, game) {
    return 100 - (100 * value) / (this.#tops[game] * HEADROOM);
  }

  #grab(event) {
    if (event.target.matches("button")) return;
    this.#area.setPointerCapture(event.pointerId);
    this.#scrub(event);
  }

  #scrub(event) {
    if (!this.#area.hasPointerCapture(event.pointerId)) return;
    const { left, width } = this.#area.getBoundingClientRect();
    this.#playback.seek(Math.round(((event.clientX - left) / width) * this.#playback.last));
  }
}
