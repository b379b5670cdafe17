// The engine, for browsers and Node. plurisnake.d.ts documents it.

import {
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

export async function load(source = new URL("engine.wasm", import.meta.url)) {
  const { exports } = await WebAssembly.instantiate(await compile(source));
  const call = connect(exports);
  const ask = (name, ...args) => call(name, args, readJson);
  return {
    games: ask("plurisnake_games"),
    Game: gameClass(exports, call, ask),
    verify: (replay, options = {}) => ask("plurisnake_verify", toBytes(replay), expected(options)),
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
  const stray = Object.keys(options).find((key) => key !== "expect");
  if (stray) throw new TypeError(`there is no option ${stray}; a puzzle goes in { expect }`);
  const puzzle = options.expect === "any" ? "any" : toJson(options.expect);
  if (puzzle === null) {
    throw new TypeError(
      `expect is ${options.expect}: pass { expect: puzzle }, or { expect: "any" } to accept ` +
        "whatever puzzle a replay's author chose",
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
    #handle;
    #puzzle;
    #frame;
    #clock;
    #started;

    constructor(puzzle, { clock = () => performance.now() } = {}) {
      const start =
        puzzle instanceof Resumption
          ? ask("plurisnake_resume", ...puzzle.args, newHandle)
          : ask("plurisnake_deal", toJson(puzzle) ?? "null", newHandle);
      [this.#handle] = new Uint32Array(exports.memory.buffer, newHandle, 1);
      registry.register(this, this.#handle);
      this.#puzzle = start.puzzle;
      this.#clock = clock;
      this.#started = toNumber("the clock's time", clock()) - start.time;
    }

    static resume(replay, { at, clock } = {}) {
      const count = at === undefined ? ALL_MOVES : toCount("at", at);
      return new Game(new Resumption(toBytes(replay), count), { clock });
    }

    get puzzle() {
      return this.#puzzle;
    }

    get frame() {
      this.#frame ??= ask("plurisnake_frame", this.#handle);
      return this.#frame;
    }

    get moves() {
      return ask("plurisnake_moves", this.#handle);
    }

    get score() {
      return this.frame.score;
    }

    get over() {
      return this.frame.over;
    }

    play(move, { time = this.#clock() - this.#started } = {}) {
      const text = toJson(move) ?? "null";
      this.#frame = ask("plurisnake_play", this.#handle, text, toNumber("time", time));
      return this.#frame;
    }

    preview(move) {
      return call("plurisnake_preview", [this.#handle, toJson(move) ?? "null"], readPreview);
    }

    undo() {
      this.#frame = undefined;
      return ask("plurisnake_undo", this.#handle);
    }

    replay(keys) {
      return call("plurisnake_replay", [this.#handle, toJson(keys)], readBytes);
    }
  };
}
