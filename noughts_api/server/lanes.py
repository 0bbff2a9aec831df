"""Calls Django on a few threads, each with its lasting database connection."""

import asyncio
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from typing import Any, NamedTuple
from wsgiref.types import WSGIApplication

from django.db import connection

from noughts_api.http.visits import ENVIRON_KEY, Visit

Scope = dict[str, Any]


class Answer(NamedTuple):
    status: int
    headers: list[tuple[bytes, bytes]]
    body: bytes


class Lanes:
    """Separate queues, so that a blocked write or a slow admin page holds up no other kind."""

    def __init__(self, django: WSGIApplication) -> None:
        self.django = django
        # SQLite has one write lock, so a second writer would only queue for it.
        self.writes = ThreadPoolExecutor(1 if connection.vendor == "sqlite" else 2, "writes")
        self.reads = ThreadPoolExecutor(1, "reads")
        self.pages = ThreadPoolExecutor(1, "pages")

    def call(self, environ: dict[str, Any], body: bytes, visit: Visit) -> asyncio.Future[Answer]:
        if not environ["PATH_INFO"].startswith(("/api/", "/readyz")):
            lane = self.pages
        elif environ["REQUEST_METHOD"] in ("GET", "HEAD", "OPTIONS"):
            lane = self.reads
        else:
            lane = self.writes
        environ = environ | {"wsgi.input": BytesIO(body), ENVIRON_KEY: visit}
        return asyncio.get_running_loop().run_in_executor(
            lane, self._run, environ, time.monotonic()
        )

    def _run(self, environ: dict[str, Any], queued_at: float) -> Answer:
        """The whole answer in one trip to the thread; a streaming bridge makes several."""
        environ[ENVIRON_KEY].queued_seconds = time.monotonic() - queued_at
        head: list[Any] = []
        response: Any = self.django(environ, lambda *started: head.extend(started))  # type: ignore[arg-type]
        try:
            body = b"".join(response)
        finally:
            response.close()
        status, headers = head
        encoded = [(name.encode(), value.strip().encode("latin-1")) for name, value in headers]
        return Answer(int(status[:3]), encoded, body)


def environ_of(scope: Scope) -> dict[str, Any]:
    environ = {
        "REQUEST_METHOD": scope["method"],
        "PATH_INFO": scope["path"].encode().decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "REMOTE_ADDR": scope["client"][0],
        "SERVER_NAME": scope["server"][0],
        "SERVER_PORT": str(scope["server"][1]),
        "wsgi.url_scheme": "http",  # only a trusted proxy can say otherwise
        "wsgi.errors": sys.stderr,
    }
    for raw_name, raw_value in scope["headers"]:
        # WSGI cannot tell X_Forwarded_For, which a proxy lets through, from X-Forwarded-For.
        if b"_" in raw_name:
            continue
        name, value = raw_name.decode().upper().replace("-", "_"), raw_value.decode("latin-1")
        if name in ("CONTENT_TYPE", "CONTENT_LENGTH"):
            environ[name] = value
        elif (name := f"HTTP_{name}") in environ:
            environ[name] += f"; {value}" if name == "HTTP_COOKIE" else f",{value}"
        else:
            environ[name] = value
    return environ
