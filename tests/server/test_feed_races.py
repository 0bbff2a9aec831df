"""Apps that follow the feed on one instance, while every kind of change races on two."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import permutations
from random import Random
from threading import Event

import pytest

from tests.client import at_once, ok
from tests.follower import Follower, versions
from tests.server.instances import assert_no_deadlock, on_both, wait_for_erasures
from tests.servers import answer_on, raw

pytestmark = pytest.mark.slow


def follow_until(app, is_over):
    while not is_over.is_set():
        app.ask()
    app.ask()


def test_a_parked_wait_is_woken_from_the_other_instance(instances):
    ada, bob = (instance.guest() for instance in instances)
    game = ada.host(bob, 0)
    line = f"GET /api/v1/changes?after={Follower(ada).cursor}&timeout=55"
    with instances[0].connect(raw(ada, line)) as waiting:
        ok(ada.get("/changes"))  # It is queued behind the wait, which is parked by now.
        bob.play(game, 4)
        assert ok(answer_on(waiting))["games"] == [ada.read(game)]


@pytest.mark.parametrize("seed", range(2))
def test_nothing_is_missed_and_nothing_deadlocks(instances, seed):
    """Each player has 40 changes at most, so a reset cannot hide one that was missed."""
    chance = Random(seed)
    players = [on_both(instances) for _ in range(4)]
    *stayers, leaver = players
    apps = [Follower(client) for player in stayers for client in player]

    def either(player):
        return chance.choice(player)

    def start(host, friend):
        return either(host).host(either(friend)), host, friend

    is_over = Event()
    with ThreadPoolExecutor(len(apps)) as pool:
        following = [pool.submit(follow_until, app, is_over) for app in apps]
        try:
            # Even the first rows of the feeds are made in a race.
            games = at_once(*(partial(start, *pair) for pair in [*permutations(players, 2)] * 2))
            changes = [partial(either(leaver).delete, "/players/me")]
            changes += [partial(either(player).post, "/games/match") for player in players]
            endings = [("POST", "/resign"), ("POST", "/abort"), ("DELETE", "")]
            for game, host, friend in games:
                method, action = chance.choice(endings)
                path = f"/games/{game['id']}"
                changes.append(partial(either(host).change, game, "moves", square=4))
                changes.append(partial(either(friend).request, method, path + action))
            chance.shuffle(changes)
            answers = at_once(*changes)
        finally:
            is_over.set()
    for one in following:
        one.result()

    assert {answer.status_code for answer in answers} <= {200, 204, 401, 404, 409}
    # An erasure hides a deadlock from its caller, and leaves the rest of its work to a job.
    wait_for_erasures(instances)
    assert_no_deadlock(instances)
    for app in apps:
        app.ask()
        assert app.resets == 0
        truth = app.player.results("/games", mode="remote", limit=100)
        assert versions(app.games.values()) == versions(truth)
