"""The ASGI application: it reads bodies and parks waits, so that neither holds a thread."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any
from wsgiref.types import WSGIApplication

from noughts_api.http.limits import MAX_BODY_BYTES
from noughts_api.http.visits import Visit
from noughts_api.server import shutdown
from noughts_api.server.calls import Call, Scope, environ_of
from noughts_api.server.lanes import Lanes
from noughts_api.server.watcher import Changed, Watcher

Receive = Callable[[], Awaitable[dict[str, Any]]]
Send = Callable[[dict[str, Any]], Awaitable[None]]

HUNG_UP = 499  # nginx's status for it, seen only in the log


class Front:
    def __init__(self, django: WSGIApplication, lanes: Lanes, changed: Changed) -> None:
        self.django, self.lanes = django, lanes
        self.watcher = Watcher(changed, lanes.reads)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self.live(receive, send)
        else:
            await self.answer(scope, receive, send)

    async def live(self, receive: Receive, send: Send) -> None:
        await receive()
        shutdown.on_signal(self.watcher.close)
        tasks = [asyncio.create_task(job) for job in (self.watcher.run(), shutdown.with_parent())]
        await send({"type": "lifespan.startup.complete"})
        await receive()
        for task in tasks:
            task.cancel()
        await send({"type": "lifespan.shutdown.complete"})

    async def answer(self, scope: Scope, receive: Receive, send: Send) -> None:
        visit, environ = Visit(has_front=True), environ_of(scope)
        if (body := await _read_body(environ, receive)) is None:
            return None
        answer = await self.lanes.run(Call(self.django, environ, body, visit))
        while visit.wait:
            if not await self.watcher.park(visit.wait, hang_up=receive()):
                return visit.finish(HUNG_UP)
            visit.wait, visit.out_of_time = None, self.watcher.closed
            answer = await self.lanes.run(Call(self.django, environ, body, visit))
        visit.finish(answer.status)
        await send(
            {"type": "http.response.start", "status": answer.status, "headers": answer.headers}
        )
        return await send({"type": "http.response.body", "body": answer.body})


async def _read_body(environ: dict[str, Any], receive: Receive) -> bytes | None:
    """The body, or None if the client left. Past the cap, Django gets only a length to refuse."""
    if int(environ.get("CONTENT_LENGTH", 0)) > MAX_BODY_BYTES:
        return b""
    body, more = b"", True
    while more and len(body) <= MAX_BODY_BYTES:
        message = await receive()
        if message["type"] == "http.disconnect":
            return None
        body, more = body + message.get("body", b""), message.get("more_body", False)
    if len(body) < int(environ.get("CONTENT_LENGTH", 0)):
        return None
    environ["CONTENT_LENGTH"] = str(len(body))
    environ.pop("HTTP_TRANSFER_ENCODING", None)
    return body
