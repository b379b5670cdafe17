"""A player's report of another player, or of one of their entries."""

from sqlalchemy import insert, select, update

from plurisnake import api
from plurisnake.leaderboard.accounts import players, sessions
from plurisnake.leaderboard.accounts.sessions import Credential
from plurisnake.leaderboard.context import Competition
from plurisnake.leaderboard.db import Transaction, schema, settings
from plurisnake.leaderboard.db.schema import reports
from plurisnake.leaderboard.db.values import as_time, storable
from plurisnake.leaderboard.quotas import Quota
from plurisnake.leaderboard.refusals import Refusal
from plurisnake.leaderboard.scores import entries, stale_cases

_REPORTS = (
    select(reports.c.id, reports.c.reporter, schema.players.c.name, reports.c.player)
    .add_columns(reports.c.entry, reports.c.round, reports.c.reason)
    .add_columns(as_time(reports.c.at), reports.c.closed)
    .join_from(reports, schema.players, schema.players.c.id == reports.c.reporter)
    .order_by(reports.c.id.desc())
)


def report(
    competition: Competition, credential: Credential, request: api.ReportRequest
) -> api.Reported:
    """It replaces the reporter's open report on the same subject, and uses up quota either way."""
    if not (reason := storable(request.reason)):
        raise Refusal("bad_request", "give a reason, for the moderators")
    with competition.database.write() as tx:
        (reporter := sessions.authenticate(tx, credential)).refuse_if_banned()
        player, round = _subject(tx, request.entry, request.player)
        if player == reporter.id:
            raise Refusal("bad_request", "a player cannot report themselves")
        quota = Quota(competition, tx, "reports", [reporter.id])
        quota.take(reporter.id)
        quota.save()
        stale_cases.mark(tx, [player])
        key = {"reporter": reporter.id, "player": player, "entry": request.entry, "closed": False}
        values = {"round": round, "reason": reason, "at": competition.clock()}
        same = update(reports).filter_by(**key).values(values)
        if id := tx.execute(same.returning(reports.c.id)).scalar():
            return api.Reported(id, created=False)
        (id,) = settings.next_ids(tx, "reports", 1)
        tx.execute(insert(reports).values(id=id, **key, **values))
        return api.Reported(id)


def on_player(tx: Transaction, player: int) -> list[api.Report]:
    return [api.Report(*row) for row in tx.execute(_REPORTS.where(reports.c.player == player))]


def _subject(tx: Transaction, entry: int | None, player: int | None) -> tuple[int, str | None]:
    """The reported player; and the entry's round, or else the one that they played last."""
    if entry is None and player is not None:
        players.find(tx, player)
        return player, next((last.round for last in entries.history(tx, player, limit=1)), None)
    if entry is None or player is not None:
        raise Refusal("bad_request", "name an entry or a player, but not both")
    found = entries.with_id(tx, entry)
    # The same response as for one that never was, so that nobody learns who is under suspicion.
    if found is None or found.state != "ranked" or players.find(tx, found.player).banned:
        raise Refusal("not_found", f"there is no entry {entry}")
    return found.player, found.round
