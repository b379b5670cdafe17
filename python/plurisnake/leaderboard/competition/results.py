"""What anyone may read: the boards, and a replay once its day has closed."""

from plurisnake.leaderboard.competition import accounts, days
from plurisnake.leaderboard.competition.accounts import Credential
from plurisnake.leaderboard.competition.context import Competition
from plurisnake.leaderboard.competition.refusals import Refusal
from plurisnake.store import Board, entries, players, rankings, ranks
from plurisnake.store.entries import Entry
from plurisnake.store.players import Player
from plurisnake.store.standings import Standing

CURSOR_PATTERN = r"^[0-9]{1,15}-[0-9]{1,15}$"


def spell_cursor(standing: Standing | None) -> str | None:
    return f"{standing.score}-{standing.entry}" if standing else None


def page(
    competition: Competition,
    board: Board,
    limit: int,
    cursor: str | None = None,
    around: int | None = None,
) -> rankings.Page:
    if cursor and around is not None:
        raise Refusal("bad_request", "give cursor or around, not both")
    after = Standing(*map(int, cursor.split("-"))) if cursor else None
    with competition.database.read() as tx:
        if around is None:
            return rankings.page(tx, board, limit, after)
        found = rankings.page_around(tx, board, limit, around)
    if found is None:
        raise Refusal("not_found", f"player {around} is not on this board")
    return found


def population(competition: Competition, board: Board) -> int:
    with competition.database.read() as tx:
        return ranks.population(tx, board)


def replay(
    competition: Competition, id: int, reader: Credential | None = None
) -> tuple[Entry, Player]:
    with competition.database.read() as tx:
        entry = entries.with_id(tx, id)
        owner = players.with_id(tx, entry.player) if entry else None
        reader_id = accounts.authenticate(tx, reader).id if reader else None
    if entry is None or owner is None or entry.hidden or owner.banned:
        raise Refusal("not_found", f"there is no replay {id}")
    if reader_id != owner.id and not days.has_closed(competition, entry.board):
        raise Refusal("day_open", f"only its player may see this until {entry.board.period} closes")
    return entry, owner
