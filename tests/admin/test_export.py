import csv
from io import StringIO

import pytest

from games.admin import export
from games.models import Player
from tests.client import X_WINS, ok

EXPORT = "/admin/games/round/export/"


def rows(response):
    content = b"".join(response.streaming_content)
    assert content.startswith(b"\xef\xbb\xbf")
    return list(csv.DictReader(StringIO(content.decode("utf-8-sig"), newline="")))


def test_the_filtered_list_is_exported(ada, bob, admin_client):
    game, _ = ada.win(), ada.host(bob, *X_WINS)
    assert f"{EXPORT}?result=player" in admin_client.get("/admin/games/round/?result=player").text
    assert rows(admin_client.get(EXPORT, {"result": "player", "q": "ada"})) == [
        {
            "finished_at (UTC)": game["updated_at"].replace("T", " ").removesuffix("Z"),
            "game": game["id"],
            "round": "1",
            "variant": "classic",
            "mode": "computer",
            "difficulty": "medium",
            "x_id": ada.me["id"],
            "x_name": "Ada",
            "o_id": "",
            "o_name": "",
            "winner": "X",
            "ending": "line",
            "result": "Player won as X",
            "moves": "X0 O4 X8 O2 X6 O3 X7",
        }
    ]


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        *(
            (name, f"'{name}")
            for name in ["=1+1", "+1", "-1", "@SUM(A1)", " =1", "007", "TRUE", "May 5", "＝1"]
        ),
        ("Mark2", "Mark2"),
        ("a;=1", "a;'=1"),
        ('Zoë, "Z"', 'Zoë, "Z"'),
    ],
)
def test_a_name_stays_text(ada, admin_client, name, cell):
    ada.win()
    Player.objects.update(name=name)
    assert rows(admin_client.get(EXPORT))[0]["x_name"] == cell


def test_every_round_is_exported_in_order_though_others_come_and_go(
    ada, bob, admin_client, monkeypatch
):
    monkeypatch.setattr(export, "ROUNDS_AT_ONCE", 2)
    games = [ada.win()["id"] for _ in range(5)]
    bob.win()
    response = admin_client.get(EXPORT)
    ada.win()
    ok(bob.delete("/players/me"), 204)
    assert [row["game"] for row in rows(response)] == games[::-1]


def test_an_export_of_nothing_has_only_its_headings(admin_client):
    content = admin_client.get(EXPORT, {"q": "nobody"}).getvalue()
    (headings,) = content.decode("utf-8-sig").splitlines()
    assert ",game,round,variant," in headings


def test_more_than_a_spreadsheet_holds_is_refused_with_advice(ada, bob, admin_client, monkeypatch):
    # A spreadsheet has 2**20 rows, and the headings take one of them.
    assert export.LIMIT + 1 == 2**20
    monkeypatch.setattr(export, "LIMIT", 2)
    ada.win()
    ada.win()
    bob.win()
    response = admin_client.get(EXPORT)
    assert response.status_code == 400
    assert "Filter it" in response.text
    assert len(rows(admin_client.get(EXPORT, {"q": "ada"}))) == 2
