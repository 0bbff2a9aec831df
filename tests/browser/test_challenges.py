"""Past opponents, challenges and the strangers who are waiting, on a phone."""

import re

import pytest
from playwright.sync_api import expect

from tests.client import DRAW, X_WINS, ok
from tests.steps import challenge, delete

DAY = 86_400


def client_of(screen, server):
    client = screen.client(server)
    client.me = ok(client.get("/players/me"))
    return client


@pytest.fixture
def players(phone, server):
    """The visitor has beaten Bob once, and has dismissed the news of that."""
    me, bob = client_of(phone, server), server.guest(name="<b>Bob")
    me.host(bob, *X_WINS)
    phone.shows("#news", "completed a line")
    phone.press("Dismiss the news")
    return me, bob


def send_challenge(phone, name="<b>Bob"):
    phone.go("games")
    phone.press(f"Challenge {name}")
    phone.press("Send Challenge")


def test_past_opponents_are_listed_and_can_be_reported_and_blocked(phone, server, screenshot):
    phone.go("games")
    expect(phone.page.locator("#opponents:not([aria-busy])")).to_be_empty()
    me, bob = client_of(phone, server), server.guest(name="<b>Bob")
    for name in ("One", "Two", "Three", "W" * 40, ""):
        last = server.guest(name=name)
        ok(me.change(me.host(last), "resign"))
    me.host(bob, *X_WINS)
    bob.host(me, *X_WINS)
    bob.host(me, *DRAW)
    rows = phone.page.locator("#opponents li")
    expect(rows.first).to_contain_text("<b>Bob1 won, 1 lost, 1 drawn")
    expect(rows).to_have_count(5)
    phone.press("More People")
    expect(phone.page.get_by_role("button", name="Challenge One")).to_be_focused()
    expect(phone.page.locator("#more-opponents")).to_be_hidden()
    screenshot(phone.page, "opponents")
    assert phone.page.evaluate("document.documentElement.scrollWidth") == 360
    phone.check_with_axe()

    phone.pause()
    rows.first.get_by_role("button", name="Block or report").click()
    phone.press("Report")
    phone.shows("dialog .outcome", "Reported.")
    phone.press("Block")
    expect(rows).to_have_count(5)
    assert me.results("/reports")[0]["player_id"] == bob.me["id"]
    phone.page.keyboard.press("Escape")
    expect(rows.first.get_by_role("button").first).to_be_focused()
    ok(last.delete("/players/me"), 204)
    expect(rows).to_have_count(4)


def test_a_challenge_is_sent_withdrawn_declined_and_accepted(phone, players, server, screenshot):
    me, bob = players
    phone.new_game("This device")
    phone.play(0)
    playing = phone.game

    def received():
        expect(phone.message).to_have_text("Waiting for an Answer")
        return bob.read(phone.game)

    phone.go("games")
    phone.press("Challenge <b>Bob")
    form = phone.page.locator("dialog[open] form")
    form.get_by_label("Board").select_option("gomoku")
    form.get_by_label("O, second").check()
    screenshot(phone.page, "form")
    phone.check_with_axe()
    phone.press("Send Challenge")
    game = received()
    assert (game["variant"], game["remote"]["turn_seconds"], game["you"]) == ("gomoku", DAY, "X")
    expect(phone.page.locator("#invite")).to_be_hidden()
    phone.shows("#game-lists", "Challenge sent")
    screenshot(phone.page, "waiting")

    send_challenge(phone)
    phone.shows("#notice", "You have challenged them already.")
    phone.press("Withdraw Challenge")
    expect(phone.message).to_have_text("Player O's Turn")
    assert phone.game == playing
    assert bob.get(f"/games/{game['id']}").status_code == 404

    send_challenge(phone)
    ok(delete(bob, received()), 204)
    phone.shows("#news", "<b>Bob\u2069 declined your challenge.")
    expect(phone.page).to_have_url(re.compile(playing["id"]))
    phone.press("Dismiss the news")

    send_challenge(phone)
    game = received()
    phone.page.goto("about:blank")
    ok(delete(bob, game), 204)
    phone.page.goto(server.root)
    phone.shows("#news", "<b>Bob\u2069 declined your challenge.")
    expect(phone.marks).to_have_attribute("data-square", "0")

    # A phone that wakes reads the game again, and that answer may come before the feed's.
    send_challenge(phone)
    game, held = received(), []
    phone.page.route("**/changes?*", lambda route: held.append(route))
    phone.hide(True)
    ok(delete(bob, game), 204)
    with phone.page.expect_response(f"**/games/{game['id']}"):
        phone.hide(False)
    phone.page.unroute("**/changes?*")
    phone.hide(False)
    expect(phone.page).to_have_url(re.compile(playing["id"]))
    expect(phone.page.locator(".gone", has_text="declined your challenge")).to_have_count(3)

    send_challenge(phone)
    game = ok(bob.join(received()))
    phone.shows("#notice", "<b>Bob\u2069 accepted your challenge.")
    phone.play(4)
    assert me.read(game)["board"] == "----X----"


def test_the_answer_is_a_notice_if_the_challenger_has_moved_on(phone, players):
    me, bob = players
    game = challenge(me, bob)
    phone.shows("#game-lists", "Challenge sent")
    ok(delete(bob, game), 204)
    phone.shows("#news", "declined your challenge.")
    phone.press("Dismiss the news")
    for mark, sentence in [
        ("O", "accepted your challenge."),
        ("X", "accepted and is waiting for your move"),
    ]:
        game = challenge(me, bob, mark=mark)
        phone.shows("#game-lists", "Challenge sent")
        ok(bob.join(game))
        phone.shows("#news", sentence)


