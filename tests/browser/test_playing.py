import time

import pytest
from playwright.sync_api import expect

from tests.client import BEATS_MEDIUM, DRAW, X_WINS


def test_a_first_visit_is_a_game_as_x_under_a_strict_policy(screen):
    expect(screen.page.get_by_role("status")).to_have_text("Player X's Turn")
    screen.shows("#seats", "You are X, against")
    policy = screen.response.headers["content-security-policy"]
    assert policy.startswith("default-src 'none'")
    assert "unsafe" not in policy
    expect(screen.page.get_by_role("link", name="API docs")).to_have_attribute(
        "href", "/api/v1/docs"
    )


@pytest.mark.watches_requests
def test_a_win_by_fork_on_easy_and_then_a_reset(screen):
    screen.new_game(difficulty="easy", seed=123)
    screen.play(0, 8, 6)
    screen.shows("#coach", "to keep you from winning")
    screen.play(7)
    expect(screen.page.locator("#restart")).to_have_text("Play Again")
    screen.shows(".table", "Player X Wins!")
    expect(screen.page.locator("#board .strike")).to_have_count(1)
    screen.shows("#wins", "1")

    screen.square(1).click(force=True)
    screen.press("Reset Score")
    screen.press("Reset")
    expect(screen.played).to_have_text("0")
    assert sum(url.endswith("/moves") for url in screen.requests) == 4


def test_following_the_hints_draws_with_the_master(screen):
    screen.new_game(difficulty="master", mark="O")
    screen.press("New Game")
    screen.shows("#description", "Never loses")
    screen.close()
    for marks in (3, 5, 7, 9):
        screen.press("Hint")
        screen.shows("#coach", "Take the")
        screen.pause()
        screen.page.locator(".hinted").click()
        expect(screen.marks).to_have_count(marks)
    screen.shows(".table", "Game Drawn!")
    screen.shows("#draws", "1")


@pytest.mark.watches_requests
def test_undo_and_a_restart_in_mid_round(screen):
    screen.new_game(difficulty="hard")
    screen.play(0, 1)
    undo, first_at = screen.page.locator("#undo").bounding_box(), time.time()
    screen.click_at(undo, count=1, at=first_at)
    expect(screen.marks).to_have_count(2)
    screen.click_at(undo, count=2, at=first_at + 0.08)
    screen.press("Start Over")
    expect(screen.marks).to_have_count(0)
    expect(screen.played).to_have_text("0")
    assert sum(url.endswith("/undo") for url in screen.requests) == 1


def test_a_local_game_by_keyboard_alone(screen):
    screen.new_game("This device")
    screen.square(0).focus()
    at = 0
    for count, square in enumerate(DRAW, start=1):
        for _ in range(abs(square - at)):
            screen.page.keyboard.press("ArrowRight" if square > at else "ArrowLeft")
        screen.page.keyboard.press("Enter")
        expect(screen.marks).to_have_count(count)
        at = square
    expect(screen.page.get_by_role("button", name="Play Again")).to_be_focused()
    screen.pause()
    screen.page.keyboard.press("Enter")
    expect(screen.marks).to_have_count(0)


def test_the_review_opens_on_the_mistake_and_steps_through_the_round(screen):
    fields, squares = BEATS_MEDIUM
    screen.new_game(**fields)
    screen.play(*squares)
    screen.press("Review")
    screen.shows(
        ".verdict", "O takes the top right: a mistake. This lets X fork at the bottom left."
    )
    screen.shows(".verdict", "Better: the top middle, outlined.")
    expect(screen.page.locator("dialog .hinted")).to_have_count(1)
    screen.press("Back")
    screen.shows(".verdict", "X takes the bottom right")
    expect(screen.page.locator("dialog [data-mark]")).to_have_count(3)


def test_the_map_opens_against_your_mark_and_a_change_resets_its_zoom(screen):
    screen.go("games")
    with screen.page.expect_response("**/strategy-maps/O?difficulty=easy"):
        screen.follow("Explore")
    screen.shows("dialog.wide", "other replies")
    screen.shows("dialog.wide", "blue leads to a loss for Easy")
    image = screen.page.locator(".map img")
    expect(image).to_be_visible()
    width = image.bounding_box()["width"]
    screen.press("Zoom in")
    assert image.bounding_box()["width"] > 2.5 * width
    with screen.page.expect_response("**/strategy-maps/X?difficulty=easy"):
        screen.page.get_by_role("dialog").get_by_label("Your mark").select_option("O")
    expect(image).to_be_visible()
    assert image.bounding_box()["width"] == width


@pytest.mark.parametrize("variant", ["five_by_five", "gomoku", "ultimate"])
def test_a_whole_game_of_each_variant_on_a_phone(visit, variant):
    screen = visit(viewport={"width": 360, "height": 720}, has_touch=True)
    screen.new_game(difficulty="medium", variant=variant, seed=1)
    screen.shows("#rules", "in a row")
    while not screen.page.locator("#review").is_visible():
        marks = screen.marks.count()
        square = screen.page.locator("[data-square][aria-disabled=false]").last
        screen.pause()
        square.tap()
        if variant == "gomoku":  # whose squares are too small to trust one tap
            expect(screen.page.locator(".aimed")).to_have_count(1)
            assert screen.marks.count() == marks
            screen.press("Play This Square")
        expect(screen.marks).not_to_have_count(marks)
        expect(screen.page.locator("#board .latest")).to_have_count(1)
    screen.shows(".table", "The computer completed a line.")
    expect(screen.page.locator("#board .strike").first).to_be_attached()
    won = screen.page.locator(".small-board[data-mark=O]").count()
    assert won >= 3 if variant == "ultimate" else won == 0


def test_a_big_board_is_one_tab_stop_with_arrows_within(screen):
    screen.new_game("This device", variant="ultimate")
    expect(screen.square(40)).to_be_focused()
    for key in ("ArrowUp", "ArrowLeft", "Enter"):
        screen.page.keyboard.press(key)
    expect(screen.square(30)).to_have_attribute("data-mark", "X")
    expect(screen.page.locator(".playable")).to_have_accessible_name("The top left board, open")
    screen.page.keyboard.press("Tab")
    expect(screen.page.locator("#hint")).to_be_focused()


def test_a_remote_game_between_two_browsers(visit):
    host, name = visit(), "<img src=x onerror=alert(1)>"
    host.go("you")
    host.page.locator("#name").fill(name)
    host.new_game("A friend")
    expect(host.message).to_have_text("Waiting for an Opponent")
    link = host.page.locator("#invite-link").input_value()
    friend = visit(link, watches_requests=True)
    friend.shows("#seats", name)

    for turn, square in enumerate(X_WINS):
        (host, friend)[turn % 2].play(square)
        if turn == 1:
            host.shows("#clock", ":")
    for screen, column in [(host, "#wins"), (friend, "#losses")]:
        screen.shows(".table", "Player X Wins!")
        screen.shows(column, "1")

    host.press("Rematch")
    friend.shows(".table", "wants a rematch")
    friend.press("Rematch")
    host.shows("#seats", "You are O")
    friend.press("Resign")
    friend.press("Resign")
    host.shows(".table", "Your opponent resigned.")
    code = link.partition("#invite=")[2]
    assert not any(code in url for url in friend.requests if "/api/" in url)

    latecomer = visit(link)
    latecomer.shows("#notice", "Somebody has used this invite")
    latecomer.play(4)
