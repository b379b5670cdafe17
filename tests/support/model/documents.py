"""Random replays: honest ones, the same in other encoders' dialects, and damaged ones."""

import contextlib
import json
import math
import zlib
from itertools import accumulate

from tests.support.model.judge import COMMON_KEYS, GAMES
from tests.support.model.options import DEFAULTS, combinations, defaults
from tests.support.model.play import legal_move, risky_move
from tests.support.model.shared import Illegal, cell_name
from tests.support.model.wipeout import MOVE_TEXTS
from tests.support.model.wire import Ext, Str

OPTIONS = DEFAULTS["wipeout"] | DEFAULTS["snake"]
KEYS = [*sorted(COMMON_KEYS), *OPTIONS]


def nested(levels):
    return [nested(levels - 1)] if levels > 1 else []


# Values at the edge of some key's type or range.
ODDITIES = [
    *(None, True, False, 0, 1, 2, -1, 23, 24, 48, 49, 255, 256, 1000, 1001),
    *(2**31, -(2**31), -(2**31) - 1, 2**32 - 1, 2**32, 2**53 - 1, 2**53, 2**64 - 1, -(2**63)),
    *(0.5, 1.5, -1.5, -0.0, 1e300, math.nan, math.inf, -math.inf),
    *("", " ", "1", "true", "snake", "WIPEOUT", "sna\u212ae", "plurisnake-replay", "Zoë"),
    *("Tile Wipeout", "pluri_snake", "tile", "\uff13\uff32", "a1\u2013b2", "\u04301+b2", b"a1+b2"),
    *(3, "down", "Nearest", "up", b"down"),
    *("3R", "cu", "3U", "7L", "3R ", "a1", "a1+b2", "A1-B2", "a1+b2-c3", "a1+", "a1 + b2", "h1+h2"),
    *(b"", b"\x00", b"\x00\x01\x02", b"\x18", b"\xff", b"3R", b"snake", Str(b"\xff")),
    *([], [0], [1, 0], [0, 0, 1], [2, 0, 1], [0, "a1", "b1"], [[]], [None], [True]),
    *({}, {"a": 1}, {1: 2}, Ext(b"\x05\x00"), Ext(b"\x00\x01"), nested(31), nested(32)),
]
UNKNOWN_KEYS = ["note", "", "maxMoves", "_score", "move limit", "chec\u212as", "ſeed", "scores"]


def played(chance, *, honest):
    """The fields of a replay. Unless `honest`, any move may be illegal."""
    name = chance.choice(sorted(GAMES))
    rules = chance.choice((1, 2, 2))
    chosen = chance.choice(combinations(name))
    chosen["move_limit"] = chance.choice((1, 5, 100, 100, 1000))
    options = {key: chosen[key] for key in defaults(name, rules)}
    seed = chance.choice((chance.randrange(100), chance.randrange(2**53)))
    game = GAMES[name].deal(seed, **options)
    start = chance.choice(({"seed": seed}, {"board": game.board}))
    start |= chance.choice(({}, {"seed": seed}))

    moves, checks = [], []
    for _ in range(chance.choice((0, 1, 3, 8, 17, 40))):
        pick = legal_move if honest or chance.random() < 0.97 else risky_move
        if (move := pick(game, chance)) is not None:
            with contextlib.suppress(Illegal):
                game.play(move)
            moves.append(move)
            checks.append(zlib.crc32(game.position_bytes()))
    optional = {
        "score": game.score,
        "times": list(accumulate(chance.choice((0, 90, 2000, 70_000, 2**33)) for _ in moves)),
        "checks": checks,
        "player": chance.choice(("ada", "Zoë 李", "12", "x" * 40)),
        "ticket": "abc.def",
        "meta": {"client": "test", "build": [1, {"debug": False, "scale": 1.5}]},
    }
    given = {key: value for key, value in optional.items() if value != [] and chance.random() < 0.6}
    header = {"format": "plurisnake-replay", "version": 1, "game": name, "rules": rules}
    return header | start | options | {"moves": moves} | given


def move_text(move):
    if isinstance(move, int):
        return MOVE_TEXTS[move]
    return "+-"[move[0]].join(map(cell_name, move[1:]))


def _any_case(text, chance):
    return "".join(chance.choice((letter.lower(), letter.upper())) for letter in text)


def typed_board(board, chance):
    """The same board, as loosely as it may be typed."""
    gaps = {
        " ": (" ", "  ", "\t", ",", "; ", "\xa0", "\u3000", "|"),
        "/": ("/", "\n", "\r\n", "\r", " /\n,\n"),
    }
    return "".join(chance.choice(gaps.get(c, c)) for c in _any_case(f"/{board} /", chance))


