"""The public keys that a sign-in provider publishes, kept so that its outages are not ours."""

import logging
import math
import threading
import time
from http.client import HTTPException

import jwt

from noughts_api import gates
from noughts_api.providers import Provider

logger = logging.getLogger(__name__)

FETCH_SECONDS = 3
FRESH_SECONDS = 600  # After this long, the keys are fetched again.
USABLE_SECONDS = 24 * 3600  # Until then they still serve, if they cannot be fetched.
# These are the pauses after a fetch, during which there is no other.
PAUSE_AFTER_SUCCESS = 5  # A key id that is still unknown is simply wrong.
PAUSE_WITHOUT_KEY = 1  # This is the Retry-After of the 503.
PAUSE_WITH_OLD_KEY = 60  # Each try may delay a sign-in that the old key can serve.


class KeysUnavailable(Exception):
    """The provider's keys cannot be fetched, and the one that is wanted is not among the old."""


class SigningKeys:
    def __init__(self, provider: Provider) -> None:
        self.provider = provider
        self.client = jwt.PyJWKClient(
            provider.jwks_url,
            cache_jwk_set=False,
            headers={"User-Agent": "noughts-api"},  # Some providers' firewalls refuse urllib's.
            timeout=FETCH_SECONDS,
        )
        self.keys: dict[str, jwt.PyJWK] = {}
        self.fetched_at = -math.inf
        self.failed_at = -math.inf
        self.fetching = threading.Lock()

    def get(self, key_id: str) -> jwt.PyJWK | None:
        """Returns the key with this id, or None if the provider has no such key.

        The keys are fetched first if they are due. Raises KeysUnavailable if the key is not cached
        and the last fetch failed.
        """
        # A request that a cached key can serve does not wait for a fetch that is under way.
        can_use_cache = self.fetching.locked() and self._usable_key(key_id)
        if self._should_fetch(key_id) and not can_use_cache:
            # At this gate, a slow provider holds up only other sign-ins.
            with gates.SIGN_IN.turn(), self.fetching:
                # Another request may have fetched them while this one waited.
                if self._should_fetch(key_id):
                    self._fetch()
        key = self._usable_key(key_id)
        if key is None and self.failed_at > self.fetched_at:
            raise KeysUnavailable
        return key

    def _usable_key(self, key_id: str) -> jwt.PyJWK | None:
        is_too_old = time.monotonic() - self.fetched_at > USABLE_SECONDS
        return None if is_too_old else self.keys.get(key_id)

    def _should_fetch(self, key_id: str) -> bool:
        """Returns whether to fetch the keys now. That is sooner if the wanted key is missing."""
        since_fetch = time.monotonic() - self.fetched_at
        since_failure = time.monotonic() - self.failed_at
        if self._usable_key(key_id):
            return since_fetch >= FRESH_SECONDS and since_failure >= PAUSE_WITH_OLD_KEY
        return since_fetch >= PAUSE_AFTER_SUCCESS and since_failure >= PAUSE_WITHOUT_KEY

    def _fetch(self) -> None:
        url_variable = self.provider.variable("JWKS_URL")
        try:
            self.keys = _signing_keys(self.client.fetch_data())
        except (jwt.PyJWTError, HTTPException, OSError, ValueError) as error:
            self.failed_at = time.monotonic()
            logger.error("%s: cannot fetch the keys: %s", url_variable, error)
            return
        self.fetched_at = time.monotonic()
        if not self.keys:
            logger.error(
                "%s: the key set is empty. If the provider signs with a shared secret, as older "
                "Supabase projects do, set %s instead.",
                url_variable,
                self.provider.variable("SECRET"),
            )


def _signing_keys(document: object) -> dict[str, jwt.PyJWK]:
    """The keys in a JWKS that are meant for signatures, by their ids."""
    listed = document.get("keys") if isinstance(document, dict) else None
    if not isinstance(listed, list) or not all(isinstance(key, dict) for key in listed):
        raise ValueError("The answer is not a key set.")
    keys = jwt.PyJWKSet(listed).keys if listed else []
    return {key.key_id: key for key in keys if key.key_id and key.public_key_use in ("sig", None)}


_by_url: dict[str, SigningKeys] = {}


def of(provider: Provider) -> SigningKeys:
    url = provider.jwks_url
    if url not in _by_url:
        # If two threads get here at once, both must end up with the same object.
        _by_url.setdefault(url, SigningKeys(provider))
    return _by_url[url]
