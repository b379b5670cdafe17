"""Flags, dismissals and holds from earlier releases become cases and groups."""

import json
from pathlib import Path

import pytest
from sqlalchemy import NullPool, column, create_engine, insert, make_url, table, text

from plurisnake.client import Operator
from plurisnake.leaderboard.competition import competition_in
from plurisnake.leaderboard.db import Database
from plurisnake.leaderboard.scores import finals
from tests.leaderboard.db.test_kept_databases import each_kind, kept  # noqa: F401
from tests.leaderboard.servers import OPERATOR_KEY, Clock

pytestmark = pytest.mark.usefixtures("unscreened")

ADA, ZOE, CHEAT, OFFLINE = 1, 2, 3, 5
# It is the only entry of the round `encore`, and its player's only one in the series `cup`.
HOLD_ENTRY_11 = (
    f"INSERT INTO holds (flag, player, round) VALUES (101, {OFFLINE}, 'encore')",
    "UPDATE entries SET state = 'held' WHERE id = 11",
    "DELETE FROM standings WHERE entry = 11",
    "DELETE FROM tallies WHERE ranking = 'encore' OR ranking = 'cup' AND band = 49",
    "UPDATE tallies SET players = players - 1 WHERE ranking = 'cup' AND level > 0",
)


def add_copies(tx, release, *copies):
    """As that release stored them. Each is a flag's id, an entry, its player and its source."""
    for id, entry, player, source in copies:
        evidence = json.dumps({"earlier": source, "message": "odd"})
        row = {"id": id, "entry": entry, "kind": "copy", "evidence": evidence, "dismissed": False}
        if release != "0.1.0":
            row |= {"player": player, "source": source}
        tx.execute(insert(table("flags", *map(column, row))).values(row))
    tx.execute(text("UPDATE counters SET last = 200 WHERE name = 'flags'"))


def writing(db):
    """Without migrating it."""
    is_file = isinstance(db, Path)
    url = f"sqlite:///{db}" if is_file else make_url(db).set(drivername="postgresql+psycopg")
    return create_engine(url, poolclass=NullPool).begin()


@each_kind
@pytest.mark.parametrize("release", ["0.1.0", "0.2.0"])
def test_stored_copies_become_one_case_and_dismissals_stand(serve, kept, release, kind):  # noqa: F811
    db, _ = kept(release, kind)
    with writing(db) as tx:
        add_copies(tx, release, (101, 4, ADA, 3), (102, 7, OFFLINE, 4))
    site = serve(db, clock=Clock("2026-03-11T13:00:00"))
    operator = Operator(site.url, OPERATOR_KEY)
    operator.act([("unban", CHEAT)], "their copy was dismissed")
    assert [(case.player, case.group) for case in operator.cases()] == [(ADA, [ZOE, OFFLINE])]

    operator.judge(ADA, "clear", "one method", group=True)
    assert not any("copy" in case.signals for case in operator.cases())
    operator.act([("reopen", 1)], "a second look")
    assert next((case.player, case.group) for case in operator.cases()) == (CHEAT, [ADA])


@each_kind
def test_stored_holds_stay_until_they_are_cleared(serve, kept, kind):  # noqa: F811
    db, _ = kept("0.2.0", kind)
    with writing(db) as tx:
        add_copies(tx, "0.2.0", (101, 11, OFFLINE, 3))
        for statement in HOLD_ENTRY_11:
            tx.execute(text(statement))
    site = serve(db, clock=Clock("2026-03-12T13:00:00"))
    operator, returned = Operator(site.url, OPERATOR_KEY), site.user("u-2")
    cases = {case.player: case for case in operator.cases()}
    assert (cases[OFFLINE].held, site.ranking("encore")) == (1, [])
    assert (cases[returned.id].round, cases[returned.id].signals[0]) == ("final", "solver_like")
    operator.judge(OFFLINE, "clear", "their own game")
    assert site.ranking("encore") == [(1, "Offline", 49)]


@each_kind
def test_what_was_over_before_the_upgrade_is_final_and_not_announced(serve, kept, kind):  # noqa: F811
    db, _ = kept("0.2.0", kind)
    with writing(db) as tx:
        for statement in (
            # As they are stored until someone opens one of their games.
            "UPDATE rounds SET closed = false",
            "INSERT INTO series (id, title, version, removed) "
            "VALUES ('past', 'past', 0, false), ('ahead', 'ahead', 0, false)",
            "INSERT INTO series_rounds (series, round, place) VALUES "
            "('past', 'snake-2026-03-09', 0), ('past', 'snake-2026-03-10', 1), "
            "('ahead', 'snake-2026-03-10', 0), ('ahead', 'snake-2026-03-13', 1)",
        ):
            tx.execute(text(statement))
    site = serve(db, clock=Clock("2026-03-11T13:00:00"))
    paths = ("rounds/snake-2026-03-10", "rounds/snake-2026-03-11", "series/past", "series/ahead")
    assert [site.get(f"/v1/{it}").json()["final"] for it in paths] == [True, False, True, False]

    site.clock.advance(3 * 86_400)
    with Database(db) as database:
        while finals.announce(competition_in(database, clock=site.clock)):
            pass
    announced = {it.round or it.series for it in Operator(site.url, OPERATOR_KEY).events()}
    assert "ahead" in announced
    assert not announced & {"snake-2026-03-10", "wipeout-2026-03-10", "past"}
