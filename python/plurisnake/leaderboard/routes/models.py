"""The shapes of requests and answers, as the OpenAPI document publishes them."""

import json
from collections.abc import Mapping
from contextlib import suppress
from datetime import date
from typing import TYPE_CHECKING, Annotated, Any, Literal, TypeAlias

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    SkipValidation,
    StrictBool,
    StrictInt,
    StrictStr,
    WithJsonSchema,
    create_model,
    model_validator,
)

from plurisnake import Puzzle
from plurisnake._native import GAMES, LATEST_RULES
from plurisnake.leaderboard.competition.codes import MAX_TYPED
from plurisnake.leaderboard.competition.refusals import Refusal
from plurisnake.leaderboard.competition.users import MAX_USER_ID

LARGEST_INTEGER = 2**53 - 1
_REVISIONS = {"type": "integer", "minimum": 1, "maximum": LATEST_RULES}


def _whole(number: Any) -> Any:
    """JSON has one kind of number, so 7.0 is 7."""
    return int(number) if isinstance(number, float) and number.is_integer() else number


def _game_name(given: Any) -> Any:
    """The engine knows a game's other spellings, such as its title."""
    with suppress(ValueError, TypeError):
        return Puzzle(given, seed=0).game
    return given


Game: TypeAlias = Literal["snake", "wipeout"]
WHOLE = BeforeValidator(_whole)
Natural = Annotated[StrictInt, Field(ge=0, le=LARGEST_INTEGER), WHOLE]
Time = Annotated[str, Field(json_schema_extra={"format": "date-time"})]
Rank = Annotated[int, Field(description="Equal scores share a rank: 1, 1, 3.")]


class Error(BaseModel):
    code: str = Field(description="Stable, for programs.")
    message: str = Field(description="For people. Its wording may change.")


class Closed(BaseModel):
    """A form that refuses a key which it does not know."""

    model_config = ConfigDict(extra="forbid")

    @model_validator(mode="before")
    @classmethod
    def _keep_few_keys(cls, given: Any) -> Any:
        """Only the first fault is told, and pydantic would describe each of thousands."""
        if not isinstance(given, dict) or len(given) <= len(cls.model_fields):
            return given
        names = {field.alias or name for name, field in cls.model_fields.items()}
        unknown = next(key for key in given if key not in names)
        return {key: given[key] for key in (*names, unknown) if key in given}


class _GameAndBoard(Closed):
    game: Annotated[Game, BeforeValidator(_game_name)]
    rules: Annotated[Natural, WithJsonSchema(_REVISIONS)] | None = Field(
        None, description="By default, the lowest revision that has the options given."
    )
    seed: Natural | None = None
    board: str | None = None


def _option_field(game: str, option: Mapping[str, Any]) -> Any:
    """The range is for the document alone: it is the engine that refuses what lies outside it."""
    kinds: dict[str, Any] = {"boolean": StrictBool, "integer": Natural, "string": StrictStr}
    description = (
        f"{game} only, from revision {option['since']}: {option['help']}. "
        f"By default {json.dumps(option['default'])}."
    )
    schema = option["schema"]
    kind = kinds[schema["type"]]
    ranged: Any = Annotated[kind, WithJsonSchema(schema)]
    return ranged | None, Field(None, description=description)


if TYPE_CHECKING:
    _WithOptions = _GameAndBoard
else:
    _WithOptions = create_model(
        "_WithOptions",
        __base__=_GameAndBoard,
        **{
            option["key"]: _option_field(game["name"], option)
            for game in GAMES
            for option in game["options"]
        },
    )


class PuzzleKeys(_WithOptions):
    """The replay keys that name a puzzle. It needs a seed or a board."""

    model_config = ConfigDict(json_schema_extra={"examples": [{"game": "wipeout", "seed": 7}]})

    def puzzle(self) -> Puzzle:
        if self.seed is None and not self.board:
            raise Refusal("bad_puzzle", "a puzzle needs a seed or a board")
        try:
            return Puzzle(**self.model_dump())
        except (ValueError, OverflowError) as error:
            raise Refusal("bad_puzzle", str(error)) from None


