"""The page says enough, and nothing false."""

import random

import pytest
from playwright.sync_api import expect

from games.engine.variants import VARIANTS
from tests.client import X_WINS, ok

FAILURE = {"code": "internal_error", "detail": "The server failed."}


def test_rows_are_whole_and_the_score_is_near_on_a_phone(visit, server):
    screen = visit(viewport={"width": 360, "height": 720})
    me = screen.client(server)
    me.meet(server.guest(name="Bartholomew Featherstonehaugh-Smythe"), *X_WINS, variant="classic")
    ok(me.change(me.create(variant="gomoku"), "resign"))
    assert screen.played.bounding_box()["y"] < 720
    screen.go("games")
    screen.shows("#rounds", "Featherstonehaugh-Smythe")
    overflowing = "rows => rows.filter(row => row.scrollWidth > row.clientWidth).length"
    assert screen.page.locator("#rounds :is(a, span)").evaluate_all(overflowing) == 0
    screen.shows("#variant-scores", "Gomoku: 0 won, 1 lost, 0 drawn")
    screen.shows("#ratings", "4 more opponents to go")


def test_a_game_is_removed_from_the_list_even_if_it_has_a_finished_round(screen, server):
    me = screen.client(server)
    fresh, replayed = me.create(difficulty="hard"), me.play(me.create(mode="local"), *X_WINS)
    me.play(ok(me.change(replayed, "restart")), 4)
    screen.go("games")
    screen.shows("#game-lists", "1 move")
    screen.press("Remove Classic · Hard")
    expect(screen.page.locator("#game-lists li a")).to_have_count(2)
    screen.press("Remove Classic · This device")
    screen.press("Remove")
    expect(screen.page.locator("#game-lists li a")).to_have_count(1)
    screen.page.reload()
    expect(screen.page.locator("#rounds a")).to_have_count(1)
    expect(screen.page.locator("#game-lists:not([aria-busy]) li a")).to_have_count(1)
    assert me.get(f"/games/{fresh['id']}").status_code == 404


def test_older_rounds_come_into_view_and_outlast_the_next_result(screen, server):
    me, rows = screen.client(server), screen.page.locator("#rounds a")
    for _ in range(7):
        ok(me.change(me.create(), "resign"))
    screen.go("games")
    screen.press("Older Rounds")
    expect(rows.nth(5)).to_be_in_viewport()
    screen.go("play")
    screen.press("Resign")
    screen.press("Resign")
    screen.shows("#coach", "You resigned.")
    screen.go("games")
    expect(rows).to_have_count(8)


@pytest.mark.parametrize("path", ["variants", "players", "games?status=*", "games", "scores"])
def test_a_500_at_the_start_is_retried_and_no_figure_is_made_up(screen, path):
    held = []
    screen.page.evaluate("localStorage.clear()")
    screen.page.goto("about:blank")
    screen.page.route(f"**/v1/{path}", lambda route: held.append(route), times=1)
    with screen.page.expect_request(f"**/v1/{path}"):
        screen.page.goto(f"http://{screen.host}/")
    expect(screen.played).to_have_text("–")
    held[0].fulfill(status=500, json=FAILURE)
    expect(screen.played).to_have_text("0")
    screen.play(4)


def test_a_refused_invite_names_its_cause(screen, server):
    screen.new_game("A friend")
    screen.shows("#invite", "It lasts a day. The clock starts once you have both moved.")
    own = screen.page.locator("#invite-code").text_content()
    screen.press("Withdraw Invite")
    screen.shows("#seats", "against Easy")
    device_code = ok(screen.client(server).post("/link-codes"), 201)["code"]
    screen.press("New Game")
    for typed, cause in [
        (own[:-1], "not a whole invite"),
        (own.lower(), "your own invite, and it has expired"),
        ("x" * 3000, "not a whole invite"),
        (f"{server.root}/#link={device_code}", "for your other device"),
        (device_code, "A code from your other device goes under"),
    ]:
        screen.page.locator("#code").fill(typed)
        screen.press("Join")
        screen.shows("#notice", cause)


