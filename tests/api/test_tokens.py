from collections import Counter
from functools import partial

import pytest
from django.core import serializers
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.models import LinkCode, Player, Token
from games.players import digest
from tests.client import at_once, faults, ok, refused


def code_of(player):
    return ok(player.post("/link-codes"), 201)["code"]


def redeem(client, code):
    return client.post("/tokens", json={"link_code": code})


@pytest.fixture
def link(connect):
    def on_another_device(player):
        device = connect()
        device.headers["Authorization"] = (
            f"Bearer {ok(redeem(device, code_of(player)), 201)['token']}"
        )
        return device

    return on_another_device


def test_a_code_brings_a_guest_to_another_device_once(ada, anyone):
    earlier, code = code_of(ada), code_of(ada)
    assert code not in serializers.serialize("json", LinkCode.objects.all())
    refused(redeem(anyone, earlier), 404, "not_found")
    again = ok(redeem(anyone, f" {code.lower().replace('-', ' ')} "), 201)
    assert again == ada.me | {"token": again["token"]} != ada.me
    refused(redeem(anyone, code), 404, "not_found")


def test_a_code_lasts_ten_minutes(ada, bob, anyone, travel):
    codes = code_of(ada), code_of(bob)
    travel(minutes=9)
    ok(redeem(anyone, codes[0]), 201)
    travel(minutes=1)
    refused(redeem(anyone, codes[1]), 404, "not_found")


@pytest.mark.django_db(transaction=True)
def test_of_racing_uses_one_wins(ada, anyone):
    answers = at_once(*[partial(redeem, anyone, code_of(ada))] * 8)
    assert Counter(answer.status_code for answer in answers) == {201: 1, 404: 7}


@pytest.mark.parametrize("body", [{}, {"link_code": "a", "id_token": "b"}])
def test_exactly_one_credential_is_needed(anyone, body):
    assert list(faults(anyone.post("/tokens", json=body))) == ["link_code", "id_token"]


def test_tokens_are_listed_and_revoked(ada, bob, link):
    phone = link(ada)
    newest, oldest = phone.results("/tokens")
    assert (newest["current"], oldest["current"]) == (True, False)
    refused(bob.delete(f"/tokens/{oldest['id']}"), 404, "not_found")
    code = code_of(ada)
    ok(phone.delete(f"/tokens/{oldest['id']}"), 204)
    refused(redeem(ada, code), 404, "not_found")
    refused(ada.get("/scores"), 401, "unauthenticated")
    assert phone.results("/tokens") == [newest]


def test_a_21st_token_revokes_one_that_was_never_used(ada, link):
    second, unused, *_ = [link(ada) for _ in range(19)]
    assert len(ada.results("/tokens")) == 20
    link(second)
    refused(unused.get("/scores"), 401, "unauthenticated")
    assert len(ada.results("/tokens")) == 20


def test_if_all_have_been_used_a_21st_token_revokes_the_one_unused_longest(ada, link, travel):
    devices = [link(ada) for _ in range(19)]
    forgotten = devices.pop(7)
    forgotten.tally()
    travel(days=1)
    for device in [ada, *devices]:
        device.tally()
    link(ada)
    refused(forgotten.get("/scores"), 401, "unauthenticated")
    assert {device.get("/scores").status_code for device in [ada, *devices]} == {200}


def test_a_tokens_use_is_written_once_a_day(ada, travel):
    def writes():
        with CaptureQueriesContext(connection) as captured:
            ada.tally()
            ada.tally()
        return sum('UPDATE "games_token"' in query["sql"] for query in captured)

    assert (writes(), writes()) == (1, 0)
    travel(days=1)
    assert (writes(), writes()) == (1, 0)


def test_a_guest_cannot_revoke_their_last_token_but_a_player_with_an_account_can(ada):
    (token,) = ada.results("/tokens")
    code = code_of(ada)
    problem = refused(ada.delete(f"/tokens/{token['id']}"), 409, "last_token")
    assert "DELETE /api/v1/players/me" in problem["detail"]
    assert (ada.results("/tokens"), LinkCode.objects.get().hash) == ([token], digest(code))
    Player.objects.update(account_id="account-1")
    ok(ada.delete(f"/tokens/{token['id']}"), 204)


@pytest.mark.django_db(transaction=True)
def test_two_devices_that_revoke_each_other_at_once_leave_one(guest, link):
    for _ in range(5):
        laptop = guest()
        phone = link(laptop)
        phone_token, laptop_token = phone.results("/tokens")
        answers = at_once(
            partial(phone.delete, f"/tokens/{laptop_token['id']}"),
            partial(laptop.delete, f"/tokens/{phone_token['id']}"),
        )
        assert sorted(answer.status_code for answer in answers) in ([204, 401], [204, 409])
        assert Token.objects.filter(player=laptop.me["id"]).count() == 1


def test_erasure_leaves_no_credential(ada, link):
    link(ada)
    code_of(ada)
    ok(ada.delete("/players/me"), 204)
    assert [model.objects.count() for model in (Player, Token, LinkCode)] == [0, 0, 0]


def test_the_admin_finds_an_account_and_signs_it_out(ada, bob, anyone, link, admin_client):
    phone, code = link(ada), code_of(ada)
    Player.objects.filter(name="Ada").update(account_id=bob.me["id"][::-1])
    page = admin_client.get("/admin/games/player/", {"q": bob.me["id"][::-1]})
    assert [player.name for player in page.context["cl"].result_list] == ["Ada"]
    assert not any(token.hash in page.text for token in Token.objects.all())
    admin_client.post(
        "/admin/games/player/",
        {"action": "sign_out", "_selected_action": ada.me["id"], "post": "yes"},
    )
    assert [who.get("/scores").status_code for who in (ada, phone, bob)] == [401, 401, 200]
    refused(redeem(anyone, code), 404, "not_found")


def redeem_with(client, code, key):
    return client.post("/tokens", json={"link_code": code}, headers={"Idempotency-Key": key})


def test_a_code_resent_with_its_key_gives_a_token_that_replaces_the_first(ada, anyone):
    code = code_of(ada)
    first, second = (ok(redeem_with(anyone, code, "k"), 201) for _ in "12")
    assert first["id"] == second["id"] == ada.me["id"]
    headers = [{"Authorization": f"Bearer {one['token']}"} for one in (first, second)]
    assert [anyone.get("/scores", headers=one).status_code for one in headers] == [401, 200]
    assert len(ada.results("/tokens")) == 2
    refused(redeem_with(anyone, code, "other"), 404, "not_found")
    refused(redeem(anyone, code), 404, "not_found")


@pytest.mark.parametrize("end", ["expiry", "revocation", "a new code"])
def test_resending_ends_with_the_code(ada, anyone, travel, end):
    ok(redeem_with(anyone, code := code_of(ada), "k"), 201)
    if end == "expiry":
        travel(minutes=10)
    elif end == "revocation":
        ok(ada.delete(f"/tokens/{ada.results('/tokens')[0]['id']}"), 204)
    else:
        ok(redeem(anyone, code_of(ada)), 201)
    refused(redeem_with(anyone, code, "k"), 404, "not_found")


@pytest.mark.django_db(transaction=True)
def test_of_racing_keys_one_wins(ada, anyone):
    code = code_of(ada)
    answers = at_once(*(partial(redeem_with, anyone, code, key) for key in "ab" * 3))
    assert (Counter(one.status_code for one in answers), Token.objects.count()) == (
        {201: 3, 404: 3},
        2,
    )