class Verdict(BaseModel):
    ok: bool
    code: str = Field(description="ok, or why the replay proves nothing.")
    message: str
    score: int | None = Field(description="Computed by the server.")
    move: int | None = Field(description="The move at fault, counted from 1.")
    rule: str | None
    cell: str | None
    empty: int | None
    moves_left: int | None
    puzzle: PuzzleKeys | None
    fingerprint: str | None = Field(description="Covers the puzzle and the moves alone.")


class PlayRequest(BaseModel):
    puzzle: PuzzleKeys
    # The engine reads them, and stops at the first bad one. Pydantic would list every fault.
    moves: list[SkipValidation[str | int | list[Any]]] = Field([], description="Text or codes.")
    first: Natural = Field(0, description="The number of the first frame wanted.")


class IllegalMove(BaseModel):
    move: int
    rule: str
    cell: str | None
    message: str


class Played(BaseModel):
    frames: list[dict[str, Any]] = Field(description="Their layout may change.")
    refusal: IllegalMove | None


class SignUp(BaseModel):
    name: str = Field(
        description="1 to 32 characters of any script, after trimming.",
        examples=["ada"],
        json_schema_extra={"minLength": 1},
    )


class Player(BaseModel):
    id: int
    name: str


class Account(Player):
    token: str = Field(description="Shown once. Send it as Authorization: Bearer.")


class TicketRequest(BaseModel):
    """It needs a round or a game. A day or a puzzle's key that the round lacks is refused."""

    model_config = ConfigDict(extra="allow", json_schema_extra={"examples": [{"game": "snake"}]})

    round: str | None = Field(None, min_length=1)
    game: Game | None = Field(None, description="For today's puzzle.")

    def expected(self) -> dict[str, Any]:
        """What the request says of the day and the puzzle that it expects."""
        if self.round is None and self.game is None:
            raise Refusal("bad_request", "name a round, or a game for today's puzzle")
        outer = (self.model_extra or {}) | {"game": self.game}
        inner = outer.get("puzzle") or {}
        if not isinstance(inner, dict):
            raise Refusal("bad_request", "a ticket cannot choose its puzzle: name a round")
        named: dict[str, Any] = {}
        for key in ("day", *PuzzleKeys.model_fields):
            for value in (outer.get(key), inner.get(key)):
                if value is not None and named.setdefault(key, value) != value:
                    raise Refusal("bad_request", f"the request gives two values for {key}")
        return named


class Ticket(BaseModel):
    ticket: str
    round: str
    day: date | None = Field(description="Null outside the days.")
    expires_at: Time | None = Field(description="Null when nothing ends the ticket.")
    puzzle: PuzzleKeys


class Receipt(BaseModel):
    id: int = Field(description="The entry, and its replay.")
    score: int = Field(description="Computed by the server.")
    rank: Rank | None = Field(description="The player's, by their best; null if off the board.")
    best: int | None = Field(description="The player's best score in the round.")


class Row(BaseModel):
    rank: Rank
    player: int
    name: str
    score: int
    id: int | None = Field(description="The replay; null in a series.")


class Leaderboard(BaseModel):
    entries: list[Row]
    next_cursor: str | None
    counting: bool = Field(False, description="Only while a new series' ranking is not whole.")


class UserRequest(BaseModel):
    user: Annotated[str, Field(min_length=1, max_length=MAX_USER_ID)] | Natural = Field(
        description="The backend's own id."
    )
    name: str | None = Field(None, description="The name to show; by default, the id.")
    keep_others: StrictBool = Field(False, description="Leave the user's other devices logged in.")
    code: str | None = Field(
        None, max_length=MAX_TYPED, description="A link code: its player becomes this user's."
    )


class DayPuzzle(BaseModel):
    day: date
    puzzle: PuzzleKeys
    fixed: bool = Field(description="It has had a ticket or an entry, and cannot change.")
    closed: bool


class Health(BaseModel):
    status: Literal["ok"]
