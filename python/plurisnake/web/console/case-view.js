// The console's main view: the queue, the open case, its evidence, and keyboard shortcuts.

import { el, fill } from "../dom.js";
import { safeText, sentence } from "../format.js";
import { button, keyName, keyTable, openDialog, shouldIgnoreKey } from "../widgets.js";
import { get, post } from "./api.js";
import { caseHeader, playerFile, suspectEntries } from "./case-details.js";
import { ask, openLog } from "./dialogs.js";
import { EntryView } from "./entry-view.js";
import { Queue } from "./queue.js";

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

export class CaseView {
  #leave;
  #live = new AbortController();
  #queue = new Queue((player) => this.#try(() => this.#open(player)));
  #entryView = new EntryView();
  #header = el("header", { class: "case-header" });
  #playerFile = el("aside", { class: "player-file", "aria-label": "The player’s file" });
  #status = el("p", { class: "status", role: "status" });
  /** The case being shown. Null while another loads, so that no key acts on the previous one. */
  #file = null;
  #wanted = null;
  #done = [];

  #keys = {
    j: () => this.#open(this.#queue.neighbour(1)),
    k: () => this.#open(this.#queue.neighbour(-1)),
    n: () => this.#stepEntry(1),
    p: () => this.#stepEntry(-1),
    m: () => this.#entryView.nextMark(),
    v: () => this.#entryView.nextView(),
    c: () => this.#file?.case && this.#clear(this.#file),
    h: () =>
      this.#file && this.#entryView.entry && this.#hide(this.#file, this.#entryView.entry.round),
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
    const toolButton = (label, action) => button(null, label, () => this.#try(action), "quiet");
    const tools = [
      toolButton("Refresh", () => this.#refresh(this.#wanted)),
      toolButton("Find a player", this.#keys["/"]),
      toolButton("Log", this.#keys.l),
      toolButton("Keys", () => openDialog("Keys", keyTable(KEYS))),
      toolButton(`Log out ${safeText(moderator)}`, () => this.#logOut()),
    ];
    const brand = el("h1", { class: "brand" }, "Moderation");
    const main = el("section", { class: "case" }, this.#header, this.#entryView.element);
    fill(
      root,
      el("header", { class: "masthead" }, brand, this.#status, el("nav", {}, tools)),
      el("div", { class: "case-view" }, this.#queue.element, main, this.#playerFile),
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
    const action = this.#keys[keyName(event)];
    if (!action || shouldIgnoreKey(event)) return;
    event.preventDefault();
    if (!event.repeat || REPEATING_KEYS.includes(keyName(event))) this.#try(action);
  }

  /** Runs an action, after clearing the previous action's error. */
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
    this.#entryView.clear();
    fill(this.#playerFile);
    fill(this.#header, player ? null : el("h2", {}, "No case is open."));
    history.replaceState(null, "", player ? `#${player}` : location.pathname);
    if (!player) return;
    const file = await get(`cases/${player}`);
    if (this.#wanted !== player) return;
    this.#file = file;
    await this.#showEntry(suspectEntries(file)[0] ?? file.player.entries[0]?.id);
  }

  async #showEntry(id) {
    const file = this.#file;
    const actions = {
      press: (key) => this.#try(this.#keys[key]),
      show: (entry) => this.#try(() => this.#showEntry(entry)),
      take: (step, title) => this.#try(() => this.#applyAction(file, step, title)),
    };
    fill(this.#header, caseHeader(file, actions));
    fill(this.#playerFile, playerFile(file, id, actions));
    if (id) await this.#entryView.show(id);
  }

  #stepEntry(by) {
    const ids = this.#file ? suspectEntries(this.#file) : [];
    if (ids.length)
      return this.#showEntry(ids.at((ids.indexOf(this.#entryView.id) + by) % ids.length));
  }

  #clear(file) {
    return this.#decideCase(file, { outcome: "clear" }, "Cleared", {
      title: `Clear ${nameOf(file)}`,
      text: "Their open flags are dismissed, the reports closed, and any held entries ranked.",
      value: "No sign of cheating",
    });
  }

  #hide(file, round) {
    return this.#decideCase(file, { outcome: "hide", rounds: [round] }, "Hid the entries of", {
      title: `Hide the entries of ${nameOf(file)}`,
      text: `All of their entries in ${round} leave the rankings. They may go on playing.`,
      value: defaultReason(file),
    });
  }

  #ban(file) {
    const { id, banned } = file.player;
    if (banned)
      return this.#applyAction(file, { verb: "unban", id }, `Lift the ban on ${nameOf(file)}`);
    return this.#decideCase(file, { outcome: "ban" }, "Banned", {
      title: `Ban ${nameOf(file)}`,
      text: "They leave every ranking, and can play no more ranked games.",
      value: defaultReason(file),
    });
  }

  async #decideCase(file, form, did, question) {
    const reason = await ask({ ...question, label: "Reason, for the log" });
    if (!reason) return;
    const { id } = file.player;
    const next = this.#queue.successor(id);
    const judged = await post(`cases/${id}/judgement`, { ...form, reason, version: file.version });
    this.#recordUndo(`${did} ${nameOf(file)}`, id, judged.undo, reason);
    await this.#refresh(judged.case || !file.case ? id : next);
  }

  async #applyAction(file, step, title) {
    const reason = await ask({ title, label: "Reason, for the log" });
    if (!reason) return;
    const { undo } = await post("actions", { steps: [step], reason });
    this.#recordUndo(`Done: ${title}`, file.player.id, undo, reason);
    await this.#refresh(file.player.id);
  }

  #recordUndo(text, player, steps, reason) {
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

const nameOf = (file) => safeText(file.player.name);

/** The default reason has no names, because the log is kept after a player is erased. */
const defaultReason = (file) =>
  file.case ? `Upheld: ${file.case.signals.join(", ") || "reports"}` : "";
