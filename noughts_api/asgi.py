"""What `noughts serve` runs: Django behind the front that parks waiting requests."""

from importlib import import_module

from games.engine import opponents
from noughts_api import wsgi
from noughts_api.server.front import Front

# Imported only now that Django is set up, and before the workers are forked, so that no
# request pays for it.
import_module("noughts_api.urls")
opponents.prepare()
application = Front(wsgi.application, background=import_module("games.jobs").running)
