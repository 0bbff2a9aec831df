import pytest
from playwright.sync_api import expect

from tests.client import BEATS_MEDIUM
from tests.servers import ROOT

AXE = ROOT / "tests" / "node_modules" / "axe-core" / "axe.min.js"


@pytest.mark.parametrize("theme", ["light", "dark"])
@pytest.mark.parametrize(("width", "height"), [(360, 720), (1280, 800)])
def test_every_view_is_accessible_and_fits(visit, theme, width, height, tmp_path):
    screen = visit(
        viewport={"width": width, "height": height}, color_scheme=theme, reduced_motion="reduce"
    )
    page = screen.page
    page.evaluate(AXE.read_text())

    def check(view):
        page.screenshot(path=tmp_path / f"{view}.png")
        assert page.evaluate("axe.run().then(report => report.violations)") == []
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
    screen.press("Review")
    screen.shows(".verdict", "mistake")
    check("review")
    screen.press("Close")
    with page.expect_response("**/strategy-maps/*"):
        screen.press("Explore")
    check("map")
    screen.press("Close")
    screen.new_game("A friend")
    check("invite")


def test_marks_are_drawn_in_motion_for_those_who_want_it(visit):
    for preference, animation in [("no-preference", "draw"), ("reduce", "none")]:
        screen = visit(reduced_motion=preference)
        screen.play(4)
        expect(screen.square(4).locator("svg path").first).to_have_css("animation-name", animation)
