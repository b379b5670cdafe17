// What the JavaScript package does of its own. ../test_javascript.py runs it with `node --test`.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { runInNewContext } from "node:vm";
import { connect, readJson } from "../../../python/plurisnake/web/engine/bridge.js";
import {
  EngineError,
  IllegalMove,
  load,
} from "../../../python/plurisnake/web/engine/plurisnake.js";
import { loadSolver } from "../../../python/plurisnake/web/engine/solver.js";

const WASM = new URL("../../../python/plurisnake/web/engine/engine.wasm", import.meta.url);
const SNAKE = { game: "snake", seed: 7 };
const WIPEOUT = { game: "wipeout", seed: 7 };
const ps = await load();

function threeSwipes() {
  const game = new ps.Game(WIPEOUT, { clock: Array.prototype.shift.bind([10, 110, 310.4, 610]) });
  for (const move of ["3R", 0, "cu"]) game.play(move);
  return game;
}

test("a game records its moves, times and other keys", () => {
  const game = threeSwipes();
  const replay = game.replay({ player: "ada", meta: { build: 3n } });
  const { moves, times, checks, score, player, meta } = ps.contents(replay);
  assert.deepEqual([moves, times], [game.moves, [100, 300, 600]]);
  assert.deepEqual([checks[2], score], [game.frame.check, game.score]);
  assert.deepEqual([player, meta], ["ada", { build: 3 }]);
  assert.equal(ps.verify(replay, { expect: game.puzzle }).code, "ok");
  assert.equal(ps.verify(replay, { expect: SNAKE }).code, "wrong_puzzle");
});

test("times never fall, and the limit of moves ends a game", () => {
  const game = new ps.Game({ ...WIPEOUT, move_limit: 3 });
  for (const time of [-5, 900, 400]) {
    assert.equal(game.over, false);
    game.play("3R", { time });
  }
  assert.deepEqual([game.over, ps.contents(game.replay()).times], [true, [0, 900, 900]]);
});

test("a resumed game keeps its keys, and its clock runs on", () => {
  const replay = threeSwipes().replay({ player: "ada" });
  assert.deepEqual(ps.Game.resume(replay).replay(), replay);
  const game = ps.Game.resume(replay, { at: 2, clock: Array.prototype.shift.bind([5000, 5050]) });
  game.play("6L");
  const { times, player } = ps.contents(game.replay());
  assert.deepEqual([times, player], [[100, 300, 350], "ada"]);
  assert.deepEqual(
    [0, 1, 2, 3].map(() => game.undo()),
    [true, true, true, false],
  );
  assert.deepEqual(game.frame, new ps.Game(WIPEOUT).frame);
});

test("a replay is resumed only up to an illegal move", () => {
  const keys = { format: "plurisnake-replay", version: 1, ...SNAKE, moves: ["d1+e1", "a1+g7"] };
  assert.equal(ps.Game.resume(JSON.stringify(keys), { at: 1 }).score, 2);
  assert.throws(() => ps.Game.resume(JSON.stringify(keys)), { name: "IllegalMove", move: 2 });
});

test("a preview or an illegal move changes nothing", () => {
  const game = new ps.Game(SNAKE);
  const { frame } = game.preview([0, 3, 4]);
  const { refusal } = game.preview("a1+g7");
  assert.deepEqual([refusal.move, refusal.rule, refusal.cell], [1, "not_adjacent", "g7"]);
  assert.throws(() => game.play("a1+g7"), IllegalMove);
  assert.throws(() => game.play("a1+g7"), refusal);
  assert.deepEqual([game.moves, game.score], [[], 0]);
  assert.deepEqual(game.play("d1+e1"), frame);
});

