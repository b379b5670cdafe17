"""What is behind `plurisnake audit`. Only the command is public.

An audit is a few rounds of tasks that talk through files in one work folder:

1. `partitions` cuts the sources into pieces of like size.
2. `scan` verifies each, runs the `signals`, and leaves *segments*: rows, the accepted games, and
   their index keys.
3. `copies` joins the keys, one range of them to a task, and then compares each segment's games
   with their candidates. Keys are hashes, so the ranges are even whatever the puzzles are.
4. `run` gathers the pairs into groups, and joins the rows.

A task's folder appears whole or not at all, and is named after its inputs. That makes it safe to
run a task twice, and it is all that resuming needs.
"""

__all__: list[str] = []
