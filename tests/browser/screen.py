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


def violations_on(page, within="html"):
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text())
    # Asking for the violations alone spares axe the work of describing all that passed.
    run = "within => axe.run(within, {resultTypes: ['violations']}).then((one) => one.violations)"
    return page.evaluate(run, within)


class Screen:
    def __init__(self, page, url, *, watches_requests):
        self.page, self.host, self.faults = page, urlsplit(url).netloc, []
        page.context.on("weberror", lambda fault: self.faults.append(str(fault.error)))
        page.on("console", self._note_message)
        # Watching is slow. The page's security policy reports a foreign request in any case.
        if watches_requests:
            self.requests = []
            page.on("request", self._note_request)
        self.response = page.goto(url)
        self.message, self.played = page.locator("#message"), page.locator("#played")
        self.marks, self.news = page.locator("#board .square[data-mark]"), page.locator("#news")
        expect(self.message).not_to_have_text("Setting up…")

    def _note_message(self, message):
        if "Content Security Policy" in message.text:
            self.faults.append(message.text)

    def _note_request(self, request):
        self.requests.append(request.url)
        if urlsplit(request.url).netloc != self.host:
            self.faults.append(request.url)

    def square(self, number):
        return self.page.locator(f"#board [data-square='{number}']")

    def press(self, name):
        self.pause()
        self.page.get_by_role("button", name=name, exact=True).last.click()

    def follow(self, name):
        self.pause()
        self.page.get_by_role("link", name=name, exact=True).click()

    def go(self, view):
        self.pause()
        self.page.locator(f"nav [data-view={view}]").click()
        expect(self.page.locator(f"#{view}-view")).to_be_visible()

    def close(self):
        """Closes the topmost dialog."""
        dialogs = self.page.locator("dialog:modal")
        count = dialogs.count()
        self.press("Close")
        expect(dialogs).to_have_count(count - 1)

    def open_row(self, game):
        self.go("games")
        self.pause()
        self.page.locator(f"#game-lists [href$='{game['id']}']").click()

    def choose(self, opponent):
        """Opens the choices for a new game, from any view, and picks the kind of opponent."""
        if "#game=" not in self.page.url:
            self.go("play")
        self.pause()
        self.page.locator("#open-new-game").click()
        self.page.get_by_label(opponent, exact=True).check()

    def use_code(self, code):
        self.go("you")
        self.page.locator("#link").fill(code)
        self.press("Use Code")

    def pause(self):
        """Ends any double press, as a moment's thought would."""
        self.page.keyboard.press("Shift")

    def click_at(self, target, *, count, at):
        """The time is given, so that two clicks are one double press on a slow machine too."""
        mouse = self.page.context.new_cdp_session(self.page)
        place = {
            "x": target["x"] + 20,
            "y": target["y"] + 15,
            "button": "left",
            "clickCount": count,
        }
        for kind in ("mousePressed", "mouseReleased"):
            mouse.send("Input.dispatchMouseEvent", {"type": kind, "timestamp": at} | place)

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
        self.choose(opponent)
        if variant:
            self.page.locator("#variant").select_option(variant)
        if difficulty:
            self.page.locator("#difficulty").select_option(difficulty)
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
        self.press("Start Game")
        expect(self.page).to_have_url(re.compile("#game="))

    def check_with_axe(self):
        assert violations_on(self.page) == []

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
