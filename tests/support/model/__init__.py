"""A second implementation of the rules and of the verdict, as plain as it can be.

It shares no code with the product, and imports none. The tests hold it to the conformance
vectors, and then hold the core to it on random input.
"""

from tests.support.model.judge import Outcome, judge
from tests.support.model.shared import BadBoard, Illegal
from tests.support.model.snake import Snake
from tests.support.model.wipeout import Wipeout

__all__ = ["BadBoard", "Illegal", "Outcome", "Snake", "Wipeout", "judge"]
