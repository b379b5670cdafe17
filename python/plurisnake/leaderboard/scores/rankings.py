"""What anyone may read: the rankings, and a replay once its round has closed."""

from collections import Counter
from collections.abc import Collection
from dataclasses import replace
from typing import NamedTuple

from plurisnake import Replay, api
from plurisnake.leaderboard.accounts import players, sessions
from plurisnake.leaderboard.accounts.players import Player
from plurisnake.leaderboard.accounts.sessions import Credential
from plurisnake.leaderboard.context import Competition
from plurisnake.leaderboard.db import Transaction
from plurisnake.leaderboard.refusals import Refusal
from plurisnake.leaderboard.rounds import catalog, daily, series
from plurisnake.leaderboard.rounds.series import Series
from plurisnake.leaderboard.scores import backfill, best_scores, entries, rank_index, ranking_pages
from plurisnake.leaderboard.scores.best_scores import Part, Standing
from plurisnake.leaderboard.scores.entries import Entry
from plurisnake.replay.privacy import without_private_keys

CURSOR_PATTERN = r"^[0-9]{1,15}-[0-9]{1,15}(-[0-9]{1,7})?$"
_BIN_WIDTHS = [digit * 10**power for power in range(18) for digit in (1, 2, 5)]


class OwnersOnly(Refusal):
    """A replay that its own player would be given."""


class RoundResult(NamedTuple):
    """A player's best in one round of a series."""

    score: int
    points: int
    """The score on the series' scale."""
    counts: bool
    """False if the series' `best` leaves it out."""
    entry: int


def series_of(competition: Competition, tx: Transaction, id: str) -> Series | None:
    """The series that a ranking belongs to, or None if it is a round's."""
    if daily.day_of_round(id):
        return None
    if found := series.existing(tx, id):
        return found
    if not catalog.with_ids(competition, tx, [id]):
        raise Refusal("not_found", "there is no round or series with this id")
    return None


def page(
    competition: Competition,
    id: str,
    limit: int,
    cursor: str | None = None,
    around: int | None = None,
    friends: Collection[int] | None = None,
    *,
    with_users: bool = False,
) -> api.Ranking:
    """With `friends`, only they are listed, and they are ranked among themselves."""
    if cursor and around is not None:
        raise Refusal("bad_request", "give cursor or around, not both")
    after = Standing(*map(int, cursor.split("-"))) if cursor else None
    with backfill.reading_ranks(competition) as tx:
        summed = series_of(competition, tx, id)
        if friends is not None:
            found = ranking_pages.page_among(tx, id, friends, limit, after, around)
        elif around is not None:
            found = ranking_pages.page_around(tx, id, limit, around)
        else:
            found = ranking_pages.page(tx, id, limit, after)
        if found is None:
            raise Refusal("not_found", f"player {around} is not in this ranking")
        rows = _with_users(tx, found.rows) if with_users else found.rows
    next_cursor = found.next and _cursor(found.next)
    return api.Ranking(rows, next_cursor, summed is not None and summed.counted_to is not None)


def _with_users(tx: Transaction, rows: list[api.Row]) -> list[api.Row]:
    people = players.with_ids(tx, [row.player for row in rows])
    return [replace(row, user=people[row.player].user_id or api.NO_USER) for row in rows]


def _cursor(last: Standing) -> str:
    return f"{last.score}-{last.entry}" + (f"-{last.penalty}" if last.penalty else "")


def breakdown(
    competition: Competition, id: str, player_ids: Collection[int]
) -> dict[int, dict[str, RoundResult]]:
    """Each of these players' results in a series, by the ids of the rounds that they played."""
    with backfill.reading_ranks(competition) as tx:
        summing, games = series.find(tx, id), series.games_of(tx, id)
        bests = best_scores.in_series(tx, id, player_ids)
    parts: dict[int, list[Part]] = {player: [] for player in player_ids}
    for (player, round), best in bests.items():
        if round != id:
            parts[player].append(Part(summing.points(games[round], best.score), best.entry, round))
    found: dict[int, dict[str, RoundResult]] = {}
    for player, its in parts.items():
        counted = set(best_scores.counted(its, summing.best))
        found[player] = {
            it.round: RoundResult(bests[player, it.round].score, it.points, it in counted, it.entry)
            for it in its
        }
    return found


def population(competition: Competition, id: str) -> int:
    with backfill.reading_ranks(competition) as tx:
        return rank_index.population(tx, id)


def spread(competition: Competition, id: str) -> api.Spread:
    with backfill.reading_ranks(competition) as tx:
        at_score = rank_index.spread(tx, catalog.find(competition, tx, id).id)
    if not at_score:
        return api.Spread(0, [])
    low, high = min(at_score), max(at_score)
    width = next(width for width in _BIN_WIDTHS if high // width - low // width < api.MAX_BINS)
    in_bin: Counter[int] = Counter()
    for score, count in at_score.items():
        in_bin[score - score % width] += count
    starts = range(low - low % width, high + 1, width)
    return api.Spread(in_bin.total(), [api.Bin(at, at + width - 1, in_bin[at]) for at in starts])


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
    if reader_id != owner.id and not catalog.read(competition, entry.round).closed:
        raise OwnersOnly("day_open", f"only its player may see this until {entry.round} closes")
    return entry, owner


def replay_for(competition: Competition, id: int, reader: int | None) -> bytes:
    """Its owner gets the bytes as sent. For others, only the game and the ranking's name."""
    entry, owner = replay(competition, id, None if reader is None else Credential(reader))
    if reader == owner.id:
        return entry.data
    return without_private_keys(Replay.from_bytes(entry.data), player=owner.name).to_bytes()


def replay_as_sent(competition: Competition, id: int) -> bytes:
    with competition.database.read() as tx:
        return entries.find(tx, id).data
