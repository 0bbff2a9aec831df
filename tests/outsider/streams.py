"""The URLs of served.py: the project's own, and views that stream their answers."""

import asyncio

from django.http import FileResponse, StreamingHttpResponse
from django.urls import path

from noughts_api.urls import *  # noqa: F403
from noughts_api.urls import urlpatterns as existing


def breaks_off():
    yield "first"
    raise RuntimeError("the stream broke")


async def endless():
    while True:
        yield "again"
        await asyncio.sleep(0.01)


urlpatterns = [
    path("stream", lambda request: StreamingHttpResponse(iter(["a", "b"]))),
    path("file", lambda request: FileResponse(open(__file__, "rb"))),  # noqa: PTH123, SIM115
    path("broken", lambda request: StreamingHttpResponse(breaks_off())),
    path("endless", lambda request: StreamingHttpResponse(endless())),
    *existing,
]
