"""Codes that a person types: link codes, recovery codes, and the limits on guessing them."""

import re
import secrets
import unicodedata
from collections.abc import Collection, Sequence
from typing import Literal, NamedTuple, TypeAlias

from sqlalchemy import bindparam, delete, select

from plurisnake import api
from plurisnake.api.times import to_time
from plurisnake.leaderboard import quotas
from plurisnake.leaderboard.accounts import players, sessions
from plurisnake.leaderboard.accounts.sessions import Credential
from plurisnake.leaderboard.context import SECONDS_IN_DAY, Competition, day_of
from plurisnake.leaderboard.db import Transaction
from plurisnake.leaderboard.db.bulk import Insert, among
from plurisnake.leaderboard.db.schema import codes
from plurisnake.leaderboard.db.settings import KeyedHash, keyed_hash
from plurisnake.leaderboard.refusals import Refusal

# Crockford's base 32, which leaves out the letters that are mistaken for digits.
ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
LINK_LENGTH = 10
RECOVERY_LENGTH = 26
LINK_SECONDS = 300
RECOVERY_RETRY_SECONDS = SECONDS_IN_DAY
GUESSING_SECONDS = 300
_GROUP = 5
_MISREAD = str.maketrans("OIL", "011")

Kind: TypeAlias = Literal["link", "recovery", "recovered", "signup"]
"""The last two let a recovery or a sign-up be retried."""


class Code(NamedTuple):
    hash: str
    player: int
    kind: Kind
    expires_at: float | None


_ADD = Insert(codes)
_DELETE_EXPIRED = delete(codes).where(codes.c.expires_at <= bindparam("now"))
_LIVE = select(codes).where(
    among(codes.c.hash, "hashes"),
    codes.c.expires_at.is_(None) | (codes.c.expires_at > bindparam("now")),
)


def new_link_code(competition: Competition, credential: Credential) -> api.LinkCode:
    with competition.database.write() as tx:
        (player := sessions.authenticate(tx, credential)).refuse_if_backend_user()
        now = competition.clock()
        code = _format(secrets.token_bytes(LINK_LENGTH))
        add(tx, [Code(hash_of(KeyedHash(tx), code), player.id, "link", now + LINK_SECONDS)], now)
    return api.LinkCode(code, to_time(now + LINK_SECONDS))


def new_recovery_code(competition: Competition, credential: Credential) -> api.RecoveryCode:
    with competition.database.write() as tx:
        (player := sessions.authenticate(tx, credential)).refuse_if_backend_user()
        _replace_recovery_code(tx, player.id, code := make_recovery_code(), competition.clock())
    return api.RecoveryCode(code)


def make_recovery_code(seed: bytes | None = None) -> str:
    return _format((seed or secrets.token_bytes(RECOVERY_LENGTH))[:RECOVERY_LENGTH])


def log_in(competition: Competition, typed: str, address: str) -> api.Account:
    with competition.database.write() as tx:
        now = competition.clock()
        code = find(tx, typed, now)
        # A recovery code cannot be guessed, so no limit on guesses applies to a right one.
        if code and code.kind in ("recovery", "recovered"):
            return _recover(tx, code, now)
        guesses = _Guesses(competition, tx, address)
        guesses.admit()
        if code:
            tx.execute(delete(codes).where(codes.c.hash == code.hash))
            return sessions.start(tx, players.find(tx, code.player), "link", now)
        guesses.count_wrong()
    raise wrong_code()


def _recover(tx: Transaction, code: Code, now: float) -> api.Account:
    """The response may be lost, so for a while the used code gives the same new one again."""
    successor = make_recovery_code(keyed_hash(tx, "successor", code.hash))
    if code.kind == "recovery":
        _replace_recovery_code(tx, code.player, successor, now)
        add(tx, [code._replace(kind="recovered", expires_at=now + RECOVERY_RETRY_SECONDS)], now)
    return sessions.start(tx, players.find(tx, code.player), "recovery", now, successor)


def _replace_recovery_code(tx: Transaction, player: int, code: str, now: float) -> None:
    """A retried sign-up or recovery would bring an earlier code back, so those end too."""
    revoke(tx, player, "recovery", "recovered", "signup")
    add(tx, [Code(hash_of(KeyedHash(tx), code), player, "recovery", None)], now)


def find(tx: Transaction, typed: str, now: float) -> Code | None:
    return next(iter(with_hashes(tx, [hash_of(KeyedHash(tx), typed)], now)), None)


def with_hashes(tx: Transaction, hashes: Collection[str], now: float) -> list[Code]:
    rows = tx.execute(_LIVE, {"hashes": hashes, "now": now}).all() if hashes else []
    return list(map(Code._make, rows))


def add(tx: Transaction, new: Sequence[Code], now: float) -> None:
    tx.execute(_DELETE_EXPIRED, {"now": now})
    _ADD(tx, new)


def revoke(tx: Transaction, player: int, *kinds: Kind) -> None:
    tx.execute(delete(codes).where(codes.c.player == player, codes.c.kind.in_(kinds)))


def wrong_code() -> Refusal:
    return Refusal("bad_code", "this code is unknown: it was mistyped, used or has expired")


class _Guesses:
    """The wrong guesses of the current five minutes, from one address and in total."""

    def __init__(self, competition: Competition, tx: Transaction, address: str) -> None:
        self._tx = tx
        self._limits = competition.limits
        now = competition.clock()
        self._day = day_of(now)
        self._seconds_left = GUESSING_SECONDS - now % GUESSING_SECONDS
        window = f"guesses/{int(now // GUESSING_SECONDS)}"
        origin = keyed_hash(tx, "address", address).hex()
        self._accounts = (f"{window}/{origin}", window)
        self._used = quotas.used(tx, self._day, self._accounts)

    def admit(self) -> None:
        limits, (own, total) = self._limits, (self._used[each] for each in self._accounts)
        if limits and (own >= limits.address_guesses or total >= limits.total_guesses):
            message = "too many wrong codes have been tried: wait a few minutes"
            raise Refusal("rate_limited", message, retry_after=self._seconds_left)

    def count_wrong(self) -> None:
        if self._limits:
            quotas.spend(self._tx, self._day, dict.fromkeys(self._accounts, 1))


def _format(randomness: bytes) -> str:
    text = "".join(ALPHABET[byte % len(ALPHABET)] for byte in randomness)
    return "-".join(text[start : start + _GROUP] for start in range(0, len(text), _GROUP))


def hash_of(hash: KeyedHash, typed: str) -> str:
    """The same for any case, width, spacing or dashes."""
    plain = unicodedata.normalize("NFKC", typed[: api.MAX_CODE_LENGTH]).upper().translate(_MISREAD)
    return hash("code", re.sub("[^0-9A-Z]", "", plain)).hex()
