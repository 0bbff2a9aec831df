from collections import Counter
from datetime import datetime
from functools import partial

import pytest
from django.utils import timezone

from games.models import Game, Player
from noughts_api.config import Rate
from tests.client import X_WINS, at_once, faults, ok, refused


def test_the_first_waits_and_the_second_is_seated(ada, bob, guest):
    waiting = ada.match()
    assert (waiting["status"], waiting["remote"]["invite"]) == ("waiting", None)
    assert (waiting["remote"]["turn_seconds"], waiting["remote"]["rated"]) == (30, True)
    others = guest().match(variant="gomoku"), guest().match(turn_seconds=31)
    assert [game["status"] for game in others] == ["waiting"] * 2
    seated = bob.match()
    assert (seated["id"], seated["turn"]) == (waiting["id"], "X")
    assert (seated["remote"]["invite_expires_at"], bool(seated["remote"]["deadline"])) == (
        None,
        True,
    )
    assert (ada.match(variant="classic"), bob.match()) == (ada.read(seated), seated)


def test_marks_are_drawn_at_random_at_the_pairing(ada, bob):
    shown_and_drawn = set()
    for _ in range(30):
        search, _ = ada.match(), bob.match()
        game = ok(ada.change(search, "resign"))
        shown_and_drawn.add((search["you"], game["you"]))
    assert shown_and_drawn == {("X", "X"), ("X", "O")}


def test_by_default_the_fifth_abort_in_an_hour_is_the_last(ada, guest):
    for _ in range(5):
        game, _, _ = ada.meet(guest())
        ok(ada.change(game, "abort"))
    refused(ada.post("/games/match"), 403, "too_many_aborts")


def test_asking_renews_a_wait_which_otherwise_lapses(ada, bob, travel):
    game = ada.match()
    travel(seconds=50)
    renewed = ada.match()
    assert (renewed["id"], renewed["version"]) == (game["id"], 0)
    travel(seconds=50)
    assert ada.results("/games") == [renewed]
    travel(seconds=10)
    refused(ada.get(f"/games/{game['id']}"), 404, "not_found")
    assert (ada.results("/games"), bob.match()["status"]) == ([], "waiting")


@pytest.mark.parametrize("leave", ["cancel", "erase", "suspend"])
def test_a_player_who_has_left_is_not_paired(ada, bob, admin_client, leave):
    game = ada.match()
    if leave == "suspend":
        admin_client.post(
            "/admin/games/player/", {"action": leave, "_selected_action": ada.me["id"]}
        )
        refused(ada.post("/games/match"), 403, "suspended")
    else:
        ok(ada.delete(f"/games/{game['id']}" if leave == "cancel" else "/players/me"), 204)
    assert bob.match()["status"] == "waiting"


@pytest.mark.parametrize("squares", [(), (4,)])
def test_a_no_show_aborts_the_round_and_costs_nothing(ada, bob, travel, squares):
    game, *_ = ada.meet(bob, *squares)
    travel(seconds=32)
    assert ada.match()["id"] != game["id"]
    game = bob.read(game)
    assert (game["ending"], game["remote"]["rating_change"]) == ("aborted", None)
    assert [(who.tally(), who.results("/ratings")) for who in (ada, bob)] == [((0, 0, 0), [])] * 2


def test_a_rematch_has_a_clock_from_the_start_but_is_not_rated(ada, bob):
    game, x, o = ada.meet(bob, *X_WINS)
    before = x.results("/ratings")
    remote = [ok(who.change(game, "restart")) for who in (x, o)][1]["remote"]
    assert (remote["rated"], remote["rating_change"], bool(remote["deadline"])) == (
        False,
        None,
        True,
    )
    assert x.match()["status"] == "waiting"
    ok(x.change(game, "resign"))
    assert x.results("/ratings") == before


