"""Records a release. Run it on that release's code, on an empty database of each kind:

    DJANGO_SETTINGS_MODULE=noughts_api.settings python -m tests.releases.record FOLDER

It fills the database with sample data, and writes the API's answers and the public Python names to
FOLDER. Then copy docs/openapi.yaml there, and dump each database with sqlite3's `.dump` or
`pg_dump --inserts --no-owner`. Chance and time are fixed, so both databases give the same answers.
The year is far off, so no clock runs out.
"""

import ast
import json
import logging
import os
import random
import sys
from datetime import UTC, datetime, timedelta
from itertools import count
from pathlib import Path

import httpx
from django.conf import settings
from django.core.management import call_command
from django.utils import timezone

from noughts_api.wsgi import application
from tests.client import DRAW, X_WINS, Client, ok

PUBLIC_MODULES = [
    *sorted(Path("games/engine").rglob("*.py")),
    *(Path("games", name, "__init__.py") for name in ("lobby", "models", "players", "records")),
    Path("games/play.py"),
    Path("games/refusals.py"),
    *(Path("noughts_api", name) for name in ("settings.py", "wsgi.py", "asgi.py")),
]
PATHS = ("/players/me", "/games", "/rounds", "/scores", "/inbox", "/ratings", "/tokens")


class Clock(datetime):
    seconds = count()

    @classmethod
    def now(cls, tz=None):
        return datetime(2126, 1, 1, tzinfo=UTC) + timedelta(seconds=next(cls.seconds))


def public_names(file):
    """What the module defines at its top level. A package also offers what it imports."""
    names = []
    for statement in ast.parse(file.read_text()).body:
        if isinstance(statement, ast.FunctionDef | ast.ClassDef):
            names.append(statement.name)
        elif isinstance(statement, ast.ImportFrom) and file.name == "__init__.py":
            names += [alias.name for alias in statement.names]
        elif isinstance(statement, ast.Assign | ast.AnnAssign):
            targets = statement.targets if isinstance(statement, ast.Assign) else [statement.target]
            nodes = [node for target in targets for node in ast.walk(target)]
            names += [node.id for node in nodes if isinstance(node, ast.Name)]
    return [name for name in dict.fromkeys(names) if not name.startswith("_")]


def module_name(file):
    return ".".join(file.with_suffix("").parts).removesuffix(".__init__")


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
players.link_account(player=models.Player.objects.get(id=ada.me["id"]), account_id="account-1")
players.sign_in(account_id="account-1")
ok(bob.post("/link-codes"), 201)

folder = Path(sys.argv[1])
answers = {who.me["token"]: {at: ok(who.get(at)) for at in PATHS} for who in (ada, bob, nameless)}
(folder / "answers.json").write_text(json.dumps(answers) + "\n")
names = {module_name(file): public_names(file) for file in PUBLIC_MODULES}
(folder / "names.json").write_text(json.dumps(names, indent=1) + "\n")
