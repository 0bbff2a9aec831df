"""The JWTs of the app's own sign-in, checked by PyJWT."""

import re
from typing import Any

import jwt
from django.conf import settings

from games.api import signing_keys
from games.faults import Fault
from games.models import MAX_ACCOUNT_ID_LENGTH
from games.players import Identity
from noughts_api.http.problems import Problem, invalid, unavailable
from noughts_api.providers import Provider

LEEWAY_SECONDS = 60
STORABLE_SUBJECT = re.compile(f"[^\0\ud800-\udfff]{{1,{MAX_ACCOUNT_ID_LENGTH}}}")

EXPIRED = Fault("expired", "It has expired. Get a fresh one.")
CAUSES: dict[type[Exception], str] = {
    jwt.ImmatureSignatureError: "It is not valid yet. Check the issuer's clock.",
    jwt.InvalidAlgorithmError: "Its algorithm (alg) is not that of the configured key.",
    jwt.InvalidSignatureError: "Its signature does not match the configured key.",
    jwt.DecodeError: "It is not a well-formed JWT. Send the id token alone.",
}


def identity_of(id_token: str) -> Identity:
    """Whom a valid id token stands for. Any other token is a 400 with its cause."""
    id_token = id_token.strip()
    try:
        provider = _provider_of(id_token)
        claims = _verified_claims(id_token, provider)
    except jwt.ExpiredSignatureError:
        raise invalid({"id_token": EXPIRED}) from None
    except jwt.InvalidTokenError as error:
        raise _bad(CAUSES.get(type(error), f"{str(error).rstrip('.')}.")) from None
    subject = str(claims["sub"])
    if not STORABLE_SUBJECT.fullmatch(subject):
        raise _bad(f"Its subject (sub) must be text of 1 to {MAX_ACCOUNT_ID_LENGTH} characters.")
    return Identity(subject, provider.issuers_alike(claims["iss"]), provider.name)


def _provider_of(id_token: str) -> Provider:
    """Returns the sign-in provider for the token's issuer, or refuses an unknown issuer.

    The token is not verified yet. Its issuer only chooses whose keys will verify it.
    """
    providers: list[Provider] = settings.JWT_PROVIDERS
    if not providers:
        raise _bad("Sign-in is not set up: see NOUGHTS_JWT_JWKS_URL and NOUGHTS_JWT_SECRET.")
    claims = jwt.decode(id_token, options={"verify_signature": False})
    if "iss" not in claims:
        raise jwt.MissingRequiredClaimError("iss")
    for provider in providers:
        if claims["iss"] in provider.issuers:
            return provider
    variables = " or ".join(provider.variable("ISSUER") for provider in providers)
    raise _bad(f"Its issuer (iss) is not {variables}.")


def _verified_claims(id_token: str, provider: Provider) -> dict[str, Any]:
    key, algorithm = _key_for(id_token, provider)
    try:
        return jwt.decode(
            id_token,
            key,
            algorithms=[algorithm],
            issuer=provider.issuers,
            audience=provider.audiences,
            leeway=LEEWAY_SECONDS,
            options={"require": ["exp", "sub"]},
        )
    except jwt.InvalidAudienceError:
        raise _bad(f"Its audience (aud) is not in {provider.variable('AUDIENCE')}.") from None


def _key_for(id_token: str, provider: Provider) -> tuple[Any, str]:
    """Returns the provider's key and algorithm with which to verify the token.

    The token only says which key, and never which algorithm. This may fetch the provider's keys,
    and raises a 503 if that fails.
    """
    if provider.secret:
        return provider.secret, "HS256"
    key_id = jwt.get_unverified_header(id_token).get("kid", "")
    try:
        key = signing_keys.of(provider).get(key_id)
    except signing_keys.KeysUnavailable:
        raise unavailable("The sign-in provider's keys cannot be fetched") from None
    if key is None:
        raise _bad(f"Its key (kid) is not among those at {provider.variable('JWKS_URL')}.")
    # Anybody could sign with a published secret.
    if not hasattr(key.key, "public_bytes"):
        raise _bad(f"Its key at {provider.variable('JWKS_URL')} is not a public key.")
    return key.key, key.algorithm_name


def _bad(cause: str) -> Problem:
    return invalid({"id_token": Fault("invalid", cause)})
