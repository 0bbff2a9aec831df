import os

import pytest


@pytest.fixture(autouse=True)
def no_certificates(monkeypatch):
    """Each sender of webhooks would be slow to load the machine's, and no receiver here has TLS."""
    monkeypatch.setenv("SSL_CERT_FILE", os.devnull)
