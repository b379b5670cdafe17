"""The core and the plain model agree, on random play and on random bytes."""

import io
import os
import random
from collections import Counter

import pytest

import plurisnake as ps
from tests.support import model
from tests.support.games import each_reading_of
from tests.support.model import Outcome, documents
from tests.support.model.encoders import pack
from tests.support.model.options import combinations, defaults
from tests.support.model.play import legal_move, risky_move
from tests.support.model.shared import cell_name
from tests.support.model.wire import Map
from tests.support.paths import SAMPLES

# A longer run: MODEL_ROUNDS=20000 pytest tests/engine/test_against_model.py
ROUNDS = int(os.environ.get("MODEL_ROUNDS", "300"))


def rule_broken_in_both(game, plain, move):
    """Play the move on both; they must accept it, or refuse it for the same reason."""
    try:
        plain.play(move)
    except model.Illegal as illegal:
        before = game.copy()
        with pytest.raises(ps.IllegalMove) as raised:
            game.play(move)
        assert raised.value.rule == illegal.rule, (plain.board, move)
        if illegal.cell is not None:
            assert raised.value.cell == cell_name(illegal.cell)
        assert game == before
        return illegal.rule
    game.play(move)
    return None


def assert_same_position(game, plain):
    assert game.position_bytes() == plain.position_bytes()
    assert (game.board, game.score, game.over) == (plain.board, plain.score, plain.over)


def undirected(chains):
    return sorted(min(chain, chain[::-1]) for chain in chains)


