"""Keeps what a player has padded their replay with from costing every visitor of its page."""

from plurisnake import Replay, verify
from plurisnake.leaderboard.competition.names import MAX_LENGTH

# The longest game, with its times and checks, is well within this as msgpack or plain JSON.
SHOWN_WHOLE_BYTES = 32 * 1024


def fit_to_show(data: bytes) -> Replay | bytes:
    """A stored replay as it is or, if it is large, its game without `meta` or unknown keys."""
    if len(data) <= SHOWN_WHOLE_BYTES or (whole := verify(data).replay) is None:
        return data
    return Replay(
        whole.puzzle,
        whole.moves,
        score=whole.score,
        times=whole.times,
        checks=whole.checks,
        player=whole.player and whole.player[:MAX_LENGTH],
        meta={"note": f"left out here; the replay as it was sent has {len(data):,} bytes"},
    )