def test_a_link_code_outlasts_a_lost_answer_and_opens_the_game_in_play(screen, server):
    ada = server.guest()
    in_play = ada.play(ada.create(), 4)
    ada.create(variant="gomoku")
    code = ok(ada.post("/link-codes"), 201)["code"]
    sent = []
    screen.page.route("**/tokens", lambda route: sent.append(route.fetch()), times=1)
    for attempt in ("lost", "answered"):
        screen.use_code(code)
        if attempt == "lost":
            screen.wait_until(lambda: sent)
            screen.page.reload()
    expect(screen.marks).to_have_count(2)
    assert screen.game["id"] == in_play["id"]


def test_a_link_code_warns_a_device_that_has_played(screen, server):
    screen.play(4)
    ada = server.guest(name="Ada")
    screen.use_code(ok(ada.post("/link-codes"), 201)["code"])
    screen.shows("dialog:modal", "Continue as Ada? You will leave behind")
    screen.press("Cancel")
    screen.shows("#notice", "Nothing has changed here.")
    assert len(ada.results("/tokens")) == 1


@pytest.mark.parametrize(("width", "height"), [(360, 640), (1280, 720)])
def test_a_long_name_keeps_its_beginning_in_any_script_and_moves_no_button(
    visit, server, width, height
):
    screen = visit(viewport={"width": width, "height": height})
    friend = server.guest(name="محمد عبد الرحمن " + "W" * 24)
    game, *_ = screen.client(server).meet(friend, *X_WINS, turn_seconds=width)
    screen.page.goto(f"{server.root}/#game={game['id']}")
    screen.shows("#coach", "Rating")
    expect(screen.page.locator("#seats .person")).to_have_css("direction", "rtl")
    rematch = screen.page.locator("#restart").bounding_box()
    ok(friend.change(game, "restart"))
    screen.shows("#decline", "Decline")
    screen.shows("#coach", "wants a rematch")
    assert screen.page.locator("#restart").bounding_box() == rematch
    screen.press("Block or Report")
    assert screen.page.locator("dialog").evaluate("box => box.scrollWidth <= box.clientWidth")


def test_ultimate_names_its_board_and_takes_the_focus_there(screen):
    screen.new_game("This device", variant="ultimate")
    screen.shows("#coach", "Play in any open board.")
    screen.play(30)
    screen.shows("#coach", "Play in the top left board.")
    expect(screen.square(10)).to_be_focused()
    screen.press("Hint")
    colour = "square => getComputedStyle(square).backgroundColor"
    hinted, latest = (screen.page.locator(name).evaluate(colour) for name in (".hinted", ".latest"))
    assert hinted != latest


def test_a_draw_in_ultimate_does_not_claim_that_the_board_is_full(screen, server):
    chance, position = random.Random(0), None
    while position is None or position.winner or "-" not in position.cells:
        position, squares = VARIANTS["ultimate"].start, []
        while not position.finished:
            squares.append(chance.choice(position.legal_squares))
            position = position.play(squares[-1])
    me = screen.client(server)
    game = me.play(me.create(mode="local", variant="ultimate"), *squares)
    screen.page.goto(f"{server.root}/#game={game['id']}")
    screen.shows("#coach", "Every small board is won or full")


def test_the_map_zooms_to_the_square_wherever_in_it_the_finger_falls(screen, server):
    views = []
    screen.go("games")
    for offset in (0.38, 0.6):
        screen.follow("Explore")
        frame, image = screen.page.locator(".map"), screen.page.locator(".map img")
        expect(frame).not_to_have_attribute("aria-busy", "true")
        whole = image.bounding_box()
        screen.pause()
        frame.click(position={"x": whole["width"] * offset, "y": whole["width"] * offset})
        views.append(image.bounding_box())
        screen.close()
    assert views[0] == views[1] != whole
    picture = server.client().get("/strategy-maps/X?difficulty=newell_simon").text
    assert "Red is Newell &amp; Simon's move" in picture


@pytest.mark.parametrize(
    ("winner", "said"), [(None, "Drawn by judges decision."), ("X", "Won by judges decision.")]
)
def test_an_ending_that_the_page_does_not_know_is_named_and_not_explained(screen, winner, said):
    def end_in_a_new_way(route):
        ending = {"ending": "judges_decision", "winner": winner, "turn": None, "legal_squares": []}
        status = "won" if winner else "drawn"
        route.fulfill(json=route.fetch().json() | ending | {"status": status})

    screen.shows("#played", "0")
    screen.page.route(f"**/games/{screen.game['id']}", lambda route: None)  # It has not ended.
    screen.page.route("**/moves", end_in_a_new_way)
    screen.play(4)
    screen.shows("#coach", said)
