"""Every notice is true, is in view and leads somewhere."""

import re

import pytest
from playwright.sync_api import expect

from tests.client import X_WINS, ok


def delete_as_operator(server, *games):
    ids = [game["id"] for game in games]
    server.installation.succeed("shell", "-c", f"Game.objects.filter(id__in={ids}).delete()")


def notice(screen, text):
    return screen.news.get_by_role("link").filter(has_text=re.compile(text))


def count_is(screen, count):
    expect(screen.page.locator("#count")).to_have_text(str(count))


def test_an_ending_elsewhere_opens_its_game_which_stays_in_the_list(screen, server):
    me, bea = screen.client(server), server.guest(name="Bea")
    resigned, aborted = me.host(bea, 0, 4, 8), me.host(bea, 0)
    ok(bea.change(aborted, "abort"))
    screen.shows("#news", re.compile("Bea. aborted"))
    ok(bea.change(resigned, "resign"))
    count_is(screen, 2)
    screen.check_with_axe()
    notice(screen, "Bea. resigned").click()
    expect(screen.marks).to_have_count(3)
    count_is(screen, 1)
    screen.go("games")
    screen.page.reload()
    screen.shows("#ended-games", "Won")
    screen.page.locator("#ended-games a", has_text="Aborted").click()
    screen.press("Rematch")
    screen.shows("#open-games", "Rematch offered")
    assert bea.read(aborted)["remote"]["rematch_offered_by"] == "X"
    expect(screen.news).to_be_empty()
    expect(screen.page.locator("#count")).to_be_hidden()


def test_your_turn_on_a_board_that_a_dialog_or_another_view_covers(phone, server):
    bea = server.guest(name="Bea")
    game = phone.invite(bea, mark="O")
    waiting = notice(phone, "Bea. is waiting")
    phone.press("New Game")
    bea.play(game, 0)
    expect(waiting).to_be_in_viewport()
    phone.check_with_axe()
    phone.pause()
    waiting.click()
    expect(phone.page.locator("dialog:modal")).to_have_count(0)
    expect(waiting).to_be_hidden()
    assert phone.page.evaluate("navigation.canGoForward")  # It went back, and added no step.

    phone.play(4)
    phone.go("you")
    phone.page.locator("#delete-me").scroll_into_view_if_needed()
    bea.play(game, 8)
    expect(waiting).to_be_in_viewport()
    phone.pause()
    waiting.click()
    expect(phone.page.locator("#board")).to_be_in_viewport(ratio=1)
    expect(waiting).to_be_hidden()

    # The move is no news any more, but its clock is running.
    clock = phone.page.locator("#tab-clock")
    expect(clock).to_be_hidden()
    phone.go("puzzle")
    expect(clock).to_contain_text(":")
    assert phone.is_uncovered(clock)


@pytest.mark.parametrize("height", [640, 560])
def test_the_newest_event_shows_and_never_covers_or_moves_the_table(
    visit, server, screenshot, height
):
    phone = visit(viewport={"width": 360, "height": height}, has_touch=True)
    me, page = phone.client(server), phone.page
    bea = server.guest(name="Bea")
    game = phone.invite(bea, variant="gomoku")
    me.play(game, 0)
    bea.play(game, 4)
    phone.shows("#clock", ":")
    phone.pause()
    phone.square(112).tap()
    parts = [page.locator(part) for part in ("#message", "#clock", "#board", "#place")]
    boxes = [part.bounding_box() for part in parts]

    for name, seconds in [("Cy", 600), ("Di", 500)]:
        me.host(server.guest(name=name), 0, 4, turn_seconds=seconds)
        phone.shows("#news", re.compile(rf"{name}. (joined and )?is waiting for your move. \d"))
    wide = server.guest(name="W" * 40)
    ok(wide.change(me.host(wide, 0), "resign"))
    phone.shows("#news", "resigned")
    screenshot(page, "long name")
    assert phone.is_uncovered(phone.news)
    assert phone.news.evaluate("news => news.scrollWidth <= news.clientWidth")
    assert [part.bounding_box() for part in parts] == boxes
    assert all(map(phone.is_uncovered, parts))

    # Nothing depends on the notice, since Games has it all. The soonest deadline is first.
    phone.shows("#tab-clock", re.compile("^[78]:"))
    phone.press("Dismiss the news")
    expect(phone.news).to_be_empty()
    count_is(phone, 3)
    phone.go("games")
    due = [re.compile(f"{name}.*Your turn") for name in ("Bea", "Di", "Cy")]
    expect(page.locator("#due-games li")).to_have_text(due)
    phone.shows("#ended-games", re.compile("W{40}. resigned"))


