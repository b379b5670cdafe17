"""Small archives whose verdicts and copies are known."""

import json
import random
from collections import defaultdict
from functools import cache

from benches.screening import disguises
from plurisnake import ANY_PUZZLE, screening, verify_file
from tests.screening.games import simulated, with_moves
from tests.support.cli import run

# Settings under which a few hundred replays make many of every kind of task.
TINY = {
    "plurisnake.audit.partitions.PARTITION_BYTES": 12 << 10,
    "plurisnake.audit.partitions.PARTITION_ENTRIES": 16,
    "plurisnake.audit.partitions._OPENING_BYTES": 64,
    "plurisnake.audit.scan.SEGMENT_REPLAYS": 30,
    "plurisnake.audit.scan._ENTRIES_AT_ONCE": 4,
    "plurisnake.audit.scan.CHUNK_BYTES": 2 << 10,
    "plurisnake.replay.chunks.CHUNK_BYTES": 2 << 10,
    "plurisnake.audit.compare.BATCH": 7,
    "plurisnake.audit.scratch.BATCH": 7,
}


@cache
def season(count=600):
    """Both games. Every seventh is a disguised copy, and every fiftieth claims too much."""
    chance, replays = random.Random(1), []
    for number in range(count):
        if number % 7 == 6:
            source = chance.choice(replays)
            way = chance.choice(list(disguises.WAYS[source.game].values()))
            replay = with_moves(source, way(source.puzzle, source.moves, chance))
        else:
            replay = simulated("wipeout" if number % 5 else "snake", number, care=0.3)
        replays.append(replay.replace(score=replay.score + (number % 50 == 49)))
    return replays


def packed(replays):
    return b"".join(replay.to_bytes() for replay in replays)


def json_lines(replays):
    return "".join(f"{replay.to_json()}\n" for replay in replays).encode()


def write_season(folder, files=12):
    folder.mkdir()
    replays = season()
    size = len(replays) // files
    for number in range(files):
        (folder / f"{number:02}.msgpack").write_bytes(packed(replays[number * size :][:size]))
    return folder


def audit(*arguments, cwd):
    """Run an audit that prints its rows."""
    expect = () if "--game" in arguments else ("--any-puzzle",)
    return run("audit", *arguments, *expect, "-o", "-", "--work", cwd, cwd=cwd)


def read_rows(path):
    return [json.loads(line) for line in path.read_bytes().splitlines()]


def without_screening(rows):
    return [{key: row[key] for key in row if key not in ("group", "flags")} for row in rows]


def groups_in(rows):
    """Each group as the numbers of its rows."""
    groups = defaultdict(list)
    for number, row in enumerate(rows):
        groups[row.get("group")].append(number)
    return sorted(members for group, members in groups.items() if group)


def groups_found_one_by_one(*paths):
    """What screening the files' replays in memory, as a server would, gives."""
    index, first_of, groups = screening.CopyIndex(), {}, defaultdict(list)
    verdicts = (verdict for path in paths for verdict in verify_file(path, expect=ANY_PUZZLE))
    for number, verdict in enumerate(verdicts):
        flag = verdict and index.add(number, None, verdict.replay)
        first_of[number] = first_of[flag.evidence["earlier"]] if flag else number
        groups[first_of[number]].append(number)
    return sorted(members for members in groups.values() if len(members) > 1)
