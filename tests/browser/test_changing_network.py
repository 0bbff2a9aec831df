"""A phone changes its network, so all six of the browser's connections go silent."""

import re
import time

from playwright.sync_api import expect

from tests.browser.network import relaying_to
from tests.servers import ROOT

DRAW = "(games) => (document.title = [...games.values()][0].board)"


def test_the_page_and_the_docs_loop_both_recover_in_time(visit, server):
    """They are tried together, since nearly all of this test's time is spent waiting."""
    page = (ROOT / "docs/reference/long-polls.md").read_text()
    examples = re.findall(r"```js\n(.*?)```", page, re.DOTALL)
    (loop,) = [example.replace("export ", "") for example in examples if "/changes" in example]
    with relaying_to(server) as relay:
        watcher, mover, app = (visit(relay.root) for _ in range(3))
        friend = server.guest()
        game = watcher.invite(friend, mark="O")
        app.page.goto(f"{relay.root}/api/v1/variants")  # Only the docs' loop runs on this page.
        start = f"token => {{ {loop}; follow(location.origin, token, {DRAW}) }}"
        app.page.evaluate(start, friend.me["token"])
        expect(app.page).to_have_title("---------")
        assert len(relay.connections) >= 15  # Each browser has five or six.

        relay.change_network()
        friend.play(game, 4)
        mover.square(0).click()
        give_up_at = time.monotonic() + 15

        def in_time():
            return {"timeout": max(1, 1000 * (give_up_at - time.monotonic()))}

        expect(mover.marks).to_have_count(2, **in_time())
        expect(watcher.marks).to_have_count(1, **in_time())
        expect(app.page).to_have_title("----X----", **in_time())
        expect(watcher.page.locator("#notice")).to_be_empty()
