"""The puzzles, and the record of those that are solved."""

import json
from datetime import datetime

import pytest
from playwright.sync_api import expect

from games.engine.variants import VARIANTS
from tests.client import ok
from tests.steps import put

DAY = "2027-03-27"


def set_date(screen, date):
    screen.page.clock.set_fixed_time(datetime.fromisoformat(f"{date}T12:00Z"))


def open_puzzle(screen, server, variant="classic", date=DAY):
    set_date(screen, date)
    screen.go("puzzle")
    screen.page.locator("#puzzle-variant").select_option(variant)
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
        "#puzzle-status", f"{puzzle['turn']} to move and win in {puzzle['moves_to_win']} moves."
    )
    right, defence, *rest = puzzle["solution"]
    wrong = next(one for one in puzzle["legal_squares"] if one != right["square"])
    square(screen, wrong).click()
    screen.shows("#puzzle-comment", "does not force a win")
    expect(marks(screen)).to_have_count(len(puzzle["squares"]))
    square(screen, right["square"]).click()
    expect(square(screen, defence["square"])).to_have_attribute("data-mark", defence["mark"])
    screen.shows("#puzzle-comment", f"Right. {defence['mark']} answers with")
    screen.shows("#puzzle-status", f"win in {puzzle['moves_to_win'] - 1} move")
    solve(screen, {"solution": rest})
    screen.shows("#puzzle-comment", "Solved! Puzzle streak: 1 day.")
    expect(screen.page.locator(".puzzle .strike")).to_have_count(len(puzzle["winning_lines"]))

    screen.go("play")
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
        screen.shows("#puzzle-comment", f"Puzzle streak: {streak}.")
        screen.go("play")
    for date, words in [
        ("2027-04-01", "Solve today's to keep it"),
        ("2027-04-02", "a puzzle a day"),
    ]:
        set_date(screen, date)
        screen.go("play")
        screen.go("puzzle")
        screen.shows("#streak", words)


def test_the_streak_stays_on_a_device_that_becomes_another_player(screen, server):
    solve(screen, open_puzzle(screen, server))
    screen.go("play")
    other = server.guest(name="Bea")
    screen.use_code(ok(other.post("/link-codes"), 201)["code"])
    screen.wait_until(lambda: len(other.results("/players/me/data")) == 2)
    screen.go("puzzle")
    screen.shows("#streak", "Puzzle streak: 1 day.")


def test_an_old_streak_is_kept_and_the_record_follows_the_player(screen, visit, server):
    page, me = screen.page, screen.client(server)
    page.evaluate("""localStorage["noughts.streak"] = '{"lastDate": "2027-03-26", "days": 40}'""")
    page.reload()
    screen.wait_until(lambda: me.results("/players/me/data"))

    tablet = visit(f"{server.root}/#link={ok(me.post('/link-codes'), 201)['code']}")
    puzzle = open_puzzle(tablet, server)
    tablet.shows("#streak", "Puzzle streak: 40 days. Solve today's")

    def write_first(route):
        """Another device adds an earlier day, between the tablet's read and its write."""
        first = (datetime(2027, 3, 26) - datetime(1970, 1, 1)).days - 40
        ok(put(me, "puzzles.streak", json.dumps([[first, first + 40]])))
        route.continue_()

    tablet.page.route("**/data/puzzles.streak", write_first, times=1)
    solve(tablet, puzzle)
    tablet.shows("#streak", "Puzzle streak: 42 days.")
    tablet.wait_until(lambda: len(me.results("/players/me/data")) == 2)

    set_date(screen, DAY)
    screen.go("puzzle")
    screen.shows("#puzzle-comment", "You have solved this puzzle.")
    expect(marks(screen)).to_have_count(len(puzzle["squares"]) + len(puzzle["solution"]))
    expect(page.get_by_role("link", name="27 March, solved")).to_be_visible()
    screen.hide(False)
    screen.shows("#streak", "Puzzle streak: 42 days.")
    screen.press("Start Again")
    expect(marks(screen)).to_have_count(len(puzzle["squares"]))


def test_an_earlier_day_is_marked_and_adds_nothing_to_the_streak(screen, server):
    me = screen.client(server)
    another_apps = ok(put(me, "puzzles.settings", '{"sound": true}'))
    open_puzzle(screen, server, date="2027-03-01")
    expect(screen.page.locator("#days a")).to_have_count(1)
    expect(screen.page.get_by_role("button", name="Later month")).to_be_disabled()
    screen.press("Earlier month")
    screen.follow("28 February")
    expect(screen.page).to_have_url(f"{server.root}/#puzzle=classic/2027-02-28")
    screen.shows("#puzzle-status", "to move and win")
    solve(screen, ok(server.client().get("/puzzles/classic/2027-02-28")))
    screen.shows("#puzzle-comment", "An earlier day adds nothing to your streak.")
    screen.page.reload()
    screen.shows("#puzzle-comment", "You have solved this puzzle.")
    expect(screen.page.locator("#days .solved")).to_have_text("28")
    screen.shows("#streak", "Solve a puzzle a day")
    screen.page.go_back()
    screen.shows("#puzzle-title", "Today's Puzzle")
    assert ok(me.get("/players/me/data/puzzles.settings")) == another_apps
    screen.page.goto(f"{server.root}/#puzzle=classic/2027-02-30")
    screen.shows("#notice", "no puzzle for that date")


