// Answers the questions of ../cases.py, in Node or in a browser.

const PACE = 250;

const fromHex = (hex) => Uint8Array.from(hex.match(/../g) ?? [], (pair) => parseInt(pair, 16));
const toHex = (bytes) => Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");

function play(ps, puzzle, steps) {
  let now = 0;
  const game = new ps.Game(puzzle, { clock: () => now });
  const outcomes = steps.map((step) => {
    now += PACE;
    if (step === "undo") {
      game.undo();
      return game.frame;
    }
    const { frame, refusal } = game.preview(step);
    if (frame) game.play(step);
    return frame ?? refusal;
  });
  return [...outcomes, toHex(game.replay())];
}

export function answer(ps, questions) {
  const lines = questions.slice(0, -1).split("\n");
  const answers = lines.map((line) => {
    const [verb, first, second] = line.split("\t");
    if (verb === "play") return play(ps, JSON.parse(first), second.split(" "));
    return ps.verify(fromHex(first), { expect: second ? JSON.parse(second) : "any" });
  });
  return answers.map((value) => JSON.stringify(value)).join("\n");
}
