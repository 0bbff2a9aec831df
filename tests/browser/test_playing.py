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


def test_a_win_by_fork_on_easy_and_then_a_reset(screen):
    screen.new_game(difficulty="easy", seed=123)
    screen.play(0, 8, 6)
    screen.shows("#coach", "to block your line")
    screen.play(7)
    expect(screen.result).to_be_visible()
    screen.shows("#result", "Player X Wins!")
    expect(screen.page.locator("#board .strike")).to_have_count(1)
    screen.shows("#wins", "1")
    screen.press("Close")

    screen.square(1).click(force=True)
    screen.press("Reset Score")
    expect(screen.played).to_have_text("0")
    assert sum(url.endswith("/moves") for url in screen.requests) == 4


def test_following_the_hints_draws_with_the_master(screen):
    screen.new_game(difficulty="master", mark="O")
    screen.shows("#description", "Never loses")
    for marks in (3, 5, 7, 9):
        screen.press("Hint")
        screen.shows("#coach", "Take the")
        screen.page.locator(".hinted").click()
        expect(screen.marks).to_have_count(marks)
    screen.shows("#result", "Game Drawn!")
    screen.shows("#draws", "1")


def test_undo_and_a_restart_in_mid_round(screen):
    screen.new_game(difficulty="hard")
    screen.play(0, 1)
    screen.page.get_by_role("button", name="Undo").dblclick(delay=80)
    expect(screen.marks).to_have_count(2)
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
    expect(screen.page.locator("dialog .hinted")).to_have_count(4)
    screen.press("Back")
    screen.shows(".verdict", "X takes the bottom right")
    expect(screen.page.locator("dialog [data-mark]")).to_have_count(3)


def test_the_strategy_maps_zoom(screen):
    screen.press("Explore")
    with screen.page.expect_response("**/strategy-maps/O?difficulty=easy"):
        screen.page.get_by_role("dialog").get_by_label("Mark").select_option("O")
    image = screen.page.locator(".map img")
    width = image.bounding_box()["width"]
    screen.press("Zoom in")
    assert image.bounding_box()["width"] > 2.5 * width


def test_a_remote_game_between_two_browsers(visit):
    host, name = visit(), "<img src=x onerror=alert(1)>"
    host.page.get_by_label("A friend", exact=True).check()
    host.page.get_by_label("Your name").fill(name)
    host.new_game("A friend")
    expect(host.message).to_have_text("Waiting for an Opponent")
    link = host.page.locator("#invite-link").input_value()
    friend = visit(link)
    friend.shows("#seats", name)

    for turn, square in enumerate(X_WINS):
        (host, friend)[turn % 2].play(square)
        if turn == 1:
            host.shows("#clock", ":")
    for screen, column in [(host, "#wins"), (friend, "#losses")]:
        screen.shows("#result", "Player X Wins!")
        screen.shows(column, "1")

    host.press("Rematch")
    friend.shows("#result", "wants a rematch")
    friend.press("Rematch")
    host.shows("#seats", "You are O")
    friend.press("Resign")
    host.shows("#result", "Your friend resigned.")
    code = link.partition("#invite=")[2]
    assert not any(code in url for url in friend.requests if "/api/" in url)

    latecomer = visit(link)
    latecomer.shows("#notice", "Somebody has used this invite")
    latecomer.play(4)
