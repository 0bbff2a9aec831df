"""Many games at once, none of them lost."""

import re
import time

from playwright.sync_api import expect

from tests.client import X_WINS, ok


def test_no_other_game_link_or_name_drops_a_game_or_an_invite(screen, server):
    me, bob, page = screen.client(server), server.guest(name="Bob"), screen.page
    round_in_play = screen.invite(bob)
    screen.new_game("A friend")
    invite = screen.game
    screen.go("you")
    page.locator("#name").fill("Ada")
    page.keyboard.press("Enter")
    page.goto(
        f"{server.root}/#invite={server.guest(name='Cy').create(mode='remote')['remote']['invite']}"
    )
    screen.shows("#seats", "Cy")
    screen.new_game()
    assert [me.read(game)["status"] for game in (round_in_play, invite)] == [
        "in_progress",
        "waiting",
    ]
    assert ok(me.get("/players/me"))["name"] == "Ada"
    expect(page.locator("#game-lists li a")).to_have_count(5)
    page.go_back()
    screen.shows("#seats", "Cy")


def test_the_list_is_live_and_puts_your_turn_first(screen, server):
    game = screen.invite(bob := server.guest(name="Bob"), mark="O")
    screen.new_game()
    bob.play(game, 4)
    first = screen.page.locator("#game-lists li a").first
    expect(first).to_have_text(re.compile("Bob.*Your turn"))
    expect(screen.page).to_have_title("(1) Noughts and Crosses")
    screen.go("games")
    first.click()
    expect(screen.square(4)).to_have_attribute("data-mark", "X")
    assert screen.game["id"] == game["id"]


def test_why_a_round_ended_stays_on_the_screen_and_in_its_review(screen, server):
    me, bob = screen.client(server), server.guest(name="Bob")
    game = me.host(bob, 0, 4, 8, 2)
    server.installation.set_deadline(game, seconds=0)
    ok(bob.change(game, "restart"))
    screen.page.goto(f"{server.root}/#game={game['id']}")
    screen.page.reload()
    expect(screen.page.locator("#coach")).to_have_text(
        re.compile("You ran out of time against .Bob.. .Bob. wants a")
    )
    screen.press("Decline")
    expect(screen.page.locator("#coach")).to_have_text(
        re.compile(r"You ran out of time against .Bob.\.$")
    )
    screen.press("Rematch")
    screen.press("Withdraw")
    expect(screen.page.locator("#restart")).to_be_visible()
    screen.go("games")
    screen.pause()
    screen.page.locator("#rounds a").click()
    screen.shows(".outcome", "You ran out of time")


def test_start_over_never_reads_the_form_and_the_form_remembers(screen):
    screen.new_game(difficulty="master")
    screen.play(0)
    screen.press("New Game")
    screen.page.locator("#difficulty").select_option("medium")
    screen.page.get_by_label("This device", exact=True).check()
    screen.close()
    screen.press("Start Over")
    expect(screen.marks).to_have_count(0)
    screen.shows("#seats", "against Master")
    screen.new_game("This device")
    screen.page.reload()
    screen.choose("Computer")
    expect(screen.page.locator("#difficulty")).to_have_value("medium")


def test_a_guest_pastes_a_link_and_is_told_the_clock_and_asked_a_name(screen, server):
    host = server.guest()
    game = host.create(mode="remote")
    screen.choose("A friend")
    expect(screen.page.locator("#turn-seconds")).to_have_value("60")
    screen.page.locator("#code").fill(f"{server.root}/#invite={game['remote']['invite']}")
    screen.press("Join")
    screen.shows("#seats", "1 day a move")
    screen.page.get_by_label("What should your opponent call you?").fill("Ada")
    screen.press("Save")
    expect(screen.page.locator("#introduce")).to_be_hidden()
    assert host.read(game)["remote"]["opponent_player"]["name"] == "Ada"
    screen.press("Abort")
    screen.shows(".table", "Round Aborted")


def test_an_invite_is_copied_without_the_clipboard_api_and_its_end_is_explained(screen, server):
    screen.page.evaluate("delete Navigator.prototype.clipboard")
    screen.new_game("A friend")
    expect(screen.page.get_by_text("works only on this machine")).to_be_visible()
    screen.press("Copy")
    screen.shows("#coach", "Link copied.")
    screen.press("New Game")
    screen.page.locator("#code").press("Control+V")
    expect(screen.page.locator("#code")).to_have_value(re.compile("#invite="))
    screen.close()
    screen.client(server).delete(f"/games/{screen.game['id']}")
    screen.shows("#notice", "You withdrew your invite.")
    screen.press("Dismiss")
    expect(screen.page.locator("#notice")).to_be_empty()


def test_a_stranger_is_sought_found_and_rated(visit, installation):
    server = installation.serve()
    screen = visit(server.root)
    screen.new_game("A stranger")
    screen.press("Stop Looking")
    screen.shows("#seats", "against Easy")
    stranger = server.guest(name="<b>Bob")
    assert stranger.match()["status"] == "waiting"
    screen.new_game("A stranger")
    ok(stranger.change(screen.game, "resign"))
    screen.shows(".table", "Rating +16.")
    screen.go("games")
    screen.shows("#ratings", "Classic: 1516, not yet ranked")
    with installation.database() as database:
        database.execute("UPDATE games_rating SET ranked = true")
    screen.follow("Leaderboard")
    expect(screen.page.locator("tbody tr")).to_have_text(
        ["1Guest1 played1516", "2<b>Bob1 played1484"]
    )


