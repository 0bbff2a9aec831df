import subprocess
from contextlib import contextmanager
from tempfile import TemporaryDirectory

import pytest

from tests.servers import ROOT, Installation, free_port


class Cluster:
    def __init__(self, folder):
        self.folder, self.port = folder, free_port()
        self.url = f"postgresql://postgres@127.0.0.1:{self.port}/postgres"

    def order(self, action):
        subprocess.run([ROOT / ".ci" / "postgres", action, self.folder, str(self.port)], check=True)

    @contextmanager
    def stopped(self):
        """It is started again even if the test fails, because other tests share it."""
        self.order("stop")
        try:
            yield
        finally:
            self.order("start")


@pytest.fixture(scope="session")
def cluster():
    with TemporaryDirectory() as folder:
        cluster = Cluster(folder)
        cluster.order("start")
        yield cluster
        cluster.order("stop")


@pytest.fixture
def on_postgresql(cluster, tmp_path_factory):
    with Installation(tmp_path_factory.mktemp("postgresql"), cluster.url) as installation:
        yield installation


@pytest.fixture(params=["sqlite_installation", "on_postgresql"])
def either(request):
    """An installation on each database in turn."""
    return request.getfixturevalue(request.param)
