"""Writes this release's databases into kept/, for every later release to open.

Run it once for each release that changes the schema: python -m tests.leaderboard.keep
"""

import json
import shutil
import tempfile
from pathlib import Path

import plurisnake as ps
from plurisnake.leaderboard import Limits, create_app
from plurisnake.leaderboard.db import migrations
from tests.leaderboard.databases import throwaway_postgres
from tests.leaderboard.players import OPERATOR, Player, Site, in_links, scoring, wander
from tests.leaderboard.servers import OPERATOR_KEY, QUICK_PAR, Clock, in_thread, wait_for

KEPT = Path(__file__).with_name("kept")
LIMITS = Limits(address_rate=1000, player_rate=1000)
BOARDS = [
    f"{game}/{day}"
    for game in ("snake", "wipeout")
    for day in ("2026-03-10", "2026-03-11", "all-time")
]


def live_through_two_days(site):
    """Leaves a row in every table. Gives what a later release needs in order to carry on."""
    site.stripe()
    ada, zoe, cheat, gone = map(site.sign_up, ("ada", "Zoë 小林", "cheat", "gone"))
    game = wander(ada.ticket("wipeout")[1], 1)
    entries = [ada.play(game), cheat.play(game), zoe.play(scoring(49)), ada.play(scoring(49))]
    entries += [zoe.play(wander(game.puzzle, 2)), gone.play(scoring(7))]
    site.post(
        "/v1/operator/scores/snake/today?user=u-1&name=Offline",
        content=scoring(14).to_json(),
        headers=OPERATOR,
    ).raise_for_status()
    site.flags(1)
    site.act("dismiss", 1, "--by", "mo")
    site.act("hide", entries[4]["id"], "--by", "mo")
    site.act("ban", cheat.id, "--by", "mo")
    site.delete("/v1/players/me", headers=gone.headers).raise_for_status()

    site.clock.set("2026-03-11T12:00:00")
    site.get("/v1/replays/1").raise_for_status()
    site.stripe()
    used, _ = ada.ticket()
    ada.send(scoring(21), used).raise_for_status()
    carried_on = hold_a_tournament(site, ada, zoe)
    today = wander(zoe.ticket("wipeout")[1], 3)
    site.flags(source := zoe.play(today)["id"])
    return {
        "player": {"id": ada.id, "name": ada.name, "token": ada.token},
        "banned_token": cheat.token,
        "used_ticket": used,
        "unused_ticket": ada.ticket()[0],
        "last_entry": source,
        "last_replay": today.to_json(),
        "tournament": carried_on,
    }


def hold_a_tournament(site, ada, zoe):
    """Rounds in each state, series of both kinds, a pattern, devices, codes and an erased user."""
    site.set_round("heat", closes_at="2026-03-11T12:01:00Z", title="The heat")
    site.set_round("final", attempts=1, time_limit=86_400, hold_top=3)
    site.set_round("encore", opens_at="2026-03-12T00:00:00Z")
    site.set_round("secret", puzzle={"game": "wipeout"}, opens_at="2026-03-12T00:00:00Z")
    site.set_series("cup", title="The cup", rounds=["heat", "final", "encore"])
    site.set_series("march", game="snake", **{"from": "2026-03-11", "to": "2026-03-31"})
    pattern = {"puzzle": {"move_limit": 60}, "attempts": 3, "time_limit": None}
    site.operate("PUT", "daily/wipeout", **pattern).raise_for_status()
    ada.play(scoring(14), "heat"), zoe.play(scoring(21), "heat")
    site.send_offline("encore", scoring(49), "u-1").raise_for_status()
    zoe.send(b"no replay")
    leaver = site.user("u-2")
    site.flags(suspect := leaver.play(scoring(49), "final")["id"])
    site.plant((suspect, "solver_like"))
    zoe.report(entry=1).raise_for_status()
    leaver.call("DELETE").raise_for_status()
    site.clock.advance(60)
    return {
        "held_ticket": ada.ticket(round="final")[0],
        "second_token": site.log_in(ada.link_code()).json()["token"],
        "recovery_code": ada.recovery_code,
        "link_code": zoe.link_code(),
        "moderator_key": site.act("issue-key", "mo").strip(),
    }


