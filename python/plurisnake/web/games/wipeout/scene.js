// Draws Tile Wipeout: a position, or any moment of a swipe.

import {
  box,
  burst,
  clamp,
  ease,
  group,
  lerp,
  piece,
  pointOf,
  pulse,
  ripple,
} from "../../drawing/shapes.js";
import { eventsOf } from "../events.js";

const TILE_SIZE = 0.84;
const GATE_SIZE = 0.68;
const GAP_SIZE = 0.5;
const HOP_LIFT = 0.2;
const HOP_HEIGHT = 0.55;
const LANE_OPACITY = 0.1;

const roundness = ({ shape }) => (shape === "circle" ? 1 : 0);

/**
 * A tile or gate, interpolated by `share` between two states. A change of shape also rotates it.
 */
function morph(from, to, at, share, { kind = from.gate ? "gate" : "tile", scale = 1 } = {}) {
  const size = from.gate ? GATE_SIZE : TILE_SIZE * lerp(from.size, to.size, share);
  const turn = from.shape === to.shape ? 0 : 90 * share;
  return piece(kind, from.colour, at, {
    size: size * scale,
    round: lerp(roundness(from), roundness(to), share),
    turn,
  });
}

const pits = ({ cells, width }) =>
  group(
    {},
    cells.map((held, cell) => held?.gate && box("gate-cell", pointOf(cell, width))),
  );

export function wipeoutStill(frame) {
  return [
    pits(frame),
    group(
      {},
      frame.cells.map((held, cell) => held && morph(held, held, pointOf(cell, frame.width), 0)),
    ),
  ];
}

export function wipeoutScene(before, after, beat) {
  const { width } = after;
  const { shifted, hopped, removed, created, flipped } = eventsOf(after);
  const slid = ease(clamp(beat));
  const settled = clamp(beat - 1);
  const pastGate = ease(clamp((slid - 0.4) / 0.6));
  const [first, second, last] = [0, 1, width - 1].map((place) =>
    pointOf(shifted.line[place], width),
  );

  // A tile that wraps is drawn twice: leaving by one edge, and entering by the other.
  const places = (from, to) => {
    const start = shifted.line.indexOf(from);
    const place = start + ((shifted.line.indexOf(to) - start + width) % width) * slid;
    const copies = place > width - 1 ? [place, place - width] : [place];
    return copies.map((along) => [0, 1].map((axis) => lerp(first[axis], second[axis], along)));
  };

  const resting = before.cells.map((held, cell) => {
    if (!held || shifted.line.includes(cell)) return null;
    return morph(held, after.cells[cell], pointOf(cell, width), slid);
  });
  const sliding = shifted.shifts.map(
    ([from, to]) =>
      before.cells[from] &&
      places(from, to).map((at) => morph(before.cells[from], after.cells[to], at, slid)),
  );

  const [gateBefore, gateAfter, gateAt] = [
    before.cells[hopped.gate],
    after.cells[hopped.gate],
    pointOf(hopped.gate, width),
  ];
  const gate = morph(gateBefore, gateAfter, gateAt, pastGate, { scale: 1 + 0.22 * pulse(slid) });

  const [leaving, landing] = [before.cells[hopped.from], after.cells[hopped.to]];
  const kind = beat > 0 && settled < 0.5 ? "tile airborne" : "tile";
  const lift = 1 + HOP_LIFT * pulse(slid);
  // The hop arcs towards the middle of the board, which keeps the gate in sight.
  const across = first[0] === second[0] ? 0 : 1;
  const height = HOP_HEIGHT * pulse(slid) * Math.sign((width - 1) / 2 - first[across]);
  const hopper = places(hopped.from, hopped.to).map((onLine) => {
    const at = onLine.with(across, onLine[across] + height);
    if (removed)
      return (
        settled < 1 &&
        morph(leaving, leaving, at, 0, { kind, scale: lift * (1 - ease(clamp(settled * 2))) })
      );
    if (!created) return morph(leaving, landing, at, pastGate, { kind, scale: lift });
    const gap = piece("gap", null, at, {
      size: GAP_SIZE,
      round: roundness(landing),
      lettered: false,
      opacity: clamp(slid * 8) * (1 - pastGate),
    });
    return [
      gap,
      morph(landing, landing, at, 0, { kind, scale: pastGate * (1 + HOP_LIFT * pulse(settled)) }),
    ];
  });

  const landedAt = pointOf(hopped.to, width);
  const effects = [
    removed && burst(removed.colour, landedAt, settled),
    ripple(gateBefore.colour, flipped ? gateAt : landedAt, settled),
  ];
  const lane = box("swiped-line", first, last, LANE_OPACITY * clamp(beat * 6) * (1 - settled));
  return [pits(after), group({}, resting), group({}, lane, sliding, gate, hopper, effects)];
}
