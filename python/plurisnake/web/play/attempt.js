// A game in progress. The engine records it, and it is saved in localStorage after each move.

import { readStored, writeStored } from "../storage.js";

const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

export class Attempt {
  hints;
  finished;

  #puzzle;
  #storageKey;
  #keys;
  #times = [];
  /** When the board was first shown, by `performance.now()`. The wall clock can jump, so is unused. */
  #origin;
  /** The stored record when this tab last read or wrote it. */
  #known;

  constructor(engine, { puzzle, storageKey, resume, elapsed = 0, keys = {} }) {
    this.#puzzle = puzzle;
    this.#storageKey = storageKey;
    this.#keys = keys;
    this.game = new engine.Game(puzzle);

    const record = this.#stored() ?? resume ?? {};
    const { moves = [], times } = record;
    for (const [index, move] of moves.entries()) this.#record(move, times?.[index] ?? 0);
    this.hints = record.hints ?? 0;
    this.finished = Boolean(record.finished) || this.game.over;
    this.#origin =
      performance.now() - Math.max(elapsed, record.elapsed ?? 0, this.#times.at(-1) ?? 0);
    this.#store();
  }

  /** Milliseconds since the board was first shown; once the game has ended, to its last move. */
  get elapsed() {
    return this.finished ? (this.#times.at(-1) ?? 0) : Math.floor(performance.now() - this.#origin);
  }

  /** Whether another tab has changed the stored game. */
  get isStale() {
    const stored = this.#stored();
    const progress = (record) => [record?.moves, record?.finished];
    return stored !== null && !same(progress(stored), progress(this.#known));
  }

  /** The game so far. It can be given as `resume`. */
  get played() {
    const { game, hints, finished, elapsed } = this;
    const meta = hints ? { meta: { ...this.#keys.meta, hints } } : {};
    const replay = game.replay({ ...this.#keys, ...meta });
    const { moves, score } = game;
    return { moves, times: [...this.#times], score, hints, finished, elapsed, replay };
  }

  play(move) {
    this.#record(move, this.elapsed);
    this.finished = this.game.over;
    this.#store();
  }

  /** Undoes the last move. A finished game becomes playable again. */
  undo() {
    this.game.undo();
    this.#times.pop();
    this.finished = false;
    this.#store();
  }

  countHint() {
    this.hints++;
    if (!this.isStale) this.#store();
  }

  /** Stores the time so far, for a reload to go on from. A deleted game stays deleted. */
  saveClock() {
    if (this.#stored() && !this.isStale) this.#store();
  }

  finish() {
    this.finished = true;
    this.#store();
  }

  #record(move, time) {
    this.game.play(move, { time });
    this.#times.push(time);
  }

  #stored() {
    const record = this.#storageKey ? readStored(this.#storageKey) : null;
    const fits = Array.isArray(record?.moves) && same(record.puzzle ?? this.#puzzle, this.#puzzle);
    return fits ? record : null;
  }

  #store() {
    if (!this.#storageKey) return;
    const { game, hints, finished, elapsed } = this;
    const [puzzle, times] = [this.#puzzle, this.#times];
    writeStored(this.#storageKey, { puzzle, moves: game.moves, times, hints, elapsed, finished });
    this.#known = this.#stored();
  }
}
