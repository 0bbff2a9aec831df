"""Blocking and reporting on the page, and the moderator's desk in the admin."""

from playwright.sync_api import expect

from tests.client import X_WINS, ok


def test_an_opponent_is_reported_blocked_and_unblocked(screen, server):
    screen.invite(server.guest(name="<b>Bob"))
    screen.press("Block or Report")
    screen.page.get_by_label("A note for the moderators").fill("So rude")
    screen.press("Report")
    screen.shows("dialog .outcome", "Reported.")
    screen.press("Block")
    screen.shows("dialog .outcome", "Blocked.")
    screen.press("Close")
    screen.shows("#seats", "against a player you blocked")
    expect(screen.page.locator("#games")).not_to_contain_text("Bob")
    screen.press("Blocked Players")
    screen.press("Unblock <b>Bob")
    screen.shows("#seats", "<b>Bob")
    with server.installation.database() as database:
        assert database.execute(
            "SELECT name FROM games_report WHERE note = 'So rude'"
        ).fetchall() == [("<b>Bob",)]


def test_the_leaderboard_and_the_refusals_of_quick_match(visit, installation):
    server = installation.serve("serve", "--workers", "1", NOUGHTS_ABORT_LIMIT="1/hour")
    server.guest(name="Bob").meet(server.guest(name="Cy"), *X_WINS)
    with installation.database() as database:
        database.execute("UPDATE games_rating SET ranked = true")
    screen = visit(server.root)
    screen.press("Leaderboard")
    screen.press("Block or report Bob")
    screen.press("Block")
    expect(screen.page.locator("tbody")).not_to_contain_text("Bob")
    screen.press("Close"), screen.press("Close")

    me = screen.client(server)
    ok(me.change(me.meet(server.guest())[0], "abort"))
    screen.page.get_by_label("A stranger", exact=True).check()
    screen.press("New Game")
    screen.shows("#notice", "You can look for a stranger again after")
    expect(screen.page.locator("#notice")).not_to_contain_text("Invalid")
    with installation.database() as database:
        database.execute("UPDATE games_player SET suspended = true")
    screen.press("New Game")
    screen.shows("#notice", "A moderator has suspended you")


def test_a_moderator_works_through_a_report(browser, installation, screenshot):
    server = installation.serve("serve", "--workers", "1")
    account = ("createsuperuser", "--noinput", "--username=op", "--email=")
    installation.succeed(*account, DJANGO_SUPERUSER_PASSWORD="pw")
    ada, rude = server.guest(name="Ada"), server.guest(name="A rather long and very rude name")
    ada.meet(rude, *X_WINS)
    complaint = {"player_id": rude.me["id"], "reason": "name", "note": "Please look at <this>."}
    ok(ada.post("/reports", json=complaint), 204)

    page = browser.new_page(viewport={"width": 1280, "height": 720})
    page.goto(f"{server.root}/admin/")
    page.get_by_label("Username").fill("op")
    page.get_by_label("Password").fill("pw")
    page.keyboard.press("Enter")
    page.get_by_role("link", name="1 open report").click()
    expect(page.locator("#result_list")).to_contain_text("Please look at <this>.")
    screenshot(page, "queue")
    page.locator("#result_list").get_by_role("link", name="rude name").click()
    expect(page.locator("#content h1")).to_have_text("A rather long and very rude name")
    page.get_by_label("Reason").fill("Abuse")
    page.get_by_role("button", name="Suspend").click()
    expect(page.locator(".field-standing_and_why")).to_contain_text("by op: Abuse")
    screenshot(page, "player")
    for button in ("Clear the name", "Close reports"):
        page.get_by_role("button", name=button).click()
        yes = page.get_by_role("button", name="Yes")
        expect(yes).to_be_visible()
        screenshot(page, button)
        yes.click()
    expect(page.locator("#content h1")).to_have_text("Guest")
    expect(page.locator(".field-reports")).to_contain_text("0 open, of 1")

    page.set_viewport_size({"width": 360, "height": 720})
    page.goto(f"{server.root}/admin/games/player/")
    screenshot(page, "phone")
    assert page.locator("#result_list tbody tr").first.bounding_box()["height"] < 60

    page.get_by_role("link", name="Ada").click()
    page.get_by_role("link", name="Delete").click()
    page.get_by_label("Reason").fill("Asked to go")
    page.get_by_role("button", name="Yes").click()
    page.get_by_role("link", name="Moderation log").click()
    expect(page.locator("#result_list tbody tr").first).to_contain_text("Asked to go")
    page.close()
