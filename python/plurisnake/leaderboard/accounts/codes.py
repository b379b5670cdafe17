"""Codes that a person types: link codes, recovery codes, and the limits on guessing them."""

import re
import secrets
import unicodedata
from textwrap import wrap
from typing import Literal, NamedTuple, TypeAlias

from sqlalchemy import delete, insert, select

from plurisnake import api
from plurisnake.api.times import to_time
from plurisnake.leaderboard import quotas
from plurisnake.leaderboard.accounts import players, sessions
from plurisnake.leaderboard.accounts.sessions import Credential
from plurisnake.leaderboard.context import Competition, day_of
from plurisnake.leaderboard.db import Transaction
from plurisnake.leaderboard.db.schema import codes
from plurisnake.leaderboard.db.settings import keyed_hash
from plurisnake.leaderboard.refusals import Refusal

# Crockford's base 32, which leaves out the letters that are mistaken for digits.
ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
LINK_LENGTH = 10
RECOVERY_LENGTH = 26
LINK_SECONDS = 300
GUESSING_SECONDS = 300
_GROUP = 5
_MISREAD = str.maketrans("OIL", "011")

Kind: TypeAlias = Literal["link", "recovery", "signup"]


class Code(NamedTuple):
    hash: str
    player: int
    kind: Kind
    expires_at: float | None


def new_link_code(competition: Competition, credential: Credential) -> api.LinkCode:
    with competition.database.write() as tx:
        (player := sessions.authenticate(tx, credential)).refuse_if_backend_user()
        now = competition.clock()
        code = _format(secrets.token_bytes(LINK_LENGTH))
        add(tx, Code(_hash(tx, code), player.id, "link", now + LINK_SECONDS), now)
    return api.LinkCode(code, to_time(now + LINK_SECONDS))


def new_recovery_code(competition: Competition, credential: Credential) -> api.RecoveryCode:
    with competition.database.write() as tx:
        (player := sessions.authenticate(tx, credential)).refuse_if_backend_user()
        revoke(tx, player.id, "signup")
        return api.RecoveryCode(set_recovery_code(tx, player.id, competition.clock()))


def set_recovery_code(
    tx: Transaction, player: int, now: float, randomness: bytes | None = None
) -> str:
    """Makes a code that replaces the player's last."""
    code = _format((randomness or secrets.token_bytes(RECOVERY_LENGTH))[:RECOVERY_LENGTH])
    revoke(tx, player, "recovery")
    add(tx, Code(_hash(tx, code), player, "recovery", None), now)
    return code


def log_in(competition: Competition, typed: str, address: str) -> api.Account:
    with competition.database.write() as tx:
        now = competition.clock()
        guesses = _Guesses(competition, tx, address)
        guesses.admit("address")
        code = find(tx, typed, now)
        # A recovery code cannot be guessed, so strangers who guess cannot shut its owner out.
        if code is None or code.kind != "recovery":
            guesses.admit("total")
        if code and (player := players.with_id(tx, code.player)):
            tx.execute(delete(codes).where(codes.c.hash == code.hash))
            if code.kind == "link":
                return sessions.start(tx, player, "link", now)
            revoke(tx, player.id, "signup")
            return sessions.start(
                tx, player, "recovery", now, set_recovery_code(tx, player.id, now)
            )
        guesses.count_wrong()
    raise wrong_code()


def find(tx: Transaction, typed: str, now: float) -> Code | None:
    return with_hash(tx, _hash(tx, typed), now)


def with_hash(tx: Transaction, hash: str, now: float) -> Code | None:
    is_live = codes.c.expires_at.is_(None) | (codes.c.expires_at > now)
    row = tx.execute(select(codes).where(codes.c.hash == hash, is_live)).first()
    return None if row is None else Code._make(row)


def add(tx: Transaction, code: Code, now: float) -> None:
    tx.execute(delete(codes).where(codes.c.expires_at <= now))
    tx.execute(insert(codes).values(code._asdict()))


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
        self._accounts = {"address": f"{window}/{origin}", "total": window}
        self._used = quotas.used(tx, self._day, self._accounts.values())

    def admit(self, scope: str) -> None:
        used = self._used[self._accounts[scope]]
        if self._limits and used >= getattr(self._limits, f"{scope}_guesses"):
            message = "too many wrong codes have been tried: wait a few minutes"
            raise Refusal("rate_limited", message, retry_after=self._seconds_left)

    def count_wrong(self) -> None:
        if self._limits:
            quotas.spend(self._tx, self._day, dict.fromkeys(self._accounts.values(), 1))


def _format(randomness: bytes) -> str:
    return "-".join(wrap("".join(ALPHABET[byte % len(ALPHABET)] for byte in randomness), _GROUP))


def _hash(tx: Transaction, typed: str) -> str:
    """The same for any case, width, spacing or dashes."""
    plain = unicodedata.normalize("NFKC", typed[: api.MAX_CODE_LENGTH]).upper().translate(_MISREAD)
    return keyed_hash(tx, "code", re.sub("[^0-9A-Z]", "", plain)).hex()
