import pytest
from axes.models import AccessAttempt, AccessFailureLog
from django.core import serializers

from games.models import Player, Report
from tests.admin.pages import act, url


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


def test_an_action_that_is_lost_to_an_ended_session_says_so(ada, client):
    lost = "your last action was not carried out"
    assert lost in act(client, "suspend", ada.me["id"]).text
    assert lost not in client.get(url(Player), follow=True).text


def test_a_refusal_says_why_and_leads_back(db, staff):
    moderator = staff("view_report")
    forbidden = moderator.get(url(Player))
    moderator.handler.enforce_csrf_checks = True
    stale_form = moderator.post(url(Report))
    for page, cause in [(forbidden, "lacks the permission"), (stale_form, "an earlier session")]:
        assert (page.status_code, cause in page.text) == (403, True)
        assert '<a href="/admin/">Back to the overview</a>' in page.text
