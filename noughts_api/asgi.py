"""The ASGI application that `noughts serve` runs. It wraps Django in `server.front.Front`."""

from importlib import import_module

from games.engine import opponents
from noughts_api import wsgi
from noughts_api.server.front import Front

# These modules can be imported only after `wsgi` has set Django up. Importing them here, before the
# workers are forked, saves the first request from waiting for them.
import_module("noughts_api.urls")
_jobs = import_module("games.jobs")
_auth = import_module("games.api.auth")
opponents.prepare()
application = Front(wsgi.application, background=_jobs.running, identify=_auth.player_ids_for)
