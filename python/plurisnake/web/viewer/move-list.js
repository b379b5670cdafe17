// The clickable move list. Two lines get a column each, with their shared moves marked.

import { el, fill } from "../dom.js";
import { COLOURS, plural, shortMove } from "../format.js";
import { icon } from "../widgets.js";
import { gameOf, isFault, lastStep, moveAt } from "./line.js";

function column(line, side, buttons) {
  const { label, unplayed } = line;
  const items = buttons.map((button) => el("li", {}, button));
  if (unplayed)
    items.push(el("li", { class: "muted" }, `${plural(unplayed, "later move")} not played`));
  const width = gameOf(line).hasLongMoves ? "long-moves" : "";
  return el("ol", { class: `side-${side} ${width}`, "aria-label": `Moves of ${label}` }, items);
}

export class MoveList {
  #playback;
  #summary = el("span", { class: "muted" });
  #list = el("div", { class: "move-list" });
  /** For each line, the button of each step. */
  #buttons = [];
  #current = [];

  /** `above` is shown above the list. */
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

  /** `shared` pairs the equivalent steps of two lines. `costly` lists the first line's mistakes. */
  load(lines, { shared, costly = [] }) {
    this.#buttons = lines.map((line, side) => {
      const otherSteps = new Map(shared?.map((pair) => [pair[side], pair[1 - side]]));
      const made = (step) =>
        this.#button(line, step, otherSteps.get(step), side === 0 && costly.includes(step));
      return Array.from({ length: lastStep(line) }, (_, index) => made(index + 1));
    });
    const columns = lines.map((line, side) => column(line, side, this.#buttons[side]));
    fill(this.#list, columns).classList.toggle("paired", lines.length > 1);
    const sharing =
      shared && el("span", { class: "badge shared" }, `= ${plural(shared.length, "move")} shared`);
    fill(
      this.#summary,
      sharing ?? lines.map((line) => plural(lastStep(line), "move")).join(" and "),
    );
    this.#follow();
  }

  #button(line, step, otherStep, isCostly) {
    const move = shortMove(moveAt(line, step));
    const outcome = line.frames[step] && gameOf(line).outcome(line.frames[step]);
    const fault = isFault(line, step) && line.verdict.move !== null;
    const remark = line.marks?.find((mark) => mark.move === step)?.words;
    const notes = [
      line.frames[step]?.caption,
      remark,
      otherStep && `the other's move ${otherStep} does the same`,
      isCostly && "a costly move",
      fault && "the fault",
    ];
    const label = [`Move ${step}: ${move}`, ...notes].filter(Boolean).join(", ");
    const kinds = [
      "move",
      otherStep && "shared",
      remark && "marked",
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
      otherStep && el("small", { class: "other-move" }, `=${otherStep}`),
      remark && icon("flag"),
      fault ? icon("cross") : sign,
    );
  }

  /** Highlights the current moves and scrolls to them. Only they are in the tab order. */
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
    const { activeElement } = list.getRootNode();
    if (list.contains(activeElement) && !this.#current.includes(activeElement))
      leader.focus({ preventScroll: true });
  }
}
