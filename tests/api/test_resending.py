"""Any POST can be resent with its Idempotency-Key, however the world has moved on meanwhile."""

from functools import partial

import pytest
from django.apps import apps
from django.db import connection

from games import scheduling
from games.models import Game, IdempotencyKey, Player
from noughts_api.config import Rate
from noughts_api.providers import Provider
from tests.client import BEATS_MEDIUM, X_WINS, at_once, faults, ok, refused
from tests.provider import CLAIMS, SIGN_IN_SECRET, id_token
from tests.resending import ACT_AGAIN, CASES, body_of, for_every_post, send
from tests.spies import queries
from tests.steps import block, delete, keyed, suspend


@pytest.fixture(autouse=True)
def _with_sign_in_and_events(settings):
    settings.JWT_PROVIDERS = [Provider(None, "", SIGN_IN_SECRET, [CLAIMS["iss"]], ["app"])]
    settings.WEBHOOK_URL = "http://127.0.0.1/"  # Events are stored, and nothing here sends them.


def everything_stored():
    models = apps.get_app_config("games").get_models()
    return {model.__name__: list(model.objects.order_by("pk").values()) for model in models}


def test_every_post_takes_a_key_and_has_a_case(schema):
    posts = {
        path["post"]["operationId"]: path["post"]
        for path in schema["paths"].values()
        if "post" in path
    }
    assert posts.keys() - ACT_AGAIN == {case.__name__ for case in CASES}
    for name, post in posts.items():
        headers = [one["name"] for one in post.get("parameters", []) if one["in"] == "header"]
        assert "Idempotency-Key" in headers or name in ACT_AGAIN
        assert ("422" in post["responses"]) == (name not in ACT_AGAIN)


@for_every_post
def test_a_resend_changes_nothing(ada, bob, make_case):
    case = make_case(ada, bob)
    first = send(ada, case)
    case.move_on(body_of(first))
    expected = case.as_it_is_now(body_of(first))
    assert expected is None or expected != body_of(first)
    before = everything_stored()

    again = send(ada, case)
    assert (again.status_code, body_of(again)) == (first.status_code, expected)
    assert again.headers.get("Location") == first.headers.get("Location")
    assert again.headers["Cache-Control"] == "no-store"
    assert everything_stored() == before


@for_every_post
def test_a_change_is_not_committed_without_its_key(ada, bob, make_case, monkeypatch):
    case = make_case(ada, bob)
    ada.tally()  # The first use of a token on a day is stored.
    before = everything_stored()
    monkeypatch.setattr(IdempotencyKey, "save", lambda *given, **options: 1 / 0)
    refused(send(ada, case), 500, "internal_error")
    assert everything_stored() == before


@pytest.mark.django_db(transaction=True)
@for_every_post
def test_copies_at_once_all_succeed_and_store_one_key(ada, bob, make_case):
    case = make_case(ada, bob)
    versions_before = dict(Game.objects.values_list("id", "version"))
    answers = at_once(*[partial(send, ada, case)] * 4)
    assert len({answer.status_code for answer in answers}) == 1
    assert len({(body_of(answer) or {}).get("id") for answer in answers}) == 1
    assert IdempotencyKey.objects.count() == 1
    games = Game.objects.values_list("id", "version")
    assert sum(version - versions_before.get(id, -1) for id, version in games) <= 1


@pytest.mark.parametrize("path", ["/players", "/link-codes", "/tokens"])
def test_a_resend_for_a_secret_makes_a_fresh_one_and_stores_none(ada, path):
    fields = {"id_token": id_token("HS256", key=SIGN_IN_SECRET)} if path == "/tokens" else {}
    answers = [ok(keyed(ada, path, **fields), 201) for _ in range(2)]
    assert len({answer.get("token") or answer["code"] for answer in answers}) == 2
    assert not IdempotencyKey.objects.exists()


def test_a_declined_challenge_is_not_sent_again(ada, bob):
    ada.host(bob, *X_WINS)
    fields = {"mode": "remote", "opponent_id": bob.me["id"]}
    ok(delete(bob, ok(keyed(ada, "/games", **fields), 201)), 204)
    before = everything_stored()
    problem = refused(keyed(ada, "/games", **fields), 404, "not_found")
    assert "carried out earlier" in problem["detail"]
    assert everything_stored() == before


