"""The last stage of tasks: screens the games of one bucket of puzzles against each other."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby, islice
from pathlib import Path
from typing import Any, NamedTuple

from plurisnake.audit.games import BATCH, Game, Mark, pack, read_records
from plurisnake.audit.job import Job, name_for
from plurisnake.audit.scratch import Scratch, scratch_in
from plurisnake.screening import Entry, Thresholds, Trace
from plurisnake.screening.copies import describe_match
from plurisnake.screening.driver import Driver
from plurisnake.screening.flag import DEFAULTS
from plurisnake.screening.reading import Reading
from plurisnake.screening.signals import COMPARING_KINDS
from plurisnake.screening.storage import Arrival

_PAIRS_PER_GROUP = 4
_CACHED_PUZZLES = 16
# A game's id is its segment's number, and then its row in so many bits.
_ROW_BITS = 32
# So many bytes of games have about 100,000 keys, which take 20 MB in memory.
SHARD_BYTES = 2 << 20


class Bucket(NamedTuple):
    number: int
    #: The number and name of each segment that has games of it.
    segments: Sequence[tuple[int, str]]
    #: How many of the largest groups the report may show.
    shown_groups: int

    @property
    def name(self) -> str:
        return f"compare-{name_for(self)}"


def compare(job: Job, thresholds: Mapping[int, Thresholds], bucket: Bucket) -> dict[str, Any]:
    """`thresholds` has each database's, by its number. Files get the defaults."""

    def produce(out: Path) -> dict[str, Any]:
        files = {at: job.folder / name / f"games-{bucket.number}" for at, name in bucket.segments}
        size = sum(file.stat().st_size for file in files.values())
        with scratch_in(out, shards=size // SHARD_BYTES + 1) as scratch:
            for segment, file in files.items():
                games = _read_games(file, segment)
                while batch := list(islice(games, BATCH)):
                    job.check_wanted()
                    scratch.add(batch)
            scratch.build_index(job.check_wanted)
            driver = Driver(_CACHED_PUZZLES)
            for arrivals in scratch.followers():
                job.check_wanted()
                _screen(arrivals, driver, scratch, thresholds)
            return _write_results(scratch, bucket, out)

    result: dict[str, Any] = job.once(bucket.name, produce)
    return result


def _read_games(file: Path, segment: int) -> Iterator[tuple[int, Game, Sequence[int]]]:
    for record, keys in read_records(file):
        game = Game(*record)
        yield segment << _ROW_BITS | game.row, game, keys


def _screen(
    arrivals: list[Arrival], driver: Driver, scratch: Scratch, chosen: Mapping[int, Thresholds]
) -> None:
    for arrival, kind, reading in driver.measure(arrivals, scratch, COMPARING_KINDS).readings:
        id, game = arrival.entry.id, scratch.game(arrival.entry.id)
        thresholds = chosen[game.owner[0]] if game.owner else DEFAULTS
        flag = thresholds.apply(kind, arrival.replay.game, reading)
        if flag and kind == "copy":
            source = flag.evidence["earlier"]
            scratch.link(id, source)
            flag = thresholds.apply(
                kind, arrival.replay.game, _blame(game, source, reading, scratch)
            )
        if flag:
            game.add_flag(flag)
            scratch.put([(id, game)])


def _blame(game: Game, source_id: int, reading: Reading, scratch: Scratch) -> Reading | None:
    """The same match under a database's own ids. Only its server saw who came first."""
    if not (game.owner and (source := scratch.game(source_id)).owner):
        return None
    if game.owner[0] != source.owner[0]:
        return None
    entry = Entry(game.place[1], game.owner[1], Trace(game.replay))
    earlier = Entry(source.place[1], source.owner[1], Trace(source.replay))
    described = describe_match(entry, earlier, reading.figure)
    return described._replace(is_conclusive=reading.is_conclusive)


def _write_results(scratch: Scratch, bucket: Bucket, out: Path) -> dict[str, Any]:
    """Write the marks for each segment's rows, and the pairs that the report may show."""
    groups, grouped = scratch.number_groups()
    for segment, _ in bucket.segments:
        (out / f"marks-{segment}").touch()
    for segment, games in groupby(scratch.marked(), lambda it: it[0] >> _ROW_BITS):
        with (out / f"marks-{segment}").open("wb") as file:
            for _, game, group in games:
                file.write(pack(Mark(game.row, game.place, group, game.flags)))
    largest = scratch.largest_groups(bucket.shown_groups)
    for group, _ in largest:
        pairs = scratch.pairs(group, _PAIRS_PER_GROUP)
        (out / f"pairs-{group}").write_bytes(b"".join(map(pack, pairs)))
    return {"groups": groups, "grouped": grouped, "largest": largest}
