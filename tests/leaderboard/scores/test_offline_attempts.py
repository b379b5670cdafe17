"""A score that a backend sends without a ticket is an attempt too."""

import plurisnake as ps
from plurisnake.leaderboard.accounts.sessions import Credential
from plurisnake.leaderboard.accounts.users import User
from plurisnake.leaderboard.competition import competition_in
from plurisnake.leaderboard.db import Database
from plurisnake.leaderboard.scores import submissions
from tests.leaderboard.players import STRIPED, refusal, scoring


def attempts_used(player):
    return player.call("GET", "/rounds/cup").json()["attempts_used"]


def test_an_offline_score_uses_an_attempt_or_the_unused_ticket(site, tmp_path):
    site.set_round("cup", attempts=2, time_limit=60)
    ada = site.user("ada")

    def send(replay):
        return site.send_offline("cup", replay, "ada").status_code, attempts_used(ada)

    assert send(scoring(7).replace(score=49)) == (422, 0)
    assert [send(scoring(7)), send(scoring(7))] == [(201, 1), (200, 1)]
    ticket, _ = ada.ticket(round="cup")
    assert [send(scoring(14)), send(scoring(14)), send(scoring(7))] == [
        (201, 2),
        (200, 2),
        (200, 2),
    ]
    for game in (scoring(14), scoring(21)):
        assert refusal(ada.send(game, ticket)) == (409, "ticket_used")
    assert refusal(site.send_offline("cup", scoring(21), "ada")) == (409, "no_attempts_left")
    assert refusal(ada.ask_for_ticket(round="cup")) == (409, "no_attempts_left")
    scoring(21).save(file := tmp_path / "game.json")
    by_command = site.admin("score", "cup", "ada", file)
    assert (by_command.status, "every attempt" in by_command.err) == (1, True)

    bob = site.user("bob")
    bob.ticket(round="cup"), bob.ticket(round="cup")
    site.clock.advance(60)
    assert refusal(site.send_offline("cup", scoring(21), "bob")) == (409, "no_attempts_left")
    assert site.ranking("cup") == [(1, "Player 1", 14)]


def test_the_limit_holds_within_one_commit(site):
    site.set_round("cup", attempts=3, time_limit=None)
    ada = site.user("ada")
    first, _ = ada.ticket(round="cup")
    site.clock.advance(1)
    second, _ = ada.ticket(round="cup")
    with Database(site.db) as database:
        competition = competition_in(database, clock=site.clock)

        def game(score, ticket=None):
            data = scoring(score).to_bytes()
            verdict = ps.verify(data, expect=STRIPED)
            if ticket:
                return submissions.with_ticket(Credential(ada.id), data, verdict, ticket)
            return submissions.offline(competition, User("ada"), data, verdict, "cup")

        group = [game(2, second), game(3), game(4, first), game(3), game(5), game(6), game(5)]
        outcomes = submissions.commit(competition, group)
    summary = [getattr(each, "code", None) or (each.id, each.created) for each in outcomes]
    made, again = [(id, True) for id in (1, 2, 3)], [(id, False) for id in (2, 3)]
    assert summary == [*made[:2], "ticket_used", again[0], made[2], "no_attempts_left", again[1]]
    assert attempts_used(ada) == 3
