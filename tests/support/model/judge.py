"""The verdict on a replay's bytes, one row of the manual's table after another."""

import json
import math
import re
import zlib
from typing import NamedTuple

from tests.support.model.options import DEFAULTS, defaults
from tests.support.model.shared import BadBoard, Illegal, fold
from tests.support.model.snake import MAX_STEPS, Snake
from tests.support.model.wipeout import Wipeout
from tests.support.model.wire import MAX_DEPTH, Map, Refused, Str, read_msgpack

MAX_BYTES = 1 << 20
MAX_INTEGER = 2**53 - 1
GAMES = {"wipeout": Wipeout, "snake": Snake}
TITLES = {"tilewipeout": "wipeout", "plurisnake": "snake"}
COMMON_KEYS = {
    *("format", "version", "game", "rules", "seed", "board", "moves"),
    *("score", "times", "checks", "player", "ticket", "meta"),
}
ALIASES = {
    key.replace("_", joint): key
    for keys in DEFAULTS.values()
    for key in keys
    for joint in ("", "-")
}


class Outcome(NamedTuple):
    code: str
    score: int | None = None
    move: int | None = None
    rule: str | None = None

    @classmethod
    def of(cls, verdict):
        return cls(verdict.code, verdict.score, verdict.move, verdict.rule)


def judge(data, expect=None):
    """`expect` is a game's name, a revision, a board as the engine writes it, and the options."""
    try:
        require(len(data) <= MAX_BYTES, "too_large")
        is_json = data.removeprefix(b"\xef\xbb\xbf").lstrip(b" \t\r\n").startswith(b"{")
        name, rules, fields = _identify(_read_json(data) if is_json else read_msgpack(data))
        return _play(name, rules, fields, expect)
    except Refused as refusal:
        return Outcome(refusal.code)


def require(condition, code="malformed"):
    if not condition:
        raise Refused(code)


def _read_json(data):
    def convert(value, level):
        if isinstance(value, list | Map):
            require(level <= MAX_DEPTH, "too_large")
        if isinstance(value, list):
            return [convert(item, level + 1) for item in value]
        if isinstance(value, Map):
            return Map([(convert(k, level), convert(v, level + 1)) for k, v in value.pairs])
        return Str(value.encode()) if isinstance(value, str) else value

    try:
        return convert(json.loads(data.decode("utf-8-sig"), object_pairs_hook=Map), 1)
    except ValueError:
        raise Refused("malformed") from None


def text(value):
    require(isinstance(value, Str | bytes))
    try:
        return (value.raw if isinstance(value, Str) else value).decode()
    except UnicodeDecodeError:
        raise Refused("malformed") from None


def integer(value, low=-math.inf, high=math.inf):
    require(type(value) is int or (type(value) is float and value.is_integer()))
    require(low <= value <= high)
    return int(value)


def array(value):
    require(isinstance(value, list) or value == Map([]))
    return value if isinstance(value, list) else []


def _identify(value):
    """The game's name, the revision, and the keys that are not nil."""
    require(isinstance(value, Map))
    keys = [ALIASES.get(key, key) for key in (fold(text(key)) for key, _ in value.pairs)]
    require(all(keys.count(key) <= 1 for key in COMMON_KEYS))
    fields = {k: v for k, (_, v) in zip(keys, value.pairs, strict=True) if v is not None}
    require(fold(text(fields.get("format"))) == "plurisnake-replay")
    version, name = integer(fields.get("version")), fold(text(fields.get("game")))
    name = TITLES.get(re.sub("[ _-]", "", name), name)
    rules = integer(fields.get("rules", 1))
    require(version == 1 and name in GAMES and rules in (1, 2), "unsupported")
    require("moves" in keys and all(keys.count(key) <= 1 for key in defaults(name, rules)))
    return name, rules, fields


def _option(key, value):
    if key == "move_limit":
        return integer(value, 1, 1000)
    if key == "rounding":
        require(fold(text(value)) in ("nearest", "down"))
        return fold(text(value))
    require(isinstance(value, bool))
    return value


def _is_text(move):
    return isinstance(move, Str) or (isinstance(move, bytes) and move >= b" ")


def _swipe(move):
    code = Wipeout.read_move(text(move)) if _is_text(move) else integer(move, 0, 23)
    require(code is not None)
    return code


def _snake_move(move):
    if _is_text(move):
        items = Snake.read_move(text(move))
    else:
        items = list(move) if isinstance(move, bytes) else array(move)
    require(items)
    return [integer(items[0], 0, 1), *(integer(cell, 0, 48) for cell in items[1:])]


def _time(value):
    has_fraction = type(value) is float and 0 <= value < math.inf
    return integer(int(value) if has_fraction else value, 0, MAX_INTEGER)


def _check_extras(fields):
    player = fields.get("player", b"")
    (text if isinstance(player, Str | bytes) else integer)(player)
    text(fields.get("ticket", b""))
    require(isinstance(meta := fields.get("meta", []), Map) or meta == [])


def _start(kind, seed, board, options):
    if not board:
        return kind.deal(seed, **options)
    try:
        game = kind.from_start_board(board, **options)
    except BadBoard:
        raise Refused("bad_board") from None
    require(seed is None or kind.deal(seed).board == game.board, "bad_board")
    return game


def _play(name, rules, fields, expect):
    options = defaults(name, rules)
    options |= {key: _option(key, fields[key]) for key in options if key in fields}
    moves = fields.get("moves", [])
    if name == "wipeout":
        moves = [_swipe(move) for move in (moves if isinstance(moves, bytes) else array(moves))]
    else:
        moves = [_snake_move(move) for move in array(moves)]
    seed, claim = (
        integer(fields[key], 0, MAX_INTEGER) if key in fields else None for key in ("seed", "score")
    )
    board = text(fields.get("board", b""))
    require(seed is not None or board)
    times = [_time(time) for time in array(fields.get("times", []))]
    checks = [integer(c, -(2**31), 2**32 - 1) % 2**32 for c in array(fields.get("checks", []))]
    require(len(times) in (0, len(moves)) and len(checks) in (0, len(moves)))
    _check_extras(fields)
    require(name != "snake" or all(len(move) <= MAX_STEPS + 2 for move in moves), "too_large")

    game = _start(GAMES[name], seed, board, options)
    require(expect in (None, (name, rules, game.board, options)), "wrong_puzzle")
    for i, move in enumerate(moves):
        try:
            game.play(move)
        except Illegal as illegal:
            return Outcome("illegal_move", move=i + 1, rule=illegal.rule)
        if checks and checks[i] != zlib.crc32(game.position_bytes()):
            return Outcome("desync", move=i + 1)
        if times and i and times[i] < times[i - 1]:
            return Outcome("bad_times", move=i + 1)
    return Outcome("ok" if claim in (None, game.score) else "score_mismatch", game.score)
