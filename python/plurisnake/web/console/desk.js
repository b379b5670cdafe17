// The desk: the queue, the case that is open, its evidence, and the keys that work them.

import { el, fill } from "../dom.js";
import { button, isForeignKey, keyOf, keyTable, openDialog } from "../widgets.js";
import { sentence, visible } from "../words.js";
import { get, post } from "./api.js";
import { caseHeader, dossier, exhibitsOf } from "./case-file.js";
import { ask, openLog } from "./dialogs.js";
import { Exhibit } from "./exhibit.js";
import { Queue } from "./queue.js";

const KEYS = [
  [["J", "K"], "The next or the previous case"],
  [["N", "P"], "The next or the previous suspect entry"],
  [["M"], "The next marked move"],
  [["V"], "Beside the nearest entry, the solver’s game, or alone"],
  [["C"], "Clear the case"],
  [["H"], "Hide the player’s entries in the round on show"],
  [["X"], "Ban the player, or lift their ban"],
  [["Enter"], "Confirm, with the reason as it stands"],
  [["Z"], "Undo your last action"],
  [["/"], "Find a player"],
  [["L"], "The log"],
  [["?"], "The viewer’s keys"],
];

export class Desk {
  #leave;
  #live = new AbortController();
  #queue = new Queue((player) => this.#try(() => this.#open(player)));
  #exhibit = new Exhibit();
  #header = el("header", { class: "case-header" });
  #dossier = el("aside", { class: "dossier", "aria-label": "The player’s file" });
  #status = el("p", { class: "status", role: "status" });
  /** The case file on show. It is null while another loads, so that no key can act on the last. */
  #file = null;
  #wanted = null;
  #done = [];

  #keys = {
    j: () => this.#open(this.#queue.neighbour(1)),
    k: () => this.#open(this.#queue.neighbour(-1)),
    n: () => this.#turnExhibit(1),
    p: () => this.#turnExhibit(-1),
    m: () => this.#exhibit.nextMark(),
    v: () => this.#exhibit.nextView(),
    c: () => this.#file?.case && this.#clear(this.#file),
    h: () => this.#file && this.#exhibit.entry && this.#hide(this.#file, this.#exhibit.entry.round),
    x: () => this.#file && this.#ban(this.#file),
    z: () => this.#undo(),
    "/": () => this.#find(),
    l: () => openLog((player) => this.#try(() => this.#open(player))),
  };

  constructor(leave) {
    this.#leave = leave;
  }

