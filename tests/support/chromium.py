"""Fixtures that drive the system's Chromium. Each worker starts it once, if a test needs it."""

import asyncio
import os
import shutil
from pathlib import Path

import pytest

DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 375, "height": 740}, "has_touch": True, "is_mobile": True}


def chromium_path():
    # The shell has Chromium's engine without its windows, and halves the cost of a page.
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    return os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, names)), None)


@pytest.fixture(scope="session")
def chromium():
    """The browser, and Playwright's event loop. Tests use `browser`."""
    api = pytest.importorskip("playwright.sync_api")
    if (path := chromium_path()) is None:
        pytest.skip("Chromium is not installed; name it in CHROMIUM if it is")
    api.expect.set_options(timeout=30_000)
    with api.sync_playwright() as playwright:
        # Without a graphics card, emulating one costs more than drawing the pages.
        started = playwright.chromium.launch(executable_path=path, args=["--disable-gpu"])
        loop = asyncio.get_running_loop()
        yield started, loop
        asyncio._set_running_loop(loop)


@pytest.fixture
def browser(chromium):
    """Playwright leaves its loop marked as running, which would break a later `asyncio.run`."""
    started, loop = chromium
    asyncio._set_running_loop(loop)
    yield started
    asyncio._set_running_loop(None)


@pytest.fixture
def open_page(browser):
    """Opens a URL or a file in a fresh profile. An uncaught exception in a page fails the test.

    The page lists its console errors and exceptions in `problems`, and its URLs in `requests`.
    """
    contexts, exceptions = [], []

    def opened(target, *, phone=False, dark=False, motion=False):
        context = browser.new_context(
            **(PHONE if phone else DESKTOP),
            color_scheme="dark" if dark else "light",
            reduced_motion="no-preference" if motion else "reduce",
        )
        contexts.append(context)
        page = context.new_page()
        page.problems, page.requests = [], []
        page.on("request", lambda request: page.requests.append(request.url))
        page.on("console", lambda line: line.type == "error" and page.problems.append(line.text))
        page.on("pageerror", lambda error: page.problems.append(str(error)))
        page.on("pageerror", lambda error: exceptions.append(error.stack))
        page.goto(target.resolve().as_uri() if isinstance(target, Path) else target)
        return page

    yield opened
    for context in contexts:
        context.close()
    assert exceptions == []
