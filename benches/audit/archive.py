"""Writes a simulated archive, with forgeries and copies planted in it.

One Tile Wipeout puzzle holds four fifths of it. Its games begin with one of half a million
openings, so that the index's keys are crowded, and go on at random. Half of the archive is a
single file, a twentieth is gzipped, and one replay in 500 is of PluriSnake, in JSON Lines.
"""

import gzip
import random
from contextlib import ExitStack
from dataclasses import dataclass, field

import msgpack
import numpy as np

import plurisnake as ps
from benches.screening import disguises, players

MOVES = 60
OPENING_MOVES = 12
OPENING_CHOICES = 3
CROWDED_SEED = 7
BATCH = 50_000
BATCHES_IN_A_ROUND = 20
PLANTED_EVERY = 2000
SNAKE_EVERY = 500
SNAKE_PUZZLES = 10


@dataclass
class Planted:
    """Replays are named by (file name, index)."""

    forgeries: dict = field(default_factory=dict)
    copies: dict = field(default_factory=dict)


def write_archive(folder, count):
    """Write about `count` replays, and say what was planted where."""
    chance, planted = random.Random(count), Planted()
    batch = min(BATCH, count // BATCHES_IN_A_ROUND)
    snakes = count // SNAKE_EVERY
    sources = {}
    with ExitStack() as stack:
        files, written = {}, {}
        for number, start in enumerate(range(snakes, count, batch)):
            name = _file_name(number)
            if name not in files:
                files[name] = stack.enter_context(_created(folder / name))
            first, size = written.get(name, 0), min(batch, count - start)
            seed = CROWDED_SEED if number % 5 else CROWDED_SEED + 1 + number
            places = [(name, first + row) for row in range(0, size, PLANTED_EVERY // 4)]
            files[name].write(_batch(seed, size, places, first, sources, planted, chance))
            written[name] = first + size
    _write_snakes(folder / "snake.jsonl", snakes, planted, chance)
    return planted


def _created(path):
    return gzip.open(path, "wb", compresslevel=1) if path.suffix == ".gz" else path.open("wb")


def _file_name(number):
    if number % 2 == 0:
        return "half.msgpack"
    suffix = ".gz" if number % BATCHES_IN_A_ROUND == 1 else ""
    return f"part-{number:04}.msgpack{suffix}"


def _batch(seed, size, places, first, sources, planted, chance):
    """In turn, the places get a source, a false claim, a copy of any source so far, and a cheat."""
    puzzle = ps.Puzzle("wipeout", seed=seed)
    moves = _moves(size, np.random.default_rng(chance.getrandbits(64)))
    limits, lies = np.full(size, puzzle.move_limit), np.zeros(size, int)
    copies = {}
    for turn, place in enumerate(places):
        row = place[1] - first
        if turn % 4 == 0:
            sources.setdefault(seed, []).append((place, moves[row].tolist()))
        elif turn % 4 == 1:
            planted.forgeries[place], lies[row] = "score_mismatch", chance.randint(1, 5000)
        elif turn % 4 == 2:
            planted.copies[place], original = chance.choice(sources[seed])
            copies[row] = disguises.played(puzzle, disguised(puzzle, original, chance)).replay()
        else:
            planted.forgeries[place], limits[row] = "illegal_move", MOVES - 1

    games = ps.WipeoutBatch(np.full(size, seed))
    for column in moves.T:
        games.step(np.ascontiguousarray(column))
    replays = list(map(bytes, _packed(seed, limits, moves, games.scores + lies)))
    for row, copy in copies.items():
        replays[row] = copy.to_bytes()
    return b"".join(replays)


def disguised(puzzle, moves, chance):
    """Two to four disguises. Another ending comes first, or it might keep mostly padding."""
    ways = chance.sample(list(disguises.WAYS["wipeout"].values()), chance.randint(2, 4))
    for way in sorted(ways, key=lambda way: way is not disguises.another_ending):
        moves = way(puzzle, moves, chance)
    return moves


def _moves(size, generator):
    moves = generator.integers(24, size=(size, MOVES), dtype=np.uint8)
    node = np.ones(size, np.uint64)
    for turn in range(OPENING_MOVES):
        node = node * OPENING_CHOICES + generator.integers(OPENING_CHOICES, size=size, dtype="u8")
        moves[:, turn] = (node * np.uint64(0x9E3779B97F4A7C15) >> np.uint64(40)) % 24
    return moves


def _packed(seed, limits, moves, scores):
    """Every replay has the same layout, so that all can be packed at once, a row each."""
    head = {
        "format": "plurisnake-replay",
        "version": 1,
        "game": "wipeout",
        "rules": 1,
        "seed": seed,
    }
    packer = msgpack.Packer()
    columns = [
        packer.pack_map_header(len(head) + 3) + packer.pack(head)[1:] + packer.pack("move_limit"),
        limits.astype("u1"),
        packer.pack("moves") + packer.pack_array_header(MOVES),
        moves,
        packer.pack("score") + b"\xce",
        scores.astype(">u4").view("u1"),
    ]
    size = len(moves)
    columns = [column * size if isinstance(column, bytes) else column for column in columns]
    return np.hstack([np.frombuffer(column, "u1").reshape(size, -1) for column in columns])


def _write_snakes(path, count, planted, chance):
    replays = []
    for index in range(count):
        game = ps.Snake(chance.randrange(SNAKE_PUZZLES))
        players.play_on(game, chance, 30, care=0)
        replay = game.replay()
        if index % 100 == 50:
            planted.forgeries[path.name, index] = "score_mismatch"
            replay = replay.replace(score=replay.score + 1)
        elif index % 100 == 99:
            source = chance.randrange(0, index, 100)
            planted.copies[path.name, index] = path.name, source
            replay = replays[source]
            moves = disguises.reversed_links(replay.puzzle, replay.moves, chance)
            replay = replay.replace(moves=moves)
        replays.append(replay)
    path.write_text("".join(f"{replay.to_json()}\n" for replay in replays))
