import pytest

from tests.client import ok


@pytest.fixture
def schema(anyone):
    return ok(anyone.get("/openapi.json"))
