"""The page tells you what has happened in games and tabs that you are not looking at."""

import re

import pytest
from playwright.sync_api import expect

from tests.client import X_WINS, ok

AT_ONCE = 5000  # This is well before a wait would time out.


def says_at_once(screen, selector, text):
    expect(screen.page.locator(selector)).to_contain_text(re.compile(text), timeout=AT_ONCE)
    expect(screen.page.locator(f"{selector} a").first).to_be_in_viewport()


def test_a_friends_clock_is_in_view_and_in_its_row_while_you_play_the_computer(visit, server):
    screen = visit(viewport={"width": 360, "height": 640}, watches_requests=True)
    screen.client(server).host(server.guest(name="Bea"), 0, 4, turn_seconds=60)
    says_at_once(screen, "#news", r"Bea. is waiting for your move\. [01]:\d\d")
    expect(screen.page.locator("#game-lists .due")).to_contain_text(
        re.compile(r"Your turn [01]:\d\d")
    )
    assert not any("/wait" in url for url in screen.requests)


@pytest.mark.parametrize(
    ("squares", "action", "said"),
    [
        ((0, 4, 8), "resign", "Bea. resigned"),
        ((0,), "abort", "Bea. aborted the round"),
        ((0, 4, 8), "time out", "Bea. ran out of time"),
    ],
)
def test_the_end_of_another_game_is_told_at_once(screen, server, squares, action, said):
    game = screen.client(server).host(bea := server.guest(name="Bea"), *squares)
    screen.shows("#game-lists", f"{len(squares)} move")
    if action == "time out":
        server.installation.set_deadline(game, seconds=0)
        bea.read(game)
    else:
        ok(bea.change(game, action))
    says_at_once(screen, "#news", said)
    screen.press("Dismiss the news")
    expect(screen.page.locator("#news")).to_be_empty()


def test_a_join_and_an_offer_and_its_withdrawal_are_told_at_once(screen, server):
    me, bea = screen.client(server), server.guest(name="Bea")
    game = me.create(mode="remote")
    screen.shows("#game-lists", game["remote"]["invite"])
    ok(bea.post("/games/join", json={"invite": game["remote"]["invite"]}))
    says_at_once(screen, "#news", "Bea. joined")
    for turn, square in enumerate(X_WINS):
        (me, bea)[turn % 2].play(game, square)
    for action, said in [("restart", "wants a rematch"), ("cancel-rematch", "withdrew the offer")]:
        ok(bea.change(game, action))
        says_at_once(screen, "#news", f"Bea. {said}")


def test_a_hidden_tab_keeps_its_search_going_and_its_title_true(screen, server):
    screen.hide(True)
    with screen.page.expect_response("**/games/match"):
        screen.client(server).match(variant="five_by_five", wait_seconds=30)
    stranger = server.guest()
    game = stranger.match(variant="five_by_five")
    if game["you"] == "X":
        stranger.play(game, 0)
    expect(screen.page).to_have_title("(1) Noughts and Crosses")


@pytest.mark.parametrize("occasion", ["return", "row", "hint"])
def test_a_game_that_another_tab_has_played_catches_up(screen, server, occasion):
    screen.shows("#played", "0")
    screen.client(server).play(screen.game, 4)
    if occasion == "return":
        screen.hide(False)
    elif occasion == "row":
        screen.open_row(screen.game)
    else:
        screen.press("Hint")
        expect(screen.page.locator(".hinted:not([data-mark])")).to_have_count(1)
    expect(screen.marks).to_have_count(2)


def test_a_friends_new_name_shows_without_a_move(screen, server):
    screen.invite(bea := server.guest(name="Bea"))
    ok(bea.patch("/players/me", json={"name": "Beatrice"}))
    screen.shows("#seats", "Beatrice")
    screen.shows("#game-lists", "Beatrice")


def test_a_reset_score_and_a_new_name_reach_every_view_of_another_device(screen, server):
    me, bea = screen.client(server), server.guest(name="Bea")
    me.host(bea, *X_WINS)
    screen.shows("#wins", "1")
    ok(me.post("/scores/reset"))
    screen.hide(False)
    expect(screen.page.locator("#wins")).to_have_text("0", timeout=AT_ONCE)

    screen.go("games")
    for part in ("#rounds", "#opponents"):
        screen.shows(part, "Bea")
    ok(bea.patch("/players/me", json={"name": "Trixie"}))
    screen.hide(False)
    for part in ("#rounds", "#opponents", "#game-lists"):
        screen.shows(part, "Trixie")


def test_a_waiting_friend_shows_inside_a_dialog(screen, server):
    screen.press("New Game")
    game = screen.client(server).host(server.guest(name="Bea"), 0, 4, turn_seconds=60)
    screen.shows("dialog:modal #news", "is waiting for your move")
    screen.pause()
    screen.page.locator("#news a").click()
    expect(screen.marks).to_have_count(2)
    assert screen.game["id"] == game["id"]


def test_a_search_that_lapses_behind_another_game_is_told(screen, server):
    screen.page.route("**/games/match", lambda route: route.fulfill(status=500, json={}))
    screen.client(server).match(variant="gomoku", turn_seconds=77, wait_seconds=5)
    screen.shows("#news", "Gomoku · A strangerYour search for a stranger ended.")


def test_another_tab_does_not_blame_a_friend_for_your_own_refusal(screen, server):
    game = screen.invite(bea := server.guest(name="Bea"))
    ok(bea.change(game, "resign"))
    ok(bea.change(game, "restart"))
    other_tab = screen.page.context.new_page()
    other_tab.goto(screen.page.url)
    expect(other_tab.locator("#coach")).to_contain_text("wants a rematch")
    screen.press("Decline")
    expect(other_tab.locator("#coach")).not_to_contain_text("wants a rematch")
    expect(other_tab.locator("#notice")).to_be_empty()
    expect(other_tab.locator("#news")).not_to_contain_text(re.compile("Bea. (withdrew|declined)"))
