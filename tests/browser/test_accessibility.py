import pytest
from playwright.sync_api import expect

from tests.browser.screen import violations_on
from tests.client import BEATS_MEDIUM, ok

SCREENS = [
    (320, 640, "light"),
    (640, 360, "dark"),
    (1366, 650, "dark"),
]


def overlap(first, second):
    a, b = first.bounding_box(), second.bounding_box()
    axes = [("x", "width"), ("y", "height")]
    return all(a[at] < b[at] + b[size] - 1 and b[at] < a[at] + a[size] - 1 for at, size in axes)


@pytest.mark.parametrize(("width", "height", "theme"), SCREENS)
def test_every_view_is_accessible_and_fits(visit, server, theme, width, height, screenshot):
    screen = visit(
        viewport={"width": width, "height": height}, color_scheme=theme, reduced_motion="reduce"
    )
    page = screen.page

    def check(view):
        screenshot(page, view)
        assert violations_on(page) == []
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        assert page.evaluate("document.getAnimations().length") == 0

    fields, squares = BEATS_MEDIUM
    screen.new_game(**fields)
    screen.play(*squares[:2])
    screen.press("Hint")
    screen.shows("#coach", "Take the")
    check("playing")
    screen.play(*squares[2:])
    expect(screen.played).to_have_text("1")
    check("result")
    expect(page.locator("#board")).to_be_in_viewport(ratio=1)
    assert screen.is_uncovered(page.locator("#restart"))
    screen.press("Review")
    screen.shows(".verdict", "mistake")
    check("review")
    screen.close()
    screen.press("New Game")
    check("new game")
    screen.close()
    screen.go("games")
    screen.follow("Explore")
    expect(page.locator(".map img")).to_be_visible()
    check("map")
    assert not overlap(page.locator(".map"), page.locator(".legend"))
    screen.close()
    screen.follow("Leaderboard")
    check("leaderboard")
    screen.close()
    screen.new_game("A friend")
    check("invite")
    screen.go("puzzle")
    screen.shows("#puzzle-status", "to move")
    check("puzzle")
    screen.go("you")
    screen.shows("#devices", "This device")
    check("you")
    screen.press("Continue on Another Device")
    expect(page.locator("dialog:modal")).to_be_visible()
    check("another device")
    screen.close()
    me = screen.client(server)
    for variant, turns in [("gomoku", 4), ("ultimate", 9)]:
        game = me.create(variant=variant, difficulty="medium", seed=2)
        for _ in range(turns):
            game = me.play(game, game["legal_squares"][len(game["legal_squares"]) // 2])
        page.goto(f"{server.root}/#game={game['id']}")
        expect(screen.marks).to_have_count(len(game["moves"]))
        check(variant)
    game = me.host(bea := server.guest(name="Bea"), 0, 4, 8)
    me.host(bea, 0, 4, turn_seconds=600)
    screen.shows("#news", "Bea")
    # The page cannot order two changes of the same second if they arrive together.
    screen.shows("#tab-clock", ":")
    ok(bea.change(game, "resign"))
    screen.shows("#news", "resigned")
    check("news")
    assert all(screen.is_uncovered(page.locator(part)) for part in ("#message", "#board"))
    screen.go("games")
    screen.shows("#opponents", "Bea")
    check("games")
    page.goto(f"{server.root}/#invite=2222-3333-4444")
    screen.shows("#notice", "may have expired")
    assert not overlap(page.locator(".notice"), page.locator(".table .tools"))
    check("notice")


def test_marks_are_drawn_in_motion_for_those_who_want_it(visit):
    for preference, animation in [("no-preference", "draw"), ("reduce", "none")]:
        screen = visit(reduced_motion=preference)
        screen.play(4)
        expect(screen.square(4).locator("svg:not(.ghost) path").first).to_have_css(
            "animation-name", animation
        )
