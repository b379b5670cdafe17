// The score (and the energy) over the game, with par and the costliest moves. A click seeks.

import { el, fill, svg } from "../dom.js";
import { grouped } from "../words.js";
import { lastStep } from "./line.js";

const HEADROOM = 1.08;

export class Plot {
  #playback;
  #legend = el("figcaption");
  #area = el("div", { class: "plot-area" });
  #cursor = el("div", { class: "plot-cursor" });

  constructor(playback) {
    this.#playback = playback;
    this.element = el("figure", { class: "plot" }, this.#legend, this.#area);
    playback.addEventListener("change", () => (this.#cursor.style.left = `${this.#x(playback.step)}%`));
    for (const type of ["pointerdown", "pointermove"]) this.#area.addEventListener(type, (event) => this.#scrub(event));
  }

  /** `onMistake` is called with the mistake whose marker was pressed. */
  load(lines, { par, outlook, mistakes = [] }, onMistake) {
    const [first] = lines;
    const series = lines.flatMap((line, side) => {
      const scores = line.frames.map((frame) => frame.score);
      const { game, energy } = line.frames[0];
      const score = { name: lines.length > 1 ? line.label : "Score", kind: `score side-${side}`, scale: game, values: scores };
      if (energy === undefined) return [score];
      const energies = line.frames.map((frame) => frame.energy);
      return [score, { name: side ? null : "Energy", kind: `energy side-${side}`, scale: game, values: energies }];
    });
    const scale = first.frames[0].game;
    if (outlook) series.push({ name: "Best still found", kind: "outlook", scale, values: outlook });
    if (par) series.push({ name: `Par ${grouped(par.score)}`, kind: "par", scale, values: [par.score, par.score], level: true });

    const top = (wanted) => Math.max(1, ...series.filter((each) => each.scale === wanted).flatMap((each) => each.values));
    const y = (value, highest) => 100 - (100 * value) / (highest * HEADROOM);
    const curves = series.map(({ kind, values, level, scale: own }) => {
      const highest = top(own);
      const points = values.map((value, step) => `${level ? step * 100 : this.#x(step)},${y(value, highest)}`).join(" ");
      const shaded = kind === "score side-0" && svg("polygon", { class: kind, points: `0,100 ${points} ${this.#x(values.length - 1)},100` });
      return [shaded, svg("polyline", { class: kind, points })];
    });

    const pin = (element, line, step) => {
      const frame = line.frames[Math.min(step, line.frames.length - 1)];
      Object.assign(element.style, { left: `${this.#x(step)}%`, top: `${y(frame.score, top(frame.game))}%` });
      return element;
    };
    const faults = lines.filter((line) => line.verdict?.ok === false).map((line) => pin(el("span", { class: "pin fault" }), line, lastStep(line)));
    const costly = mistakes.map((mistake) => {
      const label = `Move ${mistake.move} cost ${grouped(mistake.cost)}`;
      const marker = el("button", { class: "pin costly", title: label, "aria-label": label, onclick: () => onMistake(mistake) }, "?");
      return pin(marker, first, mistake.move);
    });

    const described = `The score over the game, from ${grouped(first.frames[0].score)} to ${grouped(first.frames.at(-1).score)}`;
    const drawing = svg("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none", role: "img", "aria-label": described }, curves);
    fill(this.#area, drawing, el("span", { class: "plot-top", "aria-hidden": "true" }, grouped(top(scale))), this.#cursor, faults, costly);
    fill(this.#legend, series.map(({ name, kind }) => name && el("bdi", { class: kind }, name)));
  }

  #x(step) {
    return 100 * Math.min(step / (this.#playback.last || 1), 1);
  }

  #scrub(event) {
    if (event.type === "pointerdown" && !event.target.matches("button")) this.#area.setPointerCapture(event.pointerId);
    if (!this.#area.hasPointerCapture(event.pointerId)) return;
    const { left, width } = this.#area.getBoundingClientRect();
    this.#playback.seek(Math.round(((event.clientX - left) / width) * this.#playback.last));
  }
}
