"""Resends and removals that race on two instances. CI also runs these on PostgreSQL."""

import json
import re
from functools import partial

import pytest

from tests.client import at_once, eventually, ok, refused
from tests.follower import Follower
from tests.resending import body_of, createGame, for_every_post, makeMove, resetScores, send
from tests.server.instances import count, wait_for_erasures
from tests.servers import ROOT, answer_on, raw
from tests.steps import delete, keyed

pytestmark = pytest.mark.slow

TRIES = 6


def games_with_id(instances, game):
    return count(instances, f"games_game WHERE id = '{game['id'].replace('-', '')}'")


@for_every_post
def test_copies_on_two_instances_act_once(acquaintances, make_case):
    ada, bob = acquaintances()
    case = make_case(ada[0], bob[0])
    before = {game["id"]: game["version"] for game in ada[0].results("/games")}
    answers = at_once(*[partial(send, device, case) for device in ada * 2])
    assert len({answer.status_code for answer in answers}) == 1
    # Each repeat renews a search, which may then expire a second later.
    bodies = {re.sub('"invite_expires_at":"[^"]*"', "", answer.text) for answer in answers}
    assert (answers[0].is_success, len(bodies)) == (True, 1), bodies
    after = ada[1].results("/games")
    assert sum(game["version"] != before.get(game["id"]) for game in after) <= 1
    assert all(game["version"] <= before.get(game["id"], 0) + 1 for game in after)
    case.move_on(body_of(answers[0]))
    assert body_of(send(ada[1], case)) == case.as_it_is_now(body_of(answers[0]))


def test_a_keyed_request_against_its_players_erasure(instances, acquaintances):
    for _ in range(TRIES):
        ada, _ = acquaintances()
        (game,) = ada[0].results("/games")
        paths = ["/games", "/scores/reset", f"/games/{game['id']}/cancel-rematch"]
        posts = [partial(keyed, ada[0], path) for path in paths]
        *answers, erased = at_once(*posts, partial(ada[1].delete, "/players/me"))
        ok(erased, 204)
        assert {answer.status_code for answer in answers} <= {200, 201, 401, 404}
        wait_for_erasures(instances)
        of_player = f"player_id = '{ada[0].me['id'].replace('-', '')}'"
        assert count(instances, f"games_idempotencykey WHERE {of_player}") == 0


def test_removal_against_a_join(acquaintances):
    ada, bob = acquaintances()
    for _ in range(TRIES):
        game = ada[0].create(mode="remote")
        joined, removed = at_once(partial(bob[1].join, game), partial(delete, ada[0], game))
        assert (joined.status_code, removed.status_code) in [(200, 409), (404, 204)]
        assert bob[0].get(f"/games/{game['id']}").status_code == joined.status_code


@pytest.mark.parametrize("mode", ["local", "remote"])
def test_removal_against_the_move_that_ends_the_round(acquaintances, mode):
    ada, bob = acquaintances()
    for _ in range(TRIES):
        if mode == "local":
            game = ada[0].play(ada[0].create(mode="local"), 0, 3, 1, 4)
        else:
            game = ada[0].host(bob[0], 0, 3, 1, 4)
        move = partial(ada[1].change, game, "moves", square=2)
        moved, removed = at_once(move, partial(delete, ada[0], game))
        outcomes = [(200, 204), (404, 204)] if mode == "local" else [(200, 204), (200, 409)]
        assert (moved.status_code, removed.status_code) in outcomes
        latest_round = ada[0].results("/rounds")[0]
        assert (latest_round["game_id"] == game["id"]) == (moved.status_code == 200)


