"""Signs players up, a group at a time, and changes a player's name."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from plurisnake import api
from plurisnake.leaderboard import quotas
from plurisnake.leaderboard.accounts import codes, guests, names, players, sessions
from plurisnake.leaderboard.accounts.codes import Code
from plurisnake.leaderboard.accounts.players import Player
from plurisnake.leaderboard.accounts.sessions import Credential
from plurisnake.leaderboard.context import Competition, day_of
from plurisnake.leaderboard.db import Transaction, settings
from plurisnake.leaderboard.refusals import Refusal, outcome_of

RETRY_SECONDS = 600
# 128 bits take 22 characters of Base64, or 32 hexadecimal digits.
_TOO_SHORT_A_KEY = re.compile(".{0,21}|-*(?:[0-9a-f]-*){0,31}", re.IGNORECASE)


class SignUp(NamedTuple):
    name: str | None
    """None for a guest."""
    address: str
    retry_text: str | None
    """The same for a retry, which gets the same player and recovery code."""


def request_of(name: str | None, address: str, retry_key: str | None) -> SignUp:
    name = None if name is None else names.clean(name)
    if retry_key is not None and _TOO_SHORT_A_KEY.fullmatch(retry_key):
        message = "an Idempotency-Key needs 128 random bits, such as 32 hexadecimal digits"
        raise Refusal("bad_request", message)
    return SignUp(name, address, retry_key and f"{names.key(name or '')}\n{retry_key}")


def sign_up(competition: Competition, requests: Sequence[SignUp]) -> list[api.Account | Refusal]:
    """Gives an account or a refusal for each request, all in one transaction."""
    with competition.database.write() as tx:
        return _Group(competition, tx, requests).outcomes()


def rename(competition: Competition, credential: Credential, name: str) -> Player:
    name = names.clean(name)
    with competition.database.write() as tx:
        player = sessions.authenticate(tx, credential)
        player.refuse_if_backend_user()
        player.refuse_if_banned()
        if players.is_name_taken(tx, name, player.id):
            raise _name_taken()
        return players.rename(tx, player, name)


class _Group:
    """Its number of statements does not depend on its size, unless it has retries."""

    def __init__(
        self, competition: Competition, tx: Transaction, requests: Sequence[SignUp]
    ) -> None:
        self.tx, self.requests = tx, requests
        self.now, self.limits = competition.clock(), competition.limits
        self.hash = settings.KeyedHash(tx)
        self.taken = set(players.name_holders(tx, [each.name for each in requests if each.name]))
        self.quota = quotas.Quota(competition, tx, "signups", set(map(self._origin, requests)))
        retry_hashes = [self._retry_hash(each) for each in requests if each.retry_text]
        self.signed_up = {
            it.hash: it.player for it in codes.with_hashes(tx, retry_hashes, self.now)
        }

    def outcomes(self) -> list[api.Account | Refusal]:
        outcomes: dict[int, api.Account | Refusal] = {}
        new: dict[int, SignUp] = {}
        known = set(self.signed_up)
        for place, request in enumerate(self.requests):
            if request.retry_text and self._retry_hash(request) in known:
                continue
            if refusal := outcome_of(self._admit, request):
                outcomes[place] = refusal
            else:
                new[place] = request
                known.add(self._retry_hash(request))
        outcomes.update(zip(new, self._add(list(new.values())), strict=True))
        return [
            outcomes[place] if place in outcomes else self._retry(request)
            for place, request in enumerate(self.requests)
        ]

    def _admit(self, request: SignUp) -> None:
        if request.name and names.key(request.name) in self.taken:
            raise _name_taken()
        self.quota.take(self._origin(request))
        if request.name:
            self.taken.add(names.key(request.name))

    def _add(self, new: Sequence[SignUp]) -> list[api.Account]:
        if not new:
            return []
        self.quota.save()
        quotas.forget_before(self.tx, day_of(self.now))
        added = players.add_all(self.tx, [request.name for request in new], self.now)
        rows, recovery_codes = [], []
        for request, player in zip(new, added, strict=True):
            recovery_codes.append(code := self._recovery_code(request, player.id))
            rows.append(Code(codes.hash_of(self.hash, code), player.id, "recovery", None))
            if request.retry_text:
                retry = Code(
                    self._retry_hash(request), player.id, "signup", self.now + RETRY_SECONDS
                )
                self.signed_up[retry.hash] = player.id
                rows.append(retry)
        codes.add(self.tx, rows, self.now)
        tokens = sessions.add_all(self.tx, [player.id for player in added], "signup", self.now)
        unnamed = [player for request, player in zip(new, added, strict=True) if not request.name]
        guests.add(self.tx, unnamed, self.now, self.limits)
        return [
            api.Account(player.id, player.name, *secrets)
            for player, *secrets in zip(added, tokens, recovery_codes, strict=True)
        ]

    def _retry(self, request: SignUp) -> api.Account | Refusal:
        if (player := players.with_id(self.tx, self.signed_up[self._retry_hash(request)])) is None:
            return Refusal(
                "unavailable", "too many guests are signing up: try again", retry_after=1
            )
        code = self._recovery_code(request, player.id)
        return sessions.start(self.tx, player, "signup", self.now, code)

    def _recovery_code(self, request: SignUp, player: int) -> str:
        """Whichever response to a retried request arrives, its recovery code must work."""
        seed = request.retry_text and self.hash("recovery", f"{player}\n{request.retry_text}")
        return codes.make_recovery_code(seed or None)

    def _retry_hash(self, request: SignUp) -> str:
        return self.hash("signup", request.retry_text or "").hex()

    def _origin(self, request: SignUp) -> str:
        """Hashed, so that the database holds nobody's address."""
        return self.hash("address", request.address).hex()


def _name_taken() -> Refusal:
    return Refusal("name_taken", "that name, or one that looks the same, is taken")