def test_a_long_notice_is_whole_and_a_double_tap_on_dismiss_stays_here(phone, server):
    me, page = phone.client(server), phone.page
    friend = server.guest(name="Alexandra")
    game = me.host(friend, 0)
    ok(friend.change(game, "abort"))
    phone.shows("#news", "aborted")
    ok(friend.change(game, "restart"))
    # The game's last change is now the offer, and no longer says who aborted the round.
    both = re.compile("Alexandra. aborted the round. .Alexandra. wants a rematch.")
    for _ in ("at once", "after a reload"):
        phone.shows("#news", both)
        assert all(map(phone.is_uncovered, [phone.news, phone.message]))
        page.reload()
    phone.shows("#news", both)

    address, box = page.url, page.locator("#dismiss-news").bounding_box()
    phone.pause()
    for _ in range(2):
        page.touchscreen.tap(box["x"] + 9, box["y"] + box["height"] / 2)
    phone.play(4)
    assert page.url == address


def test_a_rematch_that_you_watch_begin_is_no_news(screen, server):
    bea = server.guest()
    game = screen.invite(bea)
    ok(bea.change(game, "resign"))
    screen.press("Rematch")
    screen.shows(".table", "You have asked")
    ok(bea.change(game, "restart"))
    screen.shows("#seats", "You are O")
    expect(screen.page.locator("#news")).to_be_empty()


def test_a_round_that_went_by_on_the_tables_own_game_is_told(screen, server):
    bea = server.guest(name="Bea")
    game = screen.invite(bea)
    me, address = screen.client(server), screen.page.url
    screen.page.goto("about:blank")
    ok(bea.change(game, "resign"))
    ok(me.change(game, "restart"))
    ok(bea.change(game, "restart"))
    bea.play(game, 0)
    screen.page.goto(address)
    screen.shows("#news", re.compile("Round 1 has ended. Round 2 against .Bea. has begun."))
    screen.play(4)
    expect(screen.page.locator("#news")).to_be_empty()


def test_what_happened_while_the_page_was_closed(screen, server):
    me, bea = screen.client(server), server.guest(name="Bea")
    old, lost, deleted = me.host(bea, 0), me.host(bea, 0, 4), me.host(bea, 0)
    ok(bea.change(old, "abort"))
    screen.shows("#news", "aborted")
    screen.go("games")
    screen.go("play")
    address = screen.page.url
    screen.page.goto("about:blank")
    server.installation.set_deadline(lost, seconds=0)
    delete_as_operator(server, deleted)
    bea.host(me, *X_WINS)

    screen.page.goto(address)
    count_is(screen, 3)
    expect(screen.page.locator("#news a")).to_have_count(1)
    screen.go("games")
    unread = screen.page.locator("#game-lists li:has(mark)")
    expect(unread).to_have_count(3)
    for said in ("You ran out of time against .Bea", "Bea. completed a line", "has been deleted"):
        expect(unread.filter(has_text=re.compile(said))).to_be_visible()
    screen.pause()
    unread.get_by_role("link", name="ran out").click()
    expect(screen.page).to_have_url(re.compile(lost["id"]))
    expect(screen.page.locator("#count")).to_be_hidden()


def test_news_that_a_dialog_has_covered_stays_unread(screen, server):
    me = screen.client(server)
    ok(me.change(me.host(server.guest(), 0), "abort"))
    screen.shows("#news", "aborted")
    screen.go("games")  # That much is read here.
    screen.follow("Leaderboard")
    for name in ("Bea", "Di"):
        friend = server.guest(name=name)
        ok(friend.change(me.host(friend, 0), "resign"))
        screen.shows("#news", re.compile(f"{name}. resigned"))
    screen.pause()
    screen.news.click()
    screen.shows("#seats", "Di")
    count_is(screen, 1)


