"""Records a release. Run it on that release's code, on an empty database of each kind:

    DJANGO_SETTINGS_MODULE=noughts_api.settings python -m tests.releases.record FOLDER

It fills the database with sample data, and writes the API's answers, the schema and the docs that
show Python to FOLDER. Then dump each database there, with sqlite3's `.dump` or
`pg_dump --inserts --no-owner`. Chance and time are fixed, so both databases give the same answers.
The year is far off, so no clock runs out.
"""

import json
import logging
import os
import random
import shutil
import sys
from datetime import UTC, datetime, timedelta
from itertools import count
from pathlib import Path

import httpx
from django.conf import settings
from django.contrib.auth import get_user_model
from django.core.management import call_command
from django.test import Client as Browser
from django.utils import timezone

from noughts_api.wsgi import application
from tests.client import DRAW, X_WINS, Client, ok
from tests.provider import CLAIMS

PROMISES = ("docs/openapi.yaml", "docs/code/engine.md", "docs/code/extending.md")
PATHS = ("/players/me", "/games", "/rounds", "/scores", "/inbox", "/ratings", "/tokens")


class Clock(datetime):
    seconds = count()

    @classmethod
    def now(cls, tz=None):
        return datetime(2126, 1, 1, tzinfo=UTC) + timedelta(seconds=next(cls.seconds))


def guest(name):
    return Client("http://localhost", transport=httpx.WSGITransport(application)).sign_up(name=name)


def play_classic(ada, bob, nameless):
    ada.play(ok(ada.change(ada.win(), "restart", difficulty="master", mark="O")))
    ada.play(ada.create(mode="local"), *DRAW)
    ok(ada.post("/games", json={"mode": "remote"}, headers={"Idempotency-Key": "k"}), 201)
    ok(bob.change(ada.host(bob, *X_WINS), "restart"))
    bob.host(ada, 4, 0)
    nameless.win()
    ok(nameless.post("/scores/reset"))
    leaver = guest("Gone")
    leaver.host(bob, 8)
    ok(leaver.delete("/players/me"), 204)


def play_the_bigger_games(player):
    for variant in ("five_by_five", "gomoku", "ultimate"):
        for difficulty in ("easy", "medium", "hard"):
            game = player.create(variant=variant, difficulty=difficulty, seed=1)
            for _ in range(4):
                game = player.play(game, *game["legal_squares"][:1])
        while game["legal_squares"]:
            game = player.play(game, game["legal_squares"][0])


def play_strangers(player):
    for number in range(5):
        stranger = guest(f"Stranger {number}")
        game, _, _ = player.meet(stranger, 4, 0)
        ok(stranger.change(game, "resign"))
    players.set_suspended(player=models.Player.objects.get(id=stranger.me["id"]), suspended=True)
    guest("Seeker").match(variant="gomoku")


def end_on_each_kind_of_change(host, friend):
    """test_promises.py lists these games' last changes, in this order."""
    host.create(mode="remote")
    host.host(friend)
    host.host(friend, 4, 0)
    ok(host.change(host.host(friend, 4), "resign"))
    ok(friend.change(host.host(friend), "abort"))
    let_time_run_out(host.host(friend, 4, 0, 8))
    ok(friend.change(host.host(friend, *X_WINS), "restart"))
    for answer in ("restart", "cancel-rematch"):
        game = ok(friend.change(host.host(friend, *X_WINS), "restart"))
        ok(host.change(game, answer))

    pest = guest("Pest")
    ok(pest.change(host.host(pest, *X_WINS), "restart"))
    ok(host.put(f"/blocks/{pest.me['id']}"), 204)
    report = {"player_id": pest.me["id"], "reason": "stalling", "note": "So slow."}
    ok(host.post("/reports", json=report), 204)

    game, x, _ = host.meet(friend)
    if x is host:
        host.play(game, 4)
    let_time_run_out(game)  # The friend was to move.
    host.meet(friend, turn_seconds=86400)


def let_time_run_out(game):
    models.Game.objects.filter(id=game["id"]).update(deadline=timezone.now())


def challenge_past_opponents(challenger):
    """One challenge is open, one is withheld by a block, and one has been accepted."""
    for answer in ("none", "block", "accept"):
        opponent = guest(f"Rival who answers {answer}")
        challenger.host(opponent, *X_WINS)
        fields = {"mode": "remote", "opponent_id": opponent.me["id"]}
        game = ok(challenger.post("/games", json=fields, headers={"Idempotency-Key": answer}), 201)
        if answer == "block":
            ok(opponent.put(f"/blocks/{challenger.me['id']}"), 204)
        if answer == "accept":
            ok(opponent.join(game))


def add_accounts_and_staff():
    players.sign_in(identity=players.Identity("account-1", ["apple"], "apple"))
    cheat, _ = players.sign_in(identity=players.Identity("account-2", ["apple"], "apple"))
    players.set_suspended(player=cheat, suspended=True)
    runaway, _ = players.sign_in(identity=players.Identity("account-3", ["apple"], "apple"))
    players.set_suspended(player=runaway, suspended=True)
    players.delete(player=runaway)
    get_user_model().objects.create_user("moderator", is_staff=True)
    for typed in ("moderator", "a-password-in-the-wrong-box"):
        Browser().post("/admin/login/", {"username": typed, "password": "wrong"})


from games import models, players  # noqa: E402  (they need Django to be set up)

logging.disable()
call_command("migrate", verbosity=0)
os.urandom = random._urandom = random.Random(0).randbytes
timezone.datetime = Clock
settings.WEBHOOK_URL = "http://127.0.0.1/"  # Events are stored, and nothing here sends them.
settings.RATE_LIMITS = dict.fromkeys(settings.RATE_LIMITS)

ada, bob, nameless = guest("Zoë 🎲"), guest(" two\nlines "), guest("")
play_classic(ada, bob, nameless)
play_the_bigger_games(bob)
play_strangers(nameless)
identity = players.Identity("account-1", [CLAIMS["iss"]])
players.link_account(player=models.Player.objects.get(id=ada.me["id"]), identity=identity)
players.sign_in(identity=identity)
ok(bob.post("/link-codes"), 201)
cy = guest("Cy")
end_on_each_kind_of_change(cy, guest("Di"))
flo = guest("Flo")
challenge_past_opponents(flo)
add_accounts_and_staff()

folder = Path(sys.argv[1])
everybody = (ada, bob, nameless, cy, flo)
answers = {who.me["token"]: {at: ok(who.get(at)) for at in PATHS} for who in everybody}
(folder / "answers.json").write_text(json.dumps(answers) + "\n")
for file in PROMISES:
    shutil.copy(file, folder)
