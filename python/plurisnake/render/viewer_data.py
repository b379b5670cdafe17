"""What the viewer is told, as plain JSON data: each replay's frames, verdict and facts."""

from __future__ import annotations

import base64
import json
from collections.abc import Callable, Iterable, Sequence
from itertools import islice, zip_longest
from typing import TYPE_CHECKING, Any

from plurisnake._native import Puzzle, Replay, Verdict, move_text, play_json
from plurisnake.games import GAMES
from plurisnake.render.story import shared
from plurisnake.render.words import clip, origin
from plurisnake.replay.escaping import escape

if TYPE_CHECKING:
    from plurisnake.solver import Review

Data = dict[str, Any]

_LONGEST_LABEL = 80
_LONGEST_FACT = 400
_MOST_META_KEYS = 24
_SHORT_ID = 8


def viewer_data(
    verdicts: Sequence[Verdict],
    labels: Sequence[str] = (),
    *,
    par: Replay | None = None,
    review: Review | None = None,
) -> Data:
    """The data for up to two verdicts. `par` and `review` are about the first."""
    given = zip_longest(verdicts, labels[: len(verdicts)])
    lines = [_line(verdict, label) for verdict, label in given]
    replays = [verdict.replay for verdict in verdicts if verdict.replay is not None]
    games = dict.fromkeys(GAMES[replay.game].title for replay in replays)
    title = " · ".join(filter(None, [" and ".join(line["label"] for line in lines), *games]))
    data: Data = {"title": title or "plurisnake", "lines": lines}
    if len(replays) == 2 and replays[0].puzzle == replays[1].puzzle:
        data["shared"] = shared(*verdicts)
    first = verdicts[0].replay if verdicts else None
    if first is not None and review is not None:
        # Where the page stops at a fault and the review went on past it, only its par holds.
        is_whole = len(review.outlook) == len(lines[0]["frames"])
        par_alone = {"par": _par(first.puzzle, review.par_line)}
        data["review"] = review_data(first, review) if is_whole else par_alone
    elif first is not None and par is not None:
        data["review"] = {"par": _par(par.puzzle, par.moves)}
    return data


def review_data(replay: Replay, review: Review) -> Data:
    """A review, with the frames of each line that it suggests."""
    plain = review.to_dict()
    for mistake in plain["mistakes"]:
        moves = [*replay.moves[: mistake["move"] - 1], *mistake.pop("line")]
        mistake["frames"] = _frames(replay.puzzle, moves, mistake["move"])
    par = _par(replay.puzzle, plain["par_line"])
    return {"par": par, "outlook": plain["outlook"], "mistakes": plain["mistakes"]}


def download_of(replay: Replay) -> Data | None:
    """The replay as a file for the page to offer, in the first form that can hold it."""
    forms: dict[str, Callable[[], bytes]] = {
        "msgpack": replay.to_bytes,
        "json": lambda: replay.to_json().encode(),
    }
    for suffix, encode in forms.items():
        try:
            content = base64.b64encode(encode()).decode()
        except ValueError:
            continue
        return {
            "name": f"{replay.game}-{replay.fingerprint[:_SHORT_ID]}.{suffix}",
            "base64": content,
        }
    return None


def _line(verdict: Verdict, label: str | None) -> Data:
    replay = verdict.replay
    line: Data = {
        "label": _shown(label or (replay and replay.player) or "Replay", _LONGEST_LABEL),
        "verdict": verdict.to_dict() | {"message": escape(verdict.message)},
        "frames": [],
    }
    if replay is None:
        return line
    moves = replay.moves
    reached = len(moves) if verdict.move is None else verdict.move
    return line | {
        "frames": list(islice(replay.frames(), reached + 1)),
        "refused": move_text(moves[reached - 1]) if verdict.code == "illegal_move" else None,
        "unplayed": len(moves) - reached,
        "times": replay.times[:reached] if replay.times else None,
        "facts": _facts(replay, verdict),
        "file": download_of(replay),
    }


def _facts(replay: Replay, verdict: Verdict) -> list[tuple[str, str]]:
    known = {
        "Player": replay.player,
        "Puzzle": origin(replay.puzzle).capitalize(),
        "Rules": f"Revision {replay.puzzle.rules}",
        "Claimed score": "None" if replay.score is None else f"{replay.score:,}",
        "Computed score": None if verdict.score is None else f"{verdict.score:,}",
        "Fingerprint": replay.fingerprint,
    }
    facts = [(name, _shown(value)) for name, value in known.items() if value is not None]
    return facts + _meta_facts(replay)


def _meta_facts(replay: Replay) -> list[tuple[str, str]]:
    meta = replay.meta or {}
    # The prefix keeps a key of the player's choosing from passing for one of the verifier's facts.
    facts = [
        (f"meta.{_shown(key, _LONGEST_LABEL)}", _shown(value))
        for key, value in islice(meta.items(), _MOST_META_KEYS)
    ]
    if len(meta) > _MOST_META_KEYS:
        facts.append(("meta", f"and {len(meta) - _MOST_META_KEYS:,} more keys"))
    return facts


def _shown(value: object, longest: int = _LONGEST_FACT) -> str:
    return escape(clip(value if isinstance(value, str) else repr(value), longest))


def _par(puzzle: Puzzle, moves: Iterable[Any]) -> Data:
    start, *frames = _frames(puzzle, moves, 0)
    return {"score": (frames[-1] if frames else start)["score"], "frames": frames}


def _frames(puzzle: Puzzle, moves: Iterable[Any], first: int) -> list[Data]:
    frames: list[Data] = json.loads(play_json(puzzle, moves, first))["frames"]
    return frames
