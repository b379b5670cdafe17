"""Old tickets go, and all that was known from them stays."""

from sqlalchemy import select

from plurisnake.leaderboard.db import Database, batches, schema
from plurisnake.leaderboard.moderation.archive import Archive
from tests.leaderboard.players import OPERATOR, refusal, scoring
from tests.leaderboard.servers import wait_for


def test_a_long_closed_rounds_tickets_go_and_nothing_that_is_asked_changes(site, monkeypatch):
    monkeypatch.setattr(batches, "FIRST_BATCH", 1)
    site.set_round("heat", closes_at="2026-03-10T13:00:00Z")
    site.set_round("endless")
    ada, bob = site.sign_up("ada"), site.sign_up("bob")
    codes = []
    for _ in range(3):
        codes.append(ada.ticket(round="heat")[0])
        site.clock.advance(10)
    entry = ada.send(scoring(14), codes[1]).json()["id"]
    bob.play(scoring(7), "heat")
    lasting, _ = bob.ticket(round="endless")

    def known():
        evidence = site.get(f"/v1/operator/entries/{entry}", headers=OPERATOR).json()
        with Archive(site.db) as archive, archive.storage() as storage:
            audited = storage.seconds_known([entry])
        return (
            [evidence[key] for key in ("tickets", "ticket_number", "seconds_since_first_ticket")],
            audited,
            ada.call("GET", "/rounds/heat").json()["attempts_used"],
            ada.send(scoring(14), codes[1]).status_code,
            refusal(ada.send(scoring(21), codes[1])),
            refusal(ada.send(scoring(21), codes[0])),
            refusal(bob.send(scoring(14), codes[1])),
        )

    def stored():
        with Database(site.db) as database, database.read() as tx:
            return tx.execute(select(schema.tickets.c.code)).scalars().all()

    site.clock.advance(29 * 86_400)
    wait_for(lambda: site.get("/v1/rounds/heat").json()["final"])
    before = known()
    assert before[:4] == ([3, 2, 30], {entry: 30}, 3, 200)
    assert len(stored()) == 5
    site.clock.advance(2 * 86_400)
    wait_for(lambda: stored() == [lasting])
    assert known() == before
    assert bob.send(scoring(7), lasting).status_code == 201
