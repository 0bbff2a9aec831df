"""The ASGI application: it reads bodies and parks waits, so that neither holds a thread."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import AbstractContextManager
from typing import Any
from wsgiref.types import WSGIApplication

from noughts_api.http.limits import max_body_bytes
from noughts_api.http.paths import normalized
from noughts_api.http.state import RequestState
from noughts_api.pools import Pool
from noughts_api.server import shutdown
from noughts_api.server.calls import Call, Scope, environ_of
from noughts_api.server.threads import Threads
from noughts_api.server.watcher import Watcher

Receive = Callable[[], Awaitable[dict[str, Any]]]
Send = Callable[[dict[str, Any]], Awaitable[None]]
Background = Callable[[], AbstractContextManager[None]]  # runs for as long as the worker does

HUNG_UP = 499  # nginx's status for it, seen only in the log


class Front:
    def __init__(self, django: WSGIApplication, background: Background) -> None:
        self.django, self.background, self.threads = django, background, Threads()
        self.watcher = Watcher(self.threads.executors[Pool.READS])

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self.live(receive, send)
        else:
            await self.answer(scope, receive, send)

    async def live(self, receive: Receive, send: Send) -> None:
        await receive()
        shutdown.on_signal(self.watcher.close)
        orphan_check = asyncio.create_task(shutdown.with_parent())
        with self.background():
            await send({"type": "lifespan.startup.complete"})
            await receive()
        orphan_check.cancel()
        await send({"type": "lifespan.shutdown.complete"})

    async def answer(self, scope: Scope, receive: Receive, send: Send) -> None:
        state, environ = RequestState(has_front=True), environ_of(scope)
        if (body := await _read_body(environ, receive)) is None:
            return None
        answer = await self.threads.run(Call(self.django, environ, body, state))
        while state.wait or state.pool:  # the view has asked to be called again
            if state.wait and not await self.watcher.park(state.wait, hang_up=receive()):
                return state.finish(HUNG_UP)
            state.out_of_time = self.watcher.closed
            answer = await self.threads.run(Call(self.django, environ, body, state))
        status, headers, content = answer
        state.finish(status)
        content = b"" if scope["method"] == "HEAD" else content
        await send({"type": "http.response.start", "status": status, "headers": headers})
        return await send({"type": "http.response.body", "body": content})


async def _read_body(environ: dict[str, Any], receive: Receive) -> bytes | None:
    """The body, or None if the client left. Past the cap, Django gets only a length to refuse."""
    cap = max_body_bytes(normalized(environ["PATH_INFO"]))
    if int(environ.get("CONTENT_LENGTH", 0)) > cap:
        return b""
    body, more = b"", True
    while more and len(body) <= cap:
        message = await receive()
        if message["type"] == "http.disconnect":
            return None
        body, more = body + message.get("body", b""), message.get("more_body", False)
    if len(body) < int(environ.get("CONTENT_LENGTH", 0)):
        return None
    environ["CONTENT_LENGTH"] = str(len(body))
    environ.pop("HTTP_TRANSFER_ENCODING", None)
    return body
