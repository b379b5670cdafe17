"""Holds screening to its targets, on simulated players.

python -m benches.screening.measure

It exits with 1 if a target is missed.
"""

import argparse
import json
import random
import sys
import time
from collections import Counter, defaultdict
from pathlib import Path

import plurisnake as ps
from benches.screening import cheats, disguises, honest
from benches.screening.honest import Played
from plurisnake import screening
from plurisnake.games import GAMES
from plurisnake.leaderboard.moderation import case_priority

# The boards of the five days. Tuning used seeds below 800.
FIRST_SEED = 801
DAYS = 5
MIXED_SHARE = 0.4
FIRST_CASES = 25


class Tally:
    """Hits and trials, in all and for each kind."""

    def __init__(self):
        self.hits, self.trials = Counter(), Counter()

    def add(self, kind, is_hit):
        self.trials[kind] += 1
        self.hits[kind] += bool(is_hit)

    def report(self, title, least=0, most=1):
        """Prints the share of hits, and says whether it is within these bounds."""
        hits, trials = self.hits.total(), self.trials.total()
        is_met = least <= hits / trials <= most
        target = f"at least {least:.0%}" if least else f"at most {most:.1%}" if most < 1 else ""
        verdict = target + ("" if is_met else ": MISSED")
        print(f"  {title:<44}{hits:>5} of {trials:<6}{hits / trials:>8.2%}   {verdict}")
        kinds = (f"{kind} {self.hits[kind]}/{count}" for kind, count in sorted(self.trials.items()))
        print(f"      {', '.join(kinds)}", flush=True)
        return is_met


def screen(games, par):
    """The flags of each of a day's games."""
    index, solved, found = screening.CopyIndex(), screening.Trace(par), []
    for id, (player, _, replay) in enumerate(games):
        trace = screening.Trace(replay)
        flags = [index.add(id, player, trace), screening.solver_like(trace, solved)]
        found.append([flag for flag in (*flags, *screening.timing_flags(replay)) if flag])
    return found


def solver_games(ways, week, count, chance):
    """`solver_like` is not told the solver's line."""
    tally = Tally()
    for number in range(count):
        way, own = ways[number % len(ways)], chance.choice(chance.choice(week)).replay
        game = disguises.played(own.puzzle, way(own.puzzle, own.moves, chance))
        tally.add(way.__name__, screening.solver_like(game.replay()))
    return tally


def over_days(week, finishers, chance):
    """Which honest players, and which of those who let the solver finish, get any flag."""
    chosen = [game.player for game in week[0] if len(game.replay.moves) > 25][:finishers]
    pasts, flagged, families = defaultdict(list), set(), {}
    for day, games in enumerate(week):
        helped = [
            Played(f"{player}, helped", "helped", _helped(replay, chance))
            for player, _, replay in games
            if player in chosen
        ]
        scores = [game.replay.score for game in games + helped]
        for player, family, replay in games + helped:
            above = sum(score > replay.score for score in scores)
            below = sum(score < replay.score for score in scores)
            placing = screening.Placing(day, above, below, len(scores))
            trace, past, families[player] = screening.Trace(replay), pasts[player], family
            if (
                screening.solver_like(trace)
                or screening.solver_habit(trace, [entry for entry, _ in past])
                or screening.sudden_rise(replay.game, placing, [each for _, each in past])
                or screening.too_soon(trace, placing, replay.times[-1] / 1000)
            ):
                flagged.add(player)
            past.append((screening.Entry(day, player, trace), placing))
    innocent, guilty = Tally(), Tally()
    for player, family in families.items():
        (guilty if family == "helped" else innocent).add(family, player in flagged)
    return innocent, guilty


def _helped(own, chance):
    return honest.timed(own.puzzle, cheats.finished_for_them(own.puzzle, own.moves, chance), chance)


def with_copies(games, count, top_share, chance):
    """The games, with disguised copies of the best put in at random after their sources.

    A copy's player is named after its source's.
    """
    puzzle = games[0].replay.puzzle
    ways = disguises.WAYS[puzzle.game] | disguises.HELD_OUT
    # One new ending at most, since two could leave less than half of the source.
    mixtures = [
        disguises.mixture([way for way in ways.values() if way not in (disguises.as_it_is, ending)])
        for ending in (disguises.another_ending, disguises.the_solvers_ending)
    ]
    by_score = sorted(range(len(games)), key=lambda place: -games[place].replay.score)
    arrivals = list(enumerate(games))
    while len(arrivals) < len(games) + count:
        source = chance.choice(by_score[: max(1, round(len(games) * top_share))])
        name, way = chance.choice(list(ways.items()))
        if chance.random() < MIXED_SHARE:
            name, way = "mixtures", chance.choice(mixtures)
        original = games[source].replay.moves
        if (moves := way(puzzle, original, chance)) != original or way is disguises.as_it_is:
            player = f"{games[source].player}: copier {len(arrivals)}"
            copy = Played(player, name, honest.timed(puzzle, moves, chance))
            arrivals.append((chance.uniform(source + 0.5, len(games)), copy))
    return [game for _, game in sorted(arrivals, key=lambda arrival: arrival[0])]


