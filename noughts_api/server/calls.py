"""One call of Django on behalf of a request that the front holds."""

import sys
import time
from dataclasses import dataclass, field
from io import BytesIO
from typing import Any, NamedTuple
from wsgiref.types import WSGIApplication

from noughts_api.http.problems import unavailable
from noughts_api.http.visits import ENVIRON_KEY, Visit

Scope = dict[str, Any]

# Less than a write may wait for a lock, so that those queued behind it do not each wait in turn.
MAX_QUEUED_SECONDS = 4


class Answer(NamedTuple):
    status: int
    headers: list[tuple[bytes, bytes]]
    body: bytes


@dataclass
class Call:
    django: WSGIApplication
    environ: dict[str, Any]
    body: bytes
    visit: Visit
    queued_at: float = field(default_factory=time.monotonic)

    @property
    def overdue(self) -> bool:
        return time.monotonic() - self.queued_at > MAX_QUEUED_SECONDS

    def run(self) -> Answer:
        """The whole answer in one trip to a thread, where a streaming bridge makes several."""
        if self.overdue and not self.visit.failure:
            self.visit.failure = unavailable("The service is too busy")
        environ = self.environ | {"wsgi.input": BytesIO(self.body), ENVIRON_KEY: self.visit}
        head: list[Any] = []
        response: Any = self.django(environ, lambda *started: head.extend(started))  # type: ignore[arg-type]
        try:
            body = b"".join(response)
        finally:
            response.close()
        self.visit.resumed = True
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
