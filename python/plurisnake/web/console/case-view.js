// The console's main page: the queue, one player's file, their games, and judgements.

import { el, fill } from "../dom.js";
import { plural, safeText } from "../format.js";
import { button } from "../widgets.js";
import { Activity } from "./activity.js";
import { get, post } from "./api.js";
import { caseHeader, playerFile, suspectEntries } from "./case-details.js";
import { ask } from "./dialogs.js";
import { EntryView } from "./entry-view.js";
import { groupChoice } from "./group.js";
import { Queue } from "./queue.js";

// The most that the server takes in one request.
const MAX_STEPS = 5000;

export class CaseView {
  queue = new Queue((player) => this.#actions.try(() => this.show(player)));

  #status;
  #entryView = new EntryView();
  #header = el("header", { class: "case-header" });
  #playerFile = el("aside", { class: "player-file", "aria-label": "The player’s file" });
  /** The case being shown. Null while another loads, so that no key acts on the previous one. */
  #file = null;
  #activity = null;
  #done = [];

  element = el(
    "div",
    { class: "case-view" },
    this.queue.element,
    el("section", { class: "case" }, this.#header, this.#entryView.element),
    this.#playerFile,
  );

  keys = {
    j: () => this.#open(this.queue.neighbour(1)),
    k: () => this.#open(this.queue.neighbour(-1)),
    n: () => this.#stepEntry(1),
    p: () => this.#stepEntry(-1),
    m: () => this.#entryView.nextMark(),
    v: () => this.#entryView.nextView(),
    c: () => this.#file?.case && this.#clear(this.#file),
    h: () =>
      this.#file && this.#entryView.entry && this.#hide(this.#file, this.#entryView.entry.round),
    x: () => this.#file && this.#ban(this.#file),
    z: () => this.#undo(),
  };

  #actions = {
    try: (action) => this.#status.try(action),
    press: (key) => this.#status.try(this.keys[key]),
    show: (game) => this.#status.try(() => this.#showGame(game).then(() => this.#reveal())),
    take: (step, title) => this.#status.try(() => this.#applyAction(this.#file, step, title)),
  };

  constructor(status) {
    this.#status = status;
  }

  /** By default, the queue's selected case, at its weightiest entry. */
  async show(player, entry) {
    await this.#open(player || this.queue.neighbour(0), entry);
    if (player) this.#reveal();
  }

  /** On a phone the game is under the queue, and over the player's file. */
  #reveal() {
    this.#header.scrollIntoView();
  }

  async #refresh(player) {
    await this.queue.refresh();
    await this.#open(player ?? this.queue.neighbour(1));
  }

  async #open(player, entry) {
    const activity = player ? new Activity(player, this.#actions) : null;
    this.#activity = activity;
    this.#file = null;
    this.queue.select(player);
    this.#entryView.clear();
    fill(this.#playerFile);
    fill(this.#header, player ? null : el("h2", {}, "No case is open."));
    if (!this.element.isConnected) return;
    history.replaceState(null, "", player ? `#${player}` : location.pathname);
    if (!player) return;
    const [file] = await Promise.all([get(`cases/${player}`), activity.load()]);
    if (this.#activity !== activity) return;
    this.#file = file;
    const { entries } = file.player;
    const linked = entries.find(({ id }) => id === entry)?.id;
    await this.#showGame(
      linked ?? suspectEntries(file)[0] ?? activity.latestGame ?? entries[0]?.id,
    );
  }

  /** Takes an entry's id, or a refusal. */
  async #showGame(game) {
    const file = this.#file;
    const { open, past } = playerFile(file, game, this.#actions);
    const activity = this.#activity.element;
    this.#activity.select(game);
    fill(this.#header, caseHeader(file, game, this.#actions));
    fill(this.#playerFile, open, file.case ? [past, activity] : [activity, past]);
    if (game?.type === "refusal") await this.#entryView.showRefusal(game);
    else if (game) await this.#entryView.show(game);
  }

  #stepEntry(by) {
    const ids = this.#file ? suspectEntries(this.#file) : [];
    if (ids.length)
      return this.#showGame(ids.at((ids.indexOf(this.#entryView.id) + by) % ids.length));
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
    // The group can be hidden only in its line's round.
    const members = file.group.filter(({ round }) => form.rounds?.includes(round) ?? true);
    const choice = groupChoice(members, { isPenalty: form.outcome !== "clear" });
    const moreFields = members.length > 0 && choice.element;
    const reason = await ask({ ...question, moreFields, label: "Reason, for the log" });
    if (!reason) return;
    const { id } = file.player;
    const next = this.queue.successor(id);
    const group = choice.chosen();
    const judgement = { ...form, group, reason, version: file.version };
    const judged = await post(`cases/${id}/judgement`, judgement).catch(async (error) => {
      if (error.code === "case_changed") await this.#refresh(id);
      throw error;
    });
    const others = group.length ? ` and ${plural(group.length, "other")}` : "";
    this.#recordUndo(`${did} ${nameOf(file)}${others}`, id, judged.undo, reason);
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
    if (!steps.length) return this.#status.say("That had been done already.");
    this.#done.push({ text, player, steps, reason });
    const undo = button("undo", "Undo", () => this.#actions.press("z"), "quiet");
    this.#status.say(`${text}.`, "good", undo);
  }

  async #undo() {
    const last = this.#done.at(-1);
    if (!last) return this.#status.say("There is nothing to undo.");
    const { text, player, steps, reason } = last;
    for (let start = 0; start < steps.length; start += MAX_STEPS) {
      const some = steps.slice(start, start + MAX_STEPS);
      await post("actions", { steps: some, reason: `undoing: ${reason}` });
    }
    this.#done = this.#done.filter((other) => other !== last);
    this.#status.say(`Undone. (${text}.)`);
    await this.#refresh(player);
  }
}

const nameOf = (file) => safeText(file.player.name);

/** The default reason has no names, because the log is kept after a player is erased. */
const defaultReason = (file) =>
  file.case ? `Upheld: ${file.case.signals.join(", ") || "reports"}` : "";