  async start(root) {
    const { moderator } = await this.#queue.refresh();
    const tool = (label, action) => button(null, label, () => this.#try(action), "quiet");
    const tools = [
      tool("Refresh", () => this.#refresh(this.#wanted)),
      tool("Find a player", this.#keys["/"]),
      tool("Log", this.#keys.l),
      tool("Keys", () => openDialog("Keys", keyTable(KEYS))),
      tool(`Log out ${visible(moderator)}`, () => this.#logOut()),
    ];
    const brand = el("h1", { class: "brand" }, "Moderation");
    const stage = el("section", { class: "case" }, this.#header, this.#exhibit.element);
    fill(
      root,
      el("header", { class: "masthead" }, brand, this.#status, el("nav", {}, tools)),
      el("div", { class: "desk" }, this.#queue.element, stage, this.#dossier),
    );

    const { signal } = this.#live;
    const linked = () => Number(location.hash.slice(1)) || this.#queue.neighbour(1);
    addEventListener("keydown", (event) => this.#press(event), { signal });
    addEventListener("hashchange", () => this.#try(() => this.#open(linked())), { signal });
    await this.#try(() => this.#open(linked()));
  }

  stop() {
    this.#live.abort();
  }

  #logOut(problem) {
    this.stop();
    this.#leave(problem);
  }

  #press(event) {
    const action = this.#keys[keyOf(event)];
    if (!action || isForeignKey(event)) return;
    event.preventDefault();
    this.#try(action);
  }

  /** A complaint is about the last action, so it goes when the next begins. */
  #try(action) {
    this.#status.querySelector(".bad")?.remove();
    return this.#run(action);
  }

  async #run(action) {
    try {
      await action();
    } catch (error) {
      if (error.code === "bad_token") return this.#logOut("Your key has been revoked or replaced.");
      if (!error.code) throw error;
      this.#say(sentence(error.message), "bad");
      if (error.code === "case_changed") await this.#run(() => this.#refresh(this.#wanted));
    }
  }

  #say(text, tone, ...more) {
    fill(this.#status, el("span", { class: `notice ${tone}` }, text), more);
  }

  async #refresh(player) {
    await this.#queue.refresh();
    await this.#open(player ?? this.#queue.neighbour(1));
  }

  async #open(player) {
    this.#wanted = player;
    this.#file = null;
    this.#queue.select(player);
    this.#exhibit.clear();
    fill(this.#dossier);
    fill(this.#header, player ? null : el("h2", {}, "No case is open."));
    history.replaceState(null, "", player ? `#${player}` : location.pathname);
    if (!player) return;
    const file = await get(`cases/${player}`);
    if (this.#wanted !== player) return;
    this.#file = file;
    await this.#showEntry(exhibitsOf(file)[0] ?? file.player.entries[0]?.id);
  }

  async #showEntry(id) {
    const file = this.#file;
    const actions = {
      press: (key) => this.#try(this.#keys[key]),
      show: (entry) => this.#try(() => this.#showEntry(entry)),
      take: (step, title) => this.#try(() => this.#take(file, step, title)),
    };
    fill(this.#header, caseHeader(file, actions));
    fill(this.#dossier, dossier(file, id, actions));
    if (id) await this.#exhibit.show(id);
  }

  #turnExhibit(by) {
    const ids = this.#file ? exhibitsOf(this.#file) : [];
    if (ids.length)
      return this.#showEntry(ids.at((ids.indexOf(this.#exhibit.id) + by) % ids.length));
  }

  #clear(file) {
    return this.#judge(file, { outcome: "clear" }, "Cleared", {
      title: `Clear ${nameOf(file)}`,
      text: "Their open flags are dismissed, the reports closed, and any held entries ranked.",
      value: "No sign of cheating",
    });
  }

  #hide(file, round) {
    return this.#judge(file, { outcome: "hide", rounds: [round] }, "Hid the entries of", {
      title: `Hide the entries of ${nameOf(file)}`,
      text: `All of their entries in ${round} leave the rankings. They may go on playing.`,
      value: groundsOf(file),
    });
  }

  #ban(file) {
    const { id, banned } = file.player;
    if (banned) return this.#take(file, { verb: "unban", id }, `Lift the ban on ${nameOf(file)}`);
    return this.#judge(file, { outcome: "ban" }, "Banned", {
      title: `Ban ${nameOf(file)}`,
      text: "They leave every ranking, and can play no more ranked games.",
      value: groundsOf(file),
    });
  }

  async #judge(file, form, did, question) {
    const reason = await ask({ ...question, label: "Reason, for the log" });
    if (!reason) return;
    const { id } = file.player;
    const next = this.#queue.successor(id);
    const judged = await post(`cases/${id}/judgement`, { ...form, reason, version: file.version });
    this.#note(`${did} ${nameOf(file)}`, id, judged.undo, reason);
    await this.#refresh(judged.case || !file.case ? id : next);
  }

  async #take(file, step, title) {
    const reason = await ask({ title, label: "Reason, for the log" });
    if (!reason) return;
    const { undo } = await post("actions", { steps: [step], reason });
    this.#note(`Done: ${title}`, file.player.id, undo, reason);
    await this.#refresh(file.player.id);
  }

  #note(text, player, steps, reason) {
    if (!steps.length) return this.#say("That had been done already.", "");
    this.#done.push({ text, player, steps, reason });
    const undo = button("undo", "Undo", () => this.#try(this.#keys.z), "quiet");
    this.#say(`${text}.`, "good", undo);
  }

  async #undo() {
    const last = this.#done.at(-1);
    if (!last) return this.#say("There is nothing to undo.", "");
    const { text, player, steps, reason } = last;
    await post("actions", { steps, reason: `undoing: ${reason}` });
    this.#done = this.#done.filter((other) => other !== last);
    this.#say(`Undone. (${text}.)`, "");
    await this.#refresh(player);
  }

  async #find() {
    const name = await ask({ title: "Find a player", label: "Their name, or # and their id" });
    if (!name) return;
    const id = name.match(/^#(\d+)$/)?.[1] ?? (await get("players", { name })).id;
    await this.#open(Number(id));
  }
}

const nameOf = (file) => visible(file.player.name);

/** Names stay out of it, since the log outlives an erasure. */
const groundsOf = (file) =>
  file.case ? `Upheld: ${file.case.signals.join(", ") || "reports"}` : "";
