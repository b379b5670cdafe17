/** The engine of PluriSnake and Tile Wipeout. The manual is docs/javascript.md. */

/** A WebAssembly module: where to fetch it, its bytes, or the compiled module. */
export type Source = URL | string | BufferSource | WebAssembly.Module;

/** One replay in msgpack or JSON. A string is JSON. */
export type Replay = BufferSource | string;

/** Text such as `"3R"` or `"d1+e1"`, or a code as in a replay. */
export type Move = string | number | readonly number[];

export type Json = null | boolean | number | string | Json[] | { [key: string]: Json };

/** A puzzle's keys, as in a replay. `Engine.games` lists each game's options. */
export interface Puzzle {
  game: string;
  seed?: number | bigint | null;
  board?: string | null;
  rules?: number | null;
  [option: string]: boolean | number | bigint | string | null | undefined;
}

export interface GameDescription {
  name: string;
  title: string;
  width: number;
  options: {
    key: string;
    since: number;
    default: boolean | number | string;
    help: string;
    schema: { [key: string]: Json };
  }[];
}

/** A position, and what led to it. docs/frames.md has the keys of each game and event. */
export interface Frame {
  game: string;
  title: string;
  number: number;
  move: string | null;
  width: number;
  board: string;
  check: number;
  score: number;
  resources: string;
  cleared: boolean;
  over: boolean;
  ending: string | null;
  events: { type: string; [key: string]: Json }[];
  caption: string;
  narration: string | null;
  [key: string]: unknown;
}

export interface Refusal {
  /** Counted from 1. */
  move: number;
  rule: string;
  cell: string | null;
  message: string;
}

export type Preview = { frame: Frame; refusal: null } | { frame: null; refusal: Refusal };

export interface Verdict {
  ok: boolean;
  code: string;
  score: number | null;
  move: number | null;
  rule: string | null;
  cell: string | null;
  message: string;
  empty: number | null;
  moves_left: number | null;
  puzzle: Puzzle | null;
  fingerprint: string | null;
  index: number | null;
  offset: number | null;
}

/** What a replay says, whether or not it is true. */
export interface Contents {
  puzzle: Puzzle;
  moves: string[];
  score: number | null;
  times: number[] | null;
  checks: number[] | null;
  player: string | null;
  ticket: string | null;
  /** Words stand in for a key or a value that JSON cannot hold. */
  meta: { [key: string]: Json } | null;
  fingerprint: string;
}

export interface GameOptions {
  /** Gives milliseconds. The default is `performance.now`. */
  clock?: () => number;
}

/** A game in progress, which records the time and the check of each move. */
export interface Game {
  readonly puzzle: Puzzle;
  /** The current position, and the move that led to it. */
  readonly frame: Frame;
  /** The moves so far, as text. */
  readonly moves: string[];
  readonly score: number;
  /** Whether no further move is possible. */
  readonly over: boolean;
  /**
   * Gives the new frame. It throws `IllegalMove` or `EngineError`, and then nothing changes.
   * `time`, in milliseconds since the board was shown, takes the place of the clock's.
   */
  play(move: Move, options?: { time?: number }): Frame;
  /** What `play` would do. It throws only for what is no move at all. */
  preview(move: Move): Preview;
  /** Takes the last move back, and says whether there was one. */
  undo(): boolean;
  /** The game so far in canonical msgpack, with its score, times and checks. */
  replay(keys?: {
    player?: string | null;
    ticket?: string | null;
    meta?: { [key: string]: Json } | null;
  }): Uint8Array;
}

export interface Engine {
  /** Each game's name, title, width and options. */
  readonly games: GameDescription[];
  readonly Game: {
    /** Make it when the board is shown: times count from then. */
    new (puzzle: Puzzle, options?: GameOptions): Game;
    /**
     * Goes on from a replay after `at` moves, or after all of them. It keeps the replay's other
     * keys, and its clock runs on from the last move kept.
     */
    resume(replay: Replay, options?: GameOptions & { at?: number }): Game;
  };
  /**
   * Whatever the bytes are, they get a verdict. `expect` is the puzzle that the replay must be on,
   * or "any" to accept the one that its author chose. Without either, it throws a `TypeError`.
   */
  verify(replay: Replay, options: { expect: Puzzle | "any" }): Verdict;
  /**
   * The first `most` values (1,000 by default) of a file in msgpack, JSON or text. `replay` is
   * canonical msgpack, or null where the value does not load.
   */
  readFile(
    file: BufferSource | string,
    options: { expect: Puzzle | "any"; most?: number },
  ): { verdict: Verdict; replay: Uint8Array | null }[];
  /** Its puzzle, moves, claimed score, times, checks, player, ticket, meta and fingerprint. */
  contents(replay: Replay): Contents;
  /** Frames from number `first` on. They end before an illegal move. */
  frames(
    replay: Replay,
    options?: { first?: number },
  ): { frames: Frame[]; refusal: Refusal | null };
  /** The replay in another form. JSON and text are in UTF-8. */
  convert(replay: Replay, form: "msgpack" | "json" | "text"): Uint8Array;
  /** The numbers of the moves that screening counts as shared: the game's, then the earlier one's. */
  sharedMoves(game: Replay, earlier: Replay): [number, number][];
}

/** Bad input, with its cause in the message. */
export class EngineError extends Error {}

export class IllegalMove extends EngineError implements Refusal {
  readonly move: number;
  readonly rule: string;
  readonly cell: string | null;
}

/** Loads the engine: by default `engine.wasm`, from beside this module. */
export function load(source?: Source): Promise<Engine>;
