// As verify.c, for the WebAssembly module: the bare call, `verify`, and `preview` of a last move.

import { readFileSync } from "node:fs";
import { connect } from "../../python/plurisnake/web/engine/bridge.js";
import { load } from "../../python/plurisnake/web/engine/plurisnake.js";

const ROUNDS = 15;
const PREVIEWS = 500;

function least(items, work) {
  const rounds = Array.from({ length: ROUNDS }, () => {
    const start = process.cpuUsage();
    for (const item of items) work(item);
    const { user, system } = process.cpuUsage(start);
    return (user + system) / items.length;
  });
  return Math.min(...rounds);
}

const file = readFileSync(0);
const replays = [];
for (let at = 0; at < file.length; at += 4 + replays.at(-1).length) {
  replays.push(file.subarray(at + 4, at + 4 + file.readUInt32LE(at)));
}

const module = await WebAssembly.compile(readFileSync(process.argv[2]));
const call = connect((await WebAssembly.instantiate(module)).exports);
const ps = await load(module);
const drags = replays.slice(0, PREVIEWS).map((replay) => {
  const game = ps.Game.resume(replay);
  const move = game.moves.at(-1);
  game.undo();
  return { game, move };
});

console.log(
  least(replays, (replay) => call("plurisnake_verify", [replay, "any"], () => {})),
  least(replays, (replay) => ps.verify(replay, { expect: "any" })),
  least(drags, ({ game, move }) => game.preview(move)),
);
