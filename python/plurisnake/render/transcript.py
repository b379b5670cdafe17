"""A replay as text for a terminal: a board for each move, and then the verdict."""

from collections.abc import Iterable, Iterator

from rich.text import Text

from plurisnake.drawing import palette
from plurisnake.render import terminal, words
from plurisnake.render.story import Story

#: The most cells of a move that a heading spells out.
MOVE_CELLS = 16
VERDICT_STYLES = {"good": "bold green", "neutral": "bold", "bad": "bold red"}


def heading(story: Story) -> Text:
    return Text.assemble((story.title, "bold"), f", {story.origin}")


def verdict_line(story: Story) -> Text:
    return Text(story.verdict_line, VERDICT_STYLES[story.tone])


def marks(story: Story, number: int) -> terminal.Marks:
    fault = story.fault_at(number)
    return terminal.Marks(fault=fault.cell if fault else None)


def caption(story: Story, number: int, cells: int = MOVE_CELLS) -> Text:
    """The move and what it did."""
    move = words.shorten(story.move(number), cells)
    style = palette.FAULT if story.fault_at(number) else ""
    return Text.assemble((f"{move}  " if move else "", "bold"), story.caption(number), style=style)


def transcript(story: Story, numbers: Iterable[int], *, symbols: bool) -> Iterator[Text]:
    """Paragraphs that show the positions after these moves."""
    yield Text("\n").join([heading(story), terminal.legend(story.frames[0], symbols=symbols)])
    for number in numbers:
        frame = story.frame(number)
        lines = [
            Text.assemble((f"Move {number} of {story.last}: ", "bold"), caption(story, number)),
            terminal.board(frame, marks(story, number), symbols=symbols),
            Text(words.status(frame)),
        ]
        yield Text("\n").join(lines)
    yield verdict_line(story)