@pytest.mark.parametrize("rematch", ["offered", "accepted"])
def test_removal_against_a_rematch(acquaintances, rematch):
    ada, bob = acquaintances()
    for _ in range(TRIES):
        game = ok(ada[0].change(ada[0].host(bob[0]), "resign"))
        if rematch == "accepted":
            ok(ada[0].change(game, "restart"))
        app = Follower(ada[0])
        asked, removed = at_once(
            partial(bob[1].change, game, "restart"), partial(delete, ada[0], game)
        )
        left_for_bob = bob[0].read(game)
        assert left_for_bob["remote"]["rematch_offered_by"] is None
        if removed.status_code == 204:
            assert left_for_bob["round"] == 1
            assert app.news() == ([], [{"id": game["id"], "by": "you"}])
        else:
            refused(removed, 409, "game_has_history")
            assert (rematch, ok(asked)["round"]) == ("accepted", 2)


@pytest.mark.parametrize("ending", ["abort", "resign"])
@pytest.mark.parametrize("other_step", ["removal", "erasure"])
def test_removal_against_the_other_player_leaving(instances, acquaintances, other_step, ending):
    for _ in range(TRIES):
        ada, bob = acquaintances()
        game = ok(ada[0].change(ada[0].host(bob[0]), ending))
        path = f"/games/{game['id']}" if other_step == "removal" else "/players/me"
        for answer in at_once(partial(delete, ada[0], game), partial(bob[1].delete, path)):
            ok(answer, 204)
        wait_for_erasures(instances)
        refused(ada[1].get(f"/games/{game['id']}"), 404, "not_found")
        assert games_with_id(instances, game) == (ending == "resign")


@pytest.mark.parametrize("seat", ["owner", "guest"])
def test_a_removal_ends_the_removers_wait_and_not_the_others(instances, acquaintances, seat):
    ada, bob = acquaintances()
    remover, other = (ada, bob) if seat == "owner" else (bob, ada)
    (game,) = ada[0].results("/games")
    # This wait outlasts the connection's patience, so only the removal can end it in time.
    line = f"GET /api/v1/games/{game['id']}/wait?after={game['version']}&timeout=55"
    with instances[0].connect(raw(remover[0], line)) as waiting:
        remover[0].tally()  # A player's reads take turns, so the wait is parked after this.
        ok(delete(remover[1], game), 204)
        refused(answer_on(waiting), 404, "not_found")
    assert ok(other[0].wait(game, timeout=0))["version"] == game["version"]


def test_a_lapsed_search_leaves_the_feed_with_no_request_to_cause_it(instances, acquaintances):
    ada, _ = acquaintances()
    search = ada[0].match(turn_seconds=77)
    app = Follower(ada[1])
    with instances[0].installation.database() as database:
        database.execute("UPDATE games_game SET lapses_at = created_at WHERE turn_seconds = 77")
    assert app.ask(timeout=20)["removed"] == [{"id": search["id"], "by": None}]


def test_a_server_that_is_killed_between_a_change_and_its_answer(installation):
    env = {"DJANGO_SETTINGS_MODULE": "tests.server.losing_answers", "PYTHONPATH": str(ROOT)}
    server = installation.serve("serve", "--workers", "1", **env)
    players = [server.guest() for _ in range(3)]
    makers = [createGame, makeMove, resetScores]
    cases = {player: make(player, None) for player, make in zip(players, makers, strict=True)}
    connections = []
    for player, case in cases.items():
        body = json.dumps(case.fields).encode()
        headers = ["Idempotency-Key: k", "Lose-Answer: yes", f"Content-Length: {len(body)}"]
        request = raw(player, f"POST /api/v1{case.path}", *headers, body=body)
        connections.append(server.connect(request))
    eventually(lambda: count([server], "games_idempotencykey") == len(cases))
    server.kill()
    for connection in connections:
        with connection:
            assert connection.recv(1) == b""

    installation.serve("serve", "--workers", "1", port=server.port)
    for player, case in cases.items():
        (game,) = player.results("/games")
        case.move_on(game)
        before = player.results("/games"), player.tally()
        assert body_of(send(player, case)) == case.as_it_is_now(game)
        assert (player.results("/games"), player.tally()) == before
