import pytest
from axes.models import AccessAttempt, AccessFailureLog
from django.core import serializers


def sign_in(client, username, password="wrong"):
    return client.post("/admin/login/", {"username": username, "password": password})


@pytest.mark.parametrize("typed", ["my-real-password", "not-staff"])
def test_only_a_staff_accounts_name_is_stored(client, admin_user, django_user_model, typed):
    django_user_model.objects.create(username="not-staff")
    sign_in(client, typed)
    sign_in(client, "admin")
    rows = [*AccessAttempt.objects.all(), *AccessFailureLog.objects.all()]
    assert typed not in serializers.serialize("json", rows)
    assert [row.username for row in rows].count("admin") == 2


def test_unknown_names_still_lead_to_the_lockout(client, admin_user):
    statuses = [sign_in(client, f"guess-{number}").status_code for number in range(5)]
    assert statuses == [200, 200, 200, 200, 429]
    assert sign_in(client, "admin", "password").status_code == 429
