// What the console's pages share: the header, the keys, and the address that chooses a page.
//
// The addresses are `#PLAYER`, `#PLAYER/ENTRY`, `#leaders`, `#leaders/ROUND` and `#counts`.

import { el, fill } from "../dom.js";
import { safeText } from "../format.js";
import { button, keyName, keyTable, openDialog, shouldIgnoreKey } from "../widgets.js";
import { CaseView } from "./case-view.js";
import { showCounts } from "./counts.js";
import { openLog } from "./dialogs.js";
import { findPlayer } from "./find-player.js";
import { showLeaders } from "./leaders.js";
import { Status } from "./status.js";

const KEYS = [
  [["J", "K"], "The next or the previous case"],
  [["N", "P"], "The next or the previous suspect entry"],
  [["M"], "The next marked move"],
  [["V"], "Compare with the nearest entry, the solver’s game, or nothing"],
  [["C"], "Clear the case"],
  [["H"], "Hide the player’s entries in the round shown"],
  [["X"], "Ban the player, or lift their ban"],
  [["Enter"], "Confirm, with the reason as it stands"],
  [["Z"], "Undo your last action"],
  [["/"], "Find a player"],
  [["L"], "The log"],
  [["?"], "The viewer’s keys"],
];

// Only stepping repeats: a held Z would undo every judgement.
const REPEATING_KEYS = ["j", "k", "n", "p", "m"];

export class Frame {
  #leave;
  #live = new AbortController();
  #status = new Status(() => this.#logOut("Your key has been revoked or replaced."));
  #cases = new CaseView(this.#status);
  #links = el("nav", { class: "pages", "aria-label": "Pages" });
  #page = el("div");
  #isOperator = false;

  #keys = {
    "/": async () => this.#openPlayer(await findPlayer()),
    l: () => openLog((player) => this.#status.try(() => this.#openPlayer(player))),
  };

  constructor(leave) {
    this.#leave = leave;
  }

  async start(root) {
    const { moderator } = await this.#cases.queue.refresh();
    this.#isOperator = moderator === "operator";
    const tool = (label, action, kind = "") =>
      button(null, label, () => this.#status.try(action), `quiet ${kind}`);
    const tools = [
      tool("Refresh", () => this.#cases.queue.refresh().then(() => this.#route())),
      tool("Find a player", this.#keys["/"]),
      tool("Log", this.#keys.l),
      tool("Keys", () => openDialog("Keys", keyTable(KEYS)), "for-keyboards"),
      tool(["Log out ", el("bdi", {}, safeText(moderator))], () => this.#logOut()),
    ];
    const brand = el("h1", { class: "brand" }, "Moderation");
    const header = [brand, this.#links, this.#status.element, el("nav", {}, tools)];
    fill(root, el("header", { class: "masthead" }, header), this.#page);

    const { signal } = this.#live;
    addEventListener("keydown", (event) => this.#press(event), { signal });
    addEventListener("hashchange", () => this.#status.try(() => this.#route()), { signal });
    await this.#status.try(() => this.#route());
  }

  stop() {
    this.#live.abort();
  }

  #logOut(problem) {
    this.stop();
    this.#leave(problem);
  }

  #press(event) {
    const name = keyName(event);
    const action = this.#keys[name] ?? (this.#cases.element.isConnected && this.#cases.keys[name]);
    if (!action || shouldIgnoreKey(event)) return;
    event.preventDefault();
    if (!event.repeat || REPEATING_KEYS.includes(name)) this.#status.try(action);
  }

  async #openPlayer(player) {
    if (!player) return;
    history.pushState(null, "", `#${player}`);
    await this.#route();
  }

  #route() {
    const [name, part] = location.hash.slice(1).split("/");
    if (name === "leaders") return showLeaders(this.#turnTo(name), part);
    // The server would take a moderator's key for a bad one.
    if (name === "counts" && this.#isOperator) return showCounts(this.#turnTo(name));
    this.#turnTo("cases", this.#cases.element);
    return this.#cases.show(Number(name), Number(part));
  }

  /** Each visit has an element of its own, so a late response cannot land on another page. */
  #turnTo(current, element = el("div", { class: "sheet" })) {
    const link = (name, label) =>
      el("a", { href: `#${name}`, "aria-current": name === current && "page" }, label);
    fill(
      this.#links,
      link("cases", "Cases"),
      link("leaders", "Leaders"),
      this.#isOperator && link("counts", "Counts"),
    );
    if (!element.isConnected) fill(this.#page, element);
    return element;
  }
}
