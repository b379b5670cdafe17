"""A player's report of another player, or of one of their entries."""

from plurisnake.leaderboard.competition import accounts, moderator, names, sessions
from plurisnake.leaderboard.competition.allowances import Allowance
from plurisnake.leaderboard.competition.context import Competition
from plurisnake.leaderboard.competition.refusals import Refusal
from plurisnake.leaderboard.competition.sessions import Credential
from plurisnake.store import Transaction, entries, reports

MAX_REASON = 500


def report(
    competition: Competition,
    credential: Credential,
    reason: str,
    *,
    entry: int | None = None,
    player: int | None = None,
) -> tuple[int, bool]:
    """Gives the report's id, and whether it is new. A repeat uses up quota too."""
    if not (reason := names.storable(reason)):
        raise Refusal("bad_request", "give a reason, for the moderators")
    with competition.database.write() as tx:
        reporter = sessions.authenticate(tx, credential)
        accounts.refuse_if_banned(reporter)
        player, round = _subject(tx, entry, player)
        if player == reporter.id:
            raise Refusal("bad_request", "a player cannot report themselves")
        allowance = Allowance(competition, tx, "reports", [reporter.id])
        allowance.take(reporter.id)
        allowance.save()
        new = reports.NewReport(reporter.id, player, entry, round, reason, competition.clock())
        return reports.put(tx, new)


def _subject(tx: Transaction, entry: int | None, player: int | None) -> tuple[int, str | None]:
    if entry is None and player is not None:
        moderator.find_player(tx, player)
        return player, next((last.round for last in entries.history(tx, player, limit=1)), None)
    if entry is None or player is not None:
        raise Refusal("bad_request", "name an entry or a player, but not both")
    found = entries.with_id(tx, entry)
    # The same answer as for one that never was, so that nobody learns who is under suspicion.
    if found is None or found.state != "ranked" or moderator.find_player(tx, found.player).banned:
        raise Refusal("not_found", f"there is no entry {entry}")
    return found.player, found.round
