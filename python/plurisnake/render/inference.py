"""What `infer-rules` found, as text for an app's developer."""

import json
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from rich.text import Text

from plurisnake._native import Puzzle, Verdict, verify
from plurisnake._plurals import counted
from plurisnake.drawing.frames import Frame
from plurisnake.games import GAMES
from plurisnake.render import terminal, transcript, words
from plurisnake.render.story import Story

Finding = Mapping[str, Any]


def report(findings: Iterable[Finding], *, symbols: bool) -> Text:
    return Text("\n\n").join(part for found in findings for part in _paragraphs(found, symbols))


def nearest_in_a_line(found: Finding) -> str:
    return f"{_no_fit(found)} {_breach(found['nearest'])}"


def _paragraphs(found: Finding, symbols: bool) -> Iterator[Text]:
    if nearest := found["nearest"]:
        yield _lines(Text(_no_fit(found), "bold"), _breach(nearest))
        yield from _position_at_fault(_verdict(nearest), symbols)
        return
    fits = [_with_revision(found["game"], fit) for fit in found["fits"]]
    sets = "1 set of options" if len(fits) == 1 else f"{len(fits)} sets of options, strictest first"
    title, replays = GAMES[found["game"]].title, counted(found["replays"], "replay")
    yield _lines(Text(f"{title}: {replays} verified under {sets}.", "bold"), *_table(fits))
    for question in found["open"]:
        yield _experiment(question, symbols)
    advice = "the row that these trials leave" if found["open"] else "these keys"
    yield Text(f"Have the app write {advice} into each replay.")


def _with_revision(game: str, options: dict[str, Any]) -> dict[str, Any]:
    return {"rules": Puzzle(game, seed=0, **options).rules, **options}


def _table(sets: list[dict[str, Any]]) -> Iterator[str]:
    rows = [list(sets[0]), *([json.dumps(value) for value in each.values()] for each in sets)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        yield "  " + "  ".join(map(str.ljust, row, widths)).rstrip()


def _experiment(question: Finding, symbols: bool) -> Text:
    key, puzzle = question["key"], question["puzzle"]
    meaning = GAMES[puzzle.game].options[key]["help"]
    dealt = "" if puzzle.seed is None else f", which is seed {puzzle.seed}"
    return _lines(
        Text(f"Left open: {key} ({meaning})", "bold"),
        f"Start the app on this board{dealt}:",
        puzzle.board,
        *_board(puzzle.start().frame, terminal.NO_MARKS, symbols),
        Text.assemble("Play: ", (" ".join(question["moves"]), "bold")),
        *(f"  with {_setting(key, value)}, {seen}" for value, seen in question["outcomes"]),
    )


def _no_fit(found: Finding) -> str:
    nearest = found["nearest"]
    settings = ", ".join(_setting(key, value) for key, value in nearest["options"].items())
    return (
        f"{GAMES[found['game']].title}: no set of options fits. The nearest ({settings}) "
        f"verifies {nearest['verified']} of {counted(found['replays'], 'replay')}."
    )


def _verdict(nearest: Finding) -> Verdict:
    return verify(nearest["replay"], expect=nearest["replay"].puzzle)


def _breach(nearest: Finding) -> str:
    return f"The first to break it is {nearest['label']}: {words.verdict_line(_verdict(nearest))}"


def _position_at_fault(verdict: Verdict, symbols: bool) -> Iterator[Text]:
    """The position that refused a move or differs from the app's, or else the last one."""
    story = Story(verdict)
    frame = story.frame(story.last)
    yield _lines(
        Text.assemble((f"Move {story.last}: ", "bold"), transcript.caption(story, story.last)),
        *_board(frame, transcript.marks(story, story.last), symbols),
        words.status(frame),
    )


def _board(frame: Frame, marks: terminal.Marks, symbols: bool) -> tuple[Text, Text]:
    return terminal.board(frame, marks, symbols=symbols), terminal.legend(frame, symbols=symbols)


def _setting(key: str, value: object) -> str:
    return f"{key}: {json.dumps(value)}"


def _lines(*lines: Text | str) -> Text:
    return Text("\n").join(Text(line) if isinstance(line, str) else line for line in lines)
