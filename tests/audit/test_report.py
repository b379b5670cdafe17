import re
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

import plurisnake as ps
from plurisnake.audit import spread
from plurisnake.games import GAMES
from tests.audit.archives import groups_in, packed, read_rows, season, write_season
from tests.support.cli import run
from tests.support.games import each_reading_of
from tests.support.paths import SAMPLES

MARKUP = "<img src=x onerror=alert(1)>"


def cells(page, section):
    rows = page.locator(f"#{section} tbody tr").all()
    return [row.locator("td").all_inner_texts() for row in rows]


def test_the_report_shows_verdicts_scores_and_groups_that_open(tmp_path, open_page):
    write_season(tmp_path / "season")
    run(
        "audit",
        "season",
        "--any-puzzle",
        "-o",
        "rows.jsonl",
        "--report",
        "#1 50%.html",
        "--groups",
        3,
        cwd=tmp_path,
    )
    rows = read_rows(tmp_path / "rows.jsonl")
    page = open_page(tmp_path / "#1 50%.html")

    assert cells(page, "verdicts") == [["ok", "588", "98.00%"], ["score_mismatch", "12", "2.00%"]]
    assert len(cells(page, "rejected")) == 12
    for game in ("wipeout", "snake"):
        scores = [
            each.score
            for each in season()
            if each.game == game and ps.verify(each, expect=ps.ANY_PUZZLE)
        ]
        ((lowest, *_, highest),) = cells(page, f"scores-{game}")
        assert (lowest, highest) == (f"{min(scores):,}", f"{max(scores):,}")
    sizes = sorted(map(len, groups_in(rows)), reverse=True)[:3]
    assert page.locator("#copies h3 span").all_inner_texts() == [f"{n} replays" for n in sizes]
    assert "cannot show who copied whom" in page.inner_text("#copies")

    pair = re.findall(r"(\d+\.msgpack), index (\d+)", " ".join(cells(page, "copies")[0]))
    assert len(pair) == 2
    page.get_by_text("Side by side").first.click()
    for name, index in pair:
        page.get_by_text(f"{name}[{index}]: Board not checked").wait_for()
    page.get_by_role("link", name="Audit").click()
    page.locator("#copies").wait_for()
    assert page.problems == []
    assert all(url.startswith(("file:", "data:")) for url in page.requests)


def test_names_stay_text_and_the_page_fits_a_phone(tmp_path, open_page):
    games = [season()[number].replace(player=MARKUP) for number in (1, 1, 49)]
    (tmp_path / MARKUP).write_bytes(packed(games) + b"\xc1")
    run("audit", "--any-puzzle", MARKUP, "--report", "report.html", cwd=tmp_path)
    page = open_page(tmp_path / "report.html", phone=True)
    assert page.locator("img").count() == 0
    for section in ("problems", "copies", "rejected"):
        assert MARKUP in cells(page, section)[0][0]
    assert page.evaluate("document.documentElement.scrollWidth") == 375


def test_pairs_of_an_earlier_audit_go_and_other_files_stay(tmp_path):
    write_season(tmp_path / "season")
    run("audit", "--any-puzzle", "season", "--report", "report.html", "--groups", 2, cwd=tmp_path)
    pairs = tmp_path / "report.pairs"
    assert len(list(pairs.iterdir())) >= 2
    (pairs / "notes.html").touch()
    run("audit", "--any-puzzle", "season", "--report", "report.html", "--groups", 0, cwd=tmp_path)
    assert [path.name for path in pairs.iterdir()] == ["notes.html"]


@pytest.mark.parametrize(("game", "highest"), [("snake", 49), ("wipeout", 101_000)])
@given(data=st.data())
def test_every_score_is_in_the_one_bin_that_names_it(game, highest, data):
    scores = data.draw(st.lists(st.integers(0, highest), min_size=1))
    bins = spread.bins(Counter(scores), GAMES[game].score_step)
    assert len(bins) <= 50
    assert sum(count for _, _, count in bins) == len(scores)
    for low, high, count in bins:
        assert count == sum(low <= score <= high for score in scores)


def test_quantiles():
    assert list(spread.quantiles(Counter(range(1, 101))).values()) == [1, 25, 50, 75, 99, 100]


@each_reading_of("wipeout")
def test_each_count_of_empty_cells_has_a_bin_of_its_own(options):
    game = ps.Wipeout(seed=7, **options)
    score_of = {0: game.score}
    for move in ps.load(SAMPLES / "wipeout-solved.msgpack").moves:
        game.play(move)
        score_of[game.empty] = game.score
    bins = spread.bins(Counter(score_of.values()), GAMES["wipeout"].score_step)
    assert [count for _, _, count in bins] == [1] * 31
