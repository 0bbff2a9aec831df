"""What `noughts serve` runs: Django behind the front that parks waiting requests."""

from importlib import import_module

from games.engine import opponents
from noughts_api import wsgi
from noughts_api.server.front import Front

# These are imported only now that Django is set up. It is done before the workers are forked, so
# that no request pays for it.
import_module("noughts_api.urls")
_jobs = import_module("games.jobs")
_auth = import_module("games.api.auth")
opponents.prepare()
application = Front(wsgi.application, background=_jobs.running, identify=_auth.player_ids_for)
