"""Settings for every test."""

import gc
import os
import signal

import pytest
from hypothesis import HealthCheck, settings

from tests.support.chromium import browser, chromium, open_page  # noqa: F401

_UNTIMED = {"deadline": None, "suppress_health_check": [HealthCheck.too_slow]}
settings.register_profile("seeded", derandomize=True, database=None, **_UNTIMED)
settings.register_profile(
    "thorough", derandomize=False, database=None, max_examples=10_000, **_UNTIMED
)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "seeded"))

# A shell's background job ignores Ctrl-C, and so would every command that the tests start.
signal.signal(signal.SIGINT, signal.default_int_handler)

# With every test's imports in memory, the default of 700 spends a fifth of the time collecting.
gc.set_threshold(10_000)


@pytest.hookimpl(wrapper=True, optionalhook=True)
def pytest_xdist_auto_num_workers():
    """One more than there are cores, since tests also wait: for a disk, a server or a browser."""
    cores = yield
    return cores if "PYTEST_XDIST_AUTO_NUM_WORKERS" in os.environ else cores + 1


def _forbid_skip_in_ci(report):
    """CI has everything installed, so a skip there would only hide a test."""
    if os.environ.get("CI") and report.skipped and not hasattr(report, "wasxfail"):
        _file, _line, reason = report.longrepr
        report.outcome = "failed"
        report.longrepr = f"no test may skip in CI. {reason}"
    return report


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport():
    return _forbid_skip_in_ci((yield))


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_make_collect_report():
    return _forbid_skip_in_ci((yield))
