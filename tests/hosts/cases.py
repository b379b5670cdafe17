"""What every host is asked, and what Python answers.

A question is a line of three fields, parted by tabs, and its answer is one JSON value:

    verify  HEX     PUZZLE or nothing    the verdict
    play    PUZZLE  MOVES and `undo`s    the frame or refusal after each, then the replay in hex

Step n is played at n times `PACE` milliseconds. `drivers/` has a program that answers in each host.
"""

import functools
import json
import random
from collections import Counter

import plurisnake as ps
from plurisnake._native import VERDICT_CODES, play_json
from tests.support.games import random_move
from tests.support.model import documents
from tests.support.model.encoders import pack
from tests.support.model.wire import Map
from tests.support.paths import vectors

PACE = 250
RANDOM_GAMES = 600
PLAYED_GAMES = 60


@functools.cache
def cases():
    """Pairs of a question and its answer."""
    chance = random.Random(12)
    verdicts = [judged(*case) for case in (*vector_replays(), *random_replays(chance))]
    seen = Counter(verdict["code"] for _, verdict in verdicts)
    assert set(seen) == set(VERDICT_CODES) and seen["ok"] > RANDOM_GAMES / 2
    return verdicts + [played(*case) for case in (*vector_games(), *random_games(chance))]


def questions():
    return "".join(f"{question}\n" for question, _ in cases())


def check(output, *, tidy=lambda answer: answer):
    for (question, wanted), line in zip(
        cases(), output.removesuffix("\n").split("\n"), strict=True
    ):
        assert tidy(json.loads(line)) == tidy(wanted), question


def vector_replays():
    for vector in (*vectors("verdicts"), *vectors("games")):
        yield bytes.fromhex(vector["msgpack"]), None


def random_replays(chance):
    """Each game as it was played, with a false claim, in a damaged dialect, and with bad bytes."""
    other = ps.Puzzle("snake", seed=1)
    for _ in range(RANDOM_GAMES):
        fields = documents.played(chance, honest=False)
        whole = pack(fields)
        expect = chance.choice(
            (None, None, other, *[ps.verify(whole, expect=ps.ANY_PUZZLE).puzzle] * 3)
        )
        yield whole, expect
        yield pack(fields | {"score": chance.randrange(50)}), expect

        binary = chance.random() < 0.6
        pairs = documents.damaged(documents.in_dialect(fields, chance, binary=binary), chance)
        text = None if binary else documents.as_json(pairs, chance)
        yield text or pack(Map(pairs), chance.choice), expect

        at = chance.randrange(len(whole))
        yield whole[:at] + chance.randbytes(1) + whole[at + chance.randrange(3) :], None
    # WebAssembly counts in 32 bits, in which twice these lengths, or their sum, would wrap.
    for header in ("df80000000", "dfffffffff", "ddffffffff", "dbffffffff", "c9ffffffff"):
        yield bytes.fromhex(header), None
        yield pack(fields | {"last": None})[:-1] + bytes.fromhex(header), None
    yield b"", None
    yield bytes(2**20 + 1), None


def vector_games():
    for vector in vectors("deals"):
        yield ps.Puzzle("wipeout", seed=vector["seed"]), ["1R"]
        yield ps.Puzzle("snake", seed=vector["seed"]), ["a1+b1"]
    for vector in vectors("games"):
        yield (
            ps.verify(bytes.fromhex(vector["msgpack"]), expect=ps.ANY_PUZZLE).puzzle,
            vector["move_text"].split(),
        )


def random_games(chance):
    """Games with moves that are taken back, and moves that were meant for an earlier position."""
    for _ in range(PLAYED_GAMES):
        puzzle = ps.verify(pack(documents.played(chance, honest=True)), expect=ps.ANY_PUZZLE).puzzle
        game, steps = puzzle.start(), []
        while len(steps) < 20 and (move := random_move(game, chance)) is not None:
            game.play(move)
            steps.append(ps.move_text(game.moves[-1]))
            if chance.random() < 0.1:
                game.undo()
                steps.append("undo")
        yield puzzle, ["undo", *steps, *steps[-3:]]


def judged(data, expect):
    verdict = ps.verify(data, expect=expect or ps.ANY_PUZZLE)
    keys = json.dumps(expect.to_dict()) if expect else ""
    return f"verify\t{data.hex()}\t{keys}", verdict.to_dict()


def played(puzzle, steps):
    number = 0
    recorder = ps.Recorder(puzzle.start(), clock=lambda: number * PACE / 1000)
    outcomes = []
    for number, step in enumerate(steps, 1):  # noqa: B007, since the clock reads it
        try:
            if step != "undo":
                recorder.play(step)
            elif recorder.game.moves:
                recorder.undo()
        except ps.IllegalMove as illegal:
            outcomes.append(refusal_of(illegal))
        else:
            outcomes.append(last_frame(recorder.game))
    question = f"play\t{json.dumps(puzzle.to_dict())}\t{' '.join(steps)}"
    return question, [*outcomes, recorder.replay().to_bytes().hex()]


def last_frame(game):
    return json.loads(play_json(game.puzzle, game.moves, len(game.moves)))["frames"][0]


def refusal_of(illegal):
    """A player is not told which option would allow a move."""
    message, *_ = str(illegal).split("; it would be legal with")
    return {"move": illegal.move, "rule": illegal.rule, "cell": illegal.cell, "message": message}
