"""Today's Puzzle."""

from datetime import datetime

import pytest
from playwright.sync_api import expect

from games.engine.variants import VARIANTS
from tests.client import ok

DAY = "2027-03-27"


def set_date(screen, date):
    screen.page.clock.set_fixed_time(datetime.fromisoformat(f"{date}T12:00Z"))


def open_puzzle(screen, server, variant="classic", date=DAY):
    set_date(screen, date)
    screen.press("Today's Puzzle")
    screen.page.locator(".puzzle select").select_option(variant)
    puzzle = ok(server.client().get(f"/puzzles/{variant}/{date}"))
    expect(screen.page.locator(".puzzle .board")).to_have_attribute(
        "data-size", str(puzzle["size"])
    )
    expect(marks(screen)).to_have_count(len(puzzle["squares"]))
    return puzzle


def marks(screen):
    return screen.page.locator(".puzzle [data-square][data-mark]")


def square(screen, number):
    screen.pause()
    return screen.page.locator(f".puzzle [data-square='{number}']")


def solve(screen, puzzle):
    for move in puzzle["solution"][::2]:
        square(screen, move["square"]).click()


def test_a_wrong_move_is_tried_again_and_the_game_and_score_are_left_alone(screen, server):
    screen.play(4)
    expect(screen.marks).to_have_count(2)
    me = screen.client(server)
    before = (me.read(screen.game), ok(me.get("/scores")))

    puzzle = open_puzzle(screen, server)
    screen.shows(
        ".puzzle .outcome", f"{puzzle['turn']} to move and win in {puzzle['moves_to_win']} moves."
    )
    right, defence, *rest = puzzle["solution"]
    wrong = next(one for one in puzzle["legal_squares"] if one != right["square"])
    square(screen, wrong).click()
    screen.shows(".verdict", "does not force a win")
    expect(marks(screen)).to_have_count(len(puzzle["squares"]))
    square(screen, right["square"]).click()
    expect(square(screen, defence["square"])).to_have_attribute("data-mark", defence["mark"])
    screen.shows(".verdict", f"Right. {defence['mark']} answers with")
    screen.shows(".puzzle .outcome", f"win in {puzzle['moves_to_win'] - 1} move")
    solve(screen, {"solution": rest})
    screen.shows(".verdict", "Solved! Puzzle streak: 1 day.")
    expect(screen.page.locator(".puzzle .strike")).to_have_count(len(puzzle["winning_lines"]))

    screen.press("Close")
    expect(screen.marks).to_have_count(2)
    assert (me.read(screen.game), ok(me.get("/scores"))) == before


def test_the_streak_counts_each_day_once_and_ends_at_a_missed_day(visit, server):
    # The clocks go forward there on the 28th, and noon in UTC is still the same date.
    screen = visit(timezone_id="Europe/London")
    for date, variant, streak in [
        ("2028-01-09", "classic", "1 day"),  # The device's clock was wrong.
        ("2027-03-27", "classic", "1 day"),
        ("2027-03-28", "classic", "2 days"),
        ("2027-03-28", "five_by_five", "2 days"),
        ("2027-03-29", "classic", "3 days"),
        ("2027-03-31", "classic", "1 day"),
    ]:
        solve(screen, open_puzzle(screen, server, variant, date))
        screen.shows(".verdict", f"Puzzle streak: {streak}.")
        screen.press("Close")
    for date, words in [
        ("2027-04-01", "Solve today's to keep it"),
        ("2027-04-02", "a puzzle a day"),
    ]:
        set_date(screen, date)
        screen.page.reload()
        screen.shows("#streak", words)


def test_the_streak_stays_on_a_device_that_becomes_another_player(screen, server):
    solve(screen, open_puzzle(screen, server))
    screen.press("Close")
    other = server.guest(name="Bea")
    screen.page.locator("#link").fill(ok(other.post("/link-codes"), 201)["code"])
    screen.press("Use Code")
    expect(screen.page.locator("#name")).to_have_value("Bea")
    screen.shows("#streak", "Puzzle streak: 1 day.")


def test_the_date_is_the_players_own(visit):
    screen = visit(timezone_id="Pacific/Kiritimati")
    set_date(screen, "2027-12-31")
    with screen.page.expect_request("**/puzzles/classic/2028-01-01"):
        screen.press("Today's Puzzle")