def in_dialect(fields, chance, *, binary=True):
    """Pairs that must get the same verdict as `fields`. Without `binary`, JSON can hold them."""

    def sometimes():
        return chance.random() < 0.25

    def respell_move(move):
        if sometimes() and (isinstance(move, int) or len(move) > 2):
            text = _any_case(move_text(move), chance).replace("-", chance.choice("-\u2013\uff0d"))
            return as_written(text)
        return bytes(move) if binary and isinstance(move, list) and sometimes() else move

    def respell(key, value):
        match key:
            case "format" | "game" | "rounding" if value != "nearest" or sometimes():
                return _any_case(value, chance)
            case "board":
                return typed_board(value, chance)
            case "moves" if not value:
                return chance.choice(([], {}, None))
            case "moves" if binary and fields["game"] == "wipeout":
                return bytes(value)
            case "moves":
                return [respell_move(move) for move in value]
            case "times":
                return [time + chance.choice((0, 0.25, 0.75)) for time in value]
            case "checks":
                return [check - 2**32 if check >= 2**31 else check for check in value]
            case "player" if value.isdigit():
                return int(value)
            case _ if key == "rules" or key in OPTIONS:
                return None if value == OPTIONS.get(key, 1) else value
        return value

    def as_written(item):
        return item.encode() if binary and isinstance(item, str) and sometimes() else item

    empties = {"times": [[], {}], "checks": [[], {}], "board": [""], "ticket": [""], "meta": [[]]}
    pairs = [(key, respell(key, v) if chance.random() < 0.5 else v) for key, v in fields.items()]
    for key in KEYS:
        if key not in fields and sometimes():
            pairs.append((key, chance.choice([None, *empties.get(key, [])])))
    other_options = [key for key in OPTIONS if key not in fields]
    while sometimes():
        value = chance.choice(ODDITIES[:-1] if binary else (None, 7, "x", [{}], nested(31)))
        pairs.append((chance.choice([*UNKNOWN_KEYS, *other_options]), value))
    if sometimes():
        chance.shuffle(pairs)
    return [(as_written(_respell_key(key, chance)), as_written(value)) for key, value in pairs]


def _respell_key(key, chance):
    if key not in KEYS or chance.random() < 0.7:
        return key
    return _any_case(key.replace("_", chance.choice(("_", "-", ""))), chance)


def damaged(pairs, chance):
    """The pairs with one thing changed, which may or may not be a fault."""
    pairs = list(pairs)
    place = chance.randrange(len(pairs))
    key, value = pairs[place]
    match chance.randrange(8):
        case 0:
            del pairs[place]
        case 1:
            twin = (chance.choice(KEYS), chance.choice((None, value, *ODDITIES[:6])))
            pairs.insert(chance.randrange(len(pairs) + 1), twin)
        case 2:
            pairs[place] = (chance.choice([*ODDITIES, *KEYS]), value)
        case 3 | 4:
            pairs[place] = (key, chance.choice(ODDITIES))
        case _:
            pairs[place] = (key, _nudged(value, chance))
    return pairs


def _nudged(value, chance):
    if isinstance(value, bool):
        return not value
    if isinstance(value, int) and abs(value) < 2**60:
        return value + chance.choice((-1, 1, -3000))
    if not isinstance(value, list | str | bytes) or not value:
        return chance.choice(ODDITIES)
    i, j = chance.randrange(len(value)), chance.randrange(len(value))
    if isinstance(value, list) and chance.random() < 0.8:
        item = _nudged(value[i], chance) if chance.random() < 0.6 else chance.choice(ODDITIES)
        return [*value[:i], item, *value[i + 1 :]]
    return value[:i] + chance.choice((value[:0], value[j : j + 1])) + value[i + 1 :]


def as_json(pairs, chance):
    """A JSON object of these pairs, or None if JSON cannot hold them."""
    gap = chance.choice(("", " ", "\n  ", "\r\n\t"))
    style = {"ensure_ascii": chance.random() < 0.5, "allow_nan": False}
    if not all(isinstance(key, str) for key, _ in pairs):
        return None
    try:
        members = [f"{json.dumps(k, **style)}:{gap}{json.dumps(v, **style)}" for k, v in pairs]
    except (TypeError, ValueError):
        return None
    return f"{gap}{{{gap}{f',{gap}'.join(members)}{gap}}}{gap}".encode()
