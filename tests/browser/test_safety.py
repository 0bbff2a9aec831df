"""A player can be blocked or reported wherever their name is shown, and a block is shown as one."""

from playwright.sync_api import expect

from tests.client import X_WINS


def test_a_block_from_a_finished_round_shows_everywhere(phone, server):
    me, page = phone.client(server), phone.page
    bea = server.guest(name="Bea")
    game = me.host(bea, *X_WINS)
    page.goto(f"{server.root}/#game={game['id']}")
    phone.shows("#seats", "Bea")
    phone.go("games")
    for place in ("#game-lists", "#rounds"):
        expect(page.locator(place).get_by_label("Block or report Bea")).to_be_visible()
    phone.go("play")
    phone.press("Review")
    page.locator(".review").get_by_label("Block or report Bea").click()
    phone.press("Block")
    expect(page.locator(".block")).to_have_text("Unblock")
    phone.check_with_axe()
    phone.close()
    phone.shows(".review .outcome", "Blocked player")
    phone.close()

    for _ in ("at once", "after a reload"):
        phone.shows("#seats", "a player you blocked")
        expect(page.locator("#restart")).to_be_hidden()
        expect(page.locator("#safety")).to_have_accessible_name("Unblock or Report")
        phone.go("games")
        phone.shows("#game-lists", "Blocked player")
        phone.shows("#rounds", "Blocked player")
        phone.go("play")
        page.reload()
    page.goto(f"{server.root}/#invite={bea.create(mode='remote')['remote']['invite']}")
    phone.shows("#notice", "a player whom you blocked")
    phone.press("Unblock or Report")
    phone.press("Unblock")
    expect(page.locator("#restart")).to_be_visible()
    phone.close()
    phone.go("games")
    phone.shows("#rounds", "Bea")


def test_a_block_keeps_your_place_in_the_leaderboard_which_has_room_for_names(
    phone, server, screenshot
):
    page = phone.page
    players = [server.guest(name=f"Featherstonehaugh {number}") for number in range(25)]
    with server.installation.database() as database:
        for number, player in enumerate(players):
            database.execute(
                "INSERT INTO games_rating (player_id, variant, rating, played, ranked, opponents) "
                "VALUES (?, 'gomoku', ?, 100, true, '[]')",
                [player.me["id"].replace("-", ""), 2000 - number],
            )
    phone.go("games")
    phone.follow("Leaderboard")
    page.get_by_role("dialog").get_by_label("Board").select_option("gomoku")
    phone.press("More")
    phone.press("Block or report Featherstonehaugh 23")
    phone.press("Block")
    phone.shows("dialog .outcome", "Blocked.")
    phone.close()
    expect(page.locator("tbody tr")).to_have_count(25)
    expect(page.locator("tbody tr").nth(23).get_by_text("Blocked player")).to_be_in_viewport()
    screenshot(page, "leaderboard")
    assert page.locator("tbody bdi").last.evaluate("name => name.getClientRects().length") == 1
    phone.check_with_axe()