def test_a_challenge_arrives_as_a_notice_and_is_answered_in_games(phone, players, screenshot):
    me, bob = players
    row, own_game = phone.page.locator("#due-games li"), phone.game
    game = challenge(bob, me, variant="five_by_five", turn_seconds=600)
    terms = "5 × 5 · \u2068<b>Bob\u2069.*challenges you: 10.minutes a move, you are O."
    phone.shows("#news", re.compile(terms))
    screenshot(phone.page, "notice")
    assert all(map(phone.is_uncovered, [phone.news, phone.message, phone.square(0)]))
    phone.go("games")
    expect(row).to_contain_text(re.compile(terms))
    phone.check_with_axe()
    phone.press("Decline")
    expect(row).to_have_count(0)
    phone.go("play")
    assert (bob.get(f"/games/{game['id']}").status_code, phone.game) == (404, own_game)

    game = challenge(bob, me)
    expect(row).to_have_count(1)
    ok(delete(bob, game), 204)
    phone.shows("#news", "withdrew the challenge.")

    game = challenge(bob, me, mark="O")
    phone.shows("#news", "challenges you")
    phone.page.reload()
    phone.go("games")
    phone.shows("#ended-games", "<b>Bob\u2069 withdrew the challenge.")
    phone.press("Accept")
    phone.shows("#seats", "You are X, against \u2068<b>Bob")
    phone.play(4)
    assert bob.read(game)["board"] == "----X----"


def test_a_challenge_can_be_opened_first_and_a_block_takes_it_away(phone, players, screenshot):
    me, bob = players
    game = challenge(bob, me, variant="ultimate")
    phone.pause()
    phone.page.locator("#news a").click()
    expect(phone.message).to_have_text("You Are Challenged")
    screenshot(phone.page, "on the table")
    phone.press("Accept")
    expect(phone.message).to_have_text("Player X's Turn")
    assert bob.read(game)["status"] == "in_progress"

    challenge(bob, me)
    phone.pause()
    phone.page.locator("#news a").click()
    phone.press("Block or Report")
    phone.press("Block")
    phone.shows("#notice", "That challenge is no longer open.")


def test_a_later_challenge_and_a_long_name_move_no_button(phone, players, server, screenshot):
    me, bob = players
    wide = server.guest(name="W" * 40)
    ok(me.change(me.host(wide), "resign"))
    first = challenge(wide, me, variant="ultimate", turn_seconds=600)
    phone.go("games")
    decline = phone.page.get_by_role("button", name="Decline").first
    expect(decline).to_be_visible()
    box = decline.bounding_box()
    challenge(bob, me)
    rows = phone.page.locator("#due-games li")
    expect(rows).to_have_count(2)
    screenshot(phone.page, "long name")
    assert decline.bounding_box() == box
    for part in (rows.last.locator(".person").last, *rows.locator(".actions button").all()):
        assert phone.is_uncovered(part)
    assert rows.last.get_by_role("button", name="Accept").bounding_box()["height"] >= 44
    phone.pause()
    decline.click()
    expect(rows).to_have_count(1)
    assert wide.get(f"/games/{first['id']}").status_code == 404

    send_challenge(phone, "W" * 40)
    expect(phone.message).to_have_text("Waiting for an Answer")
    ok(delete(wide, phone.game), 204)
    phone.shows("#news", "declined")
    screenshot(phone.page, "long refusal")
    assert phone.page.evaluate("document.documentElement.scrollWidth") == 360


def test_too_many_challenges_are_refused_in_words(phone, players):
    phone.page.route(
        "**/games",
        lambda route: route.fulfill(
            status=429, headers={"Retry-After": "30"}, json={"code": "rate_limited"}
        ),
    )
    send_challenge(phone)
    phone.shows("dialog #notice", "You cannot send them another challenge until")


def test_one_tap_joins_whoever_is_waiting_and_a_live_search_can_follow(phone, server, screenshot):
    phone.press("New Game")
    expect(phone.page.locator("#queues")).not_to_have_attribute("aria-busy", "true")
    slow = server.guest(name="Slow").match(variant="gomoku", turn_seconds=DAY)
    phone.shows("#queues", "Gomoku, 1\u00a0day a move1 player is waiting")
    phone.page.locator("#queues").scroll_into_view_if_needed()
    screenshot(phone.page, "waiting now")
    phone.check_with_axe()
    phone.press("Play Gomoku, 1\u00a0day a move")
    phone.shows("#seats", "against \u2068Slow")
    assert phone.game["id"] == slow["id"]

    phone.choose("A stranger")
    expect(phone.page.locator("#queues:not([aria-busy])")).to_be_empty()
    phone.press("Start Game")
    phone.shows("#coach", "Looking for a stranger")
    assert server.guest(name="Quick").match()["id"] == phone.game["id"] != slow["id"]
    phone.shows("#seats", "Quick\u2069 · 30\u00a0seconds a move")


def test_a_tap_on_somebody_who_has_just_gone_says_so(phone, server):
    other = server.guest()
    search = other.match(turn_seconds=90)
    phone.press("New Game")
    phone.shows("#queues", "90")
    phone.page.route("**/searches", lambda route: None)  # The list stays as it is.
    ok(delete(other, search), 204)
    phone.press("Play Classic, 90\u00a0seconds a move")
    phone.shows("#notice", "They have just gone")
