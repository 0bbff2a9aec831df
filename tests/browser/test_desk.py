"""The admin as a moderator on a phone, with only the group that the docs make."""

import pytest
from playwright.sync_api import expect

from tests.browser.screen import violations_on
from tests.client import X_WINS, ok

MAKE_MODERATOR = """
user = User.objects.create_user("mod", password="pw", is_staff=True)
user.groups.add(Group.objects.get(name="Moderators"))
"""
# The admin's lists scroll within a box of their own, so the page's width alone would not tell.
SIDEWAYS_SCROLLERS = """() => [...document.querySelectorAll("html, body *")]
    .filter((box) => box.scrollWidth > box.clientWidth + 1)
    .filter((box) => box.tagName === "HTML" || /auto|scroll/.test(getComputedStyle(box).overflowX))
    .map((box) => box.tagName + "." + box.className)"""


@pytest.fixture
def desk(browser, installation):
    server = installation.serve("serve", "--workers", "1")
    installation.succeed("moderators")
    installation.succeed("shell", "-c", MAKE_MODERATOR)
    page = browser.new_page(viewport={"width": 360, "height": 640}, has_touch=True)
    page.goto(f"{server.root}/admin/")
    page.get_by_label("Username").fill("mod")
    page.get_by_label("Password").fill("pw")
    page.keyboard.press("Enter")
    expect(page.locator(".figures").first).to_contain_text("0 open reports")
    yield server, page
    page.close()


def test_a_moderator_deals_with_reports_on_a_phone(desk, screenshot):
    server, page = desk
    ada, cy, rude = server.guest(name="Ada"), server.guest(name="Cy"), server.guest(name="W" * 40)
    game = ada.host(rude, 112, 0, 113, 2, 114, 111, 115, 4, 116, variant="gomoku")
    about = {"player_id": rude.me["id"]}
    cheating = {"reason": "cheating", "note": "Look at <this>. " + "x" * 150, "game_id": game["id"]}
    ok(ada.post("/reports", json=about | cheating), 204)
    ok(cy.post("/reports", json=about | {"reason": "name"}), 204)
    ok(ada.post("/reports", json=about | {"reason": "stalling"}), 204)
    ok(rude.patch("/players/me", json={"name": "Still rude"}))
    cards = page.locator("#result_list tbody tr")

    def look(name, shows):
        expect(page.locator("#main")).to_contain_text(shows)
        page.wait_for_load_state()
        screenshot(page, name, full_page=True)
        assert page.evaluate(SIDEWAYS_SCROLLERS) == [], name

    def tap(role, name, within=page):
        within.get_by_role(role, name=name, exact=True).tap()

    page.reload()
    page.get_by_role("link", name="3 open reports").tap()
    look("queue", "Look at <this>.")
    filters = page.locator("#changelist-filter")
    by_reason = filters.get_by_role("link", name="Cheating")
    assert by_reason.bounding_box()["y"] < cards.first.bounding_box()["y"]
    expect(cards.first.locator(".field-whom")).to_be_in_viewport()
    expect(cards.locator(".field-named_game")).to_have_text(["None", "None", "gomoku, round 1"])
    by_reason.tap()
    expect(cards).to_have_count(1)
    filtered_queue = page.url

    tap("link", "Cheating", within=cards)
    look("report", "The reported player is O.")
    # The round opens at its turning point.
    expect(page.locator(".this-move output")).to_have_text("Move 8 of 9")
    tap("button", "Back")
    expect(page.locator(".this-move output")).to_have_text("Move 7 of 9")

    page.get_by_label("Reason, for the log").fill("An engine")
    tap("button", "Suspend from playing strangers")
    look("suspended", "Suspended: 1.")
    tap("button", "Clear the name")
    page.get_by_label("Reason, for the log").fill("Second thoughts")
    tap("link", "No, take me back")
    expect(page.locator(".desk [name=reason]:not([value])")).to_have_value("Second thoughts")
    tap("button", "Clear the name")
    look("clear", "is now called “Still rude”. The name that was reported is different")
    tap("button", "Yes, I'm sure")
    expect(page.locator("#content h1")).to_have_text("Report of Guest")
    tap("link", "History")
    look("history", "Reason: An engine")
    page.go_back()

    tap("button", "Close this report")
    look("close", "Close only this report?")
    tap("button", "Yes, I'm sure")
    look("closed", "Reports closed: 1.")
    assert page.url == filtered_queue

    # The rest are closed from the list's own menu.
    page.goto(f"{server.root}/admin/games/report/")
    cards.first.get_by_role("checkbox").tap()
    page.get_by_label("Action:").select_option(label="Close all reports against their players")
    assert page.get_by_label("Action:").bounding_box()["width"] > 200
    page.locator(".actions [name=reason]").fill("Dealt with")
    tap("button", "Go")
    tap("link", "No, take me back")
    expect(page.locator(".actions [name=reason]")).to_have_value("Dealt with")
    expect(cards.first.get_by_role("checkbox")).to_be_checked()
    page.get_by_label("Action:").select_option(label="Close all reports against their players")
    tap("button", "Go")
    tap("button", "Yes, I'm sure")
    look("emptied", "Reports closed: 2.")
    page.locator("#searchbar").fill("w w w")
    page.keyboard.press("Enter")
    expect(cards.locator(".field-state")).to_have_text(["Closed"] * 3)

    cards.first.locator(".field-whom a").tap()
    look("player", "0 open, of 3")
    page.get_by_label("Reason, for the log").fill("Asked to go")
    tap("button", "Delete")
    look("delete", "This cannot be undone.")
    tap("button", "Yes, I'm sure")
    expect(page.locator(".messagelist")).to_contain_text("deleted")
    page.goto(f"{server.root}/admin/games/moderationentry/")
    look("log", "5 moderation log entries")
    expect(cards.first).to_contain_text("Asked to go")


