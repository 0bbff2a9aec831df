"""Calls Django on a thread, for a request that has arrived on the event loop."""

import asyncio
import logging
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from io import BytesIO
from typing import Any, NamedTuple
from wsgiref.types import WSGIApplication

from django.utils.functional import cached_property

from noughts_api import gates
from noughts_api.http import paths
from noughts_api.http.limits import subscriber_of
from noughts_api.http.proxies import client_address
from noughts_api.http.state import ENVIRON_KEY, RequestState
from noughts_api.server.streams import Stream

logger = logging.getLogger(__name__)

Scope = dict[str, Any]


class Answer(NamedTuple):
    status: int
    headers: list[tuple[bytes, bytes]]
    body: bytes | Stream


SERVER_ERROR = Answer(500, [], b"")


@dataclass
class Call:
    django: WSGIApplication
    environ: dict[str, Any]
    body: bytes
    state: RequestState
    queued_at: float = field(default_factory=time.monotonic)

    @property
    def method(self) -> str:
        return str(self.environ["REQUEST_METHOD"])

    @property
    def path(self) -> str:
        return paths.normalized(self.environ["PATH_INFO"])

    @cached_property
    def address(self) -> str:
        return subscriber_of(client_address(self.environ))

    @property
    def age(self) -> float:
        return time.monotonic() - self.queued_at


class Run:
    """Runs a call on a thread.

    `on_gate` is called if the call reaches a gate, and `on_answer` when it has its answer. Both are
    called on the event loop.
    """

    def __init__(
        self, call: Call, *, on_gate: Callable[[], object], on_answer: Callable[[], object]
    ) -> None:
        self.call = call
        self.on_answer = on_answer
        self.loop = asyncio.get_running_loop()
        self.answer: asyncio.Future[Answer] = self.loop.create_future()
        self.give_back_slot = partial(self.loop.call_soon_threadsafe, on_gate)

    def on_thread(self) -> None:
        """Runs on a thread of the executor, and hands the answer to the event loop."""
        answer = SERVER_ERROR
        try:
            with gates.admitted(gates.AdmittedRequest(self.give_back_slot, self.call.address)):
                answer = self._call_django()
        except Exception:
            # Django turns a view's error into a response, so this error came from a streamed body.
            fields = {"request_id": self.call.state.id}
            logger.exception("Unhandled error", extra={"fields": fields})
        self.loop.call_soon_threadsafe(self._deliver, answer)

    def _call_django(self) -> Answer:
        """Calls Django as a WSGI server would, and returns its answer.

        A streamed answer is handed to the event loop at once, and this then blocks until the stream
        ends or the client leaves.
        """
        state = self.call.state
        state.wait = None
        environ = self.call.environ | {"wsgi.input": BytesIO(self.call.body), ENVIRON_KEY: state}
        head = SERVER_ERROR

        def start_response(status: str, headers: list[tuple[str, str]], error: Any = None) -> None:
            nonlocal head
            encoded = [(name.encode(), value.strip().encode("latin-1")) for name, value in headers]
            head = Answer(int(status[:3]), encoded, b"")

        # WSGI middleware such as Sentry's may wrap Django's response. So this relies only on what
        # PEP 3333 promises: an iterable of bytes, which may have a `close` method.
        chunks = self.call.django(environ, start_response)  # type: ignore[arg-type]
        try:
            if not state.streaming:
                body = b"".join(chunks)
                return head._replace(body=body)
            # `SlowViewMiddleware` has reserved this thread. The stream is delivered at once, and
            # the thread then goes on filling it.
            stream = Stream(self.loop)
            answer = head._replace(body=stream)
            self.loop.call_soon_threadsafe(self._deliver, answer)
            stream.fill_from(chunks)
            return answer
        finally:
            if hasattr(chunks, "close"):
                chunks.close()

    def _deliver(self, answer: Answer) -> None:
        self.on_answer()
        # The future is already done if a stream was delivered earlier, or if the request has timed
        # out.
        if not self.answer.done():
            self.answer.set_result(answer)


def environ_of(scope: Scope) -> dict[str, Any]:
    """Returns the WSGI environment for an ASGI request."""
    # A Unix socket has no addresses.
    client = scope.get("client") or [""]
    server = scope.get("server") or ["localhost", None]
    environ = {
        "REQUEST_METHOD": scope["method"],
        "PATH_INFO": scope["path"].encode().decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "REMOTE_ADDR": client[0],
        "SERVER_NAME": server[0] if server[1] else "localhost",
        "SERVER_PORT": str(server[1] or 80),
        "wsgi.url_scheme": scope.get("scheme", "http"),
        "wsgi.errors": sys.stderr,
    }
    for raw_name, raw_value in scope["headers"]:
        # WSGI gives X_Forwarded_For the same name as X-Forwarded-For. A proxy passes the first on
        # unchecked, so a client could use it to forge its address. Such headers are dropped.
        if b"_" in raw_name:
            continue
        name = raw_name.decode().upper().replace("-", "_")
        if name not in ("CONTENT_TYPE", "CONTENT_LENGTH"):
            name = f"HTTP_{name}"
        value = raw_value.decode("latin-1")
        if name.startswith("HTTP_") and name in environ:
            separator = "; " if name == "HTTP_COOKIE" else ","
            value = environ[name] + separator + value
        environ[name] = value
    return environ
