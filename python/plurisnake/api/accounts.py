"""Players, their sessions and their codes."""

from datetime import datetime
from typing import Annotated, Literal, TypeAlias

from plurisnake.api.records import Json, Natural, doc, record

MAX_CODE_LENGTH = 100
MAX_USER_ID = 255

Via: TypeAlias = Literal["signup", "link", "recovery", "operator", "reset"]
UserId = Annotated[str, Json(str, min_length=1, max_length=MAX_USER_ID)]


@record
class NameRequest:
    """A player's name."""

    name: str = doc(
        "1 to 32 characters of any script, after trimming.",
        examples=["ada"],
        json_schema_extra={"minLength": 1},
    )


@record
class SignUpRequest:
    """A new player's name, or none for a guest."""

    name: str | None = doc("1 to 32 characters of any script.", default=None, examples=["ada"])


@record
class LoginRequest:
    """A code to log in with."""

    code: str = doc("A link code or the recovery code.", max_length=MAX_CODE_LENGTH)


@record
class TokenRequest:
    """One of a backend's users."""

    user: UserId | Natural = doc("The backend's own id.")
    name: str | None = doc("The name to show; by default, Player N.", default=None)
    keep_others: bool = doc("Leave the user's other devices logged in.", default=False, strict=True)
    code: str | None = doc(
        "A link code: its player becomes this user's.", default=None, max_length=MAX_CODE_LENGTH
    )


@record
class Player:
    """A player."""

    id: int
    name: str


@record
class Account(Player):
    """A player, and a token for one device."""

    token: str = doc("Shown once. Send it as Authorization: Bearer.", repr=False)
    recovery_code: str | None = doc(
        "Shown once: at sign-up, and in place of one that was used.", default=None, repr=False
    )


@record
class AccountDetails(Player):
    """What is stored about a player."""

    user: str | None = doc("The backend's own id.")
    joined_at: datetime


@record
class LinkCode:
    """A code that logs another device in, once."""

    code: str = doc(repr=False)
    expires_at: datetime


@record
class RecoveryCode:
    """A new recovery code. It is shown once."""

    recovery_code: str = doc(repr=False)


@record
class Session:
    """A device that is logged in."""

    id: int
    started_at: datetime
    via: Via
    current: bool = doc("Whether this request came with its token.")


@record
class Sessions:
    """One page, the newest first."""

    sessions: list[Session]
    next_cursor: str | None
