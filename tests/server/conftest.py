import pytest

from tests.servers import Installation


@pytest.fixture(scope="module")
def instances(tmp_path_factory):
    """Two servers on one database."""
    with Installation(tmp_path_factory.mktemp("instances")) as installation:
        yield [installation.serve("serve", "--workers", "1") for _ in range(2)]
