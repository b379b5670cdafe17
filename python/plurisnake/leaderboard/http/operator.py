"""The operator's key, and the routes that it opens."""

import hashlib
import hmac
from typing import Annotated

from fastapi import Depends, Request
from starlette.types import Scope

from plurisnake.leaderboard import action_log
from plurisnake.leaderboard.http.parameters import TheCompetition
from plurisnake.leaderboard.http.request_head import bearer_token
from plurisnake.leaderboard.http.router import Router
from plurisnake.leaderboard.refusals import Refusal

MIN_KEY_LENGTH = 16


class OperatorKey:
    def __init__(self, key: str | None) -> None:
        if key is not None and len(key.strip()) < MIN_KEY_LENGTH:
            raise ValueError(f"an operator's key has at least {MIN_KEY_LENGTH} characters")
        self._hash = key and hashlib.sha256(key.strip().encode()).digest()

    def is_in(self, scope: Scope) -> bool:
        if not self._hash or not (token := bearer_token(scope)):
            return False
        return hmac.compare_digest(hashlib.sha256(token.encode("latin-1")).digest(), self._hash)


def is_operator(request: Request) -> bool:
    key: OperatorKey = request.app.state.operator_key
    return key.is_in(request.scope)


async def _require_operator(request: Request) -> None:
    if not is_operator(request):
        raise Refusal("bad_token", "send the operator's key as Authorization: Bearer")


def operator_router() -> Router:
    return Router("Operator", security=["operator"], guard=_require_operator)


async def _decision(competition: TheCompetition) -> action_log.Decision:
    return action_log.decide(competition, action_log.OPERATOR, "set through the operator's route")


OperatorDecision = Annotated[action_log.Decision, Depends(_decision)]