def test_the_date_is_the_players_own(visit):
    screen = visit(timezone_id="Pacific/Kiritimati")
    set_date(screen, "2027-12-31")
    with screen.page.expect_request("**/puzzles/classic/2028-01-01"):
        screen.go("puzzle")


def test_a_solution_that_was_shown_adds_nothing_to_the_streak(screen, server):
    puzzle = open_puzzle(screen, server)
    screen.press("Show Solution")
    for number, move in enumerate(puzzle["solution"], start=1):
        expect(square(screen, move["square"])).to_have_attribute("data-order", str(number))
        screen.shows("#puzzle-comment", f"{number}. {move['mark']} takes ")
    screen.press("Start Again")
    expect(marks(screen)).to_have_count(len(puzzle["squares"]))
    screen.page.reload()
    solve(screen, open_puzzle(screen, server))
    screen.shows(
        "#puzzle-comment", "adds nothing to your streak. Another game's puzzle can still count"
    )
    screen.shows("#streak", "a puzzle a day")


def test_the_last_puzzle_goes_while_the_next_is_loading(screen, server):
    open_puzzle(screen, server)
    held = []
    screen.page.route("**/puzzles/gomoku/*", lambda route: held.append(route))
    screen.page.locator("#puzzle-variant").select_option("gomoku")
    screen.shows("#puzzle-status", "Loading…")
    expect(screen.page.locator(".puzzle .board")).to_be_hidden()
    expect(screen.page.get_by_role("button", name="Show Solution")).to_be_disabled()
    screen.wait_until(lambda: held)
    held[0].continue_()
    expect(screen.page.locator(".puzzle .board[data-size='15']")).to_be_visible()


def test_a_game_with_no_puzzles_says_so(screen, server):
    open_puzzle(screen, server)
    elsewhere = f"{server.root}/api/v1/puzzles/six_by_six/{DAY}"
    screen.page.route("**/puzzles/gomoku/*", lambda route: route.continue_(url=elsewhere))
    screen.page.locator("#puzzle-variant").select_option("gomoku")
    screen.shows("#puzzle-status", "This game has no puzzles.")


def test_a_puzzle_that_failed_to_load_can_be_asked_for_again(screen):
    failure = {"code": "internal_error", "detail": "The server failed."}
    screen.page.route(
        "**/puzzles/**", lambda route: route.fulfill(status=500, json=failure), times=1
    )
    screen.go("puzzle")
    screen.shows("#puzzle-status", "Please try again.")
    screen.press("Start Again")
    screen.shows("#puzzle-status", "to move and win in")


def test_a_double_press_of_play_this_square_does_not_start_again(phone, server):
    puzzle = open_puzzle(phone, server, "gomoku")
    square(phone, puzzle["solution"][0]["square"]).tap()
    box = phone.page.locator("#puzzle-place").bounding_box()
    for _ in range(2):
        phone.page.mouse.click(box["x"] + 40, box["y"] + 20)
    expect(marks(phone)).to_have_count(len(puzzle["squares"]) + 2)


def test_it_is_solved_by_keyboard_alone(screen, server):
    page = screen.page
    set_date(screen, DAY)
    page.get_by_role("link", name="Puzzle").press("Enter")
    focused = page.locator(".puzzle .square:focus")
    for move in ok(server.client().get(f"/puzzles/classic/{DAY}"))["solution"][::2]:
        steps = move["square"] - int(focused.get_attribute("data-square"))
        screen.pause()
        for _ in range(abs(steps)):
            page.keyboard.press("ArrowRight" if steps > 0 else "ArrowLeft")
        page.keyboard.press("Enter")
    screen.shows("#puzzle-comment", "Solved!")


@pytest.mark.parametrize(("width", "height"), [(360, 640), (640, 360)])
def test_every_game_fits_a_phone_and_is_solved_by_finger(visit, server, screenshot, width, height):
    phone = visit(
        viewport={"width": width, "height": height}, has_touch=True, reduced_motion="reduce"
    )
    page = phone.page
    for variant in VARIANTS:
        puzzle = open_puzzle(phone, server, variant)
        for part in ("board", "status", "comment", "solution"):
            assert phone.is_uncovered(page.locator(f"#puzzle-{part}"))
        screenshot(page, variant)
        for move in puzzle["solution"][::2]:
            target = square(phone, move["square"])
            target.tap()
            if target.get_attribute("data-mark") is None:
                screenshot(page, f"{variant}-aimed")
                phone.press("Play This Square")
        phone.shows("#puzzle-comment", "Solved!")
        phone.press("Start Again")
        phone.press("Show Solution")
        screenshot(page, f"{variant}-solution")
        if variant == "ultimate":
            phone.check_with_axe()
        phone.go("play")
    screenshot(page, "page", full_page=True)