def test_a_solution_that_was_shown_adds_nothing_to_the_streak(screen, server):
    puzzle = open_puzzle(screen, server)
    screen.press("Show Solution")
    for number, move in enumerate(puzzle["solution"], start=1):
        expect(square(screen, move["square"])).to_have_attribute("data-order", str(number))
        screen.shows(".verdict", f"{number}. {move['mark']} takes ")
    screen.press("Start Again")
    expect(marks(screen)).to_have_count(len(puzzle["squares"]))
    screen.page.reload()
    solve(screen, open_puzzle(screen, server))
    screen.shows(".verdict", "adds nothing to your streak. Another game's puzzle can still count")
    screen.shows("#streak", "a puzzle a day")


def test_the_last_puzzle_goes_while_the_next_is_loading(screen, server):
    open_puzzle(screen, server)
    held = []
    screen.page.route("**/puzzles/gomoku/*", lambda route: held.append(route))
    screen.page.locator(".puzzle select").select_option("gomoku")
    screen.shows(".puzzle .outcome", "Loading…")
    expect(screen.page.locator(".puzzle .board")).to_be_hidden()
    expect(screen.page.get_by_role("button", name="Show Solution")).to_be_disabled()
    screen.wait_until(lambda: held)
    held[0].continue_()
    expect(screen.page.locator(".puzzle .board[data-size='15']")).to_be_visible()


def test_a_game_with_no_puzzles_says_so(screen, server):
    open_puzzle(screen, server)
    elsewhere = f"{server.root}/api/v1/puzzles/six_by_six/{DAY}"
    screen.page.route("**/puzzles/gomoku/*", lambda route: route.continue_(url=elsewhere))
    screen.page.locator(".puzzle select").select_option("gomoku")
    screen.shows(".puzzle .outcome", "This game has no puzzles.")


def test_a_puzzle_that_failed_to_load_can_be_asked_for_again(screen):
    failure = {"code": "internal_error", "detail": "The server failed."}
    screen.page.route(
        "**/puzzles/**", lambda route: route.fulfill(status=500, json=failure), times=1
    )
    screen.press("Today's Puzzle")
    screen.shows(".puzzle .outcome", "Please try again.")
    screen.press("Start Again")
    screen.shows(".puzzle .outcome", "to move and win in")


def test_a_double_press_of_play_this_square_does_not_start_again(phone, server):
    puzzle = open_puzzle(phone, server, "gomoku")
    square(phone, puzzle["solution"][0]["square"]).tap()
    box = phone.page.locator(".puzzle .place").bounding_box()
    for _ in range(2):
        phone.page.mouse.click(box["x"] + 40, box["y"] + 20)
    expect(marks(phone)).to_have_count(len(puzzle["squares"]) + 2)


def test_it_is_solved_by_keyboard_alone(screen, server):
    page = screen.page
    set_date(screen, DAY)
    page.locator("#open-puzzle[aria-disabled=false]").press("Enter")
    focused = page.locator(".puzzle .square:focus")
    for move in ok(server.client().get(f"/puzzles/classic/{DAY}"))["solution"][::2]:
        steps = move["square"] - int(focused.get_attribute("data-square"))
        screen.pause()
        for _ in range(abs(steps)):
            page.keyboard.press("ArrowRight" if steps > 0 else "ArrowLeft")
        page.keyboard.press("Enter")
    screen.shows(".verdict", "Solved!")
    page.keyboard.press("Escape")
    expect(page.locator("#open-puzzle")).to_be_focused()


@pytest.mark.parametrize(("width", "height"), [(360, 640), (640, 360)])
def test_every_game_fits_a_phone_and_is_solved_by_finger(visit, server, screenshot, width, height):
    phone = visit(
        viewport={"width": width, "height": height}, has_touch=True, reduced_motion="reduce"
    )
    page = phone.page
    for variant in VARIANTS:
        puzzle = open_puzzle(phone, server, variant)
        for part in (".board", ".verdict", ".solution", "[data-close]"):
            expect(page.locator(f".puzzle {part}")).to_be_in_viewport(ratio=0.99)
        screenshot(page, variant)
        for move in puzzle["solution"][::2]:
            target = square(phone, move["square"])
            target.tap()
            if target.get_attribute("data-mark") is None:
                screenshot(page, f"{variant}-aimed")
                phone.press("Play This Square")
        phone.shows(".verdict", "Solved!")
        phone.press("Start Again")
        phone.press("Show Solution")
        screenshot(page, f"{variant}-solution")
        if variant == "ultimate":
            phone.check_with_axe()
        phone.press("Close")
    screenshot(page, "page", full_page=True)
