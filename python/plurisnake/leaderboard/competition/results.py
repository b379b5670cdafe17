"""What anyone may read: the rankings, and a replay once its round has closed."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Collection
from typing import NamedTuple

from plurisnake.leaderboard.competition import counting, days, rounds, series, sessions
from plurisnake.leaderboard.competition.context import Competition
from plurisnake.leaderboard.competition.refusals import Refusal
from plurisnake.leaderboard.competition.sessions import Credential
from plurisnake.store import Transaction, entries, players, rankings, ranks
from plurisnake.store.entries import Entry
from plurisnake.store.players import Player
from plurisnake.store.rankings import Row
from plurisnake.store.series import Series
from plurisnake.store.standings import Standing

CURSOR_PATTERN = r"^[0-9]{1,15}-[0-9]{1,15}$"
MOST_BINS = 25
_BIN_WIDTHS = [digit * 10**power for power in range(18) for digit in (1, 2, 5)]


class Page(NamedTuple):
    rows: list[Row]
    next_cursor: str | None
    series: Series | None
    """None when the ranking is a round's, in which each row's entry is the player's best."""


class Bin(NamedTuple):
    lowest: int
    highest: int
    players: int


class OwnersOnly(Refusal):
    """A replay that its own player would be given."""


def series_behind(competition: Competition, tx: Transaction, id: str) -> Series | None:
    """The series that a ranking belongs to, or None if it is a round's."""
    if days.of_round(id):
        return None
    if found := series.existing(tx, id):
        return found
    if not rounds.with_ids(competition, tx, [id]):
        raise Refusal("not_found", "there is no round or series with this id")
    return None


def page(
    competition: Competition,
    id: str,
    limit: int,
    cursor: str | None = None,
    around: int | None = None,
    friends: Collection[int] | None = None,
) -> Page:
    """With `friends`, they alone are listed, and ranked among themselves."""
    if cursor and around is not None:
        raise Refusal("bad_request", "give cursor or around, not both")
    after = Standing(*map(int, cursor.split("-"))) if cursor else None
    with counting.reading_ranks(competition) as tx:
        summed = series_behind(competition, tx, id)
        if friends is not None:
            found = _slice(rankings.among_themselves(tx, id, friends), limit, after, around)
        elif around is not None:
            found = rankings.page_around(tx, id, limit, around)
        else:
            found = rankings.page(tx, id, limit, after)
    if found is None:
        raise Refusal("not_found", f"player {around} is not on this board")
    return Page(found.rows, found.next and f"{found.next.score}-{found.next.entry}", summed)


def population(competition: Competition, id: str) -> int:
    with counting.reading_ranks(competition) as tx:
        return ranks.population(tx, id)


def spread(competition: Competition, id: str) -> list[Bin]:
    """How many players have their best in each of a few equal ranges of a round's scores."""
    with counting.reading_ranks(competition) as tx:
        at_score = ranks.spread(tx, rounds.find(competition, tx, id).id)
    if not at_score:
        return []
    low, high = min(at_score), max(at_score)
    width = next(width for width in _BIN_WIDTHS if high // width - low // width < MOST_BINS)
    in_bin: Counter[int] = Counter()
    for score, count in at_score.items():
        in_bin[score - score % width] += count
    starts = range(low - low % width, high + 1, width)
    return [Bin(start, start + width - 1, in_bin[start]) for start in starts]


def replay(
    competition: Competition, id: int, reader: Credential | None = None
) -> tuple[Entry, Player]:
    """Its owner always sees an entry. Others do once its round has closed, if it is ranked."""
    with competition.database.read() as tx:
        entry = entries.with_id(tx, id)
        owner = players.with_id(tx, entry.player) if entry else None
        reader_id = sessions.authenticate(tx, reader).id if reader else None
    if entry is None or owner is None:
        raise Refusal("not_found", f"there is no replay {id}")
    if reader_id != owner.id and (entry.state != "ranked" or owner.banned):
        raise OwnersOnly("not_found", f"there is no replay {id}")
    if reader_id != owner.id and not (round := rounds.read(competition, entry.round)).closed:
        raise OwnersOnly(
            "day_open", f"only its player may see this until {round.day or round.id} closes"
        )
    return entry, owner


def _slice(
    rows: list[Row], limit: int, after: Standing | None, around: int | None
) -> rankings.Page | None:
    start = 0
    if after:
        start = bisect_right(rows, (-after.score, after.entry), key=lambda r: (-r.score, r.entry))
    elif around is not None:
        place = next((place for place, row in enumerate(rows) if row.player == around), None)
        if place is None:
            return None
        start = max(min(place - (limit - 1) // 2, len(rows) - limit), 0)
    shown = rows[start : start + limit]
    has_more = start + limit < len(rows)
    return rankings.Page(shown, Standing(shown[-1].score, shown[-1].entry) if has_more else None)
