"""The games and their options, until the core describes them."""

from typing import Any

GAMES: list[dict[str, Any]] = [
    {
        "name": "wipeout",
        "title": "Tile Wipeout",
        "options": [
            {
                "key": "move_limit",
                "since": 1,
                "default": 100,
                "help": "the moves allowed",
                "schema": {"type": "integer"},
            }
        ],
    },
    {
        "name": "snake",
        "title": "PluriSnake",
        "options": [
            {
                "key": "crossing",
                "since": 1,
                "default": False,
                "help": "let a slide cross another snake's link",
                "schema": {"type": "boolean"},
            }
        ],
    },
]
