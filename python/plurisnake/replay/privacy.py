"""What others may see of a replay."""

from plurisnake._native import Replay


def without_private_keys(replay: Replay, *, player: str | None = None) -> Replay:
    """The game, under its own name or as `player`: no `meta`, `ticket` or unknown key."""
    return Replay(
        replay.puzzle,
        replay.moves,
        score=replay.score,
        times=replay.times,
        checks=replay.checks,
        player=player or replay.player,
    )
