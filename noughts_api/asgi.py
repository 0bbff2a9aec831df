"""What `noughts serve` runs: Django behind the front that parks waiting requests."""

from importlib import import_module

from noughts_api.server.front import Front
from noughts_api.wsgi import application as django

# Models can be imported only once Django is set up.
from games import store  # isort: skip
from games.engine import opponents  # isort: skip

# Done here, before the workers are forked, so that no request pays for it.
import_module("noughts_api.urls")
opponents.prepare()

application = Front(django, versions=store.versions, deferring=store.deferring)
