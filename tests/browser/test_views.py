"""The four views, their addresses, and what Back does."""

import pytest
from playwright.sync_api import expect

from tests.client import X_WINS, ok
from tests.steps import new_device

MAIN_JOB = ["#board", "#message", "#restart", "#played", "#draws", "#reset"]


def is_at(screen, address):
    expect(screen.page).to_have_url(f"http://{screen.host}/#{address}")


@pytest.mark.parametrize(("width", "height"), [(360, 640), (640, 360), (1024, 600), (1366, 650)])
def test_the_main_job_needs_no_scrolling(visit, width, height):
    screen = visit(viewport={"width": width, "height": height})
    screen.play(4)
    assert all(screen.is_uncovered(screen.page.locator(part)) for part in MAIN_JOB)
    assert screen.page.evaluate("document.documentElement.scrollHeight") <= height
    board = screen.page.locator("#board").bounding_box()
    assert board["width"] > 2 / 3 * min(width, height)
    if width >= 1024:
        assert board["x"] + board["width"] / 2 == pytest.approx(width / 2, abs=1)


def test_back_closes_the_last_thing_that_was_opened(screen, server):
    page, dialogs = screen.page, screen.page.locator("dialog:modal")
    screen.client(server).host(server.guest(name="Bea"), *X_WINS)
    screen.new_game("This device")
    game = f"game={screen.game['id']}"
    screen.go("puzzle")
    screen.go("games")
    screen.follow("Explore")
    is_at(screen, "map")
    page.go_back()
    is_at(screen, "games")
    screen.pause()
    page.locator("#rounds a").click()
    screen.shows(".verdict", "takes")
    screen.press("Block or report Bea")
    expect(dialogs).to_have_count(2)
    for left in (1, 0):
        page.go_back()
        expect(dialogs).to_have_count(left)
    page.go_forward()
    screen.shows(".verdict", "takes")
    page.keyboard.press("Escape")
    is_at(screen, "games")
    for address, view in [("puzzle", "#puzzle-board"), (game, "#board")]:
        page.go_back()
        is_at(screen, address)
        expect(page.locator(view)).to_be_visible()
    screen.shows("#seats", "Two players")


def test_an_address_opens_from_another_site_and_back_stays_on_the_page(screen, server):
    page, game = screen.page, screen.game
    for address, part in [("new-game", "#choices"), ("leaderboard", ".nobody"), ("map", ".map")]:
        page.goto("about:blank")
        page.goto(f"{server.root}/#{address}")
        expect(page.locator(part)).to_be_visible()
        page.go_back()
        is_at(screen, f"game={game['id']}")
    screen.press("Resign")
    is_at(screen, "confirm")
    page.reload()  # A question is not asked again.
    is_at(screen, f"game={game['id']}")
    screen.play(4)


def test_another_device_is_listed_and_can_be_signed_out(screen, server):
    tablet = new_device(screen.client(server), server.client())
    ok(tablet.patch("/tokens/current", json={"label": "<b>Tablet"}))
    screen.go("you")
    rows = screen.page.locator("#devices bdi")
    expect(rows).to_have_text(["This device", "<b>Tablet"])
    screen.pause()
    screen.page.get_by_role("button", name="Sign Out <b>Tablet").click()
    screen.press("Sign Out")
    expect(rows).to_have_text(["This device"])
    assert tablet.get("/scores").status_code == 401
