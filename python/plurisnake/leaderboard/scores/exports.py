"""A whole ranking, or a round's replays, as of one moment."""

import csv
import io
import json
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import NamedTuple

from plurisnake import Replay
from plurisnake.leaderboard.accounts import players
from plurisnake.leaderboard.context import Competition
from plurisnake.leaderboard.refusals import Refusal
from plurisnake.leaderboard.rounds import catalog
from plurisnake.leaderboard.scores import backfill, entries, ranking_pages, rankings
from plurisnake.replay.escaping import escape

_FORMULA_STARTS = ("=", "+", "-", "@")


class Row(NamedTuple):
    rank: int
    player: int
    name: str
    user: str | None
    score: int
    id: int | None
    offline: bool | None
    moves: int | None


def rows(competition: Competition, id: str) -> Iterator[Row]:
    with backfill.reading_ranks(competition) as tx:
        summed = rankings.series_of(competition, tx, id)
        if summed and summed.counted_to is not None:
            raise Refusal("unavailable", f"{id} is still being counted: try again shortly")
        for page in ranking_pages.all_pages(tx, id):
            people = players.with_ids(tx, [row.player for row in page])
            games = entries.summaries(tx, [row.id for row in page if row.id])
            for row in page:
                offline = games[row.id].offline if row.id else None
                user = people[row.player].user_id
                yield Row(
                    row.rank, row.player, row.name, user, row.score, row.id, offline, row.moves
                )


def replays(competition: Competition, id: str) -> Iterator[tuple[int, Replay]]:
    """Every entry of a round, hidden or not, with its replay, in order of arrival."""
    with competition.database.read() as tx:
        for entry in entries.scan(tx, entries.id_range(tx), catalog.find(competition, tx, id).id):
            yield entry.id, Replay.from_bytes(entry.data)


def as_json_lines(rows: Iterable[Row]) -> Iterator[bytes]:
    return (f"{json.dumps(row._asdict())}\n".encode() for row in rows)


def as_csv(rows: Iterable[Row]) -> Iterator[bytes]:
    # A ranking that is refused must not leave a heading behind.
    first = list(islice(rows := iter(rows), 1))
    for row in chain([Row._fields], first, rows):
        line = io.StringIO()
        # All text is quoted, or a spreadsheet that splits at semicolons would split inside a name.
        csv.writer(line, quoting=csv.QUOTE_NONNUMERIC).writerow(map(_as_cell, row))
        yield line.getvalue().encode()


def _as_cell(value: object) -> object:
    if not isinstance(value, str):
        return value
    text = escape(value)
    is_formula = unicodedata.normalize("NFKC", text).lstrip().startswith(_FORMULA_STARTS)
    return f"'{text}" if is_formula else text
