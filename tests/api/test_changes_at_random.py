"""Random actions of four players, whose apps must always end up holding what the service has."""

from datetime import datetime
from random import Random

import pytest
from django.core.management import call_command
from django.db import connection
from django.utils import timezone

from games.jobs import timeouts
from games.models import Game
from tests.client import ok
from tests.follower import Follower, versions

STEPS = 120


class World:
    def __init__(self, seed, guest, travel):
        self.chance = Random(seed)
        self.guest = guest
        self.travel = travel
        self.apps = [Follower(guest()) for _ in range(4)]
        self.backup = None

    def player(self):
        return self.chance.choice(self.apps).player

    def a_game_of(self, player):
        """The app's own list is not used, since it may be behind."""
        games = player.results("/games", mode="remote", limit=4)
        return self.chance.choice(games) if games else player.create(mode="remote")

    def invite(self):
        game = self.player().create(mode="remote", turn_seconds=self.chance.choice([5, 86400]))
        if self.chance.random() < 0.8:
            self.player().join(game)

    def search(self):
        self.player().post("/games/match", json={"turn_seconds": self.chance.choice([30, 86400])})

    def challenge(self):
        player = self.player()
        for opponent in player.results("/opponents", limit=2):
            fields = {"mode": "remote", "opponent_id": opponent["player"]["id"]}
            assert player.post("/games", json=fields).status_code in (201, 409, 429)

    def answer_a_challenge(self):
        player = self.player()
        for game in challenges_to(player)[:1]:
            if self.chance.random() < 0.5:
                ok(player.join(game))
            else:
                ok(player.delete(f"/games/{game['id']}"), 204)

    def move(self):
        for app in self.apps:
            for game in ok(app.player.get("/inbox"))["games"][:1]:
                if game["legal_squares"]:
                    app.player.play(game, self.chance.choice(game["legal_squares"]))

    def end_or_restart(self):
        player = self.player()
        action = self.chance.choice(["resign", "abort", "restart", "restart", "cancel-rematch"])
        assert player.change(self.a_game_of(player), action).status_code in (200, 409)

    def delete(self):
        player = self.player()
        assert player.delete(f"/games/{self.a_game_of(player)['id']}").status_code in (204, 409)

    def block(self):
        method = self.chance.choice(["PUT", "DELETE"])
        self.player().request(method, f"/blocks/{self.player().me['id']}")

    def let_time_pass(self):
        self.travel(seconds=self.chance.choice([7, 70, 90_000]))
        if self.chance.random() < 0.5:
            timeouts.commit_due()

    def prune(self):
        self.travel(days=31)
        for app in self.apps:
            ok(app.player.get("/players/me"))  # This keeps the guest from being pruned as idle.
        call_command("prune", "--history-older-than", "40")

    def erase(self):
        leaver = self.apps.pop(self.chance.randrange(4))
        ok(leaver.player.delete("/players/me"), 204)
        self.apps.append(Follower(self.guest()))

    def back_up_or_restore(self):
        """A savepoint does to the database just what a backup does."""
        if self.backup is None:
            self.backup = connection.savepoint(), self.apps.copy()
        else:
            savepoint, self.apps = self.backup
            connection.savepoint_rollback(savepoint)
            self.backup = None

    def step(self):
        weights = {
            self.invite: 6,
            self.search: 4,
            self.challenge: 4,
            self.answer_a_challenge: 2,
            self.move: 6,
            self.end_or_restart: 8,
            self.delete: 2,
            self.block: 2,
            self.let_time_pass: 2,
            self.prune: 1,
            self.erase: 1,
            self.back_up_or_restore: 1,
        }
        (action,) = self.chance.choices(list(weights), list(weights.values()))
        action()
        # The later apps ask less often, so that their answers span many changes.
        for app, eagerness in zip(self.apps, [1, 0.3, 0.1, 0.03], strict=True):
            if self.chance.random() < eagerness:
                assert_catches_up(app)


def has_expired(game):
    expires_at = game["remote"]["invite_expires_at"]
    return expires_at and datetime.fromisoformat(expires_at) <= timezone.now()


def challenges_to(player):
    """They are in no list but the feed's own, so their ids are taken from the database."""
    ids = Game.objects.filter(challenged=player.me["id"], status="waiting").values_list("id")
    answers = [player.get(f"/games/{id}") for (id,) in ids.order_by("created_at")]
    return [answer.json() for answer in answers if answer.status_code == 200]


def assert_catches_up(app):
    app.ask()
    truth = app.player.results("/games", mode="remote", limit=100) + challenges_to(app.player)
    # A search that was renewed has a later expiry than the app was told of.
    ids = {game["id"] for game in truth}
    held = [game for game in app.games.values() if game["id"] in ids or not has_expired(game)]
    assert versions(held) == versions(truth)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3), ids=["first_seed", "another_seed", "another_seed"])
def test_an_app_that_applies_each_answer_holds_every_game_as_it_is(seed, guest, travel):
    world = World(seed, guest, travel)
    for _ in range(STEPS):
        world.step()
    for app in world.apps:
        assert_catches_up(app)
