"""Double presses, confirmations and the focus."""

import pytest
from playwright.sync_api import expect

from tests.client import X_WINS, ok


@pytest.mark.watches_requests
def test_a_second_enter_neither_plays_again_nor_plays_a_square(screen):
    keyboard = screen.page.keyboard
    screen.new_game("This device")
    screen.play(*X_WINS[:-1])
    screen.square(X_WINS[-1]).focus()
    # Sent as the focus arrives, so that the test cannot be too slow for a double press.
    second_enter = (
        "addEventListener('focusin', e => queueMicrotask(() => e.target.click()), {once: true})"
    )
    screen.page.evaluate(second_enter)
    keyboard.press("Enter")
    expect(screen.page.locator("#restart")).to_be_focused()
    screen.page.evaluate(second_enter)
    screen.pause()
    keyboard.press("Enter")
    expect(screen.marks).to_have_count(0)
    screen.play(8)
    sent = [url.rpartition("/")[2] for url in screen.requests]
    assert (sent.count("restart"), sent.count("moves")) == (1, 6)


@pytest.mark.parametrize("button", ["#restart", "#review", "#open-new-game"])
def test_a_second_tap_does_not_land_on_what_has_appeared(visit, button):
    screen = visit(viewport={"width": 393, "height": 727})
    screen.new_game("This device")
    screen.play(*X_WINS)
    screen.page.evaluate("clicks = 0; document.addEventListener('click', () => clicks++)")
    box = screen.page.locator(button).bounding_box()
    screen.pause()
    for _ in "12":
        screen.page.mouse.click(box["x"] + 9, box["y"] + 9)
        screen.page.wait_for_timeout(200)
    assert screen.page.evaluate("clicks") == 1


def test_four_deliberate_clicks_undo_four_moves(screen):
    screen.new_game("This device")
    screen.play(0, 1, 2, 3, 4)
    screen.page.locator("#undo").hover()
    for count in range(1, 5):
        screen.page.mouse.down(click_count=count)
        screen.page.mouse.up(click_count=count)
        screen.page.wait_for_timeout(220)
        expect(screen.page.locator("#undo")).to_have_attribute("aria-disabled", "false")
    expect(screen.marks).to_have_count(1)


@pytest.mark.watches_requests
def test_resigning_and_resetting_ask_first_and_keep_the_focus(screen):
    screen.press("Resign")
    screen.press("Cancel")
    screen.play(4)
    screen.press("Resign")
    screen.press("Resign")
    expect(screen.page.locator("#restart")).to_be_focused()
    expect(screen.played).to_have_text("1")
    screen.press("Reset Score")
    screen.press("Cancel")
    screen.new_game()
    expect(screen.page.locator("#board :focus")).to_have_count(1)
    assert not any(url.endswith("/reset") for url in screen.requests)


@pytest.mark.parametrize("live", [True, False])
@pytest.mark.parametrize(
    ("action", "selector", "said"),
    [("moves", "#coach", "You resigned."), ("resign", "#notice", "already ended")],
)
def test_a_confirmation_outlasts_the_friends_move(screen, server, live, action, selector, said):
    friend = server.guest()
    game = screen.invite(friend, mark="O")
    if not live:
        screen.page.route("**/changes?*", lambda route: None)
        screen.hide(False)
    screen.press("Resign")
    ok(friend.change(game, action, **({"square": 4} if action == "moves" else {})))
    screen.press("Resign")
    screen.shows(selector, said)
