"""The front: the ASGI application that stands between the web server and Django.

It does the two things that would otherwise keep a thread idle. It reads each request's body before
Django is called. And it parks a long poll that has no news, which means that it keeps the
connection open, and calls Django again when something has changed.
"""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import AbstractContextManager, ExitStack
from typing import Any
from wsgiref.types import WSGIApplication

from noughts_api.http.limits import max_body_bytes
from noughts_api.http.paths import normalized
from noughts_api.http.state import RequestState
from noughts_api.server import shutdown
from noughts_api.server.admission import Admission
from noughts_api.server.calls import Answer, Call, Scope, environ_of
from noughts_api.server.shares import Identify
from noughts_api.server.streams import Stream
from noughts_api.server.watcher import Watcher

Receive = Callable[[], Awaitable[dict[str, Any]]]
Send = Callable[[dict[str, Any]], Awaitable[None]]
# This makes a context manager, which runs the background jobs for as long as it is open.
Background = Callable[[], AbstractContextManager[None]]

HUNG_UP = 499  # nginx logs this status when a client hangs up. It is never sent.


class Front:
    def __init__(self, django: WSGIApplication, background: Background, identify: Identify) -> None:
        self.django = django
        self.background = background
        self.background_work: ExitStack | None = None
        self.admission = Admission(identify)
        self.watcher = Watcher(self.admission.executor)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self.run_lifespan(receive, send)
        else:
            # Some servers, such as Daphne, send no lifespan events.
            self.start_background_work()
            await self.answer_request(scope, receive, send)

    def start_background_work(self) -> ExitStack:
        """Starts the background jobs unless they are running. Closing the stack stops them."""
        if self.background_work is None:
            self.background_work = ExitStack()
            self.background_work.enter_context(self.background())
        return self.background_work

    async def run_lifespan(self, receive: Receive, send: Send) -> None:
        """Runs the background work from the server's start-up event until its shutdown event."""
        await receive()  # This is the start-up event.
        shutdown.on_signal(self.watcher.close)
        orphan_check = asyncio.create_task(shutdown.stop_when_parent_dies())
        with self.start_background_work():
            await send({"type": "lifespan.startup.complete"})
            await receive()  # This is the shutdown event.
        orphan_check.cancel()
        await send({"type": "lifespan.shutdown.complete"})

    async def answer_request(self, scope: Scope, receive: Receive, send: Send) -> None:
        state = RequestState(has_front=True)
        environ = environ_of(scope)
        body = await _read_body(environ, receive)
        if body is None:
            return
        answer = await self.admission.run(Call(self.django, environ, body, state))
        # A long poll with no news has set `state.wait`. Its answer is dropped, and it is run again
        # later.
        while state.wait:
            still_there = await self.watcher.park(state.wait, hang_up=receive())
            if not still_there:
                state.finish(HUNG_UP)
                return
            # If the worker is stopping, the view must answer now and not be parked again.
            state.out_of_time = self.watcher.closed
            answer = await self.admission.run(Call(self.django, environ, body, state))
        state.finish(answer.status)
        await _send_answer(answer, receive, send, headers_only=scope["method"] == "HEAD")


async def _read_body(environ: dict[str, Any], receive: Receive) -> bytes | None:
    """Returns the body, or None if the client left before sending it all.

    Reading stops at the limit on a body's size, and Django then refuses the request by its length.
    """
    cap = max_body_bytes(normalized(environ["PATH_INFO"]))
    declared_length = int(environ.get("CONTENT_LENGTH", 0))
    if declared_length > cap:
        return b""
    body = b""
    more = True
    while more and len(body) <= cap:
        message = await receive()
        if message["type"] == "http.disconnect":
            return None
        body += message.get("body", b"")
        more = message.get("more_body", False)
    if len(body) < declared_length:
        return None
    environ["CONTENT_LENGTH"] = str(len(body))
    environ.pop("HTTP_TRANSFER_ENCODING", None)
    return body


async def _send_answer(answer: Answer, receive: Receive, send: Send, *, headers_only: bool) -> None:
    body = answer.body
    try:
        await send(
            {"type": "http.response.start", "status": answer.status, "headers": answer.headers}
        )
        if headers_only:
            await send({"type": "http.response.body", "body": b""})
        elif isinstance(body, Stream):
            await _send_stream(body, receive, send)
        else:
            await send({"type": "http.response.body", "body": body})
    finally:
        if isinstance(body, Stream):
            body.close()


async def _send_stream(stream: Stream, receive: Receive, send: Send) -> None:
    hang_up = asyncio.ensure_future(receive())
    try:
        async for chunk in stream.chunks():
            if hang_up.done():
                return
            await send({"type": "http.response.body", "body": chunk, "more_body": True})
        # If the stream failed, its status has already been sent, so the only way to tell the client
        # is to drop the connection. The web server does that when it gets no closing message.
        if stream.complete:
            await send({"type": "http.response.body", "body": b""})
    finally:
        hang_up.cancel()
