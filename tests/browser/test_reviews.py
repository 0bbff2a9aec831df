"""Finished rounds, on the page and in the admin."""

import re

import pytest
from playwright.sync_api import expect

from tests.boards import THREE_FOURS, random_game
from tests.browser.screen import violations_on
from tests.client import BEATS_MEDIUM, ok


def lose_gomoku(me, opponent):
    """`me` is O, and allows three fours with the 22nd move."""
    game = opponent.host(me, *THREE_FOURS, 125, 81, variant="gomoku")
    ok(me.change(game, "resign"))
    return game


def test_a_round_opens_at_its_own_address_on_your_mistake_and_steps_by_tap_and_key(screen, server):
    me, page = screen.client(server), screen.page
    game = lose_gomoku(me, server.guest(name="Bob"))
    screen.go("games")
    screen.pause()
    page.locator("#rounds a").click()
    expect(page).to_have_url(re.compile(f"#round={game['id']}/1$"))
    for _ in ("opened", "reloaded"):
        screen.shows(".verdict", "O takes row 9, column 6: a mistake. This lets X force a win.")
        screen.shows(".verdict", "stopped that win. The better square is outlined.")
        screen.shows(".outcome", "You resigned.")
        expect(page.locator("dialog .hinted")).to_have_count(1)
        page.reload()
    screen.shows(".verdict", "a mistake")
    marks = page.locator("dialog [data-mark]")
    screen.press("Back")
    for key, count in [("ArrowLeft", 20), ("End", 23), ("Home", 0), ("ArrowRight", 1)]:
        page.keyboard.press(key)
        expect(marks).to_have_count(count)
    screen.close()
    expect(page).to_have_url(f"{server.root}/#games")


def test_a_round_that_was_lost_without_a_mistake_opens_on_the_forced_win(phone, server, screenshot):
    me = phone.client(server)
    game = me.host(server.guest(), 19, 7, 17, 6, 18, 16, 9, 11, 21, 1, variant="five_by_five")
    phone.page.goto(f"{server.root}/#round={game['id']}/1")
    phone.shows(".verdict", "O has a win by threats. This is the turning point.")
    expect(phone.page.get_by_label("the turning point")).to_have_attribute("aria-current", "true")
    screenshot(phone.page, "forced")


def test_a_resigned_round_says_that_you_gave_up_a_won_position(screen):
    fields, squares = BEATS_MEDIUM
    screen.new_game(**fields)
    screen.play(*squares[:2])
    screen.press("Resign")
    screen.press("Resign")  # This one answers the question.
    screen.press("Review")
    screen.shows(".outcome", "You resigned. You gave up a won position.")
    screen.page.go_back()
    expect(screen.page.locator("dialog:modal")).to_have_count(0)


def test_in_a_bigger_game_you_gave_up_a_win_only_if_it_was_still_there(screen, server):
    me = screen.client(server)
    open_three = [112, 0, 113, 2, 114, 4]
    for moves, was_won in [([], True), ([115, 116], True), ([200], False)]:
        game = me.host(server.guest(), *open_three, *moves, variant="gomoku")
        ok(me.change(game, "resign"))
        screen.page.goto(f"{server.root}/#round={game['id']}/1")
        expect(screen.page.locator(".review output")).to_contain_text(f"/ {6 + len(moves)}")
        assert ("gave up a won" in screen.page.locator(".outcome").text_content()) == was_won


@pytest.mark.parametrize("variant", ["five_by_five", "ultimate"])
def test_a_round_with_no_moves_and_one_that_is_gone(screen, server, variant):
    me = screen.client(server)
    game = ok(me.change(me.create(variant=variant), "resign"))
    screen.page.goto(f"{server.root}/#round={game['id']}/1")
    screen.shows(".verdict", "The board is empty.")
    screen.page.goto(f"{server.root}/#round={game['id']}/2")
    screen.shows("#notice", "That round")


def test_the_admin_steps_through_a_long_round(browser, installation, screenshot):
    server = installation.serve("serve", "--workers", "1")
    account = ("createsuperuser", "--noinput", "--username=op", "--email=")
    installation.succeed(*account, DJANGO_SUPERUSER_PASSWORD="pw")
    ada, bob = server.guest(), server.guest()
    lose_gomoku(ada, bob)
    ada.host(bob, *(square for _, square in random_game("ultimate", 3)), variant="ultimate")

    page = browser.new_page(viewport={"width": 1280, "height": 800})
    page.goto(f"{server.root}/admin/games/round/1/change/")
    page.get_by_label("Username").fill("op")
    page.get_by_label("Password").fill("pw")
    page.keyboard.press("Enter")
    shown = page.locator("svg g[data-move]:not(.later, .closed)")
    expect(page.locator("output")).to_have_text("Move 22 of 23")
    expect(page.locator(".moves .current")).to_contain_text("Turning point.")
    screenshot(page, "gomoku")
    for part in ("svg.board", ".stepper", ".this-move"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    board, moves = (page.locator(part).bounding_box() for part in ("svg.board", ".moves"))
    assert moves["x"] >= board["x"] + board["width"]
    assert page.locator("text.order").first.bounding_box()["height"] >= 12
    page.get_by_role("button", name="Next").click()
    expect(shown).to_have_count(23)
    page.get_by_role("button", name="Back").click()
    expect(shown).to_have_count(22)
    expect(page.locator(".moves .current")).to_contain_text("Mistake. This lets X force a win.")
    page.get_by_role("slider").press("Home")
    expect(shown).to_have_count(0)

    page.goto(f"{server.root}/admin/games/round/2/change/")
    expect(page.locator(".moves")).to_contain_text("This wins the top left board.")
    screenshot(page, "ultimate")

    # On a phone, one place is tapped again and again, with the board and the words in view.
    page.set_viewport_size({"width": 390, "height": 700})
    page.get_by_role("slider").press("Home")
    page.locator("svg.board").evaluate("board => board.scrollIntoView()")
    box = page.get_by_role("button", name="Next").bounding_box()
    for move in range(1, 13):
        page.mouse.click(box["x"] + 5, box["y"] + 5)
        expect(page.locator("output")).to_contain_text(f"Move {move} of")
    expect(page.locator(".this-move")).to_contain_text("O takes")
    for part in ("svg.board", ".this-move"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    screenshot(page, "on a phone")
    assert violations_on(page, ".replay") == []
    page.close()
