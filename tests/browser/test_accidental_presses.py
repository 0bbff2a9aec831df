"""The page does only what the player meant."""

from playwright.sync_api import expect

from tests.client import ok


def test_start_over_asks_in_a_long_round_and_beside_an_aimed_square(phone, server):
    me = phone.client(server)
    game = me.play(me.create(mode="local", variant="gomoku"), *range(10))
    phone.page.goto(f"{server.root}/#game={game['id']}")
    expect(phone.marks).to_have_count(10)
    phone.press("Start Over")
    phone.press("Cancel")
    assert len(me.read(game)["moves"]) == 10
    phone.press("Start Over")
    phone.press("Start Over")
    expect(phone.marks).to_have_count(0)

    for square in (0, 0, 112):
        phone.pause()
        phone.square(square).tap()
        expect(phone.page.locator(".pending")).to_have_count(0)
    phone.press("Start Over")
    phone.press("Cancel")
    assert len(me.read(game)["moves"]) == 1


def test_a_hint_shows_its_words_and_takes_the_aim(phone):
    phone.new_game("This device", variant="gomoku")
    phone.square(0).tap()
    phone.press("Hint")
    expect(phone.page.locator("#coach").get_by_text("Take row")).to_be_visible()
    hinted = phone.page.locator(".hinted.aimed").get_attribute("data-square")
    phone.press("Play This Square")
    expect(phone.marks).to_have_attribute("data-square", hinted)


def test_presses_do_not_pile_up_while_the_server_is_away(phone, server):
    phone.new_game("This device")
    phone.play(0, 1, 2, 3, 4)
    phone.page.route("**/undo", lambda route: route.abort())
    for _ in range(4):
        phone.page.locator("#undo").dispatch_event("click")
        phone.pause()
    phone.page.mouse.wheel(0, 1000)
    expect(phone.page.get_by_text("The server is away")).to_be_in_viewport()
    phone.page.unroute("**/undo")
    expect(phone.marks).to_have_count(4)
    phone.play(8)
    assert phone.client(server).read(phone.game)["board"] == "XOXO----X"


def test_an_unsent_move_is_kept_undisturbed_and_lets_another_game_open(phone, server):
    first, held = phone.game, []
    phone.new_game(variant="gomoku")
    gomoku = phone.game
    phone.page.route("**/moves", lambda route: held.append(route), times=1)
    phone.pause()
    phone.square(112).tap()
    phone.press("Play This Square")
    expect(phone.message).to_have_text("Waiting for the Reply…")
    phone.pause()
    phone.square(0).tap()
    expect(phone.page.locator(".square:has(.ghost)")).to_have_attribute("data-square", "112")
    phone.open_row(first)
    expect(phone.page.locator("[data-square]")).to_have_count(9)
    phone.play(4)
    with phone.page.expect_response(f"**/{gomoku['id']}/moves"):
        held[0].continue_()
    assert phone.client(server).read(gomoku)["board"][112] == "X"
    assert phone.game == first


def test_a_stranger_who_has_not_moved_can_only_be_left_and_another_is_one_press_away(
    visit, installation
):
    server = installation.serve("serve", "--workers", "1")
    screen, stranger = visit(server.root), server.guest(name="Bea")
    game = stranger.match()
    screen.new_game("A stranger")
    if ok(stranger.wait(game))["you"] == "O":
        screen.play(4)
    expect(screen.page.locator("#abort")).to_be_visible()
    expect(screen.page.locator("#resign")).to_be_hidden()
    ok(stranger.change(game, "abort"))
    screen.shows(".table", "before \u2068Bea\u2069 had moved")
    expect(screen.page.locator("#restart")).to_have_text("Unrated Rematch")
    expect(screen.page.locator(".table .primary:visible")).to_have_text("Another Stranger")
    screen.press("Another Stranger")
    screen.shows("#coach", "Looking for a stranger")


def test_opening_a_game_leaves_the_form_alone_and_back_closes_a_dialog(screen):
    first = screen.game
    screen.new_game("This device", variant="gomoku")
    screen.open_row(first)
    screen.shows("#seats", "against Easy")
    screen.press("New Game")
    expect(screen.page.locator("#variant")).to_have_value("gomoku")
    screen.close()
    screen.press("Resign")
    screen.page.go_back()
    expect(screen.page.locator("dialog:modal")).to_have_count(0)
    screen.play(4)
    assert screen.game == first


def test_deleting_yourself_asks_first(screen, server):
    me = screen.client(server)
    screen.go("you")
    screen.press("Delete Me")
    screen.shows("dialog:modal", "for good")
    screen.press("Cancel")
    screen.go("play")
    screen.play(4)
    screen.go("you")
    screen.press("Delete Me")
    screen.press("Delete Me")
    expect(screen.marks).to_have_count(0)
    assert me.get("/players/me").status_code == 401
    screen.shows("#notice", "You have been deleted.")
    screen.shows("#seats", "against Easy")


def test_a_renewal_that_arrives_after_stop_looking_leaves_no_search(screen, server):
    me, held = screen.client(server), []
    screen.page.route("**/games/match", lambda route: held.append(route), times=1)
    with screen.page.expect_request("**/games/match"):
        search = me.match(variant="five_by_five", wait_seconds=30)
    screen.page.goto(f"{server.root}/#game={search['id']}")
    screen.press("Stop Looking")
    screen.shows("#seats", "against Easy")
    with screen.page.expect_response(lambda response: response.request.method == "DELETE"):
        held[0].continue_()
    assert me.results("/games", mode="remote") == []