test("bad input names its cause", () => {
  const game = threeSwipes();
  const replay = game.replay();
  const calls = [
    [() => new ps.Game(), /JSON object/],
    [() => new ps.Game({ game: "snake" }), /no seed or board/],
    [() => new ps.Game({ ...SNAKE, move_limit: 5 }), /PluriSnake has no option move_limit/],
    [() => new ps.Game({ ...WIPEOUT, move_limit: NaN }), /move_limit cannot be NaN/],
    [() => new ps.Game({ ...SNAKE, seed: 2n ** 60n }), /seed cannot be 1152921504606846976/],
    [() => new ps.Game({ ...SNAKE, seed: "7" }), /seed must be a whole number/],
    [() => new ps.Game({ ...SNAKE, "\ud800": 1 }), /not valid Unicode/],
    [() => game.play("3R\0"), /is not a swipe/],
    [() => game.play("5"), /is not a swipe/],
    [() => game.preview(24), /not 24/],
    [() => game.play("3R", { time: Infinity }), /time must be finite/],
    [() => game.replay({ score: 9 }), /"score" is none of the keys/],
    [() => game.replay({ meta: { note: "x".repeat(2 ** 20) } }), /over 1 MiB/],
    [() => ps.Game.resume(replay, { at: 4 }), /ends at move 3/],
    [() => ps.Game.resume(replay, { at: -1 }), /at must be a whole number/],
    [() => ps.verify(replay, { expect: { game: "chess", seed: 1 } }), /chess/],
    [() => ps.frames(replay.subarray(0, 9)), /cut short/],
    [() => ps.convert(replay, "xml"), /msgpack, json or text/],
  ];
  for (const [call, message] of calls) {
    assert.throws(call, EngineError);
    assert.throws(call, { message });
  }
  assert.throws(() => ps.verify(replay, WIPEOUT), /there is no option game/);
  assert.throws(() => ps.verify(replay, { expect: () => SNAKE }), /a function/);
  assert.throws(() => ps.verify({ moves: [] }, { expect: "any" }), TypeError);
  assert.deepEqual(game.replay(), replay);
});

test("the caller must say which puzzle it expects", () => {
  const replay = threeSwipes().replay();
  for (const call of [ps.verify, ps.readFile]) {
    for (const options of [
      undefined,
      {},
      { expect: null },
      { expect: undefined },
      "any",
      WIPEOUT,
    ]) {
      const message = /expect: puzzle.*expect: "any"/;
      assert.throws(() => call(replay, options), { name: "TypeError", message });
    }
    for (const expect of [false, 0, "", {}, []]) {
      assert.throws(() => call(replay, { expect }), EngineError);
    }
  }
  assert.equal(ps.verify(replay, { expect: "any" }).code, "ok");
});

test("bytes are taken in any kind of buffer", () => {
  const replay = threeSwipes().replay();
  const padded = Uint8Array.of(1, 2, ...replay, 3);
  const view = new DataView(padded.buffer, 2, replay.length);
  for (const bytes of [replay.buffer, Buffer.from(replay), padded.subarray(2, -1), view]) {
    assert.equal(ps.verify(bytes, { expect: "any" }).code, "ok");
  }
});

test("buffers, URLs and modules from another realm are taken", async () => {
  const replay = threeSwipes().replay();
  const foreign = runInNewContext("Uint8Array.from(replay)", { replay });
  for (const bytes of [foreign, foreign.buffer]) {
    assert.equal(ps.verify(bytes, { expect: WIPEOUT }).code, "ok");
  }
  const module = runInNewContext("new WebAssembly.Module(bytes)", { bytes: readFileSync(WASM) });
  const url = { [Symbol.toStringTag]: "URL", toString: () => WASM.href };
  for (const source of [module, url]) assert.deepEqual((await load(source)).games, ps.games);
});

test("a game works inside a reactive proxy, which sees each change", () => {
  const [read, written] = [new Set(), new Set()];
  const reactive = (value) =>
    typeof value === "object" && value !== null && !ArrayBuffer.isView(value)
      ? new Proxy(value, {
          get: (target, key, receiver) =>
            read.add(key) && reactive(Reflect.get(target, key, receiver)),
          set: (target, key, changed) => written.add(key) && Reflect.set(target, key, changed),
        })
      : value;
  const game = reactive(new ps.Game(SNAKE));
  for (const [change, score] of [
    [() => game.play("d1+e1"), 2],
    [() => game.undo(), 0],
  ]) {
    read.clear();
    assert.equal(game.moves.length, score ? 0 : 1);
    written.clear();
    change();
    assert.ok([...written].some((key) => read.has(key)));
    assert.equal(game.score, score);
    assert.equal(ps.verify(game.replay(), { expect: game.puzzle }).score, score);
  }
});

