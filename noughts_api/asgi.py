"""What `noughts serve` runs: Django behind the front that parks waiting requests."""

from importlib import import_module

from noughts_api.server.front import Front
from noughts_api.server.lanes import Lanes
from noughts_api.wsgi import application as django

# Models can be imported only once Django is set up.
from games import store  # isort: skip
from games.engine import opponents  # isort: skip

# Done here, before the workers are forked, so that no request pays for it.
import_module("noughts_api.urls")
opponents.prepare()

ANALYSIS = ("difficulties", "positions", "reviews", "strategy-maps")
lanes = Lanes(
    store.deferring,
    database_free=tuple(f"/api/v1/{name}" for name in ANALYSIS),
    batched=("/moves", "/restart", "/undo", "/resign"),
)
application = Front(django, lanes, store.changed)
