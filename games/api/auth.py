"""Bearer tokens, the API's only credential."""

from collections.abc import Collection
from uuid import UUID

from django.conf import settings
from rest_framework.authentication import BaseAuthentication
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.request import Request

from games import players
from games.models import Player, Token
from noughts_api.http.problems import CHALLENGE

SIGN_UP = f"POST {settings.URL_PREFIX}/api/v1/players gives you a token."
NO_TOKEN = f'Send the header "Authorization: Bearer <token>". {SIGN_UP}'
UNKNOWN_TOKEN = f"This token is not known. {SIGN_UP}"
BEARER_TWICE = 'The header says "Bearer" twice. Paste the token alone, from "nt_" on.'


class BearerToken(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[Player, str] | None:
        header = request.META.get("HTTP_AUTHORIZATION", "")
        if _says_bearer_twice(header):
            raise AuthenticationFailed(BEARER_TWICE)
        token = _token_in(header)
        if token is None:
            return None
        player = players.identify(token)
        if player is None:
            raise AuthenticationFailed(UNKNOWN_TOKEN)
        return player, token

    def authenticate_header(self, request: Request) -> str:
        header = request.META.get("HTTP_AUTHORIZATION", "")
        if _token_in(header) or _says_bearer_twice(header):
            return f'{CHALLENGE}, error="invalid_token"'
        return CHALLENGE


def player_ids_for(headers: Collection[str]) -> dict[str, UUID]:
    """The player's id for each Authorization header that is valid, in one query."""
    digests = {}
    for header in headers:
        token = _token_in(header)
        if token:
            digests[header] = players.digest(token)
    tokens = Token.objects.filter(hash__in=digests.values()).order_by()
    owners = dict(tokens.values_list("hash", "player_id"))
    return {header: owners[digest] for header, digest in digests.items() if digest in owners}


def _token_in(header: str) -> str | None:
    words = header.split()
    if len(words) == 2 and words[0].lower() == "bearer":
        return words[1]
    return None


def _says_bearer_twice(header: str) -> bool:
    words = header.lower().split()
    return len(words) == 3 and words[:2] == ["bearer", "bearer"]
