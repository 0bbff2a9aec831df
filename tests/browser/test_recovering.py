"""The page carries on after a reload, a lost connection, a failure or a restore."""

import pytest
from playwright.sync_api import expect


def test_a_reload_resumes_the_game(screen):
    screen.play(4)
    screen.page.reload()
    expect(screen.marks).to_have_count(2)
    expect(screen.square(4)).to_have_attribute("data-mark", "X")


@pytest.mark.watches_requests
def test_a_double_click_makes_one_move(screen):
    screen.new_game("This device")
    screen.square(4).dblclick()
    expect(screen.message).to_have_text("Player O's Turn")
    screen.play(0)
    assert sum(url.endswith("/moves") for url in screen.requests) == 2


def test_a_move_on_a_stale_screen_redraws_it(screen):
    other_tab = screen.page.context.new_page()
    other_tab.goto(screen.page.url)
    other_tab.locator("[data-square='4']").click()
    expect(other_tab.locator("[data-mark]")).to_have_count(2)
    screen.square(4).click()
    expect(screen.marks).to_have_count(2)


def test_it_says_when_the_server_is_away_and_then_carries_on(visit, installation):
    server = installation.serve()
    screen = visit(server.root)
    server.kill()
    screen.square(4).click()
    screen.shows("#notice", "The server is away")
    installation.serve(port=server.port)
    expect(screen.marks).to_have_count(2)
    expect(screen.page.locator("#notice")).to_be_empty()


def test_a_forgotten_token_gets_a_fresh_guest(screen, server):
    token = screen.page.evaluate("localStorage['noughts.token']")
    server.client().delete("/players/me", headers={"Authorization": f"Bearer {token}"})
    screen.shows("#notice", "This is a new guest")
    screen.play(0)
    assert screen.page.evaluate("localStorage['noughts.token']") != token


def test_live_updates_resume_after_a_500(screen, server):
    failure = {"code": "internal_error", "detail": "The server failed."}
    screen.page.route(
        "**/changes?*", lambda route: route.fulfill(status=500, json=failure), times=1
    )
    game = screen.invite(friend := server.guest(), mark="O")
    friend.play(game, 4)
    expect(screen.marks).to_have_count(1)


def test_a_phone_that_sleeps_in_mid_game_catches_up_as_it_wakes(screen, server):
    game = screen.invite(friend := server.guest())
    # This is a connection that dies silently.
    screen.page.route("**/changes?*", lambda route: None, times=1)
    with screen.page.expect_request("**/changes?*"):
        screen.play(0)
    screen.hide(True)
    friend.play(game, 4)
    screen.hide(False)
    expect(screen.marks).to_have_count(2, timeout=5000)  # This is before any timer would fire.


def test_a_tapped_square_is_pending_at_once(screen):
    held = []
    screen.page.route("**/moves", lambda route: held.append(route))
    screen.square(4).click()
    expect(screen.square(4).locator(".ghost")).to_be_visible()
    screen.square(0).click()
    (move,) = held
    move.continue_()
    expect(screen.marks).to_have_count(2)
    expect(screen.page.locator(".ghost")).to_have_count(0)


@pytest.mark.parametrize("remote", [True, False])
def test_the_page_redraws_after_a_backup_is_restored(screen, server, remote):
    if remote:
        screen.invite(server.guest())
    with screen.page.expect_request("**/changes?*" if remote else "**/moves"):
        screen.play(4)
    with server.installation.database() as database:
        game = screen.game["id"].replace("-", "")
        database.execute(
            f"UPDATE games_game SET squares = '', version = version - 1 WHERE id = '{game}'"
        )
        database.execute("UPDATE games_feed SET stamp = 'restored', entries = '[]'")
    if not remote:
        screen.page.locator("[data-square][aria-disabled=false]").first.click()
    expect(screen.marks).to_have_count(0)
