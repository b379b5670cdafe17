"""What an audit finds, in memory that does not grow with the archive."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Self

from plurisnake._native import LISTED_REJECTIONS, Replay
from plurisnake.audit.games import Mark
from plurisnake.replay.escaping import printable
from plurisnake.screening import Overlap


class Problem(NamedTuple):
    """A source that could not be read at all or, with an offset, from there on."""

    source: str
    offset: int | None
    cause: str

    @classmethod
    def unopened(cls, source: str, cause: Exception | str) -> Self:
        return cls(printable(source), None, getattr(cause, "strerror", None) or str(cause))

    def __str__(self) -> str:
        place = "" if self.offset is None else f" from offset {self.offset} on"
        return f"{self.source}{place}: {self.cause}"


class Place(NamedTuple):
    """Where a replay is. A database's entry has its id for an index, and no offset."""

    source: str
    number: int
    offset: int | None

    def __str__(self) -> str:
        if self.offset is None:
            return f"{self.source}, entry {self.number}"
        return f"{self.source}, index {self.number} at offset {self.offset}"


class Rejection(NamedTuple):
    place: Place
    code: str
    message: str


class Suspect(NamedTuple):
    place: Place
    flags: str


class Member(NamedTuple):
    place: Place
    player: str | None
    replay: Replay


class Pair(NamedTuple):
    """Two games of a group. `ordered` says that a server saw `first` arrive before `second`."""

    first: Member
    second: Member
    overlap: Overlap
    ordered: bool


class Group(NamedTuple):
    """Games that are copies of each other, with the first few of the pairs that tie them."""

    number: int
    size: int
    pairs: list[Pair]


@dataclass
class Findings:
    """Counts are complete. Of rejections, suspects and groups it holds only the first few."""

    screened: bool
    puzzles_checked: bool
    codes: Counter[str] = field(default_factory=Counter)
    scores: defaultdict[str, Counter[int]] = field(default_factory=lambda: defaultdict(Counter))
    rejections: list[Rejection] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    flags: Counter[str] = field(default_factory=Counter)
    suspects: list[Suspect] = field(default_factory=list)
    groups: int = 0
    grouped: int = 0
    largest_groups: list[Group] = field(default_factory=list)
    flagged: int | None = None
    hidden: int | None = None

    @property
    def replays(self) -> int:
        return self.codes.total()

    @property
    def rejected(self) -> int:
        return self.replays - self.codes["ok"]

    def add(self, tally: dict[str, Any]) -> None:
        """Take in the tally of the next segment."""
        self.codes.update(tally["codes"])
        for game, score, count in tally["scores"]:
            self.scores[game][score] += count
        room = LISTED_REJECTIONS - len(self.rejections)
        for *place, code, message in tally["rejections"][:room]:
            self.rejections.append(Rejection(Place(*place), code, message))
        self.problems += (Problem(*problem) for problem in tally["problems"])

    def add_mark(self, mark: Mark) -> None:
        kinds = mark.other_kinds
        for kind in kinds:
            self.flags[kind] += 1
        if len(self.suspects) < LISTED_REJECTIONS and set(kinds) - {"no_times"}:
            self.suspects.append(Suspect(Place(*mark.place), ", ".join(kinds)))
