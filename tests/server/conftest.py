import pytest

from tests.client import ok
from tests.provider import SIGN_IN
from tests.server.instances import assert_no_deadlock, on_both
from tests.servers import Installation


@pytest.fixture(scope="module")
def instances(tmp_path_factory):
    """Two servers on one database."""
    with Installation(tmp_path_factory.mktemp("instances")) as installation:
        yield [installation.serve("serve", "--workers", "1", **SIGN_IN) for _ in range(2)]


@pytest.fixture
def acquaintances(instances):
    """Makes two players who have had a round. Each has a client for each instance."""

    def pair():
        ada, bob = on_both(instances), on_both(instances)
        for first, second in (ada, bob):
            second.me = first.me
        ok(ada[0].change(ada[0].host(bob[1]), "resign"))
        return ada, bob

    yield pair
    assert_no_deadlock(instances)