def test_a_later_visit_is_not_misled_by_your_own_removal_or_by_a_restore(screen, server):
    me, bea, page = screen.client(server), server.guest(name="Bea"), screen.page
    restored = me.host(bea, 0)
    removed = ok(bea.change(screen.invite(bea), "resign"))
    screen.shows("#coach", "resigned")
    page.goto(f"{server.root}/healthz")
    page.evaluate(
        """id => {
            const seen = JSON.parse(localStorage["noughts.seen"]);
            seen.games[id].version = 50;
            localStorage["noughts.seen"] = JSON.stringify(seen);
        }""",
        restored["id"],
    )
    ok(me.delete(f"/games/{removed['id']}"), 204)
    ok(bea.change(restored, "resign"))
    page.goto(server.root)
    screen.shows("#news", re.compile("Bea. resigned"))
    count_is(screen, 1)
    expect(page.locator(".gone")).to_have_count(0)


def test_news_that_one_tab_has_dismissed_goes_from_the_other(screen, server):
    other_tab = screen.page.context.new_page()
    other_tab.goto(screen.page.url)
    bea = server.guest(name="Bea")
    game = screen.client(server).host(bea, 0)
    deleted = screen.client(server).host(bea, 0)
    for page in (screen.page, other_tab):
        expect(page.locator("#game-lists li a")).to_have_count(3)
    for act, said in [
        (lambda: ok(bea.change(game, "resign")), "resigned"),
        (lambda: delete_as_operator(server, deleted), "deleted"),
    ]:
        act()
        for page in (screen.page, other_tab):
            expect(page.locator("#news")).to_contain_text(said)
        screen.press("Dismiss the news")
        expect(other_tab.locator("#news")).to_be_empty()


def test_each_deletion_stays_in_games_until_it_is_removed(screen, server):
    me, page = screen.client(server), screen.page
    bea = server.guest()
    games = [me.host(bea, 0) for _ in range(3)]
    page.goto(f"{server.root}/#game={games[0]['id']}")
    expect(page.locator("#game-lists li a", has_text="1 move")).to_have_count(3)
    screen.go("games")
    screen.go("play")
    page.goto("about:blank")
    delete_as_operator(server, *games)
    page.goto(server.root)
    screen.shows("#seats", "against Easy")
    notice(screen, "has been deleted").click()
    expect(page).to_have_url(f"{server.root}/#games")
    page.reload()
    for left in (3, 2, 1):
        expect(page.locator(".gone")).to_have_count(left)
        screen.pause()
        page.locator(".gone button").first.click()
    expect(page.locator("#ended-card")).to_be_hidden()
    expect(page.locator("#news")).to_be_empty()


def test_what_you_did_on_another_device_is_put_down_to_you(screen, server):
    me = screen.client(server)
    bea = server.guest(name="Bea")
    game = screen.invite(bea)
    ok(me.change(game, "abort"))
    screen.shows(".table", "You aborted the round.")
    ok(bea.change(game, "restart"))
    ok(me.change(game, "cancel-rematch"))
    screen.shows("#news", "You declined")
    ok(me.change(me.host(bea), "abort"))
    screen.shows("#news", "You aborted the round.")
    expect(screen.page.locator("body")).not_to_contain_text(re.compile("Bea. (aborted|withdrew)"))


def test_a_deletion_of_the_open_game_in_a_friends_name_names_them(screen, server):
    bea = server.guest(name="Bea")
    game = screen.invite(bea)
    in_beas_name = (
        f"Game.objects.get(id='{game['id']}').delete(by=Player(id=UUID('{bea.me['id']}')))"
    )
    server.installation.succeed("shell", "-c", f"from uuid import UUID; {in_beas_name}")
    screen.shows("#news", "\u2068Bea\u2069 deleted the game.")
    screen.shows("#seats", "against Easy")


