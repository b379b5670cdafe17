"""What a dishonest player gets: a refusal where there is proof, a flag where there is suspicion."""

import csv
import io
from concurrent.futures import ThreadPoolExecutor

import plurisnake as ps
from tests.leaderboard.players import STRIPED, bearer, refusal, scoring, wander, with_times
from tests.leaderboard.servers import QUICK_PAR


def test_a_false_claim_or_an_illegal_move_gets_the_verdict_and_spares_the_ticket(site):
    ada = site.sign_up("ada")
    ticket, puzzle = ada.ticket()
    honest = scoring(10)
    forgeries = {
        "score_mismatch": honest.replace(score=49).to_bytes(),
        "illegal_move": honest.replace(moves=[*honest.moves, "a7+c7"]).to_bytes(),
        "malformed": honest.to_bytes()[:-3],
    }
    for code, data in forgeries.items():
        response = ada.send(data, ticket)
        assert refusal(response) == (422, code)
        assert response.json() == ps.verify(data, expect=puzzle).to_dict()
    assert site.standings() == []
    assert ada.send(honest.replace(score=None), ticket).json()["score"] == 10


def test_an_easier_puzzle_is_the_wrong_puzzle(site):
    ada = site.sign_up("ada")
    snake_ticket, _ = ada.ticket()
    ticket, puzzle = ada.ticket("wipeout")
    for code, other in [
        (ticket, ps.Puzzle("wipeout", seed=puzzle.seed ^ 1)),
        (ticket, ps.Puzzle("wipeout", seed=puzzle.seed, move_limit=1000)),
        (ticket, STRIPED),
        (snake_ticket, ps.Puzzle("snake", board=STRIPED.board, crossing=True)),
    ]:
        assert refusal(ada.send(ps.Replay(other), code)) == (422, "wrong_puzzle")
    assert ada.send(ps.Replay(ps.Puzzle("wipeout", board=puzzle.board)), ticket).status_code == 201


def test_a_ticket_must_be_real_unexpired_and_ones_own(site):
    ada, bob = site.sign_up("ada"), site.sign_up("bob")
    (own, _), (others, _) = ada.ticket(), bob.ticket()
    forged = own[:-1] + ("1" if own.endswith("0") else "0")
    for ticket in (None, forged, others, "\0", "' OR 1=1 --", "f" * 5000):
        assert refusal(ada.send(scoring(7).replace(ticket=ticket))) == (403, "bad_ticket")
    assert bob.send(scoring(7), others).status_code == 201
    assert refusal(ada.send(scoring(7), others)) == (403, "bad_ticket")
    site.clock.set("2026-03-11T01:00:00")
    assert refusal(ada.send(scoring(7), own)) == (403, "bad_ticket")


def test_a_token_must_be_real(site):
    ada, bob = site.sign_up("ada"), site.sign_up("bob")
    data = scoring(7).replace(ticket=ada.ticket()[0]).to_bytes()
    bobs_secret_as_ada = f"{ada.id}.{bob.token.partition('.')[2]}"
    for headers in ({}, bearer("x"), bearer(bobs_secret_as_ada), bearer("999.x")):
        response = site.post("/v1/scores", content=data, headers=headers)
        assert refusal(response) == (401, "bad_token")
        assert response.headers["WWW-Authenticate"] == "Bearer"
        assert site.post("/v1/tickets", json={"game": "snake"}, headers=headers).status_code == 401
        assert site.delete("/v1/players/me", headers=headers).status_code == 401


def test_a_used_ticket_takes_only_the_same_moves_and_takes_them_for_ever(site):
    ada = site.sign_up("ada")
    ticket, _ = ada.ticket()
    replay = scoring(7).replace(ticket=ticket)
    first = ada.send(replay)
    assert refusal(ada.send(scoring(14), ticket)) == (409, "ticket_used")
    assert refusal(ada.send(replay.replace(score=49))) == (422, "score_mismatch")
    site.clock.advance(400 * 24 * 3600)
    for again in (replay, replay.replace(player="Ada").to_json().encode()):
        retry = ada.send(again)
        assert (first.status_code, retry.status_code, retry.json()) == (201, 200, first.json())


def test_in_a_race_for_a_ticket_one_game_wins(site):
    ada = site.sign_up("ada")
    ticket, _ = ada.ticket()
    with ThreadPoolExecutor(10) as pool:
        answers = list(pool.map(lambda score: ada.send(scoring(score), ticket), range(10, 20)))
    (winner,) = (answer.json() for answer in answers if answer.status_code == 201)
    assert [refusal(answer) for answer in answers if answer.is_error] == [(409, "ticket_used")] * 9
    assert site.standings() == [(1, "ada", winner["score"])]


def test_playing_time_cannot_exceed_the_servers_by_more_than_five_seconds(site):
    ada = site.sign_up("ada")
    ticket, _ = ada.ticket()
    site.clock.advance(60)
    response = ada.send(scoring(21).replace(times=[1000, 65_001, 70_000]), ticket)
    assert refusal(response) == (422, "bad_times")
    assert [response.json()[key] for key in ("ok", "move", "score")] == [False, 2, None]
    assert ada.send(scoring(21).replace(times=[1000, 2000, 65_000]), ticket).status_code == 201


