// A game whose server keeps nothing: every request sends the puzzle and all the moves.
// The moves and their times live in the browser's storage, so that a reload loses none.

import { post } from "../request.js";

export class RemoteGame {
  #puzzle;
  #url;
  #headers;
  #storageKey;
  #record = { moves: [], times: [], checks: [], shownAt: null, finished: false };
  #frame;
  /**
   * The reading of `performance.now()` that stands for the moment when the board was first shown.
   */
  #origin;

  constructor({ puzzle, url, storageKey, headers = {} }) {
    this.#puzzle = puzzle;
    this.#url = url;
    this.#headers = headers;
    this.#storageKey = storageKey;
  }

  /** The game as it stands: `{frame, elapsed, finished}`. The first call starts the clock. */
  async load() {
    this.#record = this.#stored() ?? this.#record;
    const record = this.#record;
    this.#frame = (await this.#ask(record.moves)).frame;
    if (!this.#frame) throw new Error("the saved moves do not fit this puzzle");
    record.shownAt ??= Date.now();
    this.#origin =
      performance.now() - Math.max(Date.now() - record.shownAt, record.times.at(-1) ?? 0);
    this.#store();
    return {
      frame: this.#frame,
      elapsed: record.finished ? (record.times.at(-1) ?? 0) : this.#elapsed(),
      finished: record.finished,
    };
  }

  /** What a move would do: `{frame}` or `{refusal}`. */
  preview(move) {
    return this.#ask([...this.#record.moves, move]);
  }

  /** Makes a move: `{frame}` or `{refusal}`. */
  async play(move) {
    const time = this.#elapsed();
    const answer = await this.preview(move);
    const record = this.#record;
    this.#checkNotStale();
    if (answer.refusal) return answer;
    this.#frame = answer.frame;
    record.moves.push(answer.frame.move);
    record.times.push(time);
    record.checks.push(answer.frame.check);
    record.finished = answer.frame.over;
    this.#store();
    return answer;
  }

  /** Ends the game, and gives what a replay needs. */
  async finish() {
    this.#checkNotStale();
    this.#record.finished = true;
    this.#store();
    const { moves, times, checks } = this.#record;
    return { moves, times, checks, score: this.#frame.score };
  }

  /** Removes the game from the browser's storage. */
  forget() {
    withStorage((storage) => storage.removeItem(this.#storageKey));
  }

  async #ask(moves) {
    const { frames, refusal } = await post(
      this.#url,
      { puzzle: this.#puzzle, moves, first: moves.length },
      this.#headers,
    );
    return refusal ? { refusal } : { frame: frames.at(-1) };
  }

  #checkNotStale() {
    const [stored, own] = [this.#stored(), this.#record];
    if (stored && (stored.moves.length > own.moves.length || (stored.finished && !own.finished))) {
      throw new Error("the game has moved on in another tab");
    }
  }

  #elapsed() {
    return Math.floor(performance.now() - this.#origin);
  }

  #stored() {
    const record = withStorage((storage) => JSON.parse(storage.getItem(this.#storageKey)));
    return Array.isArray(record?.moves) ? record : null;
  }

  #store() {
    withStorage((storage) => storage.setItem(this.#storageKey, JSON.stringify(this.#record)));
  }
}

/** Storage may be barred or full. The game then goes on in memory. */
function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}
