"""Writes a release's sample data, and prints its answers. Run it on that release's code:

    DJANGO_SETTINGS_MODULE=noughts_api.settings python -m tests.releases.record > answers.json

Then dump the database, with sqlite3's `.dump` or `pg_dump --inserts --no-owner`. Chance and time
are fixed, so both databases give the same answers; the year is far off, so no clock runs out.
"""

import json
import logging
import os
import random
from datetime import UTC, datetime, timedelta
from itertools import count

import httpx
from django.core.management import call_command
from django.utils import timezone

from noughts_api.wsgi import application
from tests.client import DRAW, X_WINS, Client, ok


class Clock(datetime):
    seconds = count()

    @classmethod
    def now(cls, tz=None):
        return datetime(2126, 1, 1, tzinfo=UTC) + timedelta(seconds=next(cls.seconds))


logging.disable()
call_command("migrate", verbosity=0)
os.urandom = random._urandom = random.Random(0).randbytes
timezone.datetime = Clock
transport = httpx.WSGITransport(application)
ada, bob, nameless, leaver = (
    Client("http://localhost", transport=transport).sign_up(name=name)
    for name in ("Zoë 🎲", " two\nlines ", "", "Gone")
)
ada.play(ok(ada.change(ada.win(), "restart", difficulty="master", mark="O")))
ada.play(ada.create(mode="local"), *DRAW)
ok(ada.post("/games", json={"mode": "remote"}, headers={"Idempotency-Key": "k"}), 201)
ok(bob.change(ada.host(bob, *X_WINS), "restart"))
bob.host(ada, 4, 0)
nameless.win()
ok(nameless.post("/scores/reset"))
leaver.host(bob, 8)
ok(leaver.delete("/players/me"), 204)
paths = ("/players/me", "/games", "/rounds", "/scores")
answers = {who.me["token"]: {at: ok(who.get(at)) for at in paths} for who in (ada, bob, nameless)}
print(json.dumps(answers))
