// The moves, to click. Two lines stand in two columns, with the moves that they share marked.

import { el, fill } from "../dom.js";
import { icon } from "../widgets.js";
import { COLOURS, counted, shortMove } from "../words.js";
import { gameOf, isFault, lastStep, moveAt } from "./line.js";

function column({ label, frames, unplayed }, side, buttons) {
  const items = buttons.map((button) => el("li", {}, button));
  if (unplayed)
    items.push(el("li", { class: "muted" }, `${counted(unplayed, "later move")} not played`));
  const attributes = { class: `side-${side} ${frames[0].game}`, "aria-label": `Moves of ${label}` };
  return el("ol", attributes, items);
}

export class MoveList {
  #playback;
  #summary = el("span", { class: "muted" });
  #list = el("div", { class: "move-list" });
  /** For each line, the button of each step. */
  #buttons = [];
  #current = [];

  /** `above` is an element to stand over the list. */
  constructor(playback, above) {
    this.#playback = playback;
    this.element = el(
      "section",
      { class: "moves card" },
      el("header", {}, el("h2", {}, "Moves"), this.#summary),
      above,
      this.#list,
    );
    playback.addEventListener("change", () => this.#follow());
  }

  /** `shared` pairs the steps of two lines that do the same; `costly` are steps of the first. */
  load(lines, { shared, costly = [] }) {
    this.#buttons = lines.map((line, side) => {
      const twins = new Map(shared?.map((pair) => [pair[side], pair[1 - side]]));
      const made = (step) =>
        this.#button(line, step, twins.get(step), side === 0 && costly.includes(step));
      return Array.from({ length: lastStep(line) }, (_, index) => made(index + 1));
    });
    const columns = lines.map((line, side) => column(line, side, this.#buttons[side]));
    fill(this.#list, columns).classList.toggle("paired", lines.length > 1);
    const sharing =
      shared && el("span", { class: "badge shared" }, `= ${counted(shared.length, "move")} shared`);
    fill(
      this.#summary,
      sharing ?? lines.map((line) => counted(lastStep(line), "move")).join(" and "),
    );
    this.#follow();
  }

  #button(line, step, twin, isCostly) {
    const move = shortMove(moveAt(line, step));
    const outcome = line.frames[step] && gameOf(line).outcome(line.frames[step]);
    const fault = isFault(line, step) && line.verdict.move !== null;
    const remark = line.marks?.find((mark) => mark.move === step)?.words;
    const notes = [
      line.frames[step]?.caption,
      remark,
      twin && `the other's move ${twin} does the same`,
      isCostly && "a costly move",
      fault && "the fault",
    ];
    const label = [`Move ${step}: ${move}`, ...notes].filter(Boolean).join(", ");
    const kinds = [
      "move",
      twin && "shared",
      remark && "remarked",
      isCostly && "costly",
      fault && "fault",
      step >= line.from && "better",
    ].filter(Boolean);
    const sign = outcome && el("b", { class: `outcome ${COLOURS[outcome.colour]}` }, outcome.sign);
    return el(
      "button",
      {
        class: kinds.join(" "),
        tabindex: -1,
        title: label,
        "aria-label": label,
        onclick: () => this.#playback.watch(step),
      },
      el("small", {}, step),
      el("span", {}, move, isCostly && "?"),
      twin && el("small", { class: "twin" }, `=${twin}`),
      remark && icon("flag"),
      fault ? icon("cross") : sign,
    );
  }

  /**
   * Marks the present moves and scrolls to them. One is in the tab order, and the arrows reach the
   * rest.
   */
  #follow() {
    const { step } = this.#playback;
    for (const button of this.#current) Object.assign(button, { ariaCurrent: null, tabIndex: -1 });
    this.#current = this.#buttons.map((buttons) => buttons[Math.max(step - 1, 0)]).filter(Boolean);
    for (const button of this.#current)
      Object.assign(button, { ariaCurrent: step ? "step" : null, tabIndex: 0 });
    const [leader] = this.#current;
    if (!leader) return;
    const list = this.#list;
    const below = leader.offsetTop - list.scrollTop;
    if (below < 0 || below > list.clientHeight - leader.offsetHeight)
      list.scrollTop = leader.offsetTop - list.clientHeight / 3;
    if (list.contains(document.activeElement) && !this.#current.includes(document.activeElement))
      leader.focus({ preventScroll: true });
  }
}
