import pytest

from games.api import signing_keys
from noughts_api.providers import Provider
from tests.client import ok
from tests.provider import CLAIMS, providing


@pytest.fixture
def schema(anyone):
    return ok(anyone.get("/openapi.json"))


@pytest.fixture
def provider(settings, db):
    with providing() as provider:
        settings.JWT_PROVIDERS = [Provider(None, provider.url, "", [CLAIMS["iss"]], ["web", "app"])]
        signing_keys._by_url.clear()
        yield provider