def copies_found(games):
    """Which copies are flagged, and which flags name the source, or another copy of that."""
    index, flagged, named = screening.CopyIndex(), Tally(), Tally()
    for id, (player, way, replay) in enumerate(games):
        flag = index.add(id, player, replay)
        source, is_copy, _ = player.partition(":")
        if is_copy:
            flagged.add(way, flag)
            named.add(way, flag and flag.evidence["earlier_player"].partition(":")[0] == source)
    return flagged, named


def with_a_dozen_cheats(day, chance):
    """Four copy one of the best games, and eight use the solver."""
    games, puzzle = with_copies(day, 4, 0.005, chance), day[0].replay.puzzle
    ways = [*cheats.MOSTLY_SOLVED, *cheats.HELD_BACK[puzzle.game]]
    for number in range(8):
        way = ways[number % len(ways)]
        moves = way(puzzle, chance.choice(day).replay.moves, chance)
        cheat = Played(f"solver: {number}", way.__name__, honest.timed(puzzle, moves, chance))
        games.insert(chance.randrange(len(games)), cheat)
    return games


def report_day(day, chance):
    games = with_a_dozen_cheats(day, chance)
    par = ps.solve(day[0].replay.puzzle, threads=1).replay
    started = time.process_time()
    found = screen(games, par)
    rate = len(games) / (time.process_time() - started)

    scores = [game.replay.score for game in games]
    suspicions = [
        case_priority.Suspicion(
            id, flag.kind, flag.weight, "day", 1 + sum(it > own for it in scores)
        )
        for id, (own, flags) in enumerate(zip(scores, found, strict=True))
        for flag in flags
    ]
    first = [case.player for case in case_priority.weigh(suspicions)[:FIRST_CASES]]
    like_solver, any_flag, queued = Tally(), Tally(), Tally()
    for id, ((player, family, _), flags) in enumerate(zip(games, found, strict=True)):
        if ":" in player:
            queued.add(family, id in first)
        else:
            like_solver.add(family, any(flag.kind == "solver_like" for flag in flags))
            any_flag.add(family, flags)
    yield like_solver.report("honest games that are solver_like", most=0.01)
    yield any_flag.report("honest players with any flag on the day", most=10 / 2000)
    yield queued.report(f"cheats among the first {FIRST_CASES} cases", least=0.9)
    print(f"  the day's entries are screened at {rate:,.0f} a CPU second")


def measure(game, players, options):
    """Prints each figure, and yields whether it meets its target."""
    chance, more = random.Random(options.seed), options.scale
    rules = {key: value for key, value in options.rules.items() if key in GAMES[game].options}
    puzzles = [ps.Puzzle(game, seed=options.seed + day, **rules) for day in range(DAYS)]
    print(f"\n{puzzles[0]}, {options.field} families")
    week = [players.field(puzzle, round(100 * more)) for puzzle in puzzles]
    for title, ways, least in [
        ("games mostly by the solver", cheats.MOSTLY_SOLVED, 0.9),
        ("the same, held back", cheats.HELD_BACK[game], 0.75),
    ]:
        yield solver_games(ways, week, round(100 * more), chance).report(title, least)
    innocent, guilty = over_days(week, round(30 * more), chance)
    yield guilty.report("let the solver finish, flagged in five days", least=0.9)
    innocent.report("honest, flagged in five days but for copy")
    if options.day:
        day = players.field(puzzles[0], options.day)
        yield from report_day(day, chance)
        flagged, named = copies_found(with_copies(day, round(400 * more), 0.1, chance))
        yield flagged.report("disguised copies of the top tenth", least=0.99)
        named.report("the same, with their source named")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--game", choices=list(GAMES), action="append")
    add("--field", choices=list(honest.FIELDS), default="held-out")
    add("--seed", type=int, default=FIRST_SEED, help="of the first day's board")
    add("--rules", type=json.loads, default={}, help="""options, such as '{"loops": false}'""")
    add("--day", type=int, default=2000, help="the honest players of the large day; 0 for none")
    add("--scale", type=float, default=1, help="so many times as many of all other games")
    add("--cache", type=Path, help="a folder that keeps the honest games for the next run")
    add("--players", help="the built program of rust/players; by default, cargo builds it")
    options = parser.parse_args()
    players = honest.Players(honest.FIELDS[options.field], options.cache, options.players)
    met = [each for game in options.game or GAMES for each in measure(game, players, options)]
    if not all(met):
        sys.exit(f"\n{met.count(False)} of {len(met)} targets were missed")


if __name__ == "__main__":
    main()
