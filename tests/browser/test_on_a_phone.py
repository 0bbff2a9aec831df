"""What a thumb can reach and read on a screen of 360 by 640."""

from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from tests.boards import random_game
from tests.client import ok

# This turns a board's place in the SVG into its place on the screen, as fractions of the frame.
# The picture is 316 units wide, because the outermost board has 300 and each margin has 8.
PLACE_IN_FRAME = """([x, y, side]) => {
    const frame = document.querySelector(".map");
    const outer = frame.getBoundingClientRect();
    const image = frame.firstElementChild.getBoundingClientRect();
    const unit = image.width / 316;
    const left = image.left - outer.left + (x + 8) * unit;
    const top = image.top - outer.top + (y + 8) * unit;
    return [left, top, side * unit].map((pixels) => pixels / frame.clientWidth);
}"""
NATURAL_WIDTH = """menu => {
    menu.style.cssText = "flex: none; width: auto";
    const width = menu.offsetWidth;
    menu.style.cssText = "";
    return width;
}"""


def boards_in(group):
    return [child for child in group if child.get("data-board")]


def offset_of(board):
    translation = board.get("transform").partition("(")[2].partition(")")[0]
    return map(float, translation.split())


def depth_of(group):
    return 1 + max(map(depth_of, boards_in(group)), default=0)


def test_each_tap_on_the_map_frames_the_board_that_was_tapped(phone, server, screenshot):
    page = phone.page
    phone.go("games")
    phone.follow("Explore")
    menu = page.get_by_role("dialog").get_by_label("Difficulty")
    menu.select_option("newell_simon")
    frame = page.locator(".map")
    expect(frame).not_to_have_attribute("aria-busy", "true")
    assert menu.bounding_box()["width"] >= menu.evaluate(NATURAL_WIDTH) - 1
    expect(page.locator(".legend")).not_to_contain_text("Click")

    picture = server.client().get("/strategy-maps/O?difficulty=newell_simon").text
    board = ElementTree.fromstring(picture).find(".//*[@data-board]")
    x, y, side = 0, 0, 300
    for tap in range(4):
        board = max(reversed(boards_in(board)), key=depth_of)
        left, top = offset_of(board)
        x += left * side / 300
        y += top * side / 300
        side *= 0.29  # Each board is drawn at this scale inside the one before.
        left, top, size = page.evaluate(PLACE_IN_FRAME, [x, y, side])
        box = frame.bounding_box()
        phone.pause()
        page.touchscreen.tap(
            box["x"] + (left + size / 2) * box["width"], box["y"] + (top + size / 2) * box["width"]
        )
        screenshot(page, f"tap {tap}")
        framed = page.evaluate(PLACE_IN_FRAME, [x, y, side])
        assert framed == pytest.approx([8 / 316, 8 / 316, 300 / 316], abs=0.01)
    phone.check_with_axe()


def test_a_review_fits_and_shows_the_board_that_a_move_forces(phone, server, screenshot):
    me, page = phone.client(server), phone.page
    friend = server.guest(name="Bartholomew Featherstonehaugh-Smythe")
    steps = list(random_game("ultimate", 3))
    ultimate = me.host(friend, *(square for _, square in steps), variant="ultimate")
    for name, game in [("classic", me.win()), ("ultimate", ultimate)]:
        page.goto(f"{server.root}/#round={game['id']}/1")
        phone.shows(".review .outcome", name.capitalize())
        screenshot(page, name)
        for part in (".board", ".verdict", ".steps", ".scrubber", "[data-close]"):
            expect(page.locator(f".review {part}")).to_be_in_viewport(ratio=0.99)
        assert page.locator(".review .board").bounding_box()["width"] > 200

    page.keyboard.press("Home")
    expect(page.locator(".review .playable")).to_have_count(0)
    phone.press("Next")
    position, square = steps[0]
    forced = page.locator(".review .small-board").nth(position.play(square).sent_to)
    expect(page.locator(".review .playable")).to_have_count(1)
    expect(forced).to_contain_class("playable")
    phone.shows(".verdict", "The reply must be in the")
    phone.check_with_axe()