def test_a_pairing_just_after_an_unblock_opens_its_game(screen, server):
    me, bea = screen.client(server), server.guest(name="Bea")
    ok(me.put(f"/blocks/{bea.me['id']}"), 204)
    game = bea.match(variant="ultimate")
    screen.new_game("A stranger", variant="ultimate")
    screen.go("you")
    screen.press("Unblock Bea")
    expect(screen.page.locator("#blocks")).to_be_empty()
    screen.go("play")
    me.match(variant="ultimate")  # This is the request that the page's next renewal would make.
    screen.shows("#seats", "Bea")
    assert screen.game["id"] == game["id"]
    expect(screen.page.locator(".notices")).not_to_contain_text("ended")


def test_deleting_yourself_makes_one_guest_and_tells_your_other_device(screen, visit, server):
    me = screen.client(server)
    ok(me.patch("/players/me", json={"name": "Ada"}))
    me.win()
    me.host(server.guest(), 0)
    other = visit(f"{server.root}/#link={ok(me.post('/link-codes'), 201)['code']}")
    other.shows("#wins", "1")
    other_tab = screen.page.context.new_page()
    other_tab.goto(screen.page.url)
    expect(other_tab.locator("#wins")).to_have_text("1")
    other_tab.route("**/changes?*", lambda route: None, times=1)  # It sleeps, and hears nothing.
    other_tab.evaluate("dispatchEvent(new Event('online'))")
    sign_ups = []
    screen.page.context.on("request", lambda one: sign_ups.append(one.url.endswith("/players")))

    screen.go("you")
    screen.press("Delete Me")
    screen.press("Delete Me")
    screen.shows("#notice", "You have been deleted")
    expect(screen.page.locator(".notice.error")).to_have_count(0)
    expect(other_tab.locator("#wins")).to_have_text("0")
    expect(other_tab.locator("#notice")).to_contain_text("Your player is gone")
    assert sum(sign_ups) == 1
    assert len(screen.client(server).results("/games")) == 1
    other.shows("#notice", "Your player is gone")
    other.shows("#wins", "0")
    other.check_with_axe()
    other.play(4)
    other.go("you")
    expect(other.page.locator("#name")).to_have_value("")
    for page in (screen.page, other_tab, other.page):
        expect(page.locator("#news")).to_be_empty()


def test_two_tabs_that_find_no_game_at_once_make_one(screen, server):
    me, held = screen.client(server), []
    ok(me.delete(f"/games/{screen.game['id']}"), 204)
    screen.page.context.route("**/v1/games", lambda route: held.append(route))
    screen.page.reload()
    other_tab = screen.page.context.new_page()
    other_tab.goto(server.root)
    screen.wait_until(lambda: len(held) == 2)
    for route in held:
        route.continue_()
    for page in (screen.page, other_tab):
        expect(page.locator("#message")).to_have_text("Player X's Turn")
    screen.shows("#notice", "Your last game has gone")
    assert len(me.results("/games")) == 1


@pytest.mark.watches_requests
def test_results_are_read_when_a_round_has_ended_and_not_for_a_move(screen, server):
    def readings():
        paths = [url.partition("/api/v1/")[2].partition("?")[0] for url in screen.requests]
        return [paths.count(path) for path in ("scores", "rounds", "ratings")]

    screen.page.add_init_script("setInterval = () => {}")  # The timer would read them too.
    screen.shows("#played", "0")
    screen.requests.clear()
    screen.page.reload()
    screen.shows("#played", "0")
    screen.play(4)
    screen.press("Start Over")
    bea = server.guest()
    game = screen.invite(bea)
    screen.play(0)
    bea.play(game, 4)
    expect(screen.marks).to_have_count(2)
    assert readings() == [1, 0, 0]
    ok(bea.change(game, "resign"))
    screen.shows("#wins", "1")
    ok(bea.change(game, "restart"))
    screen.shows("#coach", "wants a rematch")
    assert readings() == [2, 0, 0]
    assert not any("/inbox" in url for url in screen.requests)


def test_it_needs_nothing_that_safari_16_lacks(screen, server):
    screen.page.add_init_script("delete AbortSignal.any; delete Element.prototype.checkVisibility")
    screen.page.reload()
    bea = server.guest()
    game = screen.invite(bea)
    screen.play(0)
    ok(bea.change(game, "resign"))
    expect(screen.page.locator("#restart")).to_be_focused()
