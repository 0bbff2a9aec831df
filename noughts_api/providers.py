"""Reads the sign-in providers from the variables that docs/apps/sign-in.md describes."""

import os
import re
from typing import NamedTuple

from noughts_api import config
from noughts_api.config import list_of, setting

MAX_NAME_LENGTH = 64
NAMED_VARIABLE = re.compile(r"NOUGHTS_JWT_(.+)_(JWKS_URL|SECRET|ISSUER|AUDIENCE)")


class Provider(NamedTuple):
    name: str | None  # It is in lower case, or None for the unnamed provider.
    jwks_url: str
    secret: str
    issuers: list[str]
    audiences: list[str]

    def issuers_alike(self, issuer: str) -> list[str]:
        """Returns this issuer, followed by the provider's other issuers, which have the same users.

        A setting such as "CN=a,O=b" could be one issuer or a list of two, so `self.issuers` holds
        it both whole and split. The issuer that the token names shows which was meant.
        """
        if "," in issuer:
            return [issuer]  # The whole value was meant as one issuer.
        return [issuer, *(one for one in self.issuers if one != issuer and "," not in one)]

    def variable(self, part: str) -> str:
        """Returns the name of a variable of this provider, such as NOUGHTS_JWT_APPLE_ISSUER."""
        return f"NOUGHTS_JWT_{self.name.upper()}_{part}" if self.name else f"NOUGHTS_JWT_{part}"


def issuers(text: str) -> list[str]:
    """Splits a list of issuers at its commas only, since an issuer may have spaces in it."""
    listed = [issuer.strip() for issuer in text.split(",") if issuer.strip()]
    # The whole text is kept too, because it may be one issuer with a comma, such as "CN=a,O=b".
    return [*listed, text] if len(listed) > 1 else listed


def read_all() -> list[Provider]:
    """Returns the providers that are set, the unnamed one first. A faulty one stops start-up."""
    unnamed = Provider(
        name=None,
        jwks_url=setting("NOUGHTS_JWT_JWKS_URL", config.public_url),
        secret=setting("NOUGHTS_JWT_SECRET", config.shared_secret),
        issuers=setting("NOUGHTS_JWT_ISSUER", issuers),
        audiences=setting("NOUGHTS_JWT_AUDIENCE", list_of(str)),
    )
    providers = [unnamed, *_read_named()]
    _check(providers)
    return [provider for provider in providers if provider.issuers]


def _read_named() -> list[Provider]:
    names = set()
    for variable, value in os.environ.items():
        match = NAMED_VARIABLE.fullmatch(variable)
        if not match or not value.strip():
            continue
        if not re.fullmatch(f"[A-Z0-9]{{1,{MAX_NAME_LENGTH}}}", match[1]):
            advice = f"name the provider with up to {MAX_NAME_LENGTH} capital letters and digits."
            raise SystemExit(f"{variable}: {advice}")
        names.add(match[1])
    return [
        Provider(
            name=name.lower(),
            jwks_url=setting(f"NOUGHTS_JWT_{name}_JWKS_URL", config.public_url),
            secret=setting(f"NOUGHTS_JWT_{name}_SECRET", config.shared_secret),
            issuers=setting(f"NOUGHTS_JWT_{name}_ISSUER", issuers),
            audiences=setting(f"NOUGHTS_JWT_{name}_AUDIENCE", list_of(str)),
        )
        for name in sorted(names)
    ]


def _check(providers: list[Provider]) -> None:
    """Stops start-up if a provider lacks a part, or if two share an issuer."""
    owners: dict[str, Provider] = {}
    for provider in providers:
        _check_parts(provider)
        for issuer in provider.issuers:
            owner = owners.setdefault(issuer, provider)
            if owner is not provider:
                raise SystemExit(
                    f"{provider.variable('ISSUER')}: {issuer!r} is in {owner.variable('ISSUER')} "
                    "too. Give each issuer to one provider, with all of its audiences."
                )


def _check_parts(provider: Provider) -> None:
    url_variable = provider.variable("JWKS_URL")
    secret_variable = provider.variable("SECRET")
    if provider.jwks_url and provider.secret:
        raise SystemExit(f"{secret_variable}: set either this or {url_variable}, not both.")
    parts = {
        secret_variable if provider.secret else url_variable: provider.secret or provider.jwks_url,
        provider.variable("ISSUER"): provider.issuers,
        provider.variable("AUDIENCE"): provider.audiences,
    }
    config.together(**parts)
