"""Which safeguards a restore applies. tests/deployment/test_restoring.py has real restores."""

from contextlib import contextmanager

import pytest
from django.contrib.auth.models import Group, User
from django.db import transaction

from games import players
from games.management.restoring import safeguards
from games.models import Player, Safeguard, Token
from tests.client import ok
from tests.steps import LONG_AGO, block, describe

pytestmark = pytest.mark.django_db


@contextmanager
def undone_by_a_restore():
    """A savepoint does to the database just what a backup does."""
    with transaction.atomic():
        yield
        records = list(Safeguard.objects.all())
        transaction.set_rollback(True)
    safeguards.apply(records)


def test_a_staff_account_that_was_renamed_and_then_deleted_stays_deleted():
    user = User.objects.create_superuser("sam")
    with undone_by_a_restore():
        user.username = "samuel"
        user.save()
        user.delete()
    assert not User.objects.exists()
    assert Safeguard.objects.get().details == {}


def test_the_admin_cannot_change_the_time_by_which_an_account_is_known(admin_client, admin_user):
    page = admin_client.get(f"/admin/auth/user/{admin_user.id}/change/")
    assert "date_joined" not in page.context["adminform"].form.fields


def test_the_members_of_a_deleted_group_stay_out_of_it():
    user = User.objects.create_user("kim", is_staff=True)
    user.groups.add(Group.objects.create(name="Moderators"))
    with undone_by_a_restore():
        Group.objects.get().delete()
    assert not user.groups.exists()


def test_another_account_with_the_same_name_and_id_gives_no_right():
    user = User.objects.create_user("kim", date_joined=LONG_AGO)
    with undone_by_a_restore():
        User.objects.all().delete()
        Safeguard.objects.all().delete()
        User.objects.create_superuser("kim", id=user.id)
    assert not User.objects.get().is_superuser


def test_a_token_that_was_given_by_a_fast_clock_stays_revoked(travel):
    travel(hours=1)
    player, _ = players.sign_in(identity=players.Identity("sub", ["issuer"]))
    travel(hours=-1)
    with undone_by_a_restore():
        players.sign_out_everywhere(player=player)
    assert not Token.objects.exists()


def test_no_record_says_who_a_player_was_whom_the_backup_lacks(ada, guest):
    with undone_by_a_restore():
        block(ada, guest(name="Newcomer"))
        newcomer = Player.objects.get(name="Newcomer")
        players.link_account(player=newcomer, identity=players.Identity("sub-123", ["issuer"]))
        players.clear_name(player=newcomer, name="Newcomer")
    assert list(Safeguard.objects.values_list("kind", "details")) == [("block", {})]


def push_tokens():
    return sorted(Token.objects.exclude(push_token="").values_list("push_token", flat=True))


def test_only_a_push_token_that_has_not_changed_comes_back(guest):
    names = ["kept", "cleared", "replaced", "taken"]
    kept, cleared, replaced, taken = devices = [guest() for _ in names]
    for device, name in zip(devices, names, strict=True):
        ok(describe(device, push_token=name))
    with undone_by_a_restore():
        ok(describe(kept, push_token="kept", language="fr"))
        ok(describe(cleared, push_token=""))
        ok(describe(replaced, push_token="new"))
        # The backup lacks this player, and by now so does the database that it replaces.
        ok(describe(buyer := guest(), push_token="taken"))
        ok(buyer.delete("/players/me"), 204)
    assert push_tokens() == ["kept"]
    ok(describe(taken, push_token="taken"))
    assert push_tokens() == ["kept", "taken"]


def test_a_later_backup_cannot_bring_back_a_push_token_that_an_earlier_one_lacked(ada, bob):
    with undone_by_a_restore():
        ok(describe(ada, push_token="phone"))
        later_backup = [*Token.objects.all(), *Safeguard.objects.all()]
    ok(describe(bob, push_token="phone"))
    records = list(Safeguard.objects.all())
    for model in (Token, Safeguard):
        model.objects.all().delete()
    for row in later_backup:
        row.save()
    assert push_tokens() == ["phone"]
    safeguards.apply(records)
    assert push_tokens() == []
