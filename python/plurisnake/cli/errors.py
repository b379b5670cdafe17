"""Turns a user's mistake into one line on standard error and an exit status."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from enum import IntEnum
from typing import NoReturn

import typer

from plurisnake import IllegalMove, ReplayError, extras
from plurisnake.cli import output
from plurisnake.replay.files import NotOneReplay


class Status(IntEnum):
    OK = 0
    REJECTED = 1
    WRONG_CALL = 2
    # What a shell reports for a program that SIGPIPE ended.
    CLOSED_PIPE = 141


class CommandError(Exception):
    """Ends the command with this message and status."""

    def __init__(self, message: str, status: Status = Status.WRONG_CALL) -> None:
        super().__init__(message)
        self.status = status


def complain(problem: str | Exception) -> None:
    """Print a problem as one line, without ending the command."""
    if isinstance(problem, OSError) and problem.strerror:
        place = "" if problem.filename is None else f"{problem.filename}: "
        problem = place + problem.strerror
    output.note(f"plurisnake: {problem}")


def _fail(problem: str | Exception, status: Status) -> NoReturn:
    complain(problem)
    raise typer.Exit(int(status))


def _abandon_standard_output() -> None:
    """Keep Python from complaining again when it flushes at exit."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _flush() -> None:
    try:
        sys.stdout.flush()
    except OSError:
        _abandon_standard_output()
        raise


@contextmanager
def reported() -> Iterator[None]:
    """Report what a user can cause. Anything else is a bug, and keeps its traceback."""
    try:
        try:
            yield
        except SystemExit as leaving:
            # Rich meets a closed pipe by exiting with 1, which here means a rejected replay.
            if isinstance(leaving.__context__, BrokenPipeError):
                raise BrokenPipeError from None
            raise
        finally:
            _flush()
    except BrokenPipeError:
        _abandon_standard_output()
        raise typer.Exit(int(Status.CLOSED_PIPE)) from None
    except CommandError as error:
        _fail(error, error.status)
    except NotOneReplay as error:
        _fail(error, Status.WRONG_CALL)
    except (ReplayError, IllegalMove) as error:
        _fail(error, Status.REJECTED)
    except (OSError, ValueError) as error:
        _fail(error, Status.WRONG_CALL)
    except MemoryError:
        _fail("there is not enough memory", Status.WRONG_CALL)
    except ModuleNotFoundError as error:
        if advice := extras.advice(error):
            _fail(advice, Status.WRONG_CALL)
        raise