def test_a_moderator_works_through_a_report_at_a_desk(desk, screenshot):
    server, page = desk
    ada, rude = server.guest(name="Ada"), server.guest(name="A rather long and very rude name")
    game, x, o = ada.meet(rude, *X_WINS[:3])
    complaint = {"player_id": rude.me["id"], "reason": "name", "note": "Please look at <this>."}
    ok(ada.post("/reports", json=complaint | {"game_id": game["id"]}), 204)
    o.play(game, X_WINS[3])
    x.play(game, X_WINS[4])

    page.set_viewport_size({"width": 1280, "height": 720})
    page.reload()
    page.get_by_role("link", name="1 open report").click()
    expect(page.locator("#result_list")).to_contain_text("Please look at <this>.")
    screenshot(page, "queue")
    assert page.evaluate(SIDEWAYS_SCROLLERS) == []
    page.emulate_media(color_scheme="dark")
    for width in (360, 1280):
        page.set_viewport_size({"width": width, "height": 720})
        page.reload()
        screenshot(page, f"dark queue {width}")
        assert violations_on(page, "#changelist-filter li.selected") == []
    page.emulate_media(color_scheme="light")
    page.locator("#result_list tbody").get_by_role("link", name="Name", exact=True).click()
    expect(page.locator(".moves li")).to_have_count(5)
    expect(page.locator(".this-move")).to_contain_text("Move 3 of 5")
    expect(page.locator(".this-move")).to_contain_text("The report was made after this move.")
    screenshot(page, "report", full_page=True)
    page.get_by_role("link", name="Rounds", exact=True).click()
    expect(page.locator("#result_list tbody tr")).to_have_count(1)
    screenshot(page, "rounds", full_page=True)
    page.locator("#result_list").get_by_role("link", name="rude name").click()
    expect(page.locator("#content h1")).to_have_text("A rather long and very rude name")
    page.get_by_label("Reason").fill("Abuse")
    page.get_by_role("button", name="Suspend").click()
    expect(page.locator(".field-standing_and_why")).to_contain_text("by mod: Abuse")
    screenshot(page, "player", full_page=True)
    for button in ("Clear the name", "Close reports"):
        page.get_by_role("button", name=button).click()
        page.get_by_role("button", name="Yes").click()
    expect(page.locator("#content h1")).to_have_text("Guest")
    expect(page.locator(".field-reports")).to_contain_text("0 open, of 1")

    page.set_viewport_size({"width": 360, "height": 720})
    page.goto(f"{server.root}/admin/games/player/")
    screenshot(page, "players on a phone")
    assert page.locator("#result_list tbody tr").first.bounding_box()["height"] < 60

    # Django's own address for deleting takes a reason too.
    page.goto(f"{server.root}/admin/games/player/{ada.me['id']}/delete/")
    page.get_by_label("Reason").fill("Asked to go")
    page.get_by_role("button", name="Yes").click()
    page.get_by_role("link", name="Moderation log").click()
    expect(page.locator("#result_list tbody tr").first).to_contain_text("Asked to go")
