"""Every signal. To add one, write its function and give it a record here."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from plurisnake._native import COPY_BITS
from plurisnake.screening import copies, leaders, likeness, placings, timing
from plurisnake.screening.batch import Batch
from plurisnake.screening.reading import Reading
from plurisnake.screening.storage import Arrival


@dataclass(frozen=True)
class Signal:
    kind: str
    #: What its figure is, in a few words.
    unit: str
    #: Gives an entry's figure and evidence, or None if the signal does not apply to it.
    measure: Callable[[Arrival, Batch], Reading | None]
    #: The default threshold, for all games or by game.
    threshold: float | Mapping[str, float]
    weight: float
    #: Whether it flags a figure below its threshold. The others flag one that reaches theirs.
    flags_below: bool = False
    #: The evidence's key for the threshold.
    threshold_key: str | None = "threshold"
    #: The evidence's key for the figure, if a higher figure adds to the weight.
    figure_key: str | None = None
    #: Whether it compares the traces of one puzzle's games. `CopyIndex` runs these, and an audit
    #: must first bring the games together. It asks only about those that share a key with an
    #: earlier one.
    compares_games: bool = False

    def default(self, game: str) -> float:
        return self.threshold[game] if isinstance(self.threshold, Mapping) else self.threshold


def _copy(arrival: Arrival, batch: Batch) -> Reading | None:
    if not (candidates := batch.candidates(arrival.entry.id)):
        return None
    return copies.likeliest_source(arrival.entry, candidates, batch.field(arrival.round))


def _solver_habit(arrival: Arrival, batch: Batch) -> Reading | None:
    id, _, game = arrival.entry
    if not likeness.may_show_habit(game):
        return None
    past = [best.entry for best in batch.past_bests(id)]
    return likeness.over_rounds(game, batch.storage.solver_points(past))


def _solver_outlier(arrival: Arrival, batch: Batch) -> Reading | None:
    id, _, game = arrival.entry
    if not leaders.may_stand_out(game) or id not in batch.placings:
        return None
    field = batch.field_points(arrival.round) if leaders.is_leader(batch.placings[id]) else None
    return field and leaders.against_field(game, field)


def _sudden_rise(arrival: Arrival, batch: Batch) -> Reading | None:
    placing = batch.placings.get(arrival.entry.id)
    if placing is None or not placing.is_top:
        return None
    return placings.rise(placing, batch.past_bests(placing.entry))


def _too_soon(arrival: Arrival, batch: Batch) -> Reading | None:
    id, _, game = arrival.entry
    if id not in batch.seconds_known:
        return None
    return placings.seconds_a_move(game, batch.placings[id], batch.seconds_known[id])


_ALL = (
    Signal(
        "copy",
        "bits of shared moves",
        _copy,
        threshold=COPY_BITS,
        weight=8,
        figure_key="bits",
        compares_games=True,
    ),
    Signal(
        "too_fast",
        "median ms between moves",
        lambda arrival, _: timing.median_gap(arrival.replay),
        threshold=333,
        weight=4,
        flags_below=True,
        threshold_key="limit_ms",
    ),
    Signal(
        "even_pace",
        "share of even gaps",
        lambda arrival, _: timing.evenness(arrival.replay),
        threshold=0.6,
        weight=2,
        threshold_key=None,
    ),
    Signal(
        "no_times",
        "moves without times",
        lambda arrival, _: timing.untimed_moves(arrival.replay),
        threshold=1,
        weight=0.5,
        threshold_key=None,
    ),
    Signal(
        "solver_like",
        "points in one game",
        lambda arrival, batch: likeness.in_one_game(arrival.entry.trace, batch.par(arrival.round)),
        threshold={"wipeout": 11, "snake": 17},
        weight=8,
        figure_key="points",
    ),
    Signal(
        "solver_habit",
        "points in five rounds",
        _solver_habit,
        threshold={"wipeout": 38, "snake": 50},
        weight=8,
        figure_key="points",
    ),
    Signal(
        "solver_outlier",
        "times the field's points",
        _solver_outlier,
        threshold=2.5,
        weight=4,
        figure_key="times_the_field",
    ),
    Signal(
        "hints",
        "hints admitted",
        lambda arrival, _: likeness.admitted_hints(arrival.replay),
        threshold=1,
        weight=4,
        figure_key="hints",
    ),
    Signal(
        "sudden_rise",
        "share of the field overtaken",
        _sudden_rise,
        threshold=0.6,
        weight=2,
        figure_key="rise",
    ),
    Signal(
        "too_soon",
        "seconds a move",
        _too_soon,
        threshold=0.5,
        weight=2,
        flags_below=True,
        threshold_key="limit_seconds",
    ),
)
SIGNALS = {signal.kind: signal for signal in _ALL}
KINDS = tuple(SIGNALS)
COMPARING_KINDS = tuple(signal.kind for signal in _ALL if signal.compares_games)
