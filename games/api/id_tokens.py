"""The JWTs of the app's own sign-in, checked by PyJWT."""

import logging
import re
import time
from functools import cache
from typing import Any

import jwt
from django.conf import settings

from games.models import MAX_ACCOUNT_ID_LENGTH
from noughts_api import gates
from noughts_api.http.problems import Problem, invalid, unavailable

logger = logging.getLogger(__name__)

LEEWAY_SECONDS = 60
FETCH_SECONDS = 3
CACHE_SECONDS = 600
COOLDOWN_SECONDS = 5  # For this long after a fetch, an unknown key id causes no other.
FAILURE_SECONDS = 1  # A failed fetch is not repeated until the 503's Retry-After has passed.

CAUSES: dict[type[Exception], str] = {
    jwt.ExpiredSignatureError: "It has expired. Get a fresh one.",
    jwt.ImmatureSignatureError: "It is not valid yet. Check the issuer's clock.",
    jwt.InvalidIssuerError: "Its issuer (iss) is not NOUGHTS_JWT_ISSUER.",
    jwt.InvalidAudienceError: "Its audience (aud) is not in NOUGHTS_JWT_AUDIENCE.",
    jwt.InvalidAlgorithmError: "Its algorithm (alg) is not that of the configured key.",
    jwt.InvalidSignatureError: "Its signature does not match the configured key.",
    jwt.DecodeError: "It is not a well-formed JWT. Send the id token alone.",
}


def account_of(id_token: str) -> str:
    if not settings.JWT_ISSUER:
        raise _bad("Sign-in is not set up: see NOUGHTS_JWT_JWKS_URL and NOUGHTS_JWT_SECRET.")
    try:
        id_token = id_token.strip()
        key, algorithm = _key_for(id_token)
        claims = jwt.decode(
            id_token,
            key,
            algorithms=[algorithm],
            issuer=settings.JWT_ISSUER,
            audience=settings.JWT_AUDIENCE,
            leeway=LEEWAY_SECONDS,
            options={"require": ["exp", "sub"]},
        )
    except jwt.InvalidTokenError as error:
        raise _bad(CAUSES.get(type(error), f"{str(error).rstrip('.')}.")) from None
    if not re.fullmatch(f"[^\0\ud800-\udfff]{{1,{MAX_ACCOUNT_ID_LENGTH}}}", claims["sub"]):
        raise _bad(f"Its subject (sub) must be text of 1 to {MAX_ACCOUNT_ID_LENGTH} characters.")
    return str(claims["sub"])


def _key_for(id_token: str) -> tuple[Any, str]:
    """The algorithm is the configured key's own. The token only says which key."""
    if settings.JWT_SECRET:
        return settings.JWT_SECRET, "HS256"
    key_id = jwt.get_unverified_header(id_token).get("kid", "")
    provider = _provider(settings.JWT_JWKS_URL)
    try:
        with gates.SIGN_IN.turn():
            key = provider.get_signing_key(key_id)
    except (jwt.PyJWTError, ValueError, OSError) as error:
        # PyJWT has no class of its own for this one.
        if str(error).startswith("Unable to find a signing key"):
            raise _bad("Its key (kid) is not among those at NOUGHTS_JWT_JWKS_URL.") from None
        logger.error("NOUGHTS_JWT_JWKS_URL: cannot fetch the keys: %s", error)
        raise unavailable("The sign-in provider's keys cannot be fetched") from None
    if not hasattr(key.key, "public_bytes"):  # Anybody could sign with a published secret.
        raise _bad("Its key at NOUGHTS_JWT_JWKS_URL is not a public key.")
    return key.key, key.algorithm_name


class Provider(jwt.PyJWKClient):
    """PyJWT's cooldown follows only a fetch that worked. This adds one after a failure."""

    retry_at = 0.0

    def fetch_data(self) -> Any:
        if time.monotonic() < self.retry_at:
            raise jwt.PyJWKClientConnectionError("The last fetch failed a moment ago.")
        try:
            return super().fetch_data()
        except Exception:
            self.retry_at = time.monotonic() + FAILURE_SECONDS
            raise


@cache
def _provider(url: str) -> jwt.PyJWKClient:
    return Provider(
        url,
        headers={"User-Agent": "noughts-api"},  # Some providers' firewalls refuse urllib's.
        timeout=FETCH_SECONDS,
        lifespan=CACHE_SECONDS,
        cooldown_duration=COOLDOWN_SECONDS,
    )


def _bad(cause: str) -> Problem:
    return invalid({"id_token": cause})
