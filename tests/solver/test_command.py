import os
import signal
import subprocess
import sys

import pytest

import plurisnake as ps
from tests.support.cli import COMMAND, environment, run, spawn
from tests.support.games import STRIPED_BOARD, random_replay
from tests.support.paths import REJECTED, SAMPLES

QUICK = ("--effort", "0.02")


@pytest.mark.parametrize("suffix", ["msgpack", "json", "txt"])
def test_it_prints_the_line_and_writes_a_replay_that_verifies(name, suffix, tmp_path):
    file = tmp_path / f"best.{suffix}"
    result = run("solve", name.upper(), "--seed", 3, *QUICK, "-o", file, "--player", "machine")
    solution = ps.solve(ps.Puzzle(name, seed=3), 0.02)
    summary, _, line = result.out.partition("\n")
    assert (result.status, result.err) == (0, "")
    assert summary.startswith(f"Score {solution.score} in {len(solution.moves)} moves")
    assert line.split() == [ps.move_text(move) for move in solution.moves]
    assert ps.load(file) == solution.replay.replace(player="machine")


def test_the_answer_is_the_same_without_vector_instructions(name):
    arguments = ("solve", name, "--seed", 4, "--effort", 0.05)
    assert spawn(*arguments, "--json", env={"PLURISNAKE_NO_SIMD": "1"}) == run(*arguments, "--json")


def test_only_a_proved_score_is_called_optimal():
    assert "the best found at effort 0.02" in run("solve", "wipeout", "--seed", 1, *QUICK).out
    assert "not cleared: optimal" in run("solve", "wipeout", "--seed", 1, "--move-limit", 3).out


def test_json_names_the_puzzle():
    (row,) = run("solve", "snake", "--board", STRIPED_BOARD, "--crossing", "--json").rows
    game = ps.Puzzle(**row["puzzle"]).start()
    game.play_all(row["moves"])
    assert game.puzzle.crossing
    assert (row["score"], row["cleared"], row["interrupted"]) == (game.score, True, False)


def test_standard_output_can_take_the_replay_alone():
    written = run("solve", "wipeout", "--seed", 1, *QUICK, "-o", "-")
    assert ps.verify(written.raw, expect=ps.ANY_PUZZLE).ok


def test_a_file_that_cannot_be_written_does_not_lose_the_line(tmp_path):
    result = run("solve", "wipeout", "--seed", 1, *QUICK, "-o", tmp_path / "none" / "best.json")
    assert (result.status, result.out[:5]) == (2, "Score")
    assert "best.json" in result.err


def test_a_review_gives_par_and_the_costliest_moves(name, tmp_path):
    replay = random_replay(name, 2)
    arguments = ("solve", "-", *QUICK, "--mistakes", 2)
    text = run(*arguments, "-o", tmp_path / "par.json", stdin=replay.to_bytes())
    (data,) = run(*arguments, "--json", stdin=replay.to_text()).rows
    assert (text.status, len(data["mistakes"])) == (0, 2)
    assert f"The best found at effort 0.02 is {data['par']}" in text.out
    assert (
        f"This game scores {replay.score}, which is {data['par'] - replay.score} less" in text.out
    )
    for mistake in data["mistakes"]:
        said = f"cost {mistake['cost']}. This line scores {mistake['score']}: "
        assert said + " ".join(mistake["line"]) in " ".join(text.out.split())
    assert ps.load(tmp_path / "par.json").score == data["par"]


def test_a_perfect_game_is_told_so():
    result = run("solve", SAMPLES / "snake-solved.msgpack")
    assert result.out.startswith("Par is 49")
    assert "the same.\nNo better line" in result.out


@pytest.mark.parametrize("code", ["illegal_move", "score_mismatch"])
def test_a_rejected_replay_is_reviewed_and_rejected(code):
    result = run("solve", REJECTED / f"{code}.msgpack", *QUICK)
    assert result.status == 1
    assert "This game scores" in result.out
    assert (
        ps.verify((REJECTED / f"{code}.msgpack").read_bytes(), expect=ps.ANY_PUZZLE).message
        in result.err
    )


@pytest.mark.parametrize(
    ("arguments", "status", "named"),
    [
        (["wipeout"], 2, "--seed or --board"),
        (["chess", "--seed", 1], 2, "no game 'chess'"),
        (["missing.json"], 2, "missing.json"),
        (["snake", "--seed", 1, "--move-limit", 5], 2, "wipeout only"),
        (["snake", "--seed", 1, "--index", 0], 2, "--index"),
        (["snake", "--seed", 1, "--effort", 0], 2, "effort"),
        (["snake", "--seed", 1, "--effort", "nan"], 2, "effort"),
        (["snake", "--seed", 1, "--threads", 0], 2, "threads"),
        (["snake", "--seed", 1, "--json", "-o", "-"], 2, "choose one"),
        ([SAMPLES / "snake.msgpack", "--seed", 1], 2, "its own puzzle"),
        ([SAMPLES / "many.msgpack.gz"], 2, "index"),
        ([REJECTED / "malformed.msgpack"], 1, "malformed.msgpack"),
    ],
)
def test_a_wrong_call_is_named(arguments, status, named):
    result = run("solve", *arguments)
    assert (result.status, result.out) == (status, "")
    assert named in result.err


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_on_a_terminal_it_shows_progress_and_ctrl_c_keeps_the_best_so_far(tmp_path):
    file = tmp_path / "best.msgpack"
    screen, terminal = os.openpty()
    with subprocess.Popen(
        [*COMMAND, "solve", "wipeout", "--seed", "1", "--effort", "1e6", "-o", file],
        stdout=subprocess.PIPE,
        stderr=terminal,
        env=environment(TERM="xterm", COLUMNS="100"),
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        os.close(terminal)
        try:
            shown = b""
            while b"best 1000" not in shown:
                shown += os.read(screen, 4096)
            process.send_signal(signal.SIGINT)
            out, _ = process.communicate(timeout=60)
        finally:
            process.kill()
            os.close(screen)
    verdict = ps.verify(file.read_bytes(), expect=ps.ANY_PUZZLE)
    assert (process.returncode, verdict.ok, verdict.empty) == (130, True, 30)
    assert f"Score {verdict.score}" in out.decode()
    assert b"the best found before Ctrl-C" in out
