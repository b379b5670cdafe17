// Draws PluriSnake: a position, or any moment of a link or a slide.

import {
  burst,
  clamp,
  disc,
  ease,
  group,
  lerp,
  lerpPoint,
  line,
  piece,
  pointOf,
  pulse,
} from "../../drawing/shapes.js";
import { COLOURS } from "../../format.js";
import { eventsOf } from "../events.js";

const SQUARE_SIZE = 0.92;
const CIRCLE_SIZE = 0.54;
const END_SIZE = 0.62;
const EDGE = 0.045;
const LABEL_SIZE = 0.22;
const LABEL_OFFSET = 0.33;
const TELEPORT_ARC = 0.6;
const TRAIL = [0.3, 0.45, 0.6, 0.75];

const square = (colour, at, whole) =>
  piece("square", colour, at, {
    size: SQUARE_SIZE * whole,
    round: 0,
    turn: 50 * (1 - whole),
    lettered: false,
  });

/** A square's letter is drawn last, in its corner, so that no snake hides it. */
const label = (colour, at, whole) =>
  piece(
    "label",
    colour,
    at.map((place) => place - LABEL_OFFSET * whole),
    { size: LABEL_SIZE * whole },
  );

const circle = (colour, at, kind = "", size = CIRCLE_SIZE) =>
  piece(`circle ${kind}`, colour, at, { size });

/** A snake: a thick line along `spine`, with its circles at `segments`. */
function snake(colour, spine, segments = spine) {
  const isEnd = (index) => index === 0 || index === segments.length - 1;
  const sizeOf = (index) => (isEnd(index) ? END_SIZE : CIRCLE_SIZE);
  return group(
    { class: "snake" },
    line("snake-body-edge", spine),
    segments.map((at, index) => disc("segment-edge", at, sizeOf(index) / 2 + EDGE)),
    line(`snake-body ${COLOURS[colour]}`, spine),
    segments.map((at, index) => circle(colour, at, isEnd(index) ? "end" : "linked", sizeOf(index))),
  );
}

/** Squares, loose circles and snakes. A `mover` draws the circles of its `busy` cells itself. */
function layers({ width, squares, circles, snakes }, mover = { busy: [] }, sizeOfSquare = () => 1) {
  const at = (cell) => pointOf(cell, width);
  const taken = new Set([...snakes.flat(), ...mover.busy]);
  const forSquares = (draw) =>
    group(
      {},
      squares.map((colour, cell) => colour !== null && draw(colour, at(cell), sizeOfSquare(cell))),
    );
  return [
    forSquares(square),
    group(
      {},
      circles.map((colour, cell) => !taken.has(cell) && circle(colour, at(cell))),
    ),
    group(
      {},
      snakes.map((cells) => snake(circles[cells[0]], cells.map(at))),
      mover.snake,
    ),
    forSquares(label),
  ];
}

export const snakeStill = (frame) => layers(frame);

function linking({ cells, colour }, beat, at) {
  const done = Math.floor(beat);
  const joined = cells.slice(0, done + 1);
  const segments = joined.map(at);
  const reaching =
    done + 1 < cells.length ? [lerpPoint(segments.at(-1), at(cells[done + 1]), beat - done)] : [];
  return { busy: joined, snake: snake(colour, [...segments, ...reaching], segments) };
}

function crawling({ body, steps, colour }, jumps, circles, beat, at) {
  const done = Math.floor(beat);
  const share = beat - done;
  const track = [...body.toReversed(), ...steps];
  const under = track.slice(done, done + body.length);
  for (const [, to, moved] of jumps.slice(0, done).filter(Boolean)) circles[to] = moved;
  if (share === 0) return { busy: under, snake: snake(colour, under.map(at)) };

  const segments = under.map((cell, index) =>
    lerpPoint(at(cell), at(track[done + index + 1]), share),
  );
  const spine = [segments[0], ...under.slice(1).map(at), segments.at(-1)];
  // A step onto the snake's own tail moves no circle.
  if (!jumps[done]) return { busy: under, snake: snake(colour, spine, segments) };
  const [from, to, moved] = jumps[done];
  return {
    busy: [...under, from],
    snake: snake(colour, spine, segments),
    flying: teleporting(moved, at(from), at(to), share),
  };
}

/** The point at each share of a circle's jump, in an arc that keeps it clear of the snake. */
export const flightPath = (from, to) => (flown) => {
  const [right, down] = [to[0] - from[0], to[1] - from[1]];
  const [x, y] = lerpPoint(from, to, flown);
  const bow = (TELEPORT_ARC * pulse(flown)) / Math.hypot(right, down);
  return [x + down * bow, y - right * bow];
};

/** A circle on its way from the head to the tail. */
function teleporting(colour, from, to, share) {
  const along = flightPath(from, to);
  const flown = ease(share);
  const trail = TRAIL.map((part) =>
    disc(`trail ${COLOURS[colour]}`, along(flown * part), 0.14 * part * pulse(share)),
  );
  return [
    trail,
    circle(colour, along(flown), "airborne", CIRCLE_SIZE * lerp(1, 0.85, pulse(share))),
  ];
}

export function snakeBeats(frame) {
  const { linked, slid } = eventsOf(frame);
  return linked ? linked.cells.length - 1 : slid.steps.length;
}

export function snakeScene(before, after, beat) {
  const { linked, slid, teleported, destroyed } = eventsOf(after);
  const at = (cell) => pointOf(cell, after.width);
  const travelled = Math.min(beat, snakeBeats(after));
  const broken = clamp(beat - travelled);

  const circles = [...before.circles];
  const mover = linked
    ? linking(linked, travelled, at)
    : crawling(slid, teleported.circles, circles, travelled, at);
  const snakes = before.snakes.filter((cells) => !cells.includes(slid?.body[0]));
  const breaking = destroyed?.cells ?? [];
  const sizeOfSquare = (cell) => (breaking.includes(cell) ? 1 - ease(broken) : 1);
  return [
    ...layers({ ...before, circles, snakes }, mover, sizeOfSquare),
    group(
      {},
      mover.flying,
      breaking.map((cell) => burst(destroyed.colour, at(cell), broken)),
    ),
  ];
}
