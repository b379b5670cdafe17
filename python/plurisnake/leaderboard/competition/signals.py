"""The operator's private thresholds, and how their own players' games lie against them."""

from collections import defaultdict
from typing import Any, NamedTuple

from plurisnake import screening
from plurisnake.games import GAMES
from plurisnake.leaderboard.competition import examiner, rounds
from plurisnake.leaderboard.competition.context import Competition
from plurisnake.leaderboard.competition.refusals import Refusal
from plurisnake.screening.signals import SIGNALS
from plurisnake.store import Transaction, entries, moderation, signals
from plurisnake.store.moderation import Decision

DEFAULT_SAMPLE = 1000
PERCENTILES = (1, 10, 50, 90, 99)
LISTED = 10
# Every figure is past this threshold, in one direction or the other.
_EXTREME = 1e15


class Signal(NamedTuple):
    game: str
    kind: str
    unit: str
    flags_below: bool
    default: float
    threshold: float
    silent: bool

    @property
    def limit(self) -> str:
        return f"{'under' if self.flags_below else 'from'} {self.threshold:g} {self.unit}"


class Reading(NamedTuple):
    entry: int
    figure: float
    flagged: bool


class Distribution(NamedTuple):
    signal: Signal
    entries: int
    measured: int
    """How many of the entries have a figure."""
    flagged: int
    """How many the threshold flags, or would if the signal were not silent."""
    percentiles: dict[int, float]
    farthest: list[Reading]
    """The most suspect first."""

    def to_dict(self) -> dict[str, Any]:
        figures = self._asdict()
        figures["percentiles"] = {str(percent): it for percent, it in self.percentiles.items()}
        figures["farthest"] = [reading._asdict() for reading in self.farthest]
        return {**figures.pop("signal")._asdict(), **figures}


def tune(
    competition: Competition,
    decision: Decision,
    game: str,
    kind: str,
    *,
    threshold: float | None = None,
    silent: bool | None = None,
    reset: bool = False,
) -> Signal:
    """Changes what is given, for the entries that are screened from now on."""
    _check({game: {kind: threshold}})
    with competition.database.write() as tx:
        old = signals.Setting() if reset else signals.chosen(tx)[game].get(kind, signals.Setting())
        new = signals.Setting(
            old.threshold if threshold is None else threshold,
            old.silent if silent is None else silent,
        )
        signals.choose(tx, game, kind, new)
        # Moderators read the log, so it does not have the threshold.
        moderation.log(tx, decision, "set-signal", f"signal {game} {kind}", None)
        return next(signal for signal in _signals(tx, game) if signal.kind == kind)


def distributions(
    competition: Competition, game: str | None, round: str | None, sample: int
) -> list[Distribution]:
    """Screens each game's latest entries again, and stores nothing."""
    _check({game: {}} if game else {})
    with competition.database.read() as tx:
        if round is not None:
            found = rounds.find(competition, tx, round)
            round, game = found.id, game or found.puzzle.game
        games = [game] if game else GAMES
        return [each for name in games for each in _of_game(tx, name, round, sample)]


def _check(changes: dict[str, dict[str, float | None]]) -> None:
    try:
        screening.Thresholds(changes)
    except ValueError as error:
        raise Refusal("bad_request", str(error)) from None


def _signals(tx: Transaction, game: str) -> list[Signal]:
    chosen, found = signals.chosen(tx)[game], []
    for kind, signal in SIGNALS.items():
        (own, silent), default = chosen.get(kind, signals.Setting()), GAMES[game].thresholds[kind]
        threshold = default if own is None else own
        found.append(
            Signal(game, kind, signal.unit, signal.flags_below, default, threshold, silent)
        )
    return found


def _of_game(tx: Transaction, game: str, round: str | None, sample: int) -> list[Distribution]:
    described = _signals(tx, game)
    everything = {each.kind: _EXTREME if each.flags_below else -_EXTREME for each in described}
    aloud = {each.kind: each.threshold for each in described}
    ids, examine = signals.latest_entries(tx, game, round, sample), examiner.Examiner().examine
    readings: defaultdict[str, dict[int, Reading]] = defaultdict(dict)
    for page in entries.pages(tx, ids):
        for thresholds in (everything, aloud):
            for id, flag in examine(tx, page, screening.Thresholds({game: thresholds})).flags:
                figure = SIGNALS[flag.kind].figure(flag.evidence)
                readings[flag.kind][id] = Reading(id, figure, flagged=thresholds is aloud)
    return [_summary(each, len(ids), list(readings[each.kind].values())) for each in described]


def _summary(signal: Signal, screened: int, readings: list[Reading]) -> Distribution:
    readings.sort(key=lambda reading: reading.figure)
    places = {percent: len(readings) * percent // 100 for percent in PERCENTILES if readings}
    return Distribution(
        signal,
        screened,
        measured=len(readings),
        flagged=sum(reading.flagged for reading in readings),
        percentiles={percent: readings[place].figure for percent, place in places.items()},
        farthest=(readings if signal.flags_below else readings[::-1])[:LISTED],
    )
