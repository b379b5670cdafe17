// The list of open cases, highest priority first.

import { el, fill } from "../dom.js";
import { formatNumber, plural, safeText } from "../format.js";
import { get } from "./api.js";
import { badge } from "./parts.js";

const LISTED = 200;

export class Queue {
  element = el("nav", { class: "queue card", "aria-label": "Cases" });

  #open;
  #players = [];
  #rows = [];
  #selected = null;

  constructor(open) {
    this.#open = open;
  }

  async refresh() {
    const page = await get("cases", { limit: LISTED });
    const { cases, total, unscreened } = page;
    this.#players = cases.map(({ player }) => player);
    this.#rows = cases.map((each) => row(each, () => this.#open(each.player)));
    const notes = [
      total > cases.length && `the first ${cases.length} are listed`,
      unscreened > 0 && `${formatNumber(unscreened)} still to be screened`,
    ];
    fill(
      this.element,
      el(
        "header",
        {},
        el("h2", {}, plural(total, "open case")),
        el("small", { class: "muted" }, notes.filter(Boolean).join("; ")),
      ),
      el(
        "ol",
        {},
        this.#rows.map((each) => el("li", {}, each)),
      ),
    );
    return page;
  }

  select(player) {
    this.#selected = player;
    const chosen = this.#rows[this.#players.indexOf(player)];
    for (const each of this.#rows) each.ariaCurrent = each === chosen ? "true" : null;
    chosen?.scrollIntoView({ block: "nearest" });
  }

  /** The player `by` places from the selected one, stopping at the ends. */
  neighbour(by) {
    const place = this.#players.indexOf(this.#selected);
    return (place < 0 ? this.#players[0] : this.#players[place + by]) ?? this.#players[place];
  }

  /** The player whose case follows this player's, if any. */
  successor(player) {
    return this.#players[this.#players.indexOf(player) + 1];
  }
}

function row({ name, rank, signals, reports, held, group }, onclick) {
  const grounds = [...signals, ...(reports ? [plural(reports, "report")] : [])];
  return el(
    "button",
    { type: "button", class: "quiet", onclick },
    el("bdi", {}, safeText(name)),
    group.length > 0 && badge(`+${formatNumber(group.length)}`),
    held > 0 && badge("held", "warn"),
    el("span", { class: "number" }, rank ? `#${formatNumber(rank)}` : ""),
    el("small", { class: "muted" }, grounds.join(", ")),
  );
}
