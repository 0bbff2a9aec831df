"""How a worker learns that it is time to stop."""

import asyncio
import multiprocessing
import os
import signal
from collections.abc import Callable
from functools import partial
from typing import Any


def on_signal(callback: Callable[[], None]) -> None:
    """Arranges for `callback` to run as soon as the worker is told to stop.

    ASGI's own shutdown event comes only after every open request has ended, so it cannot be used to
    end the open long polls.
    """
    loop = asyncio.get_running_loop()

    def handle(servers_handler: Any, *arguments: Any) -> None:
        loop.call_soon_threadsafe(callback)
        if callable(servers_handler):
            servers_handler(*arguments)

    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, partial(handle, signal.getsignal(number)))


async def stop_when_parent_dies() -> None:
    """Sends this worker SIGTERM once its supervisor has died.

    Otherwise the worker would keep listening on the port, and the next server could not start.
    """
    parent = multiprocessing.parent_process()
    if parent:
        while os.getppid() == parent.pid:
            await asyncio.sleep(0.2)
        signal.raise_signal(signal.SIGTERM)
