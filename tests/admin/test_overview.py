import re
from html import unescape

import pytest
from django.contrib.auth.models import Permission

from tests.client import DRAW, ok


def figures(page):
    """Each link that is a figure, with its number."""
    numbered = re.findall(
        r'<a href="([^"]+\?[^"]+)"(?:>(?:<b>)?|[^>]*aria-label="[^:]+: )(\d+)', page
    )
    return {unescape(link): int(number) for link, number in numbered}


def test_every_figure_is_the_length_of_the_list_that_it_links_to(
    ada, bob, guest, admin_client, travel
):
    guest().win()
    travel(days=1)
    ada.win(), ada.host(bob, *DRAW), ada.post("/scores/reset")
    for mark in "XOO":
        ok(ada.change(ada.create(difficulty="master", mark=mark), "resign"))
    page = admin_client.get("/admin/").text
    shown = figures(page)
    assert len(shown) == 2 + 30 + 3 * 18
    assert sorted(filter(None, shown.values())) == [1, 2, 2, 3, 5]
    assert (
        shown["/admin/games/round/?variant__exact=classic&difficulty__exact=master&result=computer"]
        == 3
    )
    for link in [link for link in shown if shown[link] or "master" in link]:
        assert admin_client.get(link).context["cl"].result_count == shown[link], link
    assert page.index("app-games") < page.index("app-auth")
    assert "://" not in page.replace("http://www.w3.org", "")


@pytest.mark.parametrize(("allowed", "links"), [("score", 0), ("player", 1), ("round", 84)])
def test_a_user_sees_only_what_they_may(client, django_user_model, allowed, links):
    user = django_user_model.objects.create(username="op", is_staff=True)
    user.user_permissions.add(Permission.objects.get(codename=f"view_{allowed}"))
    assert (
        client.get("/admin/").status_code
        == client.get("/admin/games/round/export/").status_code
        == 302
    )
    client.force_login(user)
    assert len(figures(client.get("/admin/").text)) == links
    assert client.get("/admin/games/round/export/").status_code == (
        200 if allowed == "round" else 403
    )
