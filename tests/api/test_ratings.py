import pytest

from games.engine import elo
from games.jobs import timeouts
from games.models import Player, Rating
from tests.client import DRAW, X_WINS, faults, ok


def rating(player):
    return [(row["rating"], row["played"], row["rank"]) for row in player.results("/ratings")]


@pytest.fixture
def board(db):
    """Ranked players with these ratings, each named after their place in the list."""
    for number, points in enumerate([1600, 1550, 1550, 1550, 1500, 1500, 1400]):
        player = Player.objects.create(name=f"<i>{number}")
        Rating.objects.create(player=player, variant="classic", rating=points, ranked=True)


def paged(player, limit):
    rows, cursor = [], ""
    while cursor is not None:
        page = ok(player.get("/leaderboards/classic", params={"limit": limit, "cursor": cursor}))
        rows, cursor = rows + page["results"], page["next_cursor"]
    return rows


def test_elo():
    assert [elo.change(1700, 1500, points) for points in (1, 0.5, 0)] == [8, -8, -24]


@pytest.mark.parametrize(
    ("squares", "ending", "change"),
    [(X_WINS, None, 16), (DRAW, None, 0), ((0,), "resign", -16), ((0, 4), "timeout", -16)],
)
def test_every_ending_is_rated_once(ada, bob, travel, squares, ending, change):
    game, x, o = ada.meet(bob, *squares)
    if ending == "resign":
        assert ok(x.change(game, ending))["remote"]["rating_change"] == change
    travel(minutes=1)
    timeouts.commit_due()
    assert sorted(Rating.objects.values_list("played")) == [(1,), (1,)]
    ok(x.post("/scores/reset"))
    assert (rating(x), rating(o)) == ([(1500 + change, 1, None)], [(1500 - change, 1, None)])
    assert [who.read(game)["remote"]["rating_change"] for who in (x, o)] == [change, -change]


@pytest.mark.parametrize("seat", [0, 1])
def test_erasing_yourself_loses_a_rated_round(ada, bob, seat):
    game, *_ = ada.meet(bob, 0, 1, variant="gomoku")
    leaver, stayer = (ada, bob)[seat], (bob, ada)[seat]
    ok(leaver.delete("/players/me"), 204)
    assert stayer.read(game)["remote"]["rating_change"] == 16
    assert list(Rating.objects.values_list("variant", "rating")) == [("gomoku", 1516)]


def test_a_game_by_invite_is_not_rated(ada, bob):
    remote = ada.host(bob, *X_WINS)["remote"]
    assert (remote["rated"], remote["rating_change"], rating(ada)) == (False, None, [])


def test_five_different_opponents_earn_a_rank(ada, bob, guest):
    for opponent in [bob, bob, guest(), guest(), guest(), guest()]:
        assert paged(ada, 20) == []
        ok(opponent.change(ada.meet(opponent)[0], "resign"))
    ((points, played, rank),) = rating(ada)
    assert (played, rank) == (6, 1)
    me = {"id": ada.me["id"], "name": "Ada"}
    assert paged(bob, 20) == [{"rank": 1, "player": me, "rating": points, "played": 6}]
    ok(ada.delete("/players/me"), 204)
    assert paged(bob, 20) == []


@pytest.mark.parametrize("limit", [1, 2, 3, 7])
def test_paging_through_ties(ada, board, limit):
    rows = paged(ada, limit)
    assert [row["rank"] for row in rows] == [1, 2, 2, 2, 5, 5, 7]
    assert len({row["player"]["id"] for row in rows}) == 7


def test_a_bad_variant_or_cursor_is_named(ada):
    assert list(faults(ada.get("/leaderboards/chess"))) == ["variant"]
    ada.create(), ada.create()
    cursor = ok(ada.get("/games?limit=1"))["next_cursor"]
    assert list(faults(ada.get(f"/leaderboards/classic?cursor={cursor}"))) == ["cursor"]


def test_operators_suspend_restore_and_clear_names(ada, board, admin_client):
    def act(action):
        admin_client.post(
            "/admin/games/player/",
            {"action": action, "_selected_action": ada.me["id"], "post": "yes"},
        )
        return rating(ada)[0][2], [row["rank"] for row in paged(ada, 20)][:3]

    Rating.objects.create(player_id=ada.me["id"], variant="classic", rating=1580, ranked=True)
    assert act("suspend") == (None, [1, 2, 2])
    assert act("restore") == act("clear_name") == (2, [1, 2, 3])
    assert paged(ada, 20)[1]["player"]["name"] == ""
    page = admin_client.get("/admin/games/rating/").text
    assert ("1580" in page, "&lt;i&gt;0" in page, "<i>0" in page) == (True, True, False)
