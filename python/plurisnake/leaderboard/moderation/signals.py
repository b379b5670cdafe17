"""The operator's private thresholds, and how their own players' games lie against them."""

import json
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from sqlalchemy import select

from plurisnake import api, screening, values
from plurisnake.games import GAMES
from plurisnake.leaderboard import action_log
from plurisnake.leaderboard.action_log import Decision
from plurisnake.leaderboard.context import Competition
from plurisnake.leaderboard.db import Transaction, schema, settings
from plurisnake.leaderboard.moderation.screening_storage import DatabaseStorage, arrivals
from plurisnake.leaderboard.refusals import Refusal
from plurisnake.leaderboard.rounds import catalog
from plurisnake.leaderboard.scores import entries
from plurisnake.screening.driver import Driver
from plurisnake.screening.signals import SIGNALS

DEFAULT_SAMPLE = 1000
PERCENTILES = (1, 10, 50, 90, 99)
LISTED = 10


class _Setting(NamedTuple):
    """How one signal runs in one game. With no threshold it has the default."""

    threshold: float | None = None
    silent: bool = False


def in_force(tx: Transaction) -> screening.Thresholds:
    changes: defaultdict[str, dict[str, float | None]] = defaultdict(dict)
    for game, of_game in _chosen(tx).items():
        for kind, (threshold, silent) in of_game.items():
            if silent or threshold is not None:
                changes[game][kind] = None if silent else threshold
    return screening.Thresholds(changes)


def _chosen(tx: Transaction) -> defaultdict[str, dict[str, _Setting]]:
    """What the operator has set, by game and by signal."""
    found: defaultdict[str, dict[str, _Setting]] = defaultdict(dict)
    for game, of_game in json.loads(settings.get(tx, "signals") or "{}").items():
        found[game] = {kind: _Setting(*value) for kind, value in of_game.items()}
    return found


def tune(
    competition: Competition, decision: Decision, game: str, kind: str, change: api.SignalChange
) -> api.Signal:
    """Changes what is given, for the entries that are screened from now on."""
    threshold, silent, reset = change.threshold, change.silent, change.reset
    with suppress(ValueError):
        game = values.parse_game(game)
        kind = values.parse_choice(kind, SIGNALS)
    _check({game: {kind: threshold}})
    with competition.database.write() as tx:
        chosen = _chosen(tx)
        old = _Setting() if reset else chosen[game].get(kind, _Setting())
        chosen[game][kind] = _Setting(
            old.threshold if threshold is None else threshold,
            old.silent if silent is None else silent,
        )
        settings.put(tx, "signals", json.dumps(chosen))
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
        latest = {it: _latest_entries(tx, it, round, sample) for it in ([game] if game else GAMES)}
        return [each for name, ids in latest.items() for each in _of_game(tx, name, ids)]


def _check(changes: dict[str, dict[str, float | None]]) -> None:
    try:
        screening.Thresholds(changes)
    except ValueError as error:
        raise Refusal("bad_request", str(error)) from None


def _signals(tx: Transaction, game: str) -> list[api.Signal]:
    chosen, found = _chosen(tx)[game], []
    for kind, signal in SIGNALS.items():
        (own, silent), default = chosen.get(kind, _Setting()), signal.default(game)
        threshold = default if own is None else own
        found.append(
            api.Signal(game, kind, signal.unit, signal.flags_below, default, threshold, silent)
        )
    return found


def _of_game(tx: Transaction, game: str, ids: Sequence[int]) -> list[api.Distribution]:
    described = _signals(tx, game)
    unsilenced = screening.Thresholds({game: {each.kind: each.threshold for each in described}})
    driver, readings = Driver(), defaultdict(list)
    for page in entries.pages(tx, ids):
        for arrival, kind, reading in driver.measure(arrivals(page), DatabaseStorage(tx)).readings:
            flagged = unsilenced.apply(kind, game, reading) is not None
            readings[kind].append(api.Reading(arrival.entry.id, round(reading.figure, 3), flagged))
    return [_summary(each, len(ids), readings[each.kind]) for each in described]


def _latest_entries(tx: Transaction, game: str, round: str | None, limit: int) -> Sequence[int]:
    own = schema.entries.c
    of_game = select(schema.rounds.c.id).where(schema.rounds.c.game == game)
    query = select(own.id).where(own.round.in_(of_game))
    if round is not None:
        query = query.where(own.round == round)
    return tx.execute(query.order_by(own.id.desc()).limit(limit)).scalars().all()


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
