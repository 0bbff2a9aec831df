"""A smoke test in real WebKit, the engine of Safari, driven over the WebDriver protocol."""

import base64
import os
import signal
import subprocess
import time
from contextlib import suppress
from pathlib import Path

import httpx
import pytest

from tests.browser.screen import IS_UNCOVERED
from tests.client import eventually, ok
from tests.servers import free_port


class WebKit:
    def __init__(self, driver):
        (program,) = Path("/usr/lib").glob("*/webkit2gtk-4.1/MiniBrowser")
        options = {"webkitgtk:browserOptions": {"binary": str(program), "args": ["--automation"]}}
        session = ok(driver.post("/session", json={"capabilities": {"alwaysMatch": options}}))
        self.driver = driver
        self.path = f"/session/{session['value']['sessionId']}"

    def send(self, command, **fields):
        return ok(self.driver.post(f"{self.path}/{command}", json=fields))["value"]

    def value_of(self, expression):
        script = f"const $ = (selector) => document.querySelector(selector); return {expression}"
        return self.send("execute/sync", script=script, args=[])

    def text_of(self, selector):
        return self.value_of(f"$('{selector}')?.textContent ?? ''")

    def click(self, selector):
        (element,) = self.send("element", using="css selector", value=selector).values()
        self.send(f"element/{element}/click")

    def count_marks(self):
        return self.value_of("document.querySelectorAll('#board [data-mark]').length")

    def save_picture(self, file):
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(base64.b64decode(ok(self.driver.get(f"{self.path}/screenshot"))["value"]))


@pytest.fixture
def webkit():
    def is_listening():
        with suppress(httpx.TransportError):
            return driver.get("/status").is_success

    port = free_port()
    command = ["xvfb-run", "--auto-servernum", "WebKitWebDriver", f"--port={port}"]
    process = subprocess.Popen(command, start_new_session=True)
    try:
        with httpx.Client(
            base_url=f"http://127.0.0.1:{port}", timeout=60, trust_env=False
        ) as driver:
            eventually(is_listening)
            yield WebKit(driver)
    finally:
        os.killpg(process.pid, signal.SIGTERM)
        process.wait()


def test_a_round_a_friends_move_and_a_notice(webkit, server):
    def picture(name):
        if folder := os.environ.get("SCREENSHOTS"):
            time.sleep(1)  # The driver does not wait for the page to be painted.
            webkit.save_picture(Path(folder, "webkit", f"{name}.png"))

    webkit.send("url", url=server.root)
    eventually(lambda: webkit.text_of("#message") == "Player X's Turn")
    while webkit.value_of("$('#review').hidden"):
        marks = webkit.count_marks()
        webkit.click("#board [aria-disabled=false]")
        eventually(lambda before=marks: webkit.count_marks() > before)
    eventually(lambda: webkit.text_of("#played") == "1")
    webkit.click("#review")
    eventually(lambda: webkit.value_of("$('.review .board')?.offsetWidth > 150"))
    picture("review")
    webkit.send("back")
    eventually(lambda: webkit.value_of("!$('dialog')"))
    for view, shown in [
        ("puzzle", "#puzzle-board"),
        ("you", "#devices li"),
        ("games", "#rounds a"),
    ]:
        webkit.click(f"nav [data-view={view}]")
        eventually(lambda part=shown: webkit.value_of(f"$('{part}')?.offsetWidth > 150"))
        picture(view)

    token = webkit.value_of("localStorage['noughts.token']")
    me = server.client(headers={"Authorization": f"Bearer {token}"})
    bea = server.guest(name="Bea")
    game = me.host(bea, 0)
    webkit.send("url", url=f"{server.root}/#game={game['id']}")
    eventually(lambda: webkit.count_marks() == 1)
    bea.play(game, 4)
    eventually(lambda: webkit.count_marks() == 2)

    ok(bea.change(me.host(bea, 0), "resign"))
    webkit.send("url", url=f"{server.root}/#invite=2222-3333-4444")
    for selector, text in [("#news a", "resigned"), ("#notice", "No game has this invite")]:
        eventually(lambda part=selector, words=text: words in webkit.text_of(part))
        assert webkit.value_of(f"({IS_UNCOVERED})($('{selector}'))")
    style = "getComputedStyle($('.notice'))"
    assert webkit.value_of(f"[{style}.position, {style}.paddingLeft]") == ["fixed", "12px"]
    picture("notices")
