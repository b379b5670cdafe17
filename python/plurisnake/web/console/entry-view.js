// One entry in the viewer, with its suspect moves marked, alone or beside another game.
// Or a refused game, at its fault.

import { fromBase64 } from "../bytes.js";
import { download, el, fill } from "../dom.js";
import { formatDuration, formatNumber, plural, safeText, sentence } from "../format.js";
import { lastStep } from "../viewer/line.js";
import { mountViewer } from "../viewer/viewer.js";
import { loadEngine } from "../wasm.js";
import { button } from "../widgets.js";
import { get } from "./api.js";
import { when } from "./parts.js";

export class EntryView {
  element = el("div", { class: "entry-view" });
  /** The requested entry's id or refusal, and the entry once it has loaded. */
  id = null;
  entry = null;

  #bar = el("div", { class: "entry-view-bar" });
  #viewer = el("div");
  #views = [];
  #view = 0;
  #marks = [];
  #layout = null;

  clear() {
    this.id = this.entry = this.#layout = null;
    fill(this.#viewer);
    fill(this.element);
  }

  async show(id) {
    this.clear();
    this.id = id;
    const entry = await get(`entries/${id}`);
    const copy = entry.flags.find(({ kind }) => kind === "copy");
    const other = await entryToCompare(entry, copy?.evidence.earlier);
    if (this.id !== id) return;
    this.entry = entry;
    this.#marks = marksOf(entry.flags);
    this.#views = [
      { name: "Alone" },
      other && { name: `Beside ${safeText(other.name)}`, beside: replayOf(other) },
      { name: "Beside the solver", beside: { bytes: fromBase64(entry.par_replay), label: "Par" } },
    ].filter(Boolean);
    fill(this.element, this.#bar, this.#viewer);
    await this.#present(copy && other ? 1 : 0);
  }

  async showRefusal(refusal) {
    this.clear();
    this.id = refusal;
    const { at, round, message, puzzle, replay } = refusal;
    fill(this.#bar, el("p", {}, `Refused at ${when(at)} UTC`, round && `, in ${round}`));
    fill(this.element, this.#bar, this.#viewer);
    if (replay === null) {
      const words = `${sentence(safeText(message))} The replay was too large to keep.`;
      return fill(this.#viewer, el("p", { class: "notice bad" }, words));
    }
    const bytes = fromBase64(replay);
    // If the engine does not load, the viewer says so.
    const engine = await loadEngine().catch(() => null);
    if (this.id !== refusal) return;
    const replays = [{ bytes, label: "Refused game", verdict: verdictOn(engine, bytes, refusal) }];
    const mounted = await mountViewer(this.#viewer, { replays, expect: puzzle, analysis: false });
    if (this.id !== refusal) return;
    if (mounted?.layout) return mounted.layout.showGame(lastStep(mounted.layout.game));
    const save = () => download({ name: "refused-game.bin", bytes });
    this.#bar.append(button("download", "What was sent", save, "quiet"));
  }

  nextView() {
    if (this.entry) return this.#present((this.#view + 1) % this.#views.length);
  }

  nextMark() {
    if (!this.#layout || !this.#marks.length) return;
    const { playback } = this.#layout;
    const later = this.#marks.find(({ move }) => move > this.#layout.gameStep) ?? this.#marks[0];
    this.#layout.showGame(later.move - 1);
    playback.watch(later.move);
  }

  async #present(view) {
    const { entry } = this;
    this.#view = view;
    const choices = this.#views.map(({ name }, each) =>
      Object.assign(
        button(null, name, () => this.#present(each)),
        { ariaPressed: each === view },
      ),
    );
    const marked = plural(this.#marks.length, "marked move");
    fill(
      this.#bar,
      el("p", {}, factsOf(entry).join(" · ")),
      el(
        "div",
        { class: "actions" },
        this.#marks.length > 0 && button("flag", marked, () => this.nextMark(), "quiet"),
        choices,
      ),
    );
    const mounted = await mountViewer(this.#viewer, {
      replays: [{ ...replayOf(entry), marks: this.#marks }, this.#views[view].beside].filter(
        Boolean,
      ),
      expect: entry.puzzle,
      par: fromBase64(entry.par_replay),
      step: this.#layout?.gameStep ?? 0,
    });
    if (this.entry === entry) this.#layout = mounted?.layout;
  }
}

/** The engine's verdict also has the cell at fault, but only the server knows about tickets. */
function verdictOn(engine, bytes, { code, message, move = null, puzzle }) {
  const own = engine?.verify(bytes, { expect: puzzle ?? "any" });
  return own?.code === code ? own : { ok: false, code, message, move, score: null };
}

/** The source entry of a copy flag, or the most similar entry if there is none or it was erased. */
async function entryToCompare({ nearest }, source) {
  if (!source || source === nearest?.id) return nearest;
  return get(`entries/${source}`).catch((error) => {
    if (error.code === "not_found") return nearest;
    throw error;
  });
}

const replayOf = ({ id, name, replay }) => ({
  bytes: fromBase64(replay),
  label: `${name}, entry ${id}`,
});

function marksOf(flags) {
  const kindsAt = new Map();
  for (const { kind, evidence } of flags) {
    for (const move of evidence.suspect_moves ?? []) {
      kindsAt.set(move, [...(kindsAt.get(move) ?? []), kind]);
    }
  }
  return [...kindsAt]
    .map(([move, kinds]) => ({ move, words: `suspect: ${kinds.join(", ")}` }))
    .toSorted((one, other) => one.move - other.move);
}

function factsOf({ round, score, par, offline, tickets, ticket_number, ...entry }) {
  const seconds = entry.seconds_since_first_ticket;
  return [
    `${formatNumber(score)} in ${round}, where par is ${formatNumber(par)}`,
    offline ? "sent offline" : `ticket ${ticket_number ?? "?"} of ${tickets}`,
    seconds !== null && `arrived ${formatDuration(seconds * 1000)} after the first ticket`,
    !entry.screened && "not screened yet",
  ].filter(Boolean);
}
