"""The readers of typed values, and the commands' use of them."""

import random
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta, timezone
from functools import partial

import pytest
import typer

from plurisnake import values
from plurisnake.cli.app import build
from tests.support.cli import run
from tests.support.paths import SAMPLES

SIX_PM = datetime(2030, 4, 8, 18, tzinfo=UTC)


@pytest.mark.parametrize(
    "typed",
    [
        "2030-04-08T18:00:00Z",
        "2030-04-08T18:00Z",
        "2030-04-08t18:00:00.000z",
        "20300408T180000Z",
        " 2030-04-08 18:00 UTC ",
        "2030-04-08 18:00 utc",
        "2030-04-08 18:00:00+00",
        "2030-04-08 20:00 +0200",
        "2030-04-08 20:00 UTC+2",
        "2030-04-08 12:30 GMT-05:30",
        "2030/4/8 6pm GMT",
        "Mon, 08 Apr 2030 18:00:00 GMT",
        "April 8, 2030 at 6:00 PM UTC",
        SIX_PM.astimezone(timezone(timedelta(hours=9))),
    ],
)
def test_a_time_is_read_as_people_write_it(typed):
    assert values.parse_time(typed).isoformat() == SIX_PM.isoformat()


@pytest.mark.parametrize(
    ("read", "typed", "value"),
    [
        (values.parse_date, "2030-04-08", date(2030, 4, 8)),
        (values.parse_date, "25/4/2030", date(2030, 4, 25)),
        (values.parse_date, date(30, 4, 8), date(30, 4, 8)),
        (values.parse_seconds, "900", 900),
        (values.parse_seconds, "15m", 900),
        (values.parse_seconds, "15 Minutes", 900),
        (values.parse_seconds, "1.5h", 5400),
        (values.parse_seconds, "1:30:00", 5400),
        (values.parse_seconds, timedelta(days=2), 172_800),
        (values.parse_duration, "0.25", 0.25),
        (partial(values.parse_duration, unit=60), "90", 5400),
        (partial(values.parse_duration, unit=60), "90s", 90),
        (values.parse_int, "\N{FULLWIDTH DIGIT SEVEN}", 7),
        (values.parse_int, "1_000", 1000),
        (values.parse_int, float(2**53 - 1), 2**53 - 1),
        (values.parse_ids, "1,2.", [1, 2]),
        (values.parse_ids, "#1; 2,)", [1, 2]),
        (values.parse_slug, " Spring-1", "spring-1"),
        (values.parse_game, "Tile Wipeout", "wipeout"),
    ],
)
def test_other_values_are_too(read, typed, value):
    assert read(typed) == value


@pytest.mark.parametrize(
    ("read", "typed", "cause"),
    [
        (values.parse_time, "2030-02-30T18:00:00Z", "no such day"),
        (values.parse_time, "2030-13-01T18:00:00Z", "no such day"),
        (values.parse_time, "2030-04-08 18:00", "no zone"),
        (values.parse_time, datetime(2030, 4, 8, 18), "no zone"),
        (values.parse_time, "2030-04-08 18:00 CST", "zone CST"),
        (values.parse_time, "2030-04-08", "no time of day"),
        (values.parse_time, "04/08/2030 18:00 UTC", "in doubt"),
        (values.parse_time, "April 2030 18:00 UTC", "in doubt"),
        (values.parse_time, "8 April 18:00 +0200", "in doubt"),
        (values.parse_time, "18:00 UTC", "not a time"),
        (values.parse_time, "2030-04-08T25:00Z", "not a time"),
        (values.parse_time, "2030-04-08T18:00+99:00", "not a time"),
        (values.parse_time, "2030-04-08T18:00+01:75", "not a time"),
        (values.parse_time, "2030-04-08 18:00 02:00 UTC", "not a time"),
        (values.parse_time, "2030-04-08 18.30 UTC", "not a time"),
        (values.parse_time, "0001-01-01T00:00+01:00", "calendar"),
        (values.parse_time, 1_900_000_000, "not a time"),
        (values.parse_date, "2030-02-29", "no such day"),
        (values.parse_date, "2030-04", "in doubt"),
        (values.parse_date, "2030-04-08 18:00", "date alone"),
        *((values.parse_duration, typed, "15m") for typed in ("1:30", "1,5h", "-5", "nan", "")),
        (values.parse_duration, "1 month", "15m"),
        (values.parse_seconds, "1.5", "whole number of seconds"),
        (values.parse_int, "1,234,567", "as in 1234567"),
        (values.parse_int, "1.000", "as in 1000"),
        *((values.parse_int, typed, "whole number") for typed in ("7.5", "", True, "9" * 5000)),
        (values.parse_number, "0,5", "0.5"),
        (values.parse_number, "inf", "not a number"),
        (values.parse_id, "bob", "'bob' is not an id"),
        (values.parse_id, "0", "not an id"),
        (values.parse_slug, "spring cup", "hyphens"),
        (values.parse_game, "chess", "snake or wipeout"),
    ],
)
def test_what_is_wrong_or_in_doubt_gets_its_cause(read, typed, cause):
    with pytest.raises(ValueError, match=cause):
        read(typed)


def test_any_text_gets_a_value_or_a_value_error():
    pieces = [*"0123456789-+:., /TZhmse\0\ud800²", "2030", "04", "UTC", "pm", "April", "9" * 30]
    readers = [read for name, read in vars(values).items() if name.startswith("parse_")]
    readers.remove(values.parse_choice)
    chance, accepted = random.Random(0), 0
    for _ in range(2000):
        text = "".join(chance.choices(pieces, k=chance.randrange(10)))
        for read in readers:
            with suppress(ValueError):
                read(text)
                accepted += 1
    assert accepted > 500


@pytest.mark.parametrize(
    "call",
    [
        ("deal", "PluriSnake", "--seed", "7.0"),
        ("record", "Tile Wipeout", "--seed", 7, "--rounding", "DOWN", "-o", "-", "3R"),
        ("verify", SAMPLES / "snake.json", "--game", "plurisnake", "--seed", 7),
        ("solve", "TileWipeout", "--move-limit", 2, "--seed", 7, "--effort", 0.01),
    ],
    ids=lambda call: call[0],
)
def test_commands_take_any_spelling(call):
    assert run(*call).status == 0


@pytest.mark.parametrize(
    ("call", "said"),
    [
        (("deal", "snake", "--seed", "1,234,567"), "as in 1234567"),
        (("view", "--port", "70000"), "type 65535 or less"),
        (("view", "--index", "first"), "type digits only"),
        (("solve", "snake", "--effort", "0,5"), "such as 2 or 0.5"),
        (("convert", "a", "b", "--to", "xml"), "type msgpack, json, jsonl or txt"),
    ],
)
def test_a_wrong_value_is_refused_in_our_own_words(call, said):
    result = run(*call, env={"COLUMNS": "200"})
    assert result.status == 2
    assert call[-2] in result.err and said in " ".join(result.err.replace("│", "").split())


def test_no_help_shows_a_python_type(capsys):
    def commands(command):
        yield command
        for each in getattr(command, "commands", {}).values():
            yield from commands(each)

    for command in commands(typer.main.get_command(build())):
        command.get_help(command.context_class(command, help_option_names=["--help"]))
        shown = capsys.readouterr().out
        assert "--help" in shown and "<" not in shown.partition("Examples")[0], command.name
