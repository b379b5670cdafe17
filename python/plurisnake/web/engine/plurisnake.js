// The engine, for browsers and Node. plurisnake.d.ts documents it.

import {
  besideBundle,
  compile,
  connect,
  EngineError,
  IllegalMove,
  readBytes,
  readJson,
  readPreview,
  toBytes,
  toCount,
  toJson,
  toNumber,
} from "./bridge.js";

export { EngineError, IllegalMove };

const ALL_MOVES = -1;
const MOST_VALUES = 1000;
/** A game's state. Private fields cannot be read through a Proxy, such as Vue's `ref()` makes. */
const STATE = Symbol("state");

const defaultSource = () =>
  import.meta.url ? new URL("engine.wasm", import.meta.url) : besideBundle("engine.wasm");

export async function load(source = defaultSource()) {
  const module = await compile(source);
  const { exports } = await WebAssembly.instantiate(module);
  const call = connect(exports);
  const ask = (name, ...args) => call(name, args, readJson);
  return {
    games: ask("plurisnake_games"),
    Game: gameClass(exports, call, ask),
    verify: (replay, options) => ask("plurisnake_verify", toBytes(replay), expected(options)),
    readFile: (file, { most = MOST_VALUES, ...options } = {}) =>
      ask("plurisnake_read_file", toBytes(file), expected(options), toCount("most", most)).map(
        ({ verdict, replay }) => ({ verdict, replay: replay && Uint8Array.from(replay) }),
      ),
    contents: (replay) => ask("plurisnake_contents", toBytes(replay)),
    frames: (replay, { first = 0 } = {}) =>
      ask("plurisnake_frames", toBytes(replay), toCount("first", first)),
    convert: (replay, form) => call("plurisnake_convert", [toBytes(replay), `${form}`], readBytes),
    sharedMoves: (game, earlier) => ask("plurisnake_shared_moves", toBytes(game), toBytes(earlier)),
  };
}

/** A misplaced puzzle, a misspelt `expect` or a failed lookup must not leave a replay unchecked. */
function expected(options) {
  const { expect, ...others } = typeof options === "string" ? {} : { ...options };
  const [stray] = Object.keys(others);
  const puzzle = expect === "any" ? "any" : toJson(expect);
  if (stray || puzzle === null) {
    throw new TypeError(
      `${stray ? `there is no option ${stray}` : `expect is ${expect}`}: pass { expect: puzzle }, ` +
        `or { expect: "any" } to accept whatever puzzle a replay's author chose`,
    );
  }
  return puzzle;
}

/** The arguments of `plurisnake_resume`, on their way through the constructor. */
class Resumption {
  constructor(...args) {
    this.args = args;
  }
}

function gameClass(exports, call, ask) {
  const newHandle = exports.plurisnake_reserve(Uint32Array.BYTES_PER_ELEMENT);
  const registry = new FinalizationRegistry(exports.plurisnake_free_game);

  return class Game {
    constructor(puzzle, { clock = () => performance.now() } = {}) {
      const start =
        puzzle instanceof Resumption
          ? ask("plurisnake_resume", ...puzzle.args, newHandle)
          : ask("plurisnake_deal", toJson(puzzle) ?? "null", newHandle);
      const [handle] = new Uint32Array(exports.memory.buffer, newHandle, 1);
      const state = { handle, puzzle: start.puzzle, clock, frame: undefined };
      registry.register(state, handle);
      state.started = toNumber("the clock's time", clock()) - start.time;
      Object.defineProperty(this, STATE, { value: state, writable: true });
    }

    static resume(replay, { at, clock } = {}) {
      const count = at === undefined ? ALL_MOVES : toCount("at", at);
      return new Game(new Resumption(toBytes(replay), count), { clock });
    }

    get puzzle() {
      return this[STATE].puzzle;
    }

    get frame() {
      this[STATE].frame ??= ask("plurisnake_frame", this[STATE].handle);
      return this[STATE].frame;
    }

    get moves() {
      // Reading the frame tells a reactive proxy that the moves change with it.
      return this.frame.number === 0 ? [] : ask("plurisnake_moves", this[STATE].handle);
    }

    get score() {
      return this.frame.score;
    }

    get over() {
      return this.frame.over;
    }

    play(move, { time = this[STATE].clock() - this[STATE].started } = {}) {
      const text = toJson(move) ?? "null";
      this[STATE].frame = ask("plurisnake_play", this[STATE].handle, text, toNumber("time", time));
      return this[STATE].frame;
    }

    preview(move) {
      return call("plurisnake_preview", [this[STATE].handle, toJson(move) ?? "null"], readPreview);
    }

    undo() {
      this[STATE].frame = undefined;
      return ask("plurisnake_undo", this[STATE].handle);
    }

    replay(keys) {
      return call("plurisnake_replay", [this[STATE].handle, toJson(keys)], readBytes);
    }
  };
}