def test_ultimate_says_what_picks_the_board_and_answers_a_closed_square(phone):
    phone.new_game("This device", variant="ultimate")
    phone.shows("#rules", "A square's position picks the board")
    phone.play(30)
    phone.pause()
    phone.square(80).tap(force=True)
    phone.shows("#coach", "That square is closed")
    phone.shows("#coach", "Play in the top left board.")
    expect(phone.marks).to_have_count(1)


def test_the_difficulty_is_one_tap_from_the_board_and_start_over_looks_usable(phone, server):
    page = phone.page
    phone.new_game(variant="five_by_five", difficulty="medium")
    colour = "button => getComputedStyle(button).color + getComputedStyle(button).borderColor"
    assert page.locator("#restart").evaluate(colour) == page.locator("#hint").evaluate(colour)
    phone.press("Resign")
    phone.press("Resign")
    phone.shows("#restart", "Play Again")
    phone.press("Change Difficulty")
    expect(page.get_by_role("button", name="Medium")).to_be_focused()
    phone.pause()
    page.get_by_role("button", name="Easy").click()
    phone.shows("#seats", "against Easy")
    game = phone.client(server).read(phone.game)
    assert (game["difficulty"], game["round"], game["status"]) == ("easy", 2, "in_progress")
    phone.press("New Game")
    expect(page.locator("#difficulty")).to_have_value("easy")


def test_a_map_is_steered_by_keyboard_and_plus_zooms_into_the_outlined_square(screen, server):
    page = screen.page
    page.goto(f"{server.root}/#map")
    squares, image = page.locator(".map .square"), page.locator(".map img")
    squares.nth(4).focus()
    for key in ("ArrowUp", "ArrowLeft", "Enter"):
        page.keyboard.press(key)
    expect(squares.first).to_have_accessible_name("top left, X")
    once = image.bounding_box()
    page.mouse.move(*(page.locator(".map").bounding_box()[axis] + 50 for axis in "xy"))
    page.mouse.wheel(300, 300)  # The picture must not scroll away from the board in view.

    target = page.locator(".map [aria-disabled=false]").last
    place = target.get_attribute("aria-label").removesuffix("empty")
    target.focus()
    screen.press("Zoom in")
    for name in ("top left, X", f"{place}X"):
        expect(page.get_by_role("button", name=name)).to_be_visible()
    page.keyboard.press("-")
    assert image.bounding_box() == once


def test_a_map_that_fails_to_load_says_so_and_tries_again(screen, server):
    screen.page.route("**/strategy-maps/*", lambda route: route.fulfill(status=503))
    screen.page.goto(f"{server.root}/#map")
    screen.shows(".map", "The map could not be loaded.")
    expect(screen.page.locator(".map img")).to_be_hidden()
    screen.check_with_axe()
    screen.page.unroute("**/strategy-maps/*")
    expect(screen.page.locator(".map img")).to_be_visible()


def test_the_move_that_wins_a_small_board_is_not_under_its_mark(phone, server):
    squares = []
    for position, square in random_game("ultimate", 3):
        squares.append(square)
        if position.play(square).small_boards.strip("-"):
            break
    game = phone.client(server).host(friend := server.guest(), *squares, variant="ultimate")
    # A small board lets taps through, so it is made solid here to learn what is drawn on top.
    is_on_top = """square => {
        const frames = square.parentElement.querySelectorAll(".small-board");
        frames.forEach((frame) => (frame.style.pointerEvents = "auto"));
        const { left, top, width } = square.getBoundingClientRect();
        return document.elementFromPoint(left + width / 2, top + width / 2) === square;
    }"""
    phone.page.goto(f"{server.root}/#game={game['id']}")
    expect(phone.page.locator("#board .small-board[data-mark]")).to_have_count(1)
    assert phone.page.locator("#board .latest").evaluate(is_on_top)
    ok(friend.change(game, "resign"))
    phone.press("Review")
    phone.shows(".verdict", "takes")
    phone.page.keyboard.press("End")
    assert phone.page.locator(".review .latest").evaluate(is_on_top)