def test_a_game_that_the_caller_has_removed_is_not_given_back(ada):
    game = ada.create()
    ok(keyed(ada, f"/games/{game['id']}/resign"))
    ok(delete(ada, game), 204)
    problem = refused(keyed(ada, f"/games/{game['id']}/resign"), 404, "not_found")
    assert ("carried out earlier" in problem["detail"], problem["game"]) == (True, None)


def test_a_request_that_changed_nothing_does_not_act_later(ada, bob):
    game = ada.host(bob, *X_WINS)
    path = f"/games/{game['id']}/cancel-rematch"
    ok(keyed(ada, path))
    ok(bob.change(game, "restart"))
    assert ok(keyed(ada, path))["remote"]["rematch_offered_by"] == "O"


def test_a_key_belongs_to_one_player_and_one_path(ada, bob):
    first, second = ada.create(), ada.create()
    for game in (first, second):
        assert ok(keyed(ada, f"/games/{game['id']}/moves", square=0))["version"] == 1
    assert ok(keyed(ada, f"/games/{first['id']}/undo"))["version"] == 2
    assert ok(keyed(ada, "/games"), 201)["id"] != ok(keyed(bob, "/games"), 201)["id"]


def test_the_same_request_may_be_written_another_way(ada):
    game = ada.create()
    first = ok(keyed(ada, f"/games/{game['id']}/restart", difficulty="easy"))
    as_form = {"data": {"difficulty": "Easy", "mark": ""}, "headers": {"Idempotency-Key": "k"}}
    assert ok(ada.post(f"/games/{game['id'].upper()}/restart/", **as_form)) == first
    created = ok(keyed(ada, "/games"), 201)
    assert ok(keyed(ada, "/games", variant="classic", difficulty="hard", mark="X"), 201) == created


def test_other_fields_are_refused_and_change_nothing(ada):
    game = ada.create()
    path = f"/games/{game['id']}/moves"
    moved = ok(keyed(ada, path, square=0))
    for fields in ({"square": moved["legal_squares"][0]}, {"square": 0, "version": 1}):
        refused(keyed(ada, path, **fields), 422, "idempotency_key_reused")
    assert list(faults(keyed(ada, path, square="corner"))) == ["square"]
    assert ada.read(game) == moved


def test_a_failed_request_uses_up_no_key(ada, bob):
    game = bob.host(ada)
    path = f"/games/{game['id']}/moves"
    refused(keyed(ada, path, square=0), 409, "not_your_turn")
    refused(keyed(ada, "/games/join", invite="wrong"), 404, "not_found")
    assert not IdempotencyKey.objects.exists()
    bob.play(game, 4)
    assert ok(keyed(ada, path, square=0))["board"] == "O---X----"


def test_a_timeout_stands_although_the_request_is_refused_and_it_uses_up_no_key(ada, bob, travel):
    game = ada.host(bob, 0, 4, turn_seconds=5)
    travel(seconds=7)
    refused(keyed(ada, f"/games/{game['id']}/moves", square=8), 409, "game_over")
    assert (Game.objects.get().ending, IdempotencyKey.objects.count()) == ("timeout", 0)


def test_a_version_still_counts_beside_a_key(ada):
    game = ada.play(ada.create(), 0)
    refused(keyed(ada, f"/games/{game['id']}/undo", version=0), 409, "stale_version")
    for key in ("one", "another"):
        assert ok(keyed(ada, f"/games/{game['id']}/undo", key, version=1))["version"] == 2


def test_a_key_lasts_thirty_days_and_is_erased_with_its_player(ada, travel):
    first = ok(keyed(ada, "/games"), 201)
    travel(days=29, hours=23)
    assert ok(keyed(ada, "/games"), 201) == first
    travel(hours=2)
    assert ok(keyed(ada, "/games"), 201)["id"] != first["id"]
    ok(ada.delete("/players/me"), 204)
    assert (IdempotencyKey.objects.count(), Player.objects.count()) == (0, 0)


