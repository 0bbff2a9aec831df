"""One call of Django on behalf of a request that the front holds."""

import sys
import time
from dataclasses import dataclass, field
from io import BytesIO
from typing import Any
from wsgiref.types import WSGIApplication

from django.conf import settings

from noughts_api.http.problems import unavailable
from noughts_api.http.state import ENVIRON_KEY, RequestState
from noughts_api.pools import Pool

SEARCH_SECONDS = 2  # in the queue, after which a quick refusal beats a slow reply

Scope = dict[str, Any]
Answer = tuple[int, list[tuple[bytes, bytes]], bytes]  # status, headers and body


@dataclass
class Call:
    django: WSGIApplication
    environ: dict[str, Any]
    body: bytes
    state: RequestState
    queued_at: float = field(default_factory=time.monotonic)

    @property
    def caller(self) -> object:
        return self.environ.get("HTTP_AUTHORIZATION") or self.environ["REMOTE_ADDR"]

    def run(self) -> Answer:
        """The whole answer in one trip to a thread, where a streaming bridge makes several."""
        # Less than a write may wait for a lock, so that those behind it do not each wait in turn.
        patience = SEARCH_SECONDS if self.state.pool is Pool.SEARCH else 0.8 * settings.LOCK_SECONDS
        if time.monotonic() - self.queued_at > patience:
            self.state.failure = self.state.failure or unavailable("The service is too busy")
        self.state.pool = self.state.wait = None
        environ = self.environ | {"wsgi.input": BytesIO(self.body), ENVIRON_KEY: self.state}
        head: list[Any] = []
        response: Any = self.django(environ, lambda *started: head.extend(started))  # type: ignore[arg-type]
        try:
            body = b"".join(response)
        finally:
            response.close()
        status, headers = head
        encoded = [(name.encode(), value.strip().encode("latin-1")) for name, value in headers]
        return int(status[:3]), encoded, body


def environ_of(scope: Scope) -> dict[str, Any]:
    # A Unix socket has no addresses.
    client, server = scope.get("client") or [""], scope.get("server") or ["localhost", None]
    environ = {
        "REQUEST_METHOD": scope["method"],
        "PATH_INFO": scope["path"].encode().decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "REMOTE_ADDR": client[0],
        "SERVER_NAME": server[0] if server[1] else "localhost",
        "SERVER_PORT": str(server[1] or 80),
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
