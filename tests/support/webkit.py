"""Drives a real WebKit over WebDriver, under Xvfb. Playwright drives only its own build."""

import os
import shutil
import signal
import socket
import subprocess
from contextlib import ExitStack, contextmanager

import httpx
import psutil
import pytest

PATIENCE = 120
_ELEMENT = "element-6066-11e4-a52e-4f735466cecf"


class WebKit:
    def __init__(self, client, driver):
        self._client, self._driver, self._session = client, driver, "/session"
        timeouts = dict.fromkeys(["implicit", "script"], PATIENCE * 1000)
        started = self._post("", capabilities={"alwaysMatch": {"timeouts": timeouts}})
        self._session += f"/{started['sessionId']}"

    def _post(self, path, **body):
        response = self._client.post(self._session + path, json=body)
        assert response.is_success, response.text
        return response.json()["value"]

    def open(self, url):
        self._post("/url", url="about:blank")
        self._post("/url", url=url)

    def reload(self):
        self._post("/refresh")

    def find(self, selector):
        """Waits for an element, by XPath if the selector begins with a slash and else by CSS."""
        using = "xpath" if selector.startswith("/") else "css selector"
        return self._post("/element", using=using, value=selector)

    def call(self, function, *arguments):
        script = f"return ({function})(...arguments)"
        return self._post("/execute/sync", script=script, args=arguments)

    def text(self, selector):
        return self.call("(element) => element.textContent", self.find(selector))

    def press(self, label):
        button = self.find(f"//button[contains(., '{label}')]")
        self._post(f"/element/{button[_ELEMENT]}/click")

    def type(self, selector, text):
        self._post(f"/element/{self.find(selector)[_ELEMENT]}/value", text=text)

    def drag(self, points):
        first, *rest = ({"type": "pointerMove", "x": round(x), "y": round(y)} for x, y in points)
        down, up = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))
        mouse = {"type": "pointer", "id": "mouse", "actions": [first, down, *rest, up]}
        self._post("/actions", actions=[mouse])

    def peak_memory(self):
        """The greatest resident size, in bytes, that any of the browser's processes has had."""
        peaks = []
        for process in psutil.Process(self._driver.pid).children(recursive=True):
            with open(f"/proc/{process.pid}/status") as status:
                peaks += [int(line.split()[1]) for line in status if line.startswith("VmHWM")]
        return 1024 * max(peaks)


@contextmanager
def _running(*command, **options):
    with subprocess.Popen(
        command, start_new_session=True, stderr=subprocess.DEVNULL, **options
    ) as process:
        try:
            yield process
        finally:
            os.killpg(process.pid, signal.SIGTERM)


@pytest.fixture(scope="module")
def webkit(tmp_path_factory):
    if not all(map(shutil.which, ["WebKitWebDriver", "Xvfb"])):
        pytest.skip("WebKit's driver or Xvfb is not installed")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with ExitStack() as stack:
        screen = ("Xvfb", "-displayfd", "1", "-screen", "0", "1280x900x24")
        display = stack.enter_context(_running(*screen, stdout=subprocess.PIPE, text=True))
        environment = {
            "PATH": os.environ["PATH"],
            "HOME": str(tmp_path_factory.mktemp("webkit")),
            "DISPLAY": f":{display.stdout.readline().strip()}",
            # Without a graphics card, emulating one costs more than drawing the pages.
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
        }
        driver = stack.enter_context(_running("WebKitWebDriver", f"--port={port}", env=environment))
        # The retries wait for the driver to listen.
        client = httpx.Client(
            base_url=f"http://127.0.0.1:{port}",
            transport=httpx.HTTPTransport(retries=8),
            timeout=2 * PATIENCE,
        )
        yield WebKit(stack.enter_context(client), driver)