def test_a_bad_key_is_refused_on_any_post_and_ignored_elsewhere(ada):
    assert list(faults(keyed(ada, "/scores/reset", "k" * 256))) == ["Idempotency-Key"]
    ok(ada.get("/scores", headers={"Idempotency-Key": "k" * 256}))


def test_a_key_costs_a_move_two_queries_and_no_key_costs_none(ada):
    path = f"/games/{ada.create(mode='local')['id']}/moves"
    assert queries(lambda: ok(ada.post(path, json={"square": 0}))) == 3
    assert queries(lambda: ok(keyed(ada, path, square=1))) == 5


@pytest.mark.django_db(transaction=True)
def test_the_computer_thinks_outside_the_keys_transaction(ada, monkeypatch):
    """On SQLite a transaction keeps every other writer waiting."""
    in_transaction = []
    search = scheduling.scheduler.search

    def note_and_search():
        in_transaction.append(connection.in_atomic_block)
        return search()

    monkeypatch.setattr(scheduling.scheduler, "search", note_and_search)
    game = ok(keyed(ada, "/games", variant="five_by_five", mark="O"), 201)
    ok(keyed(ada, f"/games/{game['id']}/moves", square=game["legal_squares"][0]))
    ok(keyed(ada, f"/games/{game['id']}/restart"))
    assert in_transaction == [False] * 3


def test_a_winning_move_that_is_resent_in_the_next_round_is_not_played_there(ada):
    fields, (*opening, last) = BEATS_MEDIUM
    game = ada.play(ada.create(**fields), *opening)
    ok(keyed(ada, f"/games/{game['id']}/moves", square=last))
    restarted = ok(ada.change(game, "restart"))
    assert ok(keyed(ada, f"/games/{game['id']}/moves", square=last)) == restarted
    assert ada.tally() == (1, 0, 0)


class TestAMatch:
    def test_a_resend_renews_the_search(self, ada, travel):
        first = ok(keyed(ada, "/games/match", wait_seconds=10))
        for _ in range(2):
            travel(seconds=8)
            renewed = ok(keyed(ada, "/games/match", wait_seconds=10))
            assert (renewed["id"], renewed["version"]) == (first["id"], 0)
        travel(seconds=11)
        refused(keyed(ada, "/games/match", wait_seconds=10), 404, "not_found")

    def test_a_late_resend_does_not_shorten_it(self, ada):
        ok(keyed(ada, "/games/match", turn_seconds=600, wait_seconds=5))
        longer = ada.match(turn_seconds=600, wait_seconds=600)
        assert ok(keyed(ada, "/games/match", turn_seconds=600, wait_seconds=5)) == longer

    @pytest.mark.parametrize("ending", ["stopped", "suspended"])
    def test_a_search_that_has_ended_is_not_begun_again(self, ada, ending):
        search = ok(keyed(ada, "/games/match"))
        if ending == "stopped":
            ok(delete(ada, search), 204)
        else:
            suspend(ada)
        refused(keyed(ada, "/games/match"), 404, "not_found")
        assert not Game.objects.exists()

    @pytest.mark.parametrize("second_key", ["k", "another"])
    def test_the_key_follows_its_player_into_a_strangers_game(self, ada, bob, second_key):
        block(bob, ada)
        theirs, own = bob.match(), ok(keyed(ada, "/games/match"))
        ok(bob.delete(f"/blocks/{ada.me['id']}"), 204)
        assert ok(keyed(ada, "/games/match", second_key))["id"] == theirs["id"] != own["id"]
        ended = ok(ada.change(theirs, "abort"))
        assert ok(keyed(ada, "/games/match")) == ended

    def test_a_player_at_the_abort_limit_is_not_renewed(self, ada, bob, settings, travel):
        settings.ABORT_LIMIT = Rate(1, 3600)
        search = ok(keyed(ada, "/games/match", turn_seconds=40))
        game, _, _ = ada.meet(bob, turn_seconds=50)
        ok(ada.change(game, "abort"))
        travel(seconds=10)
        assert ok(keyed(ada, "/games/match", turn_seconds=40)) == search
