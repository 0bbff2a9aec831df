"""An outsider's additions, under `noughts serve`."""

import httpx
import pytest

from noughts_api import gates
from tests.client import eventually, ok, refused
from tests.servers import ROOT, Installation

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    env = {"DJANGO_SETTINGS_MODULE": "tests.outsider.served", "PYTHONPATH": str(ROOT)}
    with Installation(tmp_path_factory.mktemp("served")) as installation:
        yield installation.serve("serve", "--workers", "1", **env)


def test_a_stream_and_a_file_pass_through_sentry(served):
    assert served.get("/stream").text == "ab"
    assert served.get("/file").text == (ROOT / "tests/outsider/streams.py").read_text()


def test_an_async_stream_is_refused_and_uses_up_nothing(served):
    for _ in range(gates.STREAMS.max_threads + 1):
        assert "async iterator" in refused(served.get("/endless"), 500, "internal_error")["detail"]
    assert "async iterator" in served.log
    assert served.get("/stream").text == "ab"


def test_a_broken_stream_drops_the_connection_and_logs_one_traceback(served):
    with pytest.raises(httpx.RemoteProtocolError):
        served.get("/broken")
    eventually(lambda: "the stream broke" in served.log)
    served.get("/stream")
    assert served.log.count("Traceback") == 1


def test_drfs_throttle_counts_a_parked_wait_once(served):
    player = served.guest()
    game = player.create()
    for _ in range(3):
        ok(player.wait(game, timeout=1))
    refused(player.wait(game, timeout=1), 429, "rate_limited")
