"""Makes a process fail in the middle of a task, when it has written some files and not others."""

import os
import pkgutil
import signal
import sys
from itertools import count

from plurisnake.audit.job import Job
from tests.audit.archives import TINY
from tests.support.paths import ROOT


def prepare(stage, after, signal_name, victim):
    """Use tiny tasks, and signal `victim` or this process after so many of a stage's."""
    for name, value in TINY.items():
        module, _, constant = name.rpartition(".")
        setattr(pkgutil.resolve_name(module), constant, value)
    once, begun = Job.once, count()

    def failing_once(job, name, produce):
        def fail(folder):
            result = produce(folder)
            if stage in name and next(begun) == after:
                os.kill(victim or os.getpid(), signal.Signals[signal_name])
            return result

        return once(job, name, fail)

    Job.once = failing_once


def script(stage="no stage", after=0, signal_name="SIGKILL", victim=None):
    return (
        f"import sys; sys.path.insert(0, {str(ROOT)!r}); from tests.audit import faults; "
        f"faults.prepare({stage!r}, {after}, {signal_name!r}, {victim})"
    )


def command(*fault):
    """A `command` for `spawn`."""
    return sys.executable, "-c", f"{script(*fault)}; from plurisnake.cli import main; main()"