test("a file is read only as far as it is wanted", () => {
  const file = Buffer.concat(Array(1500).fill(threeSwipes().replay()));
  const counts = [undefined, 0, 2, 2000].map(
    (most) => ps.readFile(file, { expect: "any", most }).length,
  );
  assert.deepEqual(counts, [1000, 0, 2, 1500]);
});

test("words stand in for what JSON cannot hold of meta", () => {
  const replay = Buffer.from(new ps.Game(SNAKE).replay({ meta: { a: 1, b: "xy", c: 2 } }));
  // The text "xy" becomes a byte in `bin`, and the key "c" a number.
  replay.set([0xc4, 1, 0, 0xcc, 200], replay.lastIndexOf("xy") - 1);
  const { meta } = ps.contents(replay);
  assert.deepEqual([meta.a, typeof meta.b, meta[200]], [1, "string", 2]);
});

test("the engine loads from a URL, a path, bytes or a module", async () => {
  const bytes = readFileSync(WASM);
  for (const source of [
    WASM,
    WASM.href,
    fileURLToPath(WASM),
    bytes,
    new WebAssembly.Module(bytes),
  ]) {
    assert.deepEqual((await load(source)).games, ps.games);
  }
});

test("calls leak no memory, and go on after a trap", async () => {
  const { exports } = (await WebAssembly.instantiate(readFileSync(WASM))).instance;
  const call = connect(exports);
  const replay = threeSwipes().replay({ meta: { note: "x".repeat(10_000) } });
  const sizes = [];
  for (let round = 0; round < 2000; round++) {
    assert.throws(() => call("plurisnake_verify", [-16, null], readJson), /a bug in plurisnake/);
    assert.equal(call("plurisnake_contents", [replay], readJson).moves.length, 3);
    sizes.push(exports.memory.buffer.byteLength);
  }
  assert.equal(sizes.at(-1), sizes[10]);
});

test("damaged keys, moves and replays get an answer and no trap", async () => {
  const { exports } = (await WebAssembly.instantiate(readFileSync(WASM))).instance;
  const call = connect(exports);
  const slot = exports.plurisnake_reserve(4);
  const handle = () => new Uint32Array(exports.memory.buffer, slot, 1)[0];
  let state = 1;
  const below = (limit) => {
    state = (state * 48271) % (2 ** 31 - 1);
    return state % limit;
  };
  const splice = (items, added) => {
    const at = below(items.length);
    return [...items].toSpliced(at, below(3), ...Array.from({ length: below(3) }, added));
  };
  const SYMBOLS = '{}[]",:\\u0189e-.a+é ';
  const text = (sound) => splice(sound, () => SYMBOLS[below(SYMBOLS.length)]).join("");
  const replay = threeSwipes().replay({ meta: { a: [1.5, { b: null }], c: "d" } });

  const statuses = new Set();
  const attempt = (name, ...args) => statuses.add(call(name, args, (status) => status));
  for (let round = 0; round < (process.env.ROUNDS ?? 2000); round++) {
    attempt("plurisnake_deal", text('{"game":"snake", "seed":7, "loops":false}'), slot);
    attempt("plurisnake_play", handle(), text(below(2) ? "[0, 3, 4]" : "d1+e1+f1"), 0);
    attempt("plurisnake_replay", handle(), text('{"player":"\\u00e9", "meta":{"a":[1e9]}}'));
    exports.plurisnake_free_game(handle());
    const bytes = Uint8Array.from(splice(replay, () => below(256)));
    attempt("plurisnake_contents", bytes);
    attempt("plurisnake_read_file", bytes, null, 9);
  }
  assert.deepEqual([...statuses].sort(), [0, 1, 2]);
});

test("a search can be cancelled, and refuses bad input", async () => {
  const solver = await loadSolver();
  const start = new ps.Game(WIPEOUT).replay();
  for (const signal of [AbortSignal.abort("enough"), AbortSignal.timeout(50)]) {
    const search = solver.review(start, { effort: 1e6, signal });
    await assert.rejects(search, (error) => error === signal.reason);
  }
  await assert.rejects(solver.solve(start, { effort: 0 }), /effort must be finite and above 0/);
  await assert.rejects(solver.solve(new Uint8Array()), EngineError);
});
