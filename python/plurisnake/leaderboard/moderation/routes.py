"""Reports, erasure, the moderators' routes, and the operator's for keys and thresholds."""

from collections import Counter
from typing import Annotated

from fastapi import Depends, Path, Query, Request, Response

from plurisnake import api
from plurisnake.leaderboard import action_log
from plurisnake.leaderboard.accounts import cookie, moderator_keys
from plurisnake.leaderboard.accounts.login import Sender, Token, player_router
from plurisnake.leaderboard.context import paginate
from plurisnake.leaderboard.http.operator import OperatorDecision, is_operator, operator_router
from plurisnake.leaderboard.http.parameters import (
    DEFAULT_PAGE,
    Before,
    EntryId,
    Game,
    Id,
    Limit,
    PlayerId,
    TheCompetition,
    cursor_like,
)
from plurisnake.leaderboard.http.request_head import bearer_token
from plurisnake.leaderboard.http.router import Router
from plurisnake.leaderboard.moderation import (
    case_queue,
    decisions,
    erasure,
    evidence,
    leaders,
    reports,
    signals,
)
from plurisnake.leaderboard.moderation.actions import Moderator
from plurisnake.leaderboard.refusals import Refusal
from plurisnake.screening import KINDS

STEPS_BYTES = 256 * 1024
JUDGEMENT_BYTES = 64 * 1024
# Well within the time that the gate allows for a response.
LARGEST_SAMPLE = 2000


def _moderator(request: Request, competition: TheCompetition) -> str:
    """The name that the log will have."""
    if is_operator(request):
        return action_log.OPERATOR
    if name := moderator_keys.holder(competition, bearer_token(request.scope) or ""):
        return name
    raise Refusal("bad_token", "send a moderator's key or the operator's as Authorization: Bearer")


ModeratorName = Annotated[str, Depends(_moderator)]


def moderator_router() -> Router:
    return Router("Operator", security=["moderator", "operator"], guard=_moderator)


player, moderator, operator = player_router("Accounts"), moderator_router(), operator_router()
ROUTERS = player, moderator, operator


@player.post(
    "/v1/reports",
    *("not_found", "quota_exceeded"),
    status=201,
    responses={200: {"model": api.Reported, "description": "It replaces an open report."}},
)
def report(competition: TheCompetition, sender: Sender, body: api.ReportRequest) -> api.Reported:
    """Report an entry or a player to the moderators. That player is not told."""
    return reports.report(competition, sender, body)


@player.delete("/v1/players/me")
def erase_player(
    request: Request, response: Response, competition: TheCompetition, sender: Sender, token: Token
) -> None:
    """Erase the player and their replays. This cannot be undone."""
    erasure.erase_own(competition, sender)
    cookie.drop(request, response, token)


@moderator.get("/v1/operator/cases")
def list_cases(
    competition: TheCompetition,
    by: ModeratorName,
    limit: Limit = DEFAULT_PAGE,
    cursor: Annotated[str | None, cursor_like(case_queue.CURSOR_PATTERN)] = None,
) -> api.Cases:
    """List the open cases."""
    return case_queue.page(competition, by, limit, cursor)


@moderator.get("/v1/operator/cases/{player}", "not_found")
def read_case(competition: TheCompetition, player: PlayerId) -> api.CaseFile:
    """Read a player's open flags, the reports on them and their history."""
    return decisions.case_file(competition, player, api.MAX_LISTED)


@moderator.post(
    "/v1/operator/cases/{player}/judgement", "not_found", "case_changed", max_body=JUDGEMENT_BYTES
)
def judge_case(
    competition: TheCompetition, by: ModeratorName, player: PlayerId, body: api.JudgementRequest
) -> api.Judgement:
    """Clear a case, hide the player's entries in a round, or ban the player; or their group too."""
    decision = action_log.decide(competition, by, body.reason)
    return decisions.decide_case(competition, player, body, decision)


