// PluriSnake, drawn: a position at rest, and each moment of a link or a slide.

import {
  between,
  burst,
  clamp,
  disc,
  ease,
  group,
  line,
  mix,
  piece,
  pointOf,
  swell,
} from "../board/shapes.js";
import { COLOURS } from "../words.js";
import { eventsOf } from "./events.js";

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

/** A snake: a band along `spine`, with its circles at `beads`. */
function snake(colour, spine, beads = spine) {
  const isEnd = (index) => index === 0 || index === beads.length - 1;
  const sizeOf = (index) => (isEnd(index) ? END_SIZE : CIRCLE_SIZE);
  return group(
    { class: "snake" },
    line("band-edge", spine),
    beads.map((at, index) => disc("bead-edge", at, sizeOf(index) / 2 + EDGE)),
    line(`band ${COLOURS[colour]}`, spine),
    beads.map((at, index) => circle(colour, at, isEnd(index) ? "end" : "linked", sizeOf(index))),
  );
}

/** Squares, loose circles and snakes. A `mover` draws the circles of its `busy` cells itself. */
function layers({ width, squares, circles, snakes }, mover = { busy: [] }, wholeness = () => 1) {
  const at = (cell) => pointOf(cell, width);
  const taken = new Set([...snakes.flat(), ...mover.busy]);
  const forSquares = (draw) =>
    group(
      {},
      squares.map((colour, cell) => colour !== null && draw(colour, at(cell), wholeness(cell))),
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
  const beads = joined.map(at);
  const reaching =
    done + 1 < cells.length ? [between(beads.at(-1), at(cells[done + 1]), beat - done)] : [];
  return { busy: joined, snake: snake(colour, [...beads, ...reaching], beads) };
}

function crawling({ body, steps, colour }, jumps, circles, beat, at) {
  const done = Math.floor(beat);
  const share = beat - done;
  const track = [...body.toReversed(), ...steps];
  const under = track.slice(done, done + body.length);
  for (const [, to, moved] of jumps.slice(0, done).filter(Boolean)) circles[to] = moved;
  if (share === 0) return { busy: under, snake: snake(colour, under.map(at)) };

  const beads = under.map((cell, index) => between(at(cell), at(track[done + index + 1]), share));
  const spine = [beads[0], ...under.slice(1).map(at), beads.at(-1)];
  // A step onto the snake's own tail moves no circle.
  if (!jumps[done]) return { busy: under, snake: snake(colour, spine, beads) };
  const [from, to, moved] = jumps[done];
  return {
    busy: [...under, from],
    snake: snake(colour, spine, beads),
    flying: teleporting(moved, at(from), at(to), share),
  };
}

/** The point at each share of a circle's jump, in an arc that keeps it clear of the snake. */
export const flightPath = (from, to) => (flown) => {
  const [right, down] = [to[0] - from[0], to[1] - from[1]];
  const [x, y] = between(from, to, flown);
  const bow = (TELEPORT_ARC * swell(flown)) / Math.hypot(right, down);
  return [x + down * bow, y - right * bow];
};

/** A circle on its way from the head to the tail. */
function teleporting(colour, from, to, share) {
  const along = flightPath(from, to);
  const flown = ease(share);
  const trail = TRAIL.map((part) =>
    disc(`trail ${COLOURS[colour]}`, along(flown * part), 0.14 * part * swell(share)),
  );
  return [trail, circle(colour, along(flown), "aloft", CIRCLE_SIZE * mix(1, 0.85, swell(share)))];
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
  const doomed = destroyed?.cells ?? [];
  const wholeness = (cell) => (doomed.includes(cell) ? 1 - ease(broken) : 1);
  return [
    ...layers({ ...before, circles, snakes }, mover, wholeness),
    group(
      {},
      mover.flying,
      doomed.map((cell) => burst(destroyed.colour, at(cell), broken)),
    ),
  ];
}