def test_a_search_is_kept_alive_while_the_page_is_open(screen, server):
    screen.new_game("A stranger", variant="five_by_five")
    with server.installation.database() as database:
        soon = "datetime('now', '+30 seconds')"
        database.execute(f"UPDATE games_game SET lapses_at = {soon} WHERE lapses_at IS NOT NULL")
    with screen.page.expect_response("**/games/match") as renewal:
        screen.page.reload()
    assert renewal.value.json()["id"] == screen.game["id"]


def test_continuing_on_another_device(visit, server):
    laptop = visit()
    laptop.client(server).host(server.guest(), *X_WINS)
    laptop.go("you")
    laptop.press("Continue on Another Device")
    code = laptop.page.locator("dialog .code").text_content()
    visit(laptop.page.get_by_label("Link", exact=True).input_value()).shows("#wins", "1")
    late = visit()
    late.use_code(code)
    late.shows("#notice", "wrong, used or expired")


def test_a_button_never_falls_on_the_game_that_opens_next(screen, server):
    first, held = screen.game, []
    screen.new_game("A friend")
    screen.page.route(
        f"**/games/{screen.game['id']}",
        lambda route: held.append(route) if route.request.method == "DELETE" else route.continue_(),
    )
    screen.press("Withdraw Invite")
    screen.open_row(first)
    held[0].continue_()
    screen.shows("#seats", "against Easy")
    screen.play(4)
    assert screen.game == first


def test_a_late_list_does_not_renew_a_search_that_was_stopped(screen, server):
    me, held = screen.client(server), []
    screen.new_game("A stranger", variant="ultimate")
    (stale,) = me.results("/games", mode="remote")
    stale["remote"]["invite_expires_at"] = stale["created_at"]
    screen.page.route("**/changes?*", lambda route: held.append(route))
    with screen.page.expect_request("**/changes?*"):
        screen.hide(False)
    screen.press("Stop Looking")
    screen.shows("#seats", "against Easy")
    assert held
    held[-1].fulfill(json={"cursor": "late", "reset": False, "games": [stale], "removed": []})
    screen.play(4)
    assert [game["mode"] for game in me.results("/games")] == ["computer"]


def test_you_are_told_of_a_declined_rematch_and_of_a_stranger_who_waits(screen, server):
    game = screen.invite(bob := server.guest())
    ok(bob.change(game, "resign"))
    screen.press("Rematch")
    screen.shows(".table", "You have asked")
    ok(bob.change(game, "cancel-rematch"))
    screen.shows("#news", "rematch is off")
    game, x, _ = screen.client(server).meet(bob, variant="gomoku")
    if x is bob:
        bob.play(game, 0)
    screen.page.get_by_role("link", name="A stranger is waiting").click()
    screen.shows("#seats", "rated")
    expect(screen.page.locator("#news")).to_be_empty()


def test_any_finished_game_can_be_removed(phone, server, screenshot):
    me, bob = phone.client(server), server.guest(name="Bob")
    running, finished = me.host(bob, 0), me.host(bob, *X_WINS)
    won = me.win()
    phone.page.goto(f"{server.root}/#game={won['id']}")
    phone.shows("#seats", "Medium")
    phone.go("games")
    expect(phone.page.locator("#game-lists li a")).to_have_count(4)
    expect(phone.page.locator("#game-lists").get_by_role("button", name="Remove")).to_have_count(3)
    screenshot(phone.page, "list", full_page=True)
    phone.check_with_axe()

    phone.press("Remove Classic · Medium")
    phone.shows("#notice", "You removed that game")
    phone.pause()
    phone.page.locator("#game-lists li", has_text="Won").get_by_role(
        "button", name="Remove"
    ).click()
    expect(phone.page.locator("#game-lists li a")).to_have_count(2)
    assert [game["id"] for game in me.results("/games", mode="remote")] == [running["id"]]
    assert (bob.read(finished)["status"], me.tally()) == ("won", (2, 0, 0))


def test_a_double_press_removes_one_game(screen, server):
    me = screen.client(server)
    for _ in range(3):
        me.win()
    screen.go("games")
    expect(screen.page.locator("#game-lists li a")).to_have_count(4)
    button = screen.page.locator("#game-lists").get_by_role("button", name="Remove").first
    button.scroll_into_view_if_needed()
    box = button.bounding_box()
    first_at = time.time()
    screen.click_at(box, count=1, at=first_at)
    expect(screen.page.locator("#game-lists li a")).to_have_count(3)
    screen.click_at(box, count=2, at=first_at + 0.3)
    screen.go("play")
    screen.play(4)
    assert len(me.results("/games")) == 3


def test_a_reset_whose_answer_is_lost_does_not_wipe_the_next_result(screen, server):
    me = screen.client(server)
    me.win()

    def win_and_lose_the_answer(route):
        route.fetch()
        me.win()
        route.abort()

    screen.page.route("**/scores/reset", win_and_lose_the_answer, times=1)
    screen.press("Reset Score")
    with screen.page.expect_response("**/scores/reset"):
        screen.press("Reset")
    assert me.tally() == (1, 0, 0)


def test_too_many_offers_of_a_rematch_are_refused_and_not_sent_later(screen, server):
    me, bob = screen.client(server), server.guest()
    game = ok(bob.change(screen.invite(bob), "resign"))
    for _ in range(10):
        ok(me.change(game, "restart"))
        game = ok(bob.change(game, "cancel-rematch"))
    screen.page.reload()
    screen.press("Rematch")
    screen.shows("#notice", "You have asked too often")
