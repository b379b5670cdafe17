"""Codes that a person types: link codes, recovery codes, and the limits on guessing them."""

import re
import secrets
import unicodedata
from textwrap import wrap

from plurisnake.leaderboard.competition import sessions
from plurisnake.leaderboard.competition.context import Competition, day_of, keyed_hash
from plurisnake.leaderboard.competition.refusals import Refusal
from plurisnake.leaderboard.competition.sessions import Account, Credential
from plurisnake.store import Transaction, players, quotas
from plurisnake.store import sessions as stored
from plurisnake.store.players import Player
from plurisnake.store.sessions import Code

# Crockford's base 32, which leaves out the letters that are mistaken for digits.
ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
LINK_LENGTH = 10
RECOVERY_LENGTH = 26
LINK_SECONDS = 300
GUESSING_SECONDS = 300
MAX_TYPED = 100
_GROUP = 5
_MISREAD = str.maketrans("OIL", "011")


def new_link_code(competition: Competition, credential: Credential) -> tuple[str, float]:
    """The code, and when it expires."""
    with competition.database.write() as tx:
        player = _own_player(tx, credential)
        now = competition.clock()
        code = _spell(secrets.token_bytes(LINK_LENGTH))
        stored.add_code(tx, Code(_hash(tx, code), player.id, "link", now + LINK_SECONDS), now)
    return code, now + LINK_SECONDS


def new_recovery_code(competition: Competition, credential: Credential) -> str:
    with competition.database.write() as tx:
        player = _own_player(tx, credential)
        stored.end_codes(tx, player.id, "signup")
        return set_recovery_code(tx, player.id, competition.clock())


def set_recovery_code(
    tx: Transaction, player: int, now: float, randomness: bytes | None = None
) -> str:
    """Makes a code that takes the place of the player's last."""
    code = _spell((randomness or secrets.token_bytes(RECOVERY_LENGTH))[:RECOVERY_LENGTH])
    stored.end_codes(tx, player, "recovery")
    stored.add_code(tx, Code(_hash(tx, code), player, "recovery", None), now)
    return code


def log_in(competition: Competition, typed: str, address: str) -> Account:
    with competition.database.write() as tx:
        now = competition.clock()
        guesses = _Guesses(competition, tx, address)
        guesses.admit("address")
        code = find(tx, typed, now)
        # A recovery code cannot be guessed, so strangers who guess cannot shut its owner out.
        if code is None or code.kind != "recovery":
            guesses.admit("total")
        if code and (player := players.with_id(tx, code.player)):
            stored.end_code(tx, code)
            if code.kind == "link":
                return sessions.start(tx, player, "link", now)
            stored.end_codes(tx, player.id, "signup")
            recovery_code = set_recovery_code(tx, player.id, now)
            return sessions.start(tx, player, "recovery", now)._replace(recovery_code=recovery_code)
        guesses.count_wrong()
    raise wrong_code()


def find(tx: Transaction, typed: str, now: float) -> Code | None:
    return stored.code_with_hash(tx, _hash(tx, typed), now)


def wrong_code() -> Refusal:
    return Refusal("bad_code", "this code is unknown: it was mistyped, used or has expired")


def refuse_if_backends(player: Player) -> None:
    if player.user_id is not None:
        raise Refusal("backend_user", "this player's name and logins belong to the game's backend")


class _Guesses:
    """The wrong guesses of these few minutes, from one address and in all."""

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


def _own_player(tx: Transaction, credential: Credential) -> Player:
    player = sessions.authenticate(tx, credential)
    refuse_if_backends(player)
    return player


def _spell(randomness: bytes) -> str:
    return "-".join(wrap("".join(ALPHABET[byte % len(ALPHABET)] for byte in randomness), _GROUP))


def _hash(tx: Transaction, typed: str) -> str:
    """Alike for any case, width, spacing or dashes."""
    plain = unicodedata.normalize("NFKC", typed[:MAX_TYPED]).upper().translate(_MISREAD)
    return keyed_hash(tx, "code", re.sub("[^0-9A-Z]", "", plain)).hex()
