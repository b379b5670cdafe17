"""Holds screening to its targets, on simulated players.

python -m benches.screening.measure

It exits with 1 if a target is missed.
"""

import argparse
import json
import random
import sys
from collections import Counter, defaultdict

import plurisnake as ps
from benches.screening import cheats, disguises, honest, served
from benches.screening.honest import Played
from plurisnake import screening
from plurisnake.games import GAMES

# Tuning used seeds below 800.
FIRST_SEED = 801
DAYS_OF_A_HABIT = 5
MOST_HONEST_CASES = 8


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
        if not trials:
            return report(title, "none to try", "", True, [])
        target = f"at least {least:.0%}" if least else f"at most {most:.0%}" if most < 1 else ""
        kinds = [f"{kind} {self.hits[kind]}/{count}" for kind, count in sorted(self.trials.items())]
        figure = f"{hits} of {trials}, {hits / trials:.1%}"
        return report(title, figure, target, least <= hits / trials <= most, kinds)


def report(title, figure, target, is_met, details):
    print(f"  {title:<50}{figure:>22}   {target}{'' if is_met else ': MISSED'}")
    print(f"      {', '.join(details)}", flush=True)
    return is_met


def copies_found(tally, games, ways, top_share, count, chance):
    """Copies of the best games arrive at random after their sources, with times of their own."""
    puzzle = games[0].replay.puzzle
    by_score = sorted(range(len(games)), key=lambda place: -games[place].replay.score)
    best = by_score[: round(len(games) * top_share)]
    arrivals = [(place, None, game.replay) for place, game in enumerate(games)]
    for source in chance.sample(best, min(count, len(best))):
        name, way = chance.choice(list(ways.items()))
        copy = honest.timed(puzzle, way(puzzle, games[source].replay.moves, chance), chance)
        arrivals.append((chance.uniform(source + 0.5, len(games)), name, copy))
    index = screening.CopyIndex()
    for id, (_, way, replay) in enumerate(sorted(arrivals, key=lambda arrival: arrival[0])):
        flag = index.add(id, id, replay)
        if way:
            tally.add(way, flag)


def solver_games(tally, ways, games, count, chance):
    """`solver_like` is not told the solver's line."""
    for number in range(count):
        way, own = ways[number % len(ways)], chance.choice(games).replay
        game = disguises.played(own.puzzle, way(own.puzzle, own.moves, chance))
        tally.add(way.__name__, screening.solver_like(game.replay()))


def careful_cheats(games, count, chance):
    """Up to so many who pass the public functions at home, and beat the tenth honest player."""
    ranked = sorted((game.replay for game in games), key=lambda replay: -replay.score)
    puzzle, tenth = ranked[0].puzzle, ranked[screening.LEADERS - 1].score
    par, found = screening.Trace(ps.solve(puzzle, threads=1).replay), []
    for number in range(4 * count):
        own = chance.choice(ranked[: len(ranked) // 2]).moves
        moves = cheats.tested_at_home(puzzle, own, chance, par)
        if moves and (replay := honest.timed(puzzle, moves, chance)).score > tenth:
            found.append(Played(f"cheat {number}", "cheat", replay))
        if len(found) == count:
            break
    return found


def serve(tallies, games, careful):
    """Gives the day's cases before the cheats arrive."""
    with served.day() as day:
        day.receive(games)
        honest_cases, flags = day.cases(), day.flags()
        for player, family, _ in games:
            tallies["honest"].add(family, (player, "solver_like") in flags)
        day.receive(careful)
        suspects = {player for _, players in day.cases() for player in players}
        for player, family, _ in careful:
            tallies["careful"].add(family, player in suspects)
    return honest_cases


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


def measure(game, players, options):
    """Prints each figure, and yields whether it meets its target."""
    chance, tallies, days = random.Random(options.seed), defaultdict(Tally), []
    rules = {key: value for key, value in options.rules.items() if key in GAMES[game].options}

    def puzzle(day):
        return ps.Puzzle(game, seed=options.seed + day, **rules)

    def many(count):
        return max(1, round(count * options.scale))

    print(f"\n{puzzle(0)} and on: {options.days} days of {options.size} {options.field} players")
    for games in (players.field(puzzle(day), options.size) for day in range(options.days)):
        exact = {"exact": disguises.as_it_is}
        copies_found(tallies["exact"], games, exact, 0.5, many(100), chance)
        copies_found(tallies["light"], games, disguises.light(game), 0.5, many(100), chance)
        copies_found(tallies["heavy"], games, disguises.heavy(game), 0.25, many(100), chance)
        solver_games(tallies["solver"], cheats.MOSTLY_SOLVED, games, many(30), chance)
        solver_games(tallies["solver"], [cheats.at_pars_effort], games, many(2), chance)
        solver_games(tallies["held back"], cheats.HELD_BACK[game], games, many(20), chance)
        days.append(serve(tallies, games, careful_cheats(games, many(10), chance)))

    yield tallies["exact"].report("exact copies from the top half", least=0.95)
    yield tallies["light"].report("lightly disguised copies from the top half", least=0.95)
    yield tallies["heavy"].report("heavily disguised copies from the top quarter", least=0.85)
    kinds = Counter(f"{names[0].split()[0]} {kinds[0]}" for day in days for kinds, names in day)
    yield report(
        "cases with only honest players, on each day",
        ", ".join(str(len(day)) for day in days),
        f"at most {MOST_HONEST_CASES}",
        max(map(len, days)) <= MOST_HONEST_CASES,
        [f"{kind} {count}" for kind, count in sorted(kinds.items())],
    )
    yield tallies["solver"].report("solver games, hints and par included", least=0.9)
    tallies["held back"].report("the same, stopped early or padded")
    yield tallies["honest"].report("honest games flagged solver_like", most=0.01)
    yield tallies["careful"].report("leaders who passed at home, and get a case", least=0.7)

    week = [players.field(puzzle(day), many(100)) for day in range(DAYS_OF_A_HABIT)]
    innocent, guilty = over_days(week, many(20), chance)
    guilty.report("let the solver finish, flagged in five days")
    innocent.report("honest, flagged in five days but for copy")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--game", choices=list(GAMES), action="append")
    add("--field", choices=list(honest.FIELDS), default="held-out")
    add("--seed", type=int, default=FIRST_SEED, help="of the first day's board")
    add("--rules", type=json.loads, default={}, help="""options, such as '{"loops": false}'""")
    add("--days", type=int, default=3)
    add("--size", type=int, default=2000, help="the honest players of a day")
    add("--scale", type=float, default=1, help="so many times as many cheats")
    honest.add_options(parser)
    options = parser.parse_args()
    players = honest.Players(honest.FIELDS[options.field], options.cache, options.players)
    met = [each for game in options.game or GAMES for each in measure(game, players, options)]
    if not all(met):
        sys.exit(f"\n{met.count(False)} of {len(met)} targets were missed")


if __name__ == "__main__":
    main()
