"""Each signal as a function of its own, for a backend that keeps its own records."""

from collections.abc import Iterable

from plurisnake._native import Replay, Trace
from plurisnake.screening import copies, leaders, likeness, placings, timing
from plurisnake.screening.copies import Entry, Field, trace_of
from plurisnake.screening.flag import DEFAULTS, Flag, Thresholds
from plurisnake.screening.leaders import FieldPoints
from plurisnake.screening.placings import Placing


def copy(
    entry: Entry,
    earlier: Iterable[Entry],
    field: Field | None = None,
    *,
    thresholds: Thresholds = DEFAULTS,
) -> Flag | None:
    """Flag an entry that shares too much with another player's earlier one.

    The flag names the closest. With a `field`, a move counts for less the more players have made
    it. The player's own entries are exempt. Pass them too: someone who repeats their own game has
    not copied whoever copied it in between.
    """
    reading = copies.likeliest_source(entry, earlier, Field() if field is None else field)
    return thresholds.apply("copy", entry.trace.puzzle.game, reading)


def timing_flags(replay: Replay, *, thresholds: Thresholds = DEFAULTS) -> list[Flag]:
    """Whichever of `no_times`, `too_fast` and `even_pace` apply."""
    flags = (check(replay, thresholds=thresholds) for check in (no_times, too_fast, even_pace))
    return [flag for flag in flags if flag]


def no_times(replay: Replay, *, thresholds: Thresholds = DEFAULTS) -> Flag | None:
    """Flag a replay that has moves, but not their times."""
    return thresholds.apply("no_times", replay.game, timing.untimed_moves(replay))


def too_fast(replay: Replay, *, thresholds: Thresholds = DEFAULTS) -> Flag | None:
    """Flag a replay in which most moves follow each other faster than people play."""
    return thresholds.apply("too_fast", replay.game, timing.median_gap(replay))


def even_pace(replay: Replay, *, thresholds: Thresholds = DEFAULTS) -> Flag | None:
    """Flag a replay in which most moves take the same time."""
    return thresholds.apply("even_pace", replay.game, timing.evenness(replay))


def solver_like(
    game: Replay | Trace,
    solution: Replay | Trace | None = None,
    *,
    thresholds: Thresholds = DEFAULTS,
) -> Flag | None:
    """Flag a game with a stretch of moves that the solver would find and a person would not.

    `solution` is the solver's game on the same puzzle: `ps.solve(puzzle).replay`. With it, a game
    is also flagged for following that line, or for clearing Tile Wipeout within par. People do
    clear PluriSnake, so a 49 alone is no evidence.
    """
    if solution is not None and game.puzzle != solution.puzzle:
        raise ValueError("the solution is for another puzzle than the game")
    solved = None if solution is None else trace_of(solution)
    reading = likeness.in_one_game(trace_of(game), solved)
    return thresholds.apply("solver_like", game.puzzle.game, reading)


def solver_habit(
    game: Replay | Trace, past: Iterable[Entry], *, thresholds: Thresholds = DEFAULTS
) -> Flag | None:
    """Flag a game that, with the player's past ones, has too much of the solver in it.

    `past` has their best entry in each of their other rounds of this game. The latest four count.
    """
    latest = sorted(past, key=lambda entry: entry.id)[-likeness.PAST_ROUNDS :]
    points = {entry.id: likeness.points_of(entry.trace) for entry in latest}
    reading = likeness.over_rounds(trace_of(game), points)
    return thresholds.apply("solver_habit", game.puzzle.game, reading)


def solver_outlier(
    game: Replay | Trace,
    placing: Placing,
    field: Iterable[Replay | Trace],
    *,
    thresholds: Thresholds = DEFAULTS,
) -> Flag | None:
    """Flag a leader's game that looks far more like the solver's than the other players' do.

    `field` has a game by each of the round's first players, of whom it takes 50 or more.
    """
    played = trace_of(game)
    if not leaders.may_stand_out(played) or not leaders.is_leader(placing):
        return None
    points = FieldPoints.of([likeness.points_of(trace_of(other)) for other in field])
    reading = points and leaders.against_field(played, points)
    return thresholds.apply("solver_outlier", game.puzzle.game, reading)


def hints(replay: Replay, *, thresholds: Thresholds = DEFAULTS) -> Flag | None:
    """Flag a replay whose `meta.hints` admits that the player took the solver's hints."""
    return thresholds.apply("hints", replay.game, likeness.admitted_hints(replay))


def sudden_rise(
    game: str, placing: Placing, past: Iterable[Placing], *, thresholds: Thresholds = DEFAULTS
) -> Flag | None:
    """Flag a top entry by a player who was far down the field in each of their last four rounds.

    `past` has the placing of their best entry in each of their other rounds of this game.
    """
    return thresholds.apply("sudden_rise", game, placings.rise(placing, past))


def too_soon(
    game: Replay | Trace, placing: Placing, seconds: float, *, thresholds: Thresholds = DEFAULTS
) -> Flag | None:
    """Flag a clear or a top score that left no time to think.

    `seconds` ran, by the server's clock, from the player's first fetch to the game's arrival.
    """
    reading = placings.seconds_a_move(trace_of(game), placing, seconds)
    return thresholds.apply("too_soon", game.puzzle.game, reading)