def crown_a_winner(site, ada):
    """A guest, the site's settings, and a scaled series whose round was won on moves."""
    site.operate("PATCH", "site", title="Ada's puzzles", accent="#0a7").raise_for_status()
    guest = Player(site, **site.post("/v1/players", json={}).json())
    site.set_round("sprint", tie_break="moves")
    site.set_series("sprints", rounds=["sprint"], scale="percent", best=1)
    ada.play(in_links(3, 3), "sprint"), guest.play(in_links(6), "sprint")
    site.operate("PUT", "rounds/sprint", closes_at="now").raise_for_status()
    wait_for(lambda: site.get("/v1/series/sprints").json()["final"])
    return {"id": guest.id, "name": guest.name, "token": guest.token}


def winners_snapshot(site, guest):
    """The same as `snapshot`, for what the first two releases did not have."""
    paths = ["rankings/sprint", "rankings/sprints", "series/sprints", "operator/site"]
    paths += ["operator/events?limit=25", "operator/stats", "operator/players/2/activity"]
    return {
        path: site.get(f"/v1/{path}", headers=OPERATOR).raise_for_status().json() for path in paths
    } | {"guest": guest.call("GET", "/entries").json()}


def tournament_snapshot(site, player):
    """The same as `snapshot`, for what the first release did not have."""
    rounds = ("heat", "final", "encore", "secret", "wipeout-2026-03-12")
    paths = [f"operator/rounds/{id}" for id in rounds] + ["operator/daily/wipeout", "series"]
    paths += ["operator/cases", "operator/moderators"]
    paths += [f"rankings/{id}" for id in (*rounds, "cup", "march")]
    return {path: site.get(f"/v1/{path}", headers=OPERATOR).json() for path in paths} | {
        path: player.call("GET", path).json() for path in ("/entries", "/sessions")
    }


def snapshot(site, player):
    """All that can be seen from outside, and that no later release may lose or change."""
    flags = site.admin("flags", "--all", "--json").rows

    def as_sent(entry):
        if (public := player.fetch(entry)).is_error:
            return public.status_code
        return site.get(f"/v1/replays/{entry}", headers=OPERATOR).content.hex()

    return {
        "boards": {board: site.page(*board.split("/"))["entries"] for board in BOARDS},
        "replays": list(map(as_sent, range(1, 12))),
        "flags": [[f["id"], f["entry"], f["kind"], f["dismissed"], f["evidence"]] for f in flags],
        "log": [[a["verb"], a["subject"], a["reason"]] for a in site.admin("log", "--json").rows],
        "par": site.admin("show", 1, "--json").rows[0]["par"],
    }


def keep(db, stem):
    clock = Clock()
    app = create_app(
        db, operator_key=OPERATOR_KEY, par_effort=QUICK_PAR, clock=clock, limits=LIMITS
    )
    with in_thread(app) as url, Site(url, db, clock) as site:
        facts = live_through_two_days(site)
        facts["tie_break"] = "moves"
        facts["time"] = clock.now
        ada = Player(site, **facts["player"])
        facts["guest"] = crown_a_winner(site, ada)
        facts["winners"] = winners_snapshot(site, Player(site, **facts["guest"]))
        facts["snapshot"] = snapshot(site, ada)
        facts["tournament"]["snapshot"] = tournament_snapshot(site, ada)
    with open(stem.with_name(f"{stem.name}.json"), "x") as file:
        print(json.dumps(facts), file=file)


def main():
    release = KEPT / ps.__version__
    release.mkdir()
    with tempfile.TemporaryDirectory() as folder:
        keep(db := Path(folder, "leaderboard.db"), release / "sqlite")
        shutil.copyfile(db, release / "sqlite.db")
    with throwaway_postgres() as postgres:
        keep(url := postgres.emptied_database(), release / "postgresql")
        dump = postgres.run("pg_dump", "--no-owner", "--no-privileges", url)
    # Lines for psql that older versions of it do not know.
    lines = (line for line in dump.splitlines(keepends=True) if "restrict " not in line)
    (release / "postgresql.sql").write_text("".join(lines), encoding="utf-8")
    print(f"kept schema {migrations.HEAD} in {release}")


if __name__ == "__main__":
    main()
