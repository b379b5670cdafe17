"""`read_table`, and the data frames that are made from it."""

import io
import zipfile

import pandas as pd
import polars as pl
import pytest

import plurisnake as ps
from tests.support.packing import zipped

PUZZLE = ps.Puzzle("wipeout", seed=7)
PLAIN = ps.Replay(PUZZLE, ["4R", "cU"], score=3431)
TIMED = PLAIN.replace(player="Zoë", times=[500, 1250])


@pytest.fixture
def games(tmp_path):
    """The first name and time come later than Polars looks when it guesses types from rows."""
    (tmp_path / "a.msgpack").write_bytes(PLAIN.to_bytes() * 200)
    forged = PLAIN.replace(score=9999).to_json()
    (tmp_path / "b.zip").write_bytes(zipped({"1": TIMED.to_text(), "2": forged, "3": "junk"}))
    return tmp_path


def test_pandas_and_polars_take_the_same_rows(games):
    table = ps.read_table(games, expect=ps.ANY_PUZZLE)
    polars, pandas = pl.DataFrame(table), pd.DataFrame(table)
    timed, forged, junk = polars.tail(3).to_dicts()
    assert timed == {
        "source": f"{games}/b.zip/1",
        "index": 0,
        "verdict": "ok",
        "message": None,
        "score": 3431,
        "game": "wipeout",
        "puzzle": PUZZLE.id,
        "seed": 7,
        "player": "Zoë",
        "claimed_score": 3431,
        "moves": 2,
        "duration": 1.25,
    }
    assert [forged[key] for key in ("verdict", "score", "claimed_score")] == [
        *("score_mismatch", 3431, 9999)
    ]
    assert {key for key, value in junk.items() if value is not None} == {
        *("source", "index", "verdict", "message")
    }
    assert pandas.shape == polars.shape == (203, 12)
    assert pandas.groupby("player")["duration"].sum().to_dict() == {"Zoë": 1.25}
    assert all(kind in (pl.String, pl.Int64, pl.Float64) for kind in polars.dtypes)


def test_it_takes_several_sources_and_a_puzzle(games):
    other = ps.Puzzle("wipeout", seed=8)
    table = ps.read_table([*games.glob("*.zip"), io.BytesIO(PLAIN.to_bytes())], expect=other)
    assert table["verdict"] == ["wrong_puzzle", "wrong_puzzle", "malformed", "wrong_puzzle"]


def test_no_replays_give_the_columns_alone(tmp_path):
    assert pl.DataFrame(ps.read_table(tmp_path, expect=ps.ANY_PUZZLE)).shape == (0, 12)


def test_wrong_calls_raise(games):
    with pytest.raises(FileNotFoundError):
        ps.read_table(games / "absent", expect=ps.ANY_PUZZLE)
    with pytest.raises(TypeError, match="expect"):
        ps.read_table(games, expect=None)
    with pytest.raises(TypeError, match="bytes"):
        ps.read_table(PLAIN.to_bytes(), expect=ps.ANY_PUZZLE)


def test_an_empty_file_or_member_gets_a_row(tmp_path):
    (tmp_path / "empty.json").touch()
    with zipfile.ZipFile(tmp_path / "games.zip", "w") as archive:
        archive.writestr("ada.msgpack", PLAIN.to_bytes())
        archive.writestr("bob.msgpack", "")
    table = ps.read_table(tmp_path, expect=ps.ANY_PUZZLE)
    assert table["verdict"] == ["malformed", "ok", "malformed"]
    assert table["message"][0] == "there is no replay"
    assert table["source"][2].endswith("games.zip/bob.msgpack")


def test_numbers_that_pandas_holds_as_floats_go_back_in(tmp_path):
    PLAIN.save(tmp_path / "a.json")
    (tmp_path / "b.json").touch()
    games = pd.DataFrame(ps.read_table(tmp_path, expect=ps.ANY_PUZZLE))
    puzzle = ps.Puzzle(games.game[0], seed=games.seed[0], rules=1.0)
    assert (games.seed.dtype, puzzle.seed) == (float, PLAIN.puzzle.seed)
    assert ps.Wipeout(seed=games.seed[0], move_limit=5.0).moves_left == 5
    assert ps.load(games.source[0], index=games["index"][0]).replace(score=3.0).score == 3
    with pytest.raises(TypeError, match="seed must be an int, not NaN"):
        ps.Puzzle("snake", seed=games.seed[1])


def test_a_batch_takes_seeds_that_pandas_holds_as_floats():
    seeds = pd.Series([7, 2**53 - 1, None])
    for given in (seeds.dropna(), list(seeds[:2])):
        batch = ps.WipeoutBatch(given)
        assert [batch[at].puzzle.seed for at in range(2)] == [7, 2**53 - 1]
    with pytest.raises(TypeError, match=r"seeds\[2\] is NaN"):
        ps.SnakeBatch(seeds)
    with pytest.raises(ValueError, match=r"seeds\[0\] is -1"):
        ps.SnakeBatch([-1.0])
