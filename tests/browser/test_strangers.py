"""Blocking and reporting on the page."""

from playwright.sync_api import expect

from tests.client import X_WINS, ok


def test_an_opponent_is_reported_blocked_and_unblocked(screen, server):
    game = screen.invite(server.guest(name="<b>Bob"))
    screen.press("Block or Report")
    screen.page.get_by_label("A note for the moderators").fill("So rude")
    screen.press("Report")
    screen.shows("dialog .outcome", "Reported.")
    screen.press("Block")
    screen.shows("dialog .outcome", "Blocked.")
    screen.close()
    screen.shows("#seats", "against a player you blocked")
    expect(screen.page.locator("#game-lists")).not_to_contain_text("Bob")
    screen.go("you")
    screen.press("Unblock <b>Bob")
    screen.shows("#seats", "<b>Bob")
    with server.installation.database() as database:
        assert database.execute(
            "SELECT name FROM games_report WHERE note = 'So rude'"
        ).fetchall() == [("<b>Bob",)]
    assert screen.client(server).results("/reports")[0]["game_id"] == game["id"]


def test_the_leaderboard_and_the_refusals_of_quick_match(visit, installation):
    server = installation.serve("serve", "--workers", "1", NOUGHTS_ABORT_LIMIT="1/hour")
    server.guest(name="Bob").meet(server.guest(name="Cy"), *X_WINS)
    with installation.database() as database:
        database.execute("UPDATE games_rating SET ranked = true")
    screen = visit(server.root)
    screen.go("games")
    screen.follow("Leaderboard")
    screen.press("Block or report Bob")
    screen.press("Block")
    expect(screen.page.locator("tbody")).not_to_contain_text("Bob")
    screen.close()
    screen.close()

    me = screen.client(server)
    ok(me.change(me.meet(server.guest())[0], "abort"))
    screen.choose("A stranger")
    screen.press("Start Game")
    screen.shows("#notice", "You can look for a stranger again after")
    expect(screen.page.locator("#notice")).not_to_contain_text("Invalid")
    with installation.database() as database:
        database.execute("UPDATE games_player SET suspended = true")
    screen.press("Start Game")
    screen.shows("#notice", "A moderator has suspended you")
