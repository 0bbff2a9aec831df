"""Django's WSGI application. `noughts serve` wraps it, and `runserver` runs it directly."""

import os
import threading
from importlib import import_module
from typing import Any

from django.core.signals import request_started
from django.core.wsgi import get_wsgi_application

from noughts_api.http.request import Request, wsgi_server_of

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "noughts_api.settings")

application = get_wsgi_application()
application.request_class = Request

_first_request = threading.Lock()


def start_heartbeat(environ: Any = None, **signal: Any) -> None:
    """Starts the heartbeat, by which outages are noticed, on a WSGI server's first request.

    It cannot start at import, because a WSGI server may fork afterwards, and threads do not survive
    a fork.
    """
    if environ and wsgi_server_of(environ) and _first_request.acquire(blocking=False):
        import_module("games.jobs").start_heartbeat()


request_started.connect(start_heartbeat)
