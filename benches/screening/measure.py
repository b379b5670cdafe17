"""How many disguised copies are flagged, and how many independent entries, on one puzzle.

python -m benches.screening.measure --entries 10000
"""

import argparse
import random
import time
from collections import Counter
from typing import NamedTuple

import plurisnake as ps
from benches.screening import disguises, players
from plurisnake import screening

# A seed gives the puzzle and the players. Tuning used 1 to 3, 101 to 103, 201 to 210 and 20260101.
HELD_OUT_SEEDS = [301, 302, 303, 304, 305]
COPIED_SHARE = 0.2
MIXED_SHARE = 0.4


class Simulated(NamedTuple):
    replay: ps.Replay
    kind: str
    # The place of the independent entry that it copies, if it is a copy.
    source: int | None


def independent_games(puzzle, count, chance, field=players.FIELD):
    """Yield the kind of each player, and their game."""
    opening = ps.solve(puzzle, 0.2).moves
    for player in chance.choices(list(field), list(field.values()), k=count):
        game = puzzle.start()
        player(game, chance, opening)
        yield player.__name__, game.replay()


def with_copies(puzzle, games, count, chance, ways):
    """The games, with copies of those in the better half put in at random after their sources."""
    arrivals = [
        (float(place), Simulated(game, kind, None)) for place, (kind, game) in enumerate(games)
    ]
    by_score = sorted(range(len(games)), key=lambda place: games[place][1].score)
    mixed = disguises.mixture([way for way in ways.values() if way is not disguises.as_it_is])
    while len(arrivals) < len(games) + count:
        source = chance.choice(by_score[len(games) // 2 :])
        is_mixed = chance.random() < MIXED_SHARE
        name, way = ("mixtures", mixed) if is_mixed else chance.choice(list(ways.items()))
        original = games[source][1].moves
        moves = way(puzzle, original, chance)
        if moves == original and way is not disguises.as_it_is:
            continue
        copy = Simulated(disguises.played(puzzle, moves).replay(), name, source)
        arrivals.append((chance.uniform(source + 0.5, len(games)), copy))
    return [entry for _, entry in sorted(arrivals, key=lambda arrival: arrival[0])]


def simulate(game, seed, entries, field=players.FIELD):
    puzzle, chance = ps.Puzzle(game, seed=seed), random.Random(seed)
    copies = round(entries * COPIED_SHARE)
    games = list(independent_games(puzzle, entries - copies, chance, field))
    ways = disguises.TUNED_ON[game] | disguises.HELD_OUT[game]
    return with_copies(puzzle, games, copies, chance, ways)


def report(heading, entries):
    index = screening.CopyIndex()
    started = time.process_time()
    flags = [index.add(place, place, entry.replay) for place, entry in enumerate(entries)]
    seconds = time.process_time() - started
    print(
        f"\n{heading}: {len(entries):,} entries, {len(entries) / seconds:,.0f} a CPU second",
        flush=True,
    )

    # Each entry's family is the independent game that it stems from.
    originals = iter(range(len(entries)))
    families = [next(originals) if entry.source is None else entry.source for entry in entries]
    for title, are_copies in (("independent", False), ("copies", True)):
        total, flagged = Counter(), Counter()
        for entry, flag, family in zip(entries, flags, families, strict=True):
            if (entry.source is not None) == are_copies:
                is_right = flag and (not are_copies or families[flag.evidence["earlier"]] == family)
                for kind in (entry.kind, f"all {title}"):
                    total[kind] += 1
                    flagged[kind] += bool(is_right)
        for kind in sorted(total, key=lambda kind: (kind.startswith("all "), kind)):
            share = flagged[kind] / total[kind]
            print(f"  {kind:<26}{flagged[kind]:>6} of {total[kind]:<6} flagged {share:8.2%}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--entries", type=int, default=10_000)
    parser.add_argument("--seeds", type=int, nargs="+", default=HELD_OUT_SEEDS)
    parser.add_argument("--game", choices=list(disguises.TUNED_ON), action="append")
    parser.add_argument("--hard", action="store_true", help="add methodical and hasty players")
    options = parser.parse_args()
    field = players.HARD_FIELD if options.hard else players.FIELD
    for game in options.game or disguises.TUNED_ON:
        for seed in options.seeds:
            report(f"{game}, seed {seed}", simulate(game, seed, options.entries, field))


if __name__ == "__main__":
    main()
