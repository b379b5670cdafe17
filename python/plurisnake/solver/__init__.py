"""Strong games, par, hints and game reviews.

Effort is counted in work and not in seconds, so a call gives the same answer on any machine and any
number of threads. Which line that is may change between releases.
"""

from plurisnake.solver.hints import Hint, hint
from plurisnake.solver.reviews import Mistake, Review, review
from plurisnake.solver.solutions import Interrupted, Solution, par, solve

__all__ = [
    "Hint",
    "Interrupted",
    "Mistake",
    "Review",
    "Solution",
    "hint",
    "par",
    "review",
    "solve",
]
