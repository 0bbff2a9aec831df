"""An account is an issuer and a subject, whatever the provider is called."""

import pytest
from django.contrib.auth.models import Permission
from django.core import serializers

from games import players
from games.models import ModerationEntry, Player, SuspendedAccount
from games.players import accounts
from noughts_api.providers import Provider, issuers
from tests.client import ok, refused
from tests.provider import id_token

SECRET = "s" * 32
SUSPENDED_ACCOUNTS = "/admin/games/suspendedaccount/"


@pytest.fixture
def configure(settings, db):
    def set_provider(name, listed):
        settings.JWT_PROVIDERS = [Provider(name, "", SECRET, issuers(listed), ["app"])]

    return set_provider


def token_from(issuer):
    return {"id_token": id_token("HS256", key=SECRET, iss=issuer)}


@pytest.fixture
def sign_in(connect):
    def on_a_new_device(issuer):
        device = connect()
        device.me = ok(device.post("/tokens", json=token_from(issuer)), 201)
        device.headers["Authorization"] = f"Bearer {device.me['token']}"
        return device

    return on_a_new_device


@pytest.mark.parametrize(("old", "new"), [("apple", "ios"), (None, "apple"), ("apple", None)])
def test_renaming_a_provider_cuts_nobody_off(configure, sign_in, old, new):
    configure(old, "a")
    player = sign_in("a")
    configure(new, "a")
    accounts.bind_to_providers()
    assert ok(player.get("/players/me"))["account_provider"] == new
    assert sign_in("a").me["id"] == player.me["id"]
    assert ok(player.post("/players/me/account", json=token_from("a")))["id"] == player.me["id"]


@pytest.mark.parametrize(("old", "new"), [("a", "b"), ("CN=a,O=x", "CN=b,O=x")])
def test_a_provider_name_that_is_given_to_another_issuer_opens_no_old_account(
    configure, sign_in, old, new
):
    configure("apple", old)
    player = sign_in(old)
    configure("apple", new)
    accounts.bind_to_providers()
    assert sign_in(new).me["id"] != player.me["id"]
    refused(player.post("/players/me/account", json=token_from(new)), 409, "already_linked")
    configure("other", old)
    assert sign_in(old).me["id"] == player.me["id"]


def test_an_issuer_that_moves_is_listed_beside_its_old_address(configure, sign_in):
    ids = set()
    for listed, used in [("old", "old"), ("new,old", "new"), ("new", "new")]:
        configure(None, listed)
        ids.add(sign_in(used).me["id"])
    assert len(ids) == 1


def test_an_issuer_that_was_listed_by_mistake_keeps_no_earlier_player(configure, sign_in):
    configure(None, "a")
    player = sign_in("a")
    configure(None, "a,b")
    accounts.bind_to_providers()
    sign_in("a")
    configure("other", "b")
    accounts.bind_to_providers()
    assert ok(player.get("/players/me"))["account_provider"] is None
    assert sign_in("b").me["id"] != player.me["id"]


def test_an_account_with_no_stored_issuer_keeps_its_suspension(configure, sign_in):
    configure(None, "a")
    players.delete(player=Player.objects.create(account_id="account-1", suspended=True))
    refused(sign_in("a").post("/games/match"), 403, "suspended")


def test_an_older_account_that_migrate_could_not_bind_is_bound_at_its_sign_in(configure, sign_in):
    player = Player.objects.create(account_id="account-1", account_provider="apple")
    configure("apple", "a")
    assert sign_in("a").me["id"] == str(player.id)
    configure("apple", "b")
    assert sign_in("b").me["id"] != str(player.id)


@pytest.fixture
def erased_while_suspended(configure, sign_in):
    configure("apple", "a,b")
    player = sign_in("a")
    players.set_suspended(player=Player.objects.get(), suspended=True)
    ok(player.delete("/players/me"), 204)
    return player


def test_a_suspension_follows_the_account_by_sign_in(erased_while_suspended, configure, sign_in):
    assert "account-1" not in serializers.serialize("json", SuspendedAccount.objects.all())
    configure("renamed", "b")
    for _ in range(2):
        player = sign_in("b")
        refused(player.post("/games/match"), 403, "suspended")
        ok(player.delete("/players/me"), 204)
    assert erased_while_suspended.me["id"] in ModerationEntry.objects.earliest("id").reason


def test_linking_a_suspended_account_suspends_the_guest_and_ends_their_search(
    erased_while_suspended, ada, bob
):
    ada.match()
    ok(ada.post("/players/me/account", json=token_from("a")))
    refused(ada.post("/games/match"), 403, "suspended")
    assert bob.match()["status"] == "waiting"


def test_nothing_is_kept_of_one_who_is_not_suspended_or_was_restored(
    erased_while_suspended, sign_in
):
    player = sign_in("a")
    players.set_suspended(player=Player.objects.get(), suspended=False)
    ok(player.delete("/players/me"), 204)
    assert not SuspendedAccount.objects.exists()
    sign_in("a").match()


def test_a_moderator_can_lift_an_erased_accounts_suspension(
    erased_while_suspended, sign_in, client, django_user_model
):
    moderator = django_user_model.objects.create(username="moderator", is_staff=True)
    client.force_login(moderator)
    assert client.get(SUSPENDED_ACCOUNTS).status_code == 403
    moderator.user_permissions.add(Permission.objects.get(codename="change_player"))
    assert SUSPENDED_ACCOUNTS in client.get("/admin/").text
    terms = ("account-1", erased_while_suspended.me["id"][:8], "account-2")
    pages = [client.get(SUSPENDED_ACCOUNTS, {"q": term}) for term in terms]
    assert [page.context["cl"].result_count for page in pages] == [1, 1, 0]
    (row,) = pages[0].context["cl"].result_list
    client.post(SUSPENDED_ACCOUNTS, {"action": "lift", "_selected_action": row.id})
    assert ModerationEntry.objects.get().action == "restored"
    sign_in("a").match()
