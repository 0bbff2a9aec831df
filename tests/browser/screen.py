"""The page as a visitor works it."""

import re
import time
from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.servers import ROOT

AXE = ROOT / "tests" / "node_modules" / "axe-core" / "axe.min.js"
IS_UNCOVERED = """target => {
    const { left, top, width, height } = target.getBoundingClientRect();
    return [[0.2, 0.2], [0.8, 0.2], [0.5, 0.5], [0.2, 0.8], [0.8, 0.8]].every(
        ([x, y]) => target.contains(document.elementFromPoint(left + x * width, top + y * height)),
    );
}"""


class Screen:
    def __init__(self, page, url):
        self.page, self.host, self.faults, self.requests = page, urlsplit(url).netloc, [], []
        page.context.on("weberror", lambda fault: self.faults.append(str(fault.error)))
        page.on("console", self._note_message)
        page.on("request", self._note_request)
        self.response = page.goto(url)
        self.message, self.result = page.locator("#message"), page.locator("#result")
        self.marks, self.played = page.locator("[data-square][data-mark]"), page.locator("#played")
        expect(self.message).not_to_have_text("Setting up…")

    def _note_message(self, message):
        if "Content Security Policy" in message.text:
            self.faults.append(message.text)

    def _note_request(self, request):
        self.requests.append(request.url)
        if urlsplit(request.url).netloc != self.host:
            self.faults.append(request.url)

    def square(self, number):
        return self.page.locator(f"button[data-square='{number}']")

    def press(self, name):
        self.pause()
        self.page.get_by_role("button", name=name, exact=True).last.click()

    def pause(self):
        """Ends any double press, as a moment's thought would."""
        self.page.keyboard.press("Shift")

    def hide(self, hidden):
        """As when the player goes to another tab, or comes back."""
        self.page.evaluate(
            "value => { Object.defineProperty(document, 'hidden', {value, configurable: true});"
            "document.dispatchEvent(new Event('visibilitychange')) }",
            hidden,
        )

    def client(self, server):
        token = self.page.evaluate("localStorage['noughts.token']")
        return server.client(headers={"Authorization": f"Bearer {token}"})

    @property
    def game(self):
        return {"id": self.page.url.partition("#game=")[2]}

    def invite(self, friend, **choices):
        self.new_game("A friend", **choices)
        invite = self.page.locator("#invite-code").text_content()
        game = friend.post("/games/join", json={"invite": invite}).json()
        expect(self.message).to_have_text("Player X's Turn")
        return game

    def play(self, *squares):
        for number in squares:
            self.pause()
            self.square(number).click()
            expect(self.square(number)).to_have_attribute("data-mark", re.compile("[XO]"))

    def new_game(self, opponent="Computer", difficulty=None, mark=None, seed=None, variant=None):
        self.pause()
        if variant:
            self.page.locator("#variant").select_option(variant)
        self.page.get_by_label(opponent, exact=True).check()
        if difficulty:
            self.page.get_by_label("Difficulty").select_option(difficulty)
        if mark:
            self.page.locator(f"[name=mark][value={mark}]").check()
        if seed is not None:
            # The page has no box for a seed, so it is added on the way to the real server.
            self.page.route(
                "**/games",
                lambda route: route.continue_(
                    post_data=route.request.post_data_json | {"seed": seed}
                ),
                times=1,
            )
        before = self.page.url
        self.press("New Game")
        expect(self.page).not_to_have_url(before)

    def check_with_axe(self):
        self.page.evaluate(AXE.read_text())
        assert self.page.evaluate("axe.run().then(report => report.violations)") == []

    def is_uncovered(self, target):
        """Whether it is in the viewport, with nothing on top of its corners or its middle."""
        return target.evaluate(IS_UNCOVERED)

    def wait_until(self, condition):
        """Playwright calls a route's handler only while it is waiting for something itself."""
        give_up = time.monotonic() + 30
        while not condition():
            assert time.monotonic() < give_up, "it never happened"
            self.page.wait_for_timeout(50)

    def shows(self, selector, text):
        expect(self.page.locator(selector)).to_contain_text(text)
