"""The operator's private thresholds, and how their own players' games lie against them."""

from collections import defaultdict

from plurisnake import api, screening
from plurisnake.games import GAMES
from plurisnake.leaderboard import action_log
from plurisnake.leaderboard.action_log import Decision
from plurisnake.leaderboard.context import Competition
from plurisnake.leaderboard.db import Transaction
from plurisnake.leaderboard.moderation import run_signals
from plurisnake.leaderboard.moderation import screening_queries as queries
from plurisnake.leaderboard.refusals import Refusal
from plurisnake.leaderboard.rounds import catalog
from plurisnake.leaderboard.scores import entries
from plurisnake.screening.signals import SIGNALS

DEFAULT_SAMPLE = 1000
PERCENTILES = (1, 10, 50, 90, 99)
LISTED = 10
# Every figure is past this threshold, in one direction or the other.
_EXTREME = 1e15


def tune(
    competition: Competition, decision: Decision, game: str, kind: str, change: api.SignalChange
) -> api.Signal:
    """Changes what is given, for the entries that are screened from now on."""
    threshold, silent, reset = change.threshold, change.silent, change.reset
    _check({game: {kind: threshold}})
    with competition.database.write() as tx:
        old = queries.Setting() if reset else queries.chosen(tx)[game].get(kind, queries.Setting())
        new = queries.Setting(
            old.threshold if threshold is None else threshold,
            old.silent if silent is None else silent,
        )
        queries.choose(tx, game, kind, new)
        # Moderators read the log, so it does not have the threshold.
        action_log.add(tx, decision, "set-signal", f"signal {game} {kind}")
        return next(signal for signal in _signals(tx, game) if signal.kind == kind)


def distributions(
    competition: Competition, game: str | None, round: str | None, sample: int
) -> list[api.Distribution]:
    """Screens each game's latest entries again, and stores nothing."""
    _check({game: {}} if game else {})
    with competition.database.read() as tx:
        if round is not None:
            found = catalog.find(competition, tx, round)
            round, game = found.id, game or found.puzzle.game
        games = [game] if game else GAMES
        return [each for name in games for each in _of_game(tx, name, round, sample)]


def _check(changes: dict[str, dict[str, float | None]]) -> None:
    try:
        screening.Thresholds(changes)
    except ValueError as error:
        raise Refusal("bad_request", str(error)) from None


def _signals(tx: Transaction, game: str) -> list[api.Signal]:
    chosen, found = queries.chosen(tx)[game], []
    for kind, signal in SIGNALS.items():
        (own, silent), default = chosen.get(kind, queries.Setting()), GAMES[game].thresholds[kind]
        threshold = default if own is None else own
        found.append(
            api.Signal(game, kind, signal.unit, signal.flags_below, default, threshold, silent)
        )
    return found


def _of_game(tx: Transaction, game: str, round: str | None, sample: int) -> list[api.Distribution]:
    described = _signals(tx, game)
    everything = {each.kind: _EXTREME if each.flags_below else -_EXTREME for each in described}
    aloud = {each.kind: each.threshold for each in described}
    ids, examine = queries.latest_entries(tx, game, round, sample), run_signals.Examiner().examine
    readings: defaultdict[str, dict[int, api.Reading]] = defaultdict(dict)
    for page in entries.pages(tx, ids):
        for thresholds in (everything, aloud):
            for id, flag in examine(tx, page, screening.Thresholds({game: thresholds})).flags:
                figure = SIGNALS[flag.kind].figure(flag.evidence)
                readings[flag.kind][id] = api.Reading(id, figure, flagged=thresholds is aloud)
    return [_summary(each, len(ids), list(readings[each.kind].values())) for each in described]


def _summary(signal: api.Signal, screened: int, readings: list[api.Reading]) -> api.Distribution:
    readings.sort(key=lambda reading: reading.figure)
    places = {percent: len(readings) * percent // 100 for percent in PERCENTILES if readings}
    return api.Distribution(
        **vars(signal),
        entries=screened,
        measured=len(readings),
        flagged=sum(reading.flagged for reading in readings),
        percentiles={str(percent): readings[place].figure for percent, place in places.items()},
        farthest=(readings if signal.flags_below else readings[::-1])[:LISTED],
    )