@each_reading_of("wipeout")
def test_wipeout_plays_as_the_model(options):
    chance = random.Random(str(options))
    for _ in range(ROUNDS // 4):
        seed, limit = chance.randrange(2**53), chance.randint(1, 80)
        game = ps.Wipeout(seed=seed, move_limit=limit, **options)
        plain = model.Wipeout.deal(seed, move_limit=limit, **options)
        for _ in range(limit):
            assert rule_broken_in_both(game, plain, chance.randrange(24)) is None
            assert_same_position(game, plain)
            assert (game.empty, game.moves_left) == (plain.empty, plain.moves_left)
        assert rule_broken_in_both(game, plain, 0) == "out_of_moves"


@each_reading_of("wipeout")
def test_every_count_of_empty_cells_scores_as_in_the_model(options):
    game, plain = ps.Wipeout(seed=7, **options), model.Wipeout.deal(7, **options)
    seen = {0}
    for move in ps.load(SAMPLES / "wipeout-solved.msgpack").moves:
        rule_broken_in_both(game, plain, move)
        assert game.score == plain.score == ps.verify(game.replay(), expect=ps.ANY_PUZZLE).score
        seen.add(game.empty)
    assert seen == set(range(31))


@each_reading_of("snake")
def test_snake_plays_as_the_model(options):
    chance = random.Random(str(options))
    seen, endings = set(), set()
    for _ in range(ROUNDS // 6):
        seed = chance.randrange(2**53)
        game, plain = ps.Snake(seed=seed, **options), model.Snake.deal(seed, **options)
        for _ in range(90):
            move = (chance.random() < 0.4 and legal_move(plain, chance)) or risky_move(
                plain, chance
            )
            seen.add(rule_broken_in_both(game, plain, move))
            assert_same_position(game, plain)
        endings.add(game.over)
        assert ps.verify(game.replay().to_bytes(), expect=ps.ANY_PUZZLE).score == plain.score
        assert game.energy == plain.energy
        assert undirected(game.snakes) == undirected([*map(cell_name, s)] for s in plain.snakes)
    assert seen == {
        *(None, "too_short", "not_loose", "not_adjacent", "mixed_colours"),
        *("not_an_end", "no_energy"),
        *([] if options["crossing"] else ["crosses_snake"]),
        *([] if options["loops"] else ["loops_back"]),
    }
    assert endings == {False, True}


def snake_positions(chance, count, options):
    """Pairs of a game and its model, some way into a random game."""
    for _ in range(count):
        seed = chance.randrange(2**53)
        game, plain = ps.Snake(seed=seed, **options), model.Snake.deal(seed, **options)
        for _ in range(chance.randint(1, 20)):
            if move := legal_move(plain, chance):
                rule_broken_in_both(game, plain, move)
        yield game, plain


@each_reading_of("snake")
def test_links_and_steps_are_the_legal_ones(options):
    for game, plain in snake_positions(random.Random(str(options)), ROUNDS // 8, options):
        assert undirected(link[1:] for link in game.links()) == undirected(plain.links())
        for end in plain.ends():
            body, others = plain.led_by(end)
            assert sorted(game.steps(end)) == plain.steps(body, others, body)


def fewest_steps(plain, end, horizon):
    """For each cell that the head can reach within `horizon` steps, how many it takes."""
    body, others = plain.led_by(end)
    # Without loops, a way that enters a cell twice has a shorter one within it.
    bodies, fewest = {tuple(body)}, {}
    for steps in range(1, horizon + 1):
        bodies = {(cell, *now[:-1]) for now in bodies for cell in plain.steps(now, others, body)}
        for now in bodies:
            fewest.setdefault(now[0], steps)
    return fewest


@each_reading_of("snake")
def test_a_route_is_a_shortest_slide(options):
    chance = random.Random(str(options))
    horizon = 8
    for game, plain in snake_positions(chance, ROUNDS // 24, options):
        end = chance.choice(plain.ends())
        fewest = fewest_steps(plain, end, horizon)
        for target in set(range(49)) - {end}:
            route = game.route(end, target)
            if route is None or len(route) - 2 > horizon:
                assert target not in fewest, (game.state(), end, target)
                continue
            assert (route[:2], route[-1], len(route) - 2) == ([1, end], target, fewest[target])
            body, others = plain.led_by(end)
            covered = set(body)
            for cell in route[2:]:
                assert plain.obstacle(body, others, cell, covered) is None
                covered.add(cell)
                body = [cell, *body[:-1]]


def agreed_code(data):
    wanted = model.judge(data)
    verdict = ps.verify(data, expect=ps.ANY_PUZZLE)
    assert Outcome.of(verdict) == wanted, (verdict.message, data)
    assert verdict.message.isprintable()
    if verdict.replay is not None:
        assert Outcome.of(ps.verify(verdict.replay.to_bytes(), expect=ps.ANY_PUZZLE)) == wanted, (
            data
        )
    return wanted.code


def test_every_dialect_reads_as_the_canonical_form():
    chance = random.Random(5)
    for _ in range(ROUNDS):
        fields = documents.played(chance, honest=False)
        plain = ps.verify(pack(fields), expect=ps.ANY_PUZZLE)
        for data in (
            pack(Map(documents.in_dialect(fields, chance)), chance.choice),
            documents.as_json(documents.in_dialect(fields, chance, binary=False), chance),
        ):
            assert agreed_code(data) == plain.code
            verdict = ps.verify(data, expect=ps.ANY_PUZZLE)
            assert (verdict.puzzle, verdict.fingerprint) == (plain.puzzle, plain.fingerprint)


def test_faults_are_found_in_the_same_order():
    chance = random.Random(6)
    seen = Counter()
    for _ in range(ROUNDS):
        fields = documents.played(chance, honest=False)
        for _ in range(20):
            binary = chance.random() < 0.7
            pairs = documents.in_dialect(fields, chance, binary=binary)
            for _ in range(chance.choice((1, 1, 2, 3))):
                pairs = documents.damaged(pairs, chance)
            data = None if binary else documents.as_json(pairs, chance)
            seen[agreed_code(data or pack(Map(pairs), chance.choice))] += 1
    assert set(seen) == {
        *("too_large", "malformed", "unsupported", "bad_board"),
        *("illegal_move", "desync", "bad_times", "score_mismatch", "ok"),
    }


def test_damaged_bytes_get_the_models_verdict():
    chance = random.Random(7)
    for _ in range(ROUNDS):
        whole = pack(documents.played(chance, honest=True))
        for _ in range(30):
            start = chance.randrange(1, len(whole) + 1)
            dropped = chance.choice((0, 1, 1, 1, 2, len(whole)))
            added = chance.randbytes(chance.choice((0, 1, 1, 1, 2)))
            agreed_code(whole[:start] + added + whole[start + dropped :])


def test_damaged_json_gets_the_models_verdict():
    chance = random.Random(10)
    for _ in range(ROUNDS):
        whole = documents.as_json(documents.played(chance, honest=True).items(), chance)
        for _ in range(20):
            start = chance.randrange(whole.index(b"{") + 1, len(whole) + 1)
            added = bytes(chance.choices(b'0123-+.eE,:"\\[]{} \n\0\xff', k=chance.randrange(3)))
            agreed_code(whole[:start] + added + whole[start + chance.randrange(3) :])


def test_an_expected_puzzle_is_checked_as_the_model_does():
    chance = random.Random(8)
    seen = set()
    for _ in range(ROUNDS):
        fields = documents.played(chance, honest=False)
        own = ps.verify(pack(fields), expect=ps.ANY_PUZZLE).puzzle
        rules = chance.choice((own.rules, own.rules, 3 - own.rules))
        other = chance.choice(({}, {}, chance.choice(combinations(own.game))))
        usual = defaults(own.game, rules)
        options = {key: (usual | fields | other)[key] for key in usual}
        board = chance.choice((own.board, own.board, ps.Puzzle(own.game, seed=1).board))
        for data in (pack(fields), pack(Map(documents.damaged(fields.items(), chance)))):
            verdict = ps.verify(
                data, expect=ps.Puzzle(own.game, board=board, rules=rules, **options)
            )
            assert Outcome.of(verdict) == model.judge(data, (own.game, rules, board, options))
            seen.add(verdict.code)
    assert {"ok", "wrong_puzzle", "malformed", "illegal_move"} <= seen


def test_a_file_gives_each_value_the_verdict_that_it_gets_alone():
    chance = random.Random(9)
    values = [pack(documents.played(chance, honest=True))]
    for _ in range(ROUNDS):
        pairs = documents.in_dialect(documents.played(chance, honest=False), chance)
        values.append(pack(Map(documents.damaged(pairs, chance)), chance.choice))
    verdicts = list(ps.verify_file(io.BytesIO(b"".join(values)), expect=ps.ANY_PUZZLE))
    assert [Outcome.of(verdict) for verdict in verdicts] == [model.judge(v) for v in values]
    offset = 0
    for index, (verdict, value) in enumerate(zip(verdicts, values, strict=True)):
        assert (verdict.index, verdict.offset) == (index, offset)
        offset += len(value)
