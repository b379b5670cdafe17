"""A moderator's work under the writers' lock grows no faster than the player's history.

It is counted in statements and in the steps of SQLite's machine, since times are noisy.
"""

from collections import Counter

import pytest
from sqlalchemy import event

from plurisnake.api import Step
from plurisnake.leaderboard.accounts import players
from plurisnake.leaderboard.db import Database
from plurisnake.leaderboard.moderation import flags, pending
from plurisnake.leaderboard.moderation.actions import Moderator
from plurisnake.leaderboard.scores import entries
from tests.leaderboard.players import STRIPED
from tests.leaderboard.seeding import DECISION, add_round


def work(path, length, verbs):
    """Of taking each verb to each entry or flag, in a history of which half is held."""
    with Database(path, create=True) as database, database.write() as tx:
        eve = players.add(tx, "eve", now=0).id
        for id in "ab":
            add_round(tx, id, STRIPED, hold_top=int(id == "a"))
        new = [(eve, "ab"[n % 2], str(n), "", 7, 0.0, False, b"") for n in range(length)]
        ids = entries.add(tx, [entries.NewEntry(*each) for each in new])
        flags.add(tx, [flags.NewFlag(id, eve, "copy", {}) for id in ids])
        assert pending.held_entries(tx, [eve]) == {eve: length // 2}

        done = Counter()
        event.listen(tx, "before_cursor_execute", lambda *_: done.update(["statements"]))
        tx.connection.driver_connection.set_progress_handler(lambda: done.update(["steps"]), 100)
        assert all(Moderator(tx, DECISION).apply([Step(verb, id) for id in ids for verb in verbs]))
        pending.read(tx, eve)
        return done


@pytest.mark.parametrize("verbs", [["hide"], ["dismiss"], ["hide", "dismiss", "restore", "reopen"]])
def test_four_times_the_history_is_four_times_the_work(tmp_path, verbs):
    short, long = (work(tmp_path / f"{length}.db", length, verbs) for length in (100, 400))
    assert long["statements"] == short["statements"]
    assert long["steps"] < 5 * short["steps"]
