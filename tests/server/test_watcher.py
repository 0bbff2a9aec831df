import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest

from noughts_api.http.state import Wait
from noughts_api.server.watcher import Watcher


@pytest.mark.parametrize("versions", [(1, 2), (2, 1)])
def test_a_wait_that_is_up_to_date_hides_no_change_from_one_that_is_behind(versions):
    async def wait_for_both(pool):
        watcher = Watcher(pool)
        waits = {
            version: asyncio.create_task(
                watcher.park(
                    Wait(lambda keys: {"game": 2}, "game", version, 3600), asyncio.Future()
                )
            )
            for version in versions
        }
        assert await asyncio.wait_for(waits[1], 30)

    with ThreadPoolExecutor(1) as pool:
        asyncio.run(wait_for_both(pool))
