import gc
import signal
from datetime import datetime, timedelta

import httpx
import pytest
from django.core.signals import request_finished, request_started
from django.db import close_old_connections
from django.utils import timezone
from hypothesis import HealthCheck
from hypothesis import settings as hypothesis_settings

from noughts_api.config import Rate
from noughts_api.http import limits
from noughts_api.wsgi import application
from tests.client import Client
from tests.receiver import receiving
from tests.servers import Installation

hypothesis_settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
hypothesis_settings.load_profile("seeded")
# A test process holds so many objects that frequent collections take a tenth of its time.
gc.set_threshold(50_000)


def pytest_collection_finish():
    gc.freeze()  # Or each `gc.collect()` in a test would walk all that has been imported.


def pytest_collection_modifyitems(items):
    for item in items:
        if {"installation", "sqlite_installation", "prefixed"} & set(item.fixturenames):
            item.add_marker("slow")
        if {"sqlite_installation", "prefixed"} & set(item.fixturenames):
            item.add_marker("sqlite_only")


@pytest.fixture
def connect():
    """Makes clients of the whole Django stack, in this process."""

    def keep_connection(request):
        # As Django's own test client does: the connection holds the test's transaction.
        request_started.disconnect(close_old_connections)
        request_finished.disconnect(close_old_connections)

    def client(address="127.0.0.1"):
        transport = httpx.WSGITransport(application, remote_addr=address)
        hooks = {"request": [keep_connection]}
        return Client("http://testserver", transport=transport, event_hooks=hooks)

    return client


@pytest.fixture
def anyone(connect):
    """No token, and no database unless the test asks for one."""
    return connect()


@pytest.fixture
def guest(connect, db):
    return lambda **fields: connect().sign_up(**fields)


@pytest.fixture
def ada(guest):
    return guest(name="Ada")


@pytest.fixture
def bob(guest):
    return guest(name="Bob")


@pytest.fixture
def travel(monkeypatch):
    """Moves the service's clock forward."""

    class Clock(datetime):
        ahead = timedelta()

        @classmethod
        def now(cls, tz=None):
            return datetime.now(tz) + cls.ahead

    def forward(**span):
        Clock.ahead += timedelta(**span)

    monkeypatch.setattr(timezone, "datetime", Clock)
    return forward


@pytest.fixture(scope="session", autouse=True)
def outside_nohup():
    """Keeps the tests' servers from inheriting the ignored SIGHUP of a test run under nohup.

    A handler that does nothing protects this process just as well, and is not inherited. It is set
    for the whole run, because most servers are forks of one process, which any test may start.
    """
    before = signal.signal(signal.SIGHUP, lambda number, frame: None)
    yield
    signal.signal(signal.SIGHUP, before)


@pytest.fixture
def installation(tmp_path):
    with Installation(tmp_path) as installation:
        yield installation


@pytest.fixture
def sqlite_installation(tmp_path):
    with Installation(tmp_path, postgresql=None) as installation:
        yield installation


@pytest.fixture(scope="session")
def shared_installation(tmp_path_factory):
    with Installation(tmp_path_factory.mktemp("shared")) as installation:
        yield installation


@pytest.fixture(scope="session")
def server(shared_installation):
    """`noughts serve` as it ships, with only the rate limits lifted."""
    return shared_installation.serve()


@pytest.fixture
def receiver():
    with receiving() as receiver:
        yield receiver


@pytest.fixture
def limit(settings):
    def set_rate(name, requests):
        settings.RATE_LIMITS = settings.RATE_LIMITS | {name: Rate(requests, 60)}

    yield set_rate
    for counter in limits.WindowThrottle.__subclasses__():
        counter.windows.clear()
