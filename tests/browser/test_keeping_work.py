"""What a player did is kept, or is plainly refused."""

import pytest
from playwright.sync_api import expect

from tests.client import X_WINS, ok

FAILURE = {"code": "internal_error", "detail": "The server failed."}


def test_a_review_can_be_tried_again_and_leaves_no_dead_step(screen, server):
    page, first_address = screen.page, screen.page.url
    screen.new_game("This device")
    address = page.url
    screen.play(*X_WINS)
    page.route("**/rounds/1", lambda route: route.fulfill(status=500, json=FAILURE), times=1)
    screen.press("Review")
    screen.shows("#notice", "Please try again")
    screen.press("Review")
    screen.shows(".verdict", "takes")
    screen.close()
    expect(page).to_have_url(address)
    page.go_back()
    expect(page).to_have_url(first_address)


def test_the_second_players_tap_is_kept_while_the_firsts_is_on_its_way(phone):
    phone.new_game("This device")
    held = []
    phone.page.route("**/moves", lambda route: held.append(route), times=1)
    for square in (4, 0, 0):
        phone.pause()
        phone.square(square).tap()
    expect(phone.page.locator(".kept")).to_have_attribute("data-square", "0")
    held[0].continue_()
    expect(phone.square(0)).to_have_attribute("data-mark", "O")
    expect(phone.message).to_have_text("Player X's Turn")
    expect(phone.page.locator(".kept")).to_have_count(0)


def test_a_move_whose_answer_is_lost_does_not_hold_up_the_next(screen, server):
    bea = server.guest()
    game = screen.invite(bea)
    screen.page.route("**/moves", lambda route: route.fetch(), times=1)
    screen.play(0)
    bea.play(game, 4)
    expect(screen.marks).to_have_count(2)
    screen.play(8)
    expect(screen.page.locator("#notice")).to_be_empty()


@pytest.mark.parametrize("meanwhile", ["it is played", "another device searches"])
def test_a_late_renewal_takes_nothing_away(screen, server, meanwhile):
    me, held = screen.client(server), []
    screen.page.route("**/games/match", lambda route: held.append(route), times=1)
    kept = search = me.match(variant="five_by_five", wait_seconds=30)
    screen.wait_until(lambda: held)
    if meanwhile == "it is played":
        stranger = server.guest()
        ok(stranger.change(stranger.match(variant="five_by_five"), "resign"))
    else:
        ok(me.delete(f"/games/{search['id']}"), 204)
        kept = me.match(variant="five_by_five")
        screen.page.wait_for_timeout(2100)  # The API's times are in whole seconds.
    with screen.page.expect_response(f"**/games/{search['id']}"):
        held[0].continue_()
    assert [game["id"] for game in me.results("/games", mode="remote")] == [kept["id"]]
    screen.go("games")
    expect(screen.page.locator(f"#game-lists [href$='{kept['id']}']")).to_be_visible()


def test_a_link_code_works_on_a_device_whose_player_has_gone(screen, server):
    ada = server.guest()
    ada.win()
    me = screen.client(server)
    screen.page.goto("about:blank")
    ok(me.delete("/players/me"), 204)
    code = ok(ada.post("/link-codes"), 201)["code"]
    screen.page.goto(f"{server.root}/#link={code}")
    screen.shows("#wins", "1")


def test_the_name_field_shows_only_what_is_saved(screen, server):
    screen.go("you")
    field = screen.page.locator("#name")
    with screen.page.expect_response(lambda answer: answer.request.method == "PATCH"):
        field.fill("Ada")
        field.press("Enter")
    refusal = {"code": "invalid_request", "errors": [{"detail": "That name is not allowed."}]}
    screen.page.route(
        "**/players/me",
        lambda route: (
            route.fulfill(status=400, json=refusal)
            if route.request.method == "PATCH"
            else route.continue_()
        ),
    )
    field.fill("Rat")
    field.press("Enter")
    expect(screen.page.get_by_text("not allowed")).to_be_in_viewport()
    expect(field).to_have_value("Ada")
    ok(screen.client(server).patch("/players/me", json={"name": "Adeline"}))
    screen.hide(False)
    expect(field).to_have_value("Adeline")


def test_the_choices_outlive_a_reload(screen):
    screen.new_game("A friend", variant="gomoku", mark="O")
    screen.page.reload()
    screen.shows("#message", "Waiting")
    screen.press("New Game")
    expect(screen.page.locator("#variant")).to_have_value("gomoku")
    expect(screen.page.locator("[name=mark][value=O]")).to_be_checked()
    expect(screen.page.get_by_label("A friend", exact=True)).to_be_checked()


def test_a_search_for_another_variant_replaces_the_one_under_way(screen, server):
    screen.new_game("A stranger", variant="five_by_five")
    screen.shows("#seats", "5 × 5")
    screen.new_game("A stranger", variant="ultimate")
    screen.shows("#seats", "Ultimate")
    (search,) = screen.client(server).results("/games", mode="remote")
    assert (search["id"], search["variant"]) == (screen.game["id"], "ultimate")
    expect(screen.page.locator(".notices > :not(.idle)")).to_have_count(0)


def test_back_to_a_game_that_has_gone_says_so_and_stays(screen, server):
    screen.new_game("A friend")
    invite = screen.game
    screen.new_game("This device")
    ok(screen.client(server).delete(f"/games/{invite['id']}"), 204)
    expect(screen.page.locator("#game-lists li a")).to_have_count(2)
    screen.page.go_back()
    expect(screen.page.locator("#notice")).to_have_text("That game has gone.")
    screen.shows("#seats", "Two players")


def test_your_own_device_code_warns_of_nothing(screen, server):
    screen.play(4)
    screen.go("you")
    screen.press("Continue on Another Device")
    code = screen.page.locator("dialog .code").text_content()
    screen.close()
    screen.use_code(code)
    screen.shows("#notice", "this device's own code")
    ok(server.client().post("/tokens", json={"link_code": code}), 201)
    screen.use_code(ok(screen.client(server).post("/link-codes"), 201)["code"])
    screen.shows("#notice", "you are that player here already")
    assert len(screen.client(server).results("/tokens")) == 2
    expect(screen.marks).to_have_count(2)