@pytest.mark.django_db(transaction=True)
class TestRaces:
    def test_a_double_tap_waits_once(self, ada):
        bodies = [{"variant": "classic"}, {"variant": "gomoku"}] * 4
        answers = at_once(*(partial(ada.post, "/games/match", json=body) for body in bodies))
        assert sorted(answer.status_code for answer in answers) == [200] * 4 + [409] * 4
        games = [answer.json().get("game") or answer.json() for answer in answers]
        assert {(game["id"], game["status"]) for game in games} == {
            (str(Game.objects.get().id), "waiting")
        }

    def test_a_crowd_that_taps_twice_is_seated_in_pairs(self, guest):
        crowd = [guest() for _ in range(8)]
        games = at_once(*(player.match for player in crowd * 2))
        assert Counter(Counter(game["id"] for game in games).values()) == {4: 4}
        assert list(Game.objects.values_list("status", flat=True)) == ["in_progress"] * 4

    @pytest.mark.parametrize("path", ["/games/{id}", "/players/me"])
    def test_leaving_while_being_paired_has_one_outcome(self, guest, path):
        for seconds in range(30, 36):
            ada, bob = guest(), guest()
            leave = partial(ada.delete, path.format(**ada.match(turn_seconds=seconds)))
            left, game = at_once(leave, partial(bob.match, turn_seconds=seconds))
            paired = (204, "won") if path == "/players/me" else (409, "in_progress")
            assert (left.status_code, bob.read(game)["status"]) in [(204, "waiting"), paired]

    def test_two_lapsed_waits_that_swap_queues_do_not_deadlock(self, ada, bob, travel):
        variants = ["classic", "gomoku"]
        for _ in range(5):
            variants.reverse()
            asks = (
                partial(who.match, variant=name)
                for who, name in zip((ada, bob), variants, strict=True)
            )
            assert [game["status"] for game in at_once(*asks)] == ["waiting"] * 2
            travel(seconds=61)

    def test_both_erasing_themselves_at_once_does_not_deadlock(self, guest):
        for _ in range(4):
            _, *seats = guest().meet(guest(), 0, 4)
            answers = at_once(*(partial(who.delete, "/players/me") for who in seats))
            assert [answer.status_code for answer in answers] == [204, 204]
        assert Player.objects.count() == Game.objects.count() == 0


def seconds_kept(game):
    lapses_at = datetime.fromisoformat(game["remote"]["invite_expires_at"])
    return round((lapses_at - timezone.now()).total_seconds(), -1)


def test_a_place_is_kept_as_long_as_asked_and_asking_again_never_shortens_it(ada, bob):
    for seconds in (4, 61):
        assert list(faults(ada.post("/games/match", json={"wait_seconds": seconds}))) == [
            "wait_seconds"
        ]
    assert ada.results("/games") == []
    assert seconds_kept(ada.match(turn_seconds=3600, wait_seconds=3600)) == 3600
    assert seconds_kept(ada.match()) == 3600
    assert seconds_kept(ada.match(wait_seconds=600)) == 600
    assert seconds_kept(bob.match(wait_seconds=10)) == 10
    assert seconds_kept(bob.match()) == 60


def test_being_paired_withdraws_your_own_offers_to_earlier_strangers(ada, bob, guest):
    own, theirs = ada.meet(bob, *X_WINS)[0], ada.meet(bob, *X_WINS)[0]
    friendly = ada.host(bob, *X_WINS)
    for who, game in [(ada, own), (bob, theirs), (ada, friendly)]:
        ok(who.change(game, "restart"))
    ada.meet(guest())
    offers = [ada.read(game)["remote"]["rematch_offered_by"] for game in (own, theirs, friendly)]
    assert list(map(bool, offers)) == [False, True, True]


@pytest.mark.parametrize(
    ("seconds", "aborter", "charged"),
    [(0, "O", "O"), (59, "O", "O"), (61, "O", None), (61, "X", "X"), (602, None, "X")],
)
def test_who_is_charged_for_an_abort(ada, bob, settings, travel, seconds, aborter, charged):
    settings.ABORT_LIMIT = Rate(1, 3600)
    game, *seats = ada.meet(bob, turn_seconds=600)
    by_mark = dict(zip("XO", seats, strict=True))
    travel(seconds=seconds)
    if aborter:
        ok(by_mark[aborter].change(game, "abort"))
    ok(ada.delete(f"/games/{game['id']}"), 204)
    for number, (mark, who) in enumerate(by_mark.items()):
        response = who.post("/games/match", json={"turn_seconds": 30 + number})
        assert response.status_code == (403 if mark == charged else 200)


def test_the_abort_limit_spares_friends_and_rematches_and_says_when_it_ends(
    ada, bob, settings, travel
):
    settings.ABORT_LIMIT = Rate(2, 3600)
    ok(ada.change(ada.host(bob), "abort"))
    ok(ada.change(game := ada.meet(bob)[0], "abort"))
    ok(ada.change(game, "restart"))
    ok(bob.change(game, "restart"))
    ok(ada.change(game, "abort"))
    travel(minutes=30)
    ok(ada.change(ada.meet(bob)[0], "abort"))
    detail = refused(ada.post("/games/match"), 403, "too_many_aborts")["detail"]
    wait = datetime.fromisoformat(detail.split()[-1].rstrip(".")) - timezone.now()
    assert round(wait.total_seconds() / 60) == 30
    travel(seconds=wait.total_seconds())
    assert ada.match()["status"] == "waiting"
