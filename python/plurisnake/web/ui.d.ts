/**
 * The playable board and the viewer. The manual is docs/javascript.md.
 *
 * Each function replaces the content of `root`, and resolves once the board is shown. If the engine
 * does not load or the puzzle is invalid, `root` shows the error.
 */

import type { Json, Puzzle, Replay, Source } from "./engine/plurisnake.js";

/** A game to continue. */
export interface Progress {
  moves: string[];
  /** Milliseconds from when the board was first shown, for each move. */
  times?: number[];
  elapsed?: number;
  hints?: number;
  finished?: boolean;
}

export interface Played extends Required<Progress> {
  score: number;
  /** Canonical msgpack, ready for `Leaderboard.submit`. */
  replay: Uint8Array;
}

export interface PlayOptions {
  puzzle: Puzzle;
  /** Shown under the game's name. */
  title?: string;
  /** A key in localStorage. With it, a reload continues the game. */
  storageKey?: string;
  /** The game to continue, if nothing is stored. */
  resume?: Progress;
  /**
   * Milliseconds since the board was first shown, if you know. Otherwise time spent with the page
   * closed is not counted.
   */
  elapsed?: number;
  /** More keys for the replay. */
  keys?: { player?: string; ticket?: string; meta?: { [key: string]: Json } };
  /** Off by default. */
  undo?: boolean;
  /** Off by default, and then the solver is never loaded. */
  hints?: boolean;
  /** Whether a clear board ends the game, even where the rules allow more moves. */
  endWhenCleared?: boolean;
  /** Whether to show the number of moves, as where it breaks ties. */
  countMoves?: boolean;
  /** Called after each move or undo. */
  onMove?(played: Played): void;
  /** Called when the game ends, with an empty element under the final score. */
  onEnd?(played: Played, panel: HTMLElement): void;
}

/** One game to play. `end()` ends it as it stands. */
export function mountPlay(root: Element, options: PlayOptions): Promise<{ end(): Promise<void> }>;

export interface LabelledReplay {
  bytes: Replay;
  label?: string;
  /** Moves to flag in the move list, counted from 1. */
  marks?: { move: number; words: string }[];
}

export interface ViewerOptions {
  /** One replay, or two to compare. */
  replays: (Replay | LabelledReplay)[];
  /** The puzzle to verify them against. Without it the viewer says only that the moves are legal. */
  expect?: Puzzle;
  /** The solver's game on the first replay's puzzle. */
  par?: Replay;
  /** On by default: trying other moves, the best line and the review. */
  analysis?: boolean;
  /** The move to open at. */
  step?: number;
}

/** The viewer. `goTo(move)` shows the position after that move. */
export function mountViewer(
  root: Element,
  options: ViewerOptions,
): Promise<{ goTo(move: number): void }>;

/** A game's four-move tutorial. `onDone` is called when it is finished or skipped. */
export function mountTutorial(
  root: Element,
  options: { game: string; onDone(): void },
): Promise<void>;

/** The tutorial on a first visit, and then random boards with undo and, by default, hints. */
export function mountPractice(
  root: Element,
  options: { game: string; puzzle?: Puzzle; hints?: boolean },
): Promise<void>;

/** Empties `root`, and stops its component's timers, searches and key handlers. */
export function unmount(root: Element): void;

/** Where to load the WebAssembly from, if not from beside the script. Call it before mounting. */
export function setWasmSources(sources: { engine: Source; solver?: Source }): void;

/**
 * Limits hints and analysis to the puzzles that `ask` allows, and to boards that practice dealt.
 * `board` is the start position as text.
 */
export function setSolverPolicy(
  ask: (asked: { puzzle: Puzzle; board: string }) => boolean | Promise<boolean>,
): void;