@moderator.post("/v1/operator/actions", "not_found", max_body=STEPS_BYTES)
def take_steps(competition: TheCompetition, by: ModeratorName, body: api.StepsRequest) -> api.Undo:
    """Act on single flags, entries, players and reports: on all of them, or on none."""
    verbs = Counter(step.verb for step in body.steps)
    # Lifting bans alone has no limit, so that a judgement of a group can be undone.
    if verbs["ban"] and verbs["ban"] + verbs["unban"] > api.MAX_BANS:
        raise Refusal("bad_request", f"at most {api.MAX_BANS} steps may ban or unban")
    decision = action_log.decide(competition, by, body.reason)
    with competition.database.write() as tx:
        return api.Undo(Moderator(tx, decision).apply_with_undo(body.steps))


@moderator.get("/v1/operator/actions")
def read_log(
    competition: TheCompetition,
    before: Before,
    limit: Limit = DEFAULT_PAGE,
    by: Annotated[str | None, Query(alias="moderator", description="Only theirs.")] = None,
) -> api.Actions:
    """List what moderators have done, and why."""
    with competition.database.read() as tx:
        found = action_log.latest(tx, limit + 1, moderator=by, before=before)
    return api.Actions(*paginate(found, limit, lambda last: last.id))


@moderator.get("/v1/operator/entries/{id}", "not_found")
def read_evidence(competition: TheCompetition, id: EntryId) -> api.Evidence:
    """Read any entry with its replay, the solver's, and the nearest earlier one."""
    return evidence.gather(competition, id)


@moderator.get("/v1/operator/rounds/{id}/leaders", "not_found")
def read_leaders(
    competition: TheCompetition,
    id: Id,
    limit: Annotated[int, Query(ge=1, le=api.MAX_LEADERS)] = api.DEFAULT_LEADERS,
) -> api.Leaders:
    """List a round's leaders, with their solver points against those of its field."""
    return leaders.of_round(competition, id, limit)


@operator.post("/v1/operator/moderators", "bad_name", status=201)
def issue_moderator_key(
    competition: TheCompetition, decision: OperatorDecision, body: api.KeyRequest
) -> api.ModeratorKey:
    """Give a moderator a key of their own, in place of any that they had."""
    return moderator_keys.issue(competition, body.name, decision)


@operator.get("/v1/operator/moderators")
def list_moderators(
    competition: TheCompetition,
    limit: Limit = DEFAULT_PAGE,
    cursor: Annotated[str, Query(description="A page's next_cursor.")] = "",
) -> api.KeyHolders:
    """List the moderators who have a key."""
    return moderator_keys.listed(competition, limit, cursor)


@operator.delete("/v1/operator/moderators/{name:path}", "bad_name", "not_found")
def revoke_moderator_key(
    competition: TheCompetition, decision: OperatorDecision, name: str
) -> None:
    """Revoke a moderator's key. The log keeps what they did."""
    moderator_keys.revoke(competition, name, decision)


@operator.get("/v1/operator/signals", "not_found")
def read_signals(
    competition: TheCompetition,
    game: api.Game | None = None,
    round: Annotated[str | None, Query(description="Only this round's entries.")] = None,
    sample: Annotated[
        int, Query(ge=0, le=LARGEST_SAMPLE, description="How many of each game's latest entries.")
    ] = signals.DEFAULT_SAMPLE,
) -> api.Distributions:
    """Each signal's threshold, and how the latest entries lie against it."""
    return api.Distributions(signals.distributions(competition, game, round, sample))


@operator.patch("/v1/operator/signals/{game}/{kind}", "not_found")
def set_signal(
    competition: TheCompetition,
    decision: OperatorDecision,
    game: Game,
    kind: Annotated[str, Path(json_schema_extra={"enum": list(KINDS)})],
    body: api.SignalChange,
) -> api.Signal:
    """Set a signal's threshold, or silence it, for the entries that are screened from now on."""
    return signals.tune(competition, decision, game, kind, body)
