"""Two instances on one database."""

from collections import Counter
from functools import partial
from itertools import permutations

import pytest

from tests.client import X_WINS, at_once, ok
from tests.server.instances import on_both
from tests.servers import Installation, answer_on, raw
from tests.steps import check_pairing


@pytest.fixture(scope="module")
def instances(tmp_path_factory):
    """Started at the same moment on an empty database."""
    with Installation(tmp_path_factory.mktemp("instances")) as installation:
        launched = [installation.launch("serve", "--workers", "1") for _ in range(2)]
        yield [instance.ready() for instance in launched]


def test_both_are_ready(instances):
    assert [instance.get("/readyz").status_code for instance in instances] == [200, 200]


def test_32_racing_moves_change_the_game_once(instances):
    clients = on_both(instances)
    game = clients[0].create(mode="local")
    moves = [
        partial(clients[n // 16].change, game, "moves", square=n % 8, version=0) for n in range(32)
    ]
    assert Counter(answer.status_code for answer in at_once(*moves)) == {200: 4, 409: 28}
    assert clients[1].read(game)["version"] == 1


def test_copies_of_one_creation_make_one_game(instances):
    copies = [
        partial(c.post, "/games", headers={"Idempotency-Key": "k"}) for c in on_both(instances)
    ]
    assert len({ok(answer, 201)["id"] for answer in at_once(*copies * 8)}) == 1


def test_one_joiner_wins(instances):
    game = instances[0].guest().create(mode="remote")
    answers = at_once(*(partial(instance.guest().join, game) for instance in instances * 4))
    assert Counter(answer.status_code for answer in answers) == {200: 1, 409: 7}


def test_a_rematch_asked_of_both_at_once_is_one_round(instances):
    ada, bob = (instance.guest() for instance in instances)
    game = ada.host(bob, *X_WINS)
    at_once(*(partial(who.change, game, "restart", version=game["version"]) for who in (ada, bob)))
    assert (ada.read(game)["round"], ada.tally(), bob.tally()) == (2, (1, 0, 0), (0, 1, 0))


def test_rounds_that_share_scores_all_end_at_once(instances):
    players = [on_both(instances) for _ in range(4)]
    games = [(ada, ada[0].host(bob[0])) for ada, bob in permutations(players, 2) for _ in range(3)]
    resignations = [partial(side.change, game, "resign") for ada, game in games for side in ada]
    assert Counter(answer.status_code for answer in at_once(*resignations)) == {200: 36, 409: 36}
    assert [ada[0].tally() for ada in players] == [(9, 9, 0)] * 4


def test_each_wakes_the_others_waiters(instances):
    players = [instance.guest() for instance in instances]
    game = players[0].host(players[1])
    for mover, waiter in [(0, 1), (1, 0)]:
        line = f"GET /api/v1/games/{game['id']}/wait?after={game['version']}&timeout=55"
        with instances[waiter].connect(raw(players[waiter], line)) as waiting:
            ok(players[waiter].wait(game, timeout=0))
            game = players[mover].play(game, mover)
            assert ok(answer_on(waiting))["board"] == game["board"]


def test_each_wakes_the_others_inbox(instances):
    ada, bob = (instance.guest() for instance in instances)
    game = ada.host(bob, 0)
    line = f"GET /api/v1/inbox?after={ok(ada.get('/inbox'))['version']}&timeout=55"
    with instances[0].connect(raw(ada, line)) as waiting:
        ok(ada.get("/inbox"))
        bob.play(game, 4)
        assert ok(answer_on(waiting))["games"] == [ada.read(game)]


def test_a_crowd_that_asks_both_for_a_match_is_paired_and_rated_once(instances):
    crowd = [on_both(instances) for _ in range(12)]
    games = at_once(*(client.match for clients in crowd for client in clients))
    assert Counter(Counter(game["id"] for game in games).values()) == {4: 6}
    sides = zip((client for clients in crowd for client in clients), games, strict=True)
    at_once(*(partial(client.change, game, "resign") for client, game in sides))
    ratings = [clients[0].results("/ratings")[0] for clients in crowd]
    assert Counter((row["rating"], row["played"]) for row in ratings) == {
        (1516, 1): 6,
        (1484, 1): 6,
    }


def test_one_who_has_left_or_never_comes_costs_the_other_instances_player_nothing(instances):
    ada, bob = (instance.guest() for instance in instances)
    ok(ada.delete(f"/games/{ada.match()['id']}"), 204)
    assert bob.match()["status"] == "waiting"
    instances[0].installation.set_deadline(game := ada.match(), seconds=0)
    assert [
        answer["ending"] for answer in at_once(*(partial(who.read, game) for who in (ada, bob)))
    ] == ["aborted"] * 2
    assert ada.tally() == bob.tally() == (0, 0, 0)


@pytest.mark.parametrize("seed", range(2))
def test_a_crowd_with_blocks_on_both_is_paired_exactly(instances, seed):
    check_pairing([instance.guest() for instance in instances * 5], seed)
