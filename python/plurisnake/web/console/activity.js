// A player's tickets, scores and refused games, the newest first.

import { el } from "../dom.js";
import { formatNumber, safeText, sentence } from "../format.js";
import { button } from "../widgets.js";
import { get } from "./api.js";
import { badge, card, stateBadge, when } from "./parts.js";

const PAGE = 20;

export class Activity {
  #player;
  #actions;
  #items = [];
  #query = { limit: PAGE };
  #list = el("ul", { class: "activity" });
  #older = button(null, "Older", () => this.#actions.try(() => this.load()), "quiet");
  element = card("Activity", this.#list, this.#older);

  /** `actions.show` takes an entry's id, or a refusal. */
  constructor(player, actions) {
    this.#player = player;
    this.#actions = actions;
  }

  /** The latest game that was sent, as `show` takes it. */
  get latestGame() {
    return this.#items.map(gameOf).find(Boolean);
  }

  /** Adds the next page. */
  async load() {
    this.#older.disabled = true;
    try {
      const { activity, next_cursor } = await get(`players/${this.#player}/activity`, this.#query);
      this.#items.push(...activity);
      this.#list.append(...activity.map((item) => this.#row(item)));
      if (!this.#items.length) this.#list.append(el("li", { class: "muted" }, "None."));
      this.#query.cursor = next_cursor;
      this.#older.hidden = next_cursor === null;
    } finally {
      this.#older.disabled = false;
    }
  }

  select(game) {
    this.#items.forEach((item, place) => {
      this.#list.children[place].ariaCurrent = game && gameOf(item) === game ? "true" : null;
    });
  }

  #row(item) {
    const { type, at, round, score, state, code, message } = item;
    const link = (label) => button(null, label, () => this.#actions.show(gameOf(item)), "link");
    const heading = {
      ticket: () => "Took a ticket",
      score: () => [link(`Scored ${formatNumber(score)}`), " ", stateBadge(state)],
      refusal: () => [link("Refused game"), " ", badge(code, "bad")],
    }[type]();
    return el(
      "li",
      {},
      el(
        "div",
        {},
        el("p", {}, heading),
        message && el("p", {}, el("bdi", {}, sentence(safeText(message)))),
        el("p", { class: "muted" }, [when(at), round].filter(Boolean).join(" · ")),
      ),
    );
  }
}

const gameOf = (item) => (item.type === "refusal" ? item : item.entry);