def test_a_replay_is_its_owners_alone_until_the_day_closes(site):
    ada, bob = site.sign_up("ada"), site.sign_up("bob")
    data = b" " + scoring(49).to_json().encode() + b"\r\n"
    entry = ada.send(data, ada.ticket()[0]).json()["id"]
    assert ada.fetch(entry).content == data
    for moment in ("2026-03-10T12:00:00", "2026-03-11T00:59:59"):
        site.clock.set(moment)
        for response in (bob.fetch(entry), *map(site.get, ("/v1/replays/1", "/replays/1"))):
            assert refusal(response) == (403, "day_open")
    site.clock.advance(1)
    assert site.get(f"/v1/replays/{entry}").content == scoring(49).replace(player="ada").to_bytes()
    response = ada.fetch(entry)
    assert (response.content, response.headers["Content-Type"]) == (data, "application/json")
    for missing in (entry + 1, 0, 2**70, "x"):
        assert refusal(site.get(f"/v1/replays/{missing}")) == (404, "not_found")


def reordered(moves):
    """Neighbouring swipes of different rows, or of different columns, change places."""
    moves = list(moves)
    for at in range(0, len(moves) - 1, 2):
        if moves[at] // 12 == moves[at + 1] // 12:
            moves[at : at + 2] = moves[at + 1], moves[at]
    return moves


def padded(moves):
    return [code for move in moves for code in ([move, 4, 5] if move % 3 == 0 else [move])]


def test_a_copy_is_accepted_and_flagged_however_it_is_disguised(site):
    ada = site.sign_up("ada")
    _, puzzle = ada.ticket("wipeout")
    original = wander(puzzle, 1)
    source = ada.play(original)["id"]
    disguises = [list, reordered, padded, lambda moves: [*moves[:-5], 0, 14, 2]]
    for number, disguise in enumerate(disguises):
        copier = site.sign_up(f"copier {number}")
        entry = copier.play(with_times(ps.Replay(puzzle, disguise(original.moves))))["id"]
        evidence = site.flags(entry)["copy"]
        assert evidence["earlier"] == source
        assert evidence["overlap"] > 0.8
    assert site.flags(source) == {}
    assert site.flags(ada.play(original)["id"]) == {}
    assert site.flags(site.sign_up("honest").play(wander(puzzle, 2))["id"]) == {}


def test_inhuman_or_missing_times_are_flagged_with_the_figures(site):
    ada = site.sign_up("ada")
    replay = wander(ada.ticket("wipeout")[1], 1)
    count = len(replay.moves)
    for kind, times in [
        ("too_fast", [time // 100 for time in replay.times]),
        ("even_pace", [1000 * move for move in range(1, count + 1)]),
        ("no_times", None),
    ]:
        evidence = site.flags(ada.play(replay.replace(times=times))["id"])[kind]
        assert evidence.pop("message")
        assert evidence


def test_a_solvers_game_is_flagged_on_any_line_but_a_49_alone_is_not(site):
    ada = site.sign_up("ada")
    solution = ps.solve(ada.ticket("wipeout")[1], QUICK_PAR)
    flags = site.flags(ada.play(with_times(solution.replay))["id"])
    assert flags["solver_like"]["par"] == solution.score

    site.clock.advance(24 * 3600)
    _, puzzle = ada.ticket()
    openings = puzzle.start().links()
    games = [puzzle.start() for _ in range(5)]
    for game, opening in zip(games, openings[::-1], strict=False):
        game.play(opening)
    other = next(s for game in games if (s := ps.solve(game, 10 * QUICK_PAR)).score == 49)
    assert site.flags(ada.play(with_times(other.replay))["id"]).keys() == {"solver_like"}

    site.clock.advance(24 * 3600)
    site.stripe()
    assert site.flags(ada.play(with_times(scoring(49)))["id"]) == {}


HOSTILE_NAMES = ["<img src=x onerror=alert(1)>", "\x1b[2Ja\r\nb\u202e", "=1+1", "[red]a;@SUM(A1)"]


def test_hostile_text_stays_text(site, caplog):
    meta = {"note": "</script><script>alert(1)</script>\x1b]0;x\x07"}
    for name in HOSTILE_NAMES:
        site.sign_up(name).play(scoring(7).replace(player=name, meta=meta))
    assert [name for _, name, _ in site.standings()] == HOSTILE_NAMES
    site.flags(1)

    shown = [site.admin("show", entry).out for entry in range(1, 5)] + [site.admin("flags").out]
    assert r"\x1b[2Ja\r\nb\u202e" in shown[1]
    assert "[red]a;@SUM(A1)" in shown[3]
    export = site.admin("export", "snake", "2026-03-10").out
    names = [row["name"] for row in csv.DictReader(io.StringIO(export))]
    assert names[1:] == [r"\x1b[2Ja\r\nb\u202e", "'=1+1", "[red]a;@SUM(A1)"]
    assert '"[red]a;@SUM(A1)"' in export

    pages = [site.get("/").text]
    site.clock.advance(24 * 3600)
    pages += [
        site.get(path).raise_for_status().text for path in ("/boards/snake/all-time", "/replays/1")
    ]
    assert all("&lt;img src=x" in page for page in pages[:2])
    assert not any("<img src=x" in page or "<script>alert" in page for page in pages)
    assert not set("\x1b\x07\u202e") & set("".join([*shown, export, *pages, caplog.text]))
