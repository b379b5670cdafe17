// PluriSnake, drawn: a position at rest, and each moment of a link or a slide.

import { between, burst, clamp, disc, ease, group, line, mix, piece, pointOf, swell } from "../board/shapes.js";
import { COLOURS } from "../words.js";
import { eventsOf } from "./events.js";

const SQUARE_SIZE = 0.92;
const CIRCLE_SIZE = 0.54;
const END_SIZE = 0.62;
const EDGE = 0.045;
const CORNER_LETTER = -36;
const TELEPORT_ARC = 0.6;

const square = (colour, at, broken) =>
  piece("square", colour, at, { size: SQUARE_SIZE * (1 - broken), round: 0, turn: 50 * broken, letterAt: CORNER_LETTER });

const circle = (colour, at, kind = "", size = CIRCLE_SIZE) => piece(`circle ${kind}`, colour, at, { size });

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

/** Squares, loose circles and snakes. `busy` cells are left for the caller to draw. */
function layers({ width, squares, circles, snakes }, busy = [], brokenAt = () => 0) {
  const at = (cell) => pointOf(cell, width);
  const taken = new Set([...snakes.flat(), ...busy]);
  return [
    group({}, squares.map((colour, cell) => colour !== null && square(colour, at(cell), brokenAt(cell)))),
    group({}, circles.map((colour, cell) => !taken.has(cell) && circle(colour, at(cell)))),
    group({}, snakes.map((cells) => snake(circles[cells[0]], cells.map(at)))),
  ];
}

export const snakeStill = (frame) => layers(frame);

function linking({ cells, colour }, beat, at) {
  const done = Math.floor(beat);
  const joined = cells.slice(0, done + 1);
  const beads = joined.map(at);
  const reaching = done + 1 < cells.length ? [between(beads.at(-1), at(cells[done + 1]), beat - done)] : [];
  return { busy: joined, shapes: snake(colour, [...beads, ...reaching], beads) };
}

function crawling({ body, steps, colour }, jumps, circles, beat, at) {
  const done = Math.floor(beat);
  const share = beat - done;
  const track = [...body.toReversed(), ...steps];
  const under = track.slice(done, done + body.length);
  for (const [, to, moved] of jumps.slice(0, done)) circles[to] = moved;
  if (share === 0) return { busy: under, shapes: snake(colour, under.map(at)) };

  const beads = under.map((cell, index) => between(at(cell), at(track[done + index + 1]), share));
  const spine = [beads[0], ...under.slice(1).map(at), beads.at(-1)];
  const [from, to, moved] = jumps[done];
  return { busy: [...under, from], shapes: [snake(colour, spine, beads), teleporting(moved, at(from), at(to), share)] };
}

/** A circle on its way from the head to the tail, in an arc that keeps it clear of the snake. */
function teleporting(colour, from, to, share) {
  const [x, y] = between(from, to, ease(share));
  const bow = (TELEPORT_ARC * swell(share)) / Math.hypot(to[0] - from[0], to[1] - from[1]);
  const at = [x + (to[1] - from[1]) * bow, y - (to[0] - from[0]) * bow];
  return circle(colour, at, "aloft", CIRCLE_SIZE * mix(1, 0.75, swell(share)));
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
  const mover = linked ? linking(linked, travelled, at) : crawling(slid, teleported.circles, circles, travelled, at);
  const snakes = before.snakes.filter((cells) => !cells.includes(slid?.body[0]));
  const doomed = destroyed?.cells ?? [];
  const brokenAt = (cell) => (doomed.includes(cell) ? ease(broken) : 0);
  return [
    ...layers({ ...before, circles, snakes }, mover.busy, brokenAt),
    group({}, mover.shapes, doomed.map((cell) => burst(destroyed.colour, at(cell), broken))),
  ];
}
