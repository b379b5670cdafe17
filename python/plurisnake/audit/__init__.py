"""What is behind `plurisnake audit`. Only the command is public.

An audit is a few stages of tasks that talk through files in one work folder:

1. `partitions` cuts the sources into pieces of like size.
2. `scan` verifies each piece and runs the signals that need no other game. It leaves *segments*:
   rows, and the accepted games sorted into buckets by puzzle.
3. `compare` screens the games of each bucket against each other. Copies never cross puzzles.
4. `run` adds the flags and groups to the rows, and writes the report.

A task's folder appears whole or not at all, and is named after its inputs. That makes it safe to
run a task twice, and it is all that resuming needs.
"""

__all__: list[str] = []
