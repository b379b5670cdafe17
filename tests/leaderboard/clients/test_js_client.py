"""The JavaScript client, in Node, against a real server behind a network that fails on cue."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest
from starlette.responses import JSONResponse, Response

import plurisnake
from tests.leaderboard.players import scoring

CLIENT = Path(plurisnake.__file__).parent / "web/engine/leaderboard.js"
PRELUDE = """
const kept = new Map();
const storage = {
  get length() { return kept.size; },
  key: (at) => [...kept.keys()][at],
  getItem: (key) => kept.get(key) ?? null,
  setItem: (key, value) => kept.set(key, value),
  removeItem: (key) => kept.delete(key),
};
const open = (options) => new Leaderboard(url, { storage: null, ...options });
const failure = (call) => call.then(() => null, (error) => [error.status, error.code]);
const game = (score) => Uint8Array.from(games[score]);
"""
LOST = "the request arrives, and its answer is lost"
PORTAL = Response("<h1>Log in to the wifi</h1>", media_type="text/html")


class Network:
    """Spoils the next requests for a path, each with one of its `faults`."""

    def __init__(self):
        self.faults, self.paths = {}, []

    def before(self, app):
        async def spoilt(scope, receive, send):
            self.paths.append(scope.get("path"))
            fault = next(self.faults.get(scope.get("path"), iter([])), None)
            if fault is LOST:
                await app(scope, receive, self._drop)
                fault = Response(status_code=504)
            await (fault or app)(scope, receive, send)

        return spoilt

    def spoil(self, path, *faults):
        self.faults[path] = iter(faults)

    async def _drop(self, message):
        pass


@pytest.fixture
def network():
    return Network()


@pytest.fixture
def site(serve, tmp_path, network):
    started = serve(tmp_path / "db", network.before)
    started.stripe()
    return started


@pytest.fixture
def node(site):
    """Runs the body of an async function, and gives what it returns."""
    if not shutil.which("node"):
        pytest.skip("Node is not installed")

    def run(body, **values):
        games = {score: list(scoring(score).to_bytes()) for score in (7, 14)}
        values |= {"url": site.url, "games": games}
        program = f"""
            import {{ Leaderboard }} from "{CLIENT.as_uri()}";
            const {{ {", ".join(values)} }} = {json.dumps(values)};
            {PRELUDE}
            console.log(JSON.stringify(await (async () => {{ {body} }})()));
        """
        command = ["node", "--input-type=module"]
        done = subprocess.run(command, input=program, capture_output=True, text=True, timeout=120)
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    return run


def test_it_plays_a_round_and_reads_every_ranking(site, node):
    site.set_round("cup", attempts=1)
    site.set_series("tour", rounds=["cup"])
    seen = node("""
        const [ada, bob, eve] = [open(), open(), open()];
        await ada.signUp("ada"); await bob.signUp("bob"); await eve.signUp("eve");
        await eve.submit(game(14), await eve.ticket({ round: "cup" }));
        await bob.submit(game(7), await bob.ticket({ round: "cup" }));
        const receipt = await ada.submit(game(7), await ada.ticket({ round: "cup" }));
        const ranks = async (...query) =>
          (await ada.ranking(...query)).entries.map(({ rank, name }) => `${rank} ${name}`);
        return {
          rank: receipt.rank,
          again: await failure(ada.ticket({ round: "cup" })),
          left: (await ada.progress("cup")).attempts_left,
          series: await ranks("tour", { cursor: null }),
          friends: await ranks("cup", { players: [ada.player.id, bob.player.id] }),
          own: [...(await ada.replay(receipt.id))].join() === games[7].join(),
          other: await failure(bob.replay(receipt.id)),
          entries: (await ada.entries()).entries.map(({ round }) => round),
          listed: (await ada.listRounds({ series: "tour" })).rounds.map(({ id }) => id),
          known: (await ada.listSeries()).series.some(({ id }) => id === "tour"),
          members: (await ada.series("tour")).rounds,
          attempts: (await ada.round("cup")).attempts,
          players: (await ada.spread("cup")).players,
        };
    """)
    assert seen == {
        "rank": 2,
        "again": [409, "no_attempts_left"],
        "left": 0,
        "series": ["1 eve", "2 bob", "2 ada"],
        "friends": ["1 bob", "1 ada"],
        "own": True,
        "other": [403, "day_open"],
        "entries": ["cup"],
        "listed": ["cup"],
        "known": True,
        "members": ["cup"],
        "attempts": 1,
        "players": 3,
    }


def test_an_account_moves_between_devices_and_is_erased(node):
    seen = node("""
        const [phone, tablet, laptop] = [open({ storage }), open(), open()];
        await phone.signUp("ada");
        await tablet.logIn((await phone.linkCode()).code);
        await laptop.logIn(await phone.newRecoveryCode());
        await tablet.rename("Zoë");
        const { sessions } = await phone.sessions();
        await phone.endSession(sessions[0].id);
        const seen = [sessions.length, await laptop.me(), await open({ storage }).me()];
        await phone.endOtherSessions();
        seen.push(await tablet.me(), (await phone.export()).account.name);
        await phone.erase();
        return [...seen, kept.size];
    """)
    assert seen == [3, None, {"id": 1, "name": "Zoë"}, None, "Zoë", 0]


def test_a_sign_up_whose_answer_was_lost_gives_the_same_player_after_a_reload(node, network):
    network.spoil("/v1/players", LOST, LOST)
    seen = node("""
        const lost = await failure(open({ storage, retries: 0 }).signUp("ada"));
        await open({ storage }).signUp("ada");
        return [lost, await open({ storage }).me(), await failure(open({ storage }).signUp("ada"))];
    """)
    assert seen == [[504, "unreachable"], {"id": 1, "name": "ada"}, [409, "name_taken"]]


def test_a_game_is_sent_until_a_leaderboard_answers_and_counts_once(site, node, network):
    busy = Response(status_code=429, headers={"Retry-After": "1"})
    network.spoil("/v1/scores", busy, PORTAL, LOST)
    waits, entries, queued = node("""
        const board = open({ storage });
        await board.signUp("ada");
        const waits = [];
        const onRetry = (error, seconds) => waits.push([error.status, seconds]);
        await board.submit(game(7), await board.ticket({ game: "snake" }), { onRetry });
        return [waits, (await board.entries()).entries.length, board.queued];
    """)
    assert [status for status, _ in waits] == [429, 200, 504]
    assert (waits[0][1], entries, queued) == (1, 1, [])
    assert site.standings() == [(1, "ada", 7)]


def test_the_queue_outlasts_a_reload_a_logout_and_another_player(site, node, network):
    network.spoil("/v1/scores", Response(status_code=503, headers={"Retry-After": "3600"}))
    seen = node("""
        const first = open({ storage });
        const { recovery_code } = await first.signUp("ada");
        const ticket = await first.ticket({ game: "snake" });
        const leaving = new AbortController();
        const sending = { signal: leaving.signal, onRetry: () => leaving.abort() };
        const seen = [await first.submit(game(14), ticket, sending).catch(({ name }) => name)];

        const next = open({ storage });
        await first.logOut();
        seen.push((await next.resend())[0].error.code);
        await next.signUp("bob");
        seen.push(await next.resend());
        await next.logIn(recovery_code);
        return [...seen, (await next.resend())[0].receipt.score, next.queued];
    """)
    assert seen == ["AbortError", "bad_token", [], 14, []]
    assert site.standings() == [(1, "ada", 14)]


def test_a_refused_game_leaves_the_queue_with_its_verdict(node):
    seen = node("""
        const board = open({ storage });
        await board.signUp("ada");
        const ticket = await board.ticket({ game: "wipeout" });
        const { status, details } = await board.submit(game(7), ticket).catch((error) => error);
        return [status, details.ok, board.queued];
    """)
    assert seen == [422, False, []]


def test_a_link_code_is_sent_once_and_a_long_wait_is_left_to_the_caller(node, network):
    network.spoil("/v1/sessions", LOST)
    network.spoil("/v1/rounds", Response(status_code=503, headers={"Retry-After": "120"}))
    seen = node("""
        const { retryAfter } = await open().listRounds().catch((error) => error);
        return [await failure(open().logIn("ABCDE-ABCDE")), retryAfter];
    """)
    assert seen == [[504, "unreachable"], 120]
    assert [network.paths.count(path) for path in network.faults] == [1, 1]


def test_a_given_token_is_not_stored_and_full_storage_loses_no_game(site, node, network):
    network.spoil("/v1/scores", LOST)
    body = """
        const board = open({ token, storage });
        const ticket = await board.ticket({ game: "snake" });
        storage.setItem = () => { throw new Error("full"); };
        let waiting;
        const onRetry = () => (waiting = board.queued.length);
        return [(await board.submit(game(7), ticket, { onRetry })).rank, waiting, kept.size];
    """
    assert node(body, token=site.sign_up("ada").token) == [1, 1, 0]


def test_a_recovery_whose_answer_was_lost_is_retried(site, node, network):
    code = site.sign_up("ada").recovery_code
    network.spoil("/v1/sessions", LOST)
    body = """
        const { recovery_code } = await open().logIn(code);
        return (await open().logIn(recovery_code)).name;
    """
    assert node(body, code=code) == "ada"


def test_a_token_outlasts_a_server_that_does_not_know_it(node, network):
    unknown = JSONResponse({"code": "bad_token", "message": "unknown"}, 401)
    network.spoil("/v1/players/me", unknown)
    seen = node("""
        await open({ storage }).signUp("ada");
        const board = open({ storage });
        return [await board.me(), board.player, await open({ storage }).me(), await board.me()];
    """)
    assert seen == [None, None, *[{"id": 1, "name": "ada"}] * 2]


def test_no_account_is_made_that_nothing_would_store(node, network, tmp_path):
    (tmp_path / "notes.txt").write_text("not JSON")
    body = """
        const attempt = async (storage) => open({ storage }).signUp("ada");
        const messages = [];
        for (const each of [undefined, `${folder}/no/such.json`, `${folder}/notes.txt`])
          messages.push(await attempt(each).catch(({ message }) => message));
        return messages;
    """
    *unstored, foreign = node(body, folder=str(tmp_path))
    assert [message.startswith("nothing would store") for message in unstored] == [True, True]
    assert foreign.endswith("notes.txt is not a JSON object")
    assert "/v1/players" not in network.paths


def test_a_private_file_keeps_the_account_and_the_queue_for_the_next_run(node, network, tmp_path):
    network.spoil("/v1/scores", Response(status_code=503, headers={"Retry-After": "3600"}))
    file = tmp_path / "ada.json"
    first = """
        const board = open({ storage: file });
        await board.signUp("ada");
        const ticket = await board.ticket({ game: "snake" });
        await board.submit(game(7), ticket, { onRetry() { console.log(0); process.exit(); } });
    """
    node(first, file=str(file))
    second = "return (await open({ storage: file }).resend())[0].receipt.score"
    assert node(second, file=str(file)) == 7
    assert file.stat().st_mode & 0o777 == 0o600


def test_it_works_in_a_proxy_and_without_abort_signal_any(site, node):
    site.set_round("cup", time_limit=90)
    seen = node("""
        delete AbortSignal.any;
        const board = new Proxy(open({ storage }), {});
        await board.signUp("ada");
        const ticket = await board.ticket({ round: "cup" });
        const { score } = await board.submit(game(7), ticket, new AbortController());
        const stored = new Proxy(board.memory, {}).get("player");
        const stranger = open();
        await stranger.signUp("bob");
        const foreign = await failure(stranger.ticketTimes(ticket));
        return [score, board.player.name, stored.name, await board.ticketTimes(ticket), foreign];
    """)
    noon = "2026-03-10T12:00:00Z"
    times = {"issued_at": noon, "expires_at": "2026-03-10T12:01:30Z", "now": noon}
    assert seen == [7, "ada", "ada", times, [404, "not_found"]]


def test_a_game_may_be_in_a_buffer_of_another_realm(node):
    seen = node("""
        const { runInNewContext } = await import("node:vm");
        const foreign = (score) => runInNewContext("Uint8Array.from(it)", { it: games[score] });
        const ada = open();
        await ada.signUp("ada");
        const send = async (bytes) => ada.submit(bytes, await ada.ticket({ game: "snake" }));
        const scores = [(await send(foreign(7))).score, (await send(foreign(14).buffer)).score];
        return [...scores, await send(7).catch(({ name }) => name)];
    """)
    assert seen == [7, 14, "TypeError"]
