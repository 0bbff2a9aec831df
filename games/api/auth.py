"""Bearer tokens, the API's only credential."""

from collections.abc import Collection
from uuid import UUID

from django.conf import settings
from rest_framework.authentication import BaseAuthentication
from rest_framework.request import Request

from games import players
from games.models import Player, Token
from noughts_api.http.problems import CHALLENGE, Problem

SIGN_UP = f"POST {settings.URL_PREFIX}/api/v1/players gives you a token."


class BearerToken(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[Player, str]:
        match request.META.get("HTTP_AUTHORIZATION", "").split():
            case [scheme, token] if scheme.lower() == "bearer":
                if player := players.identify(token):
                    return player, token
                why = f"This token is not known. {SIGN_UP}"
            case [scheme, again, _] if scheme.lower() == again.lower() == "bearer":
                why = 'The header says "Bearer" twice. Paste the token alone, from "nt_" on.'
            case _:
                why = f'Send the header "Authorization: Bearer <token>". {SIGN_UP}'
                raise Problem("unauthenticated", why)
        challenge = f'{CHALLENGE}, error="invalid_token"'
        raise Problem("unauthenticated", why, headers={"WWW-Authenticate": challenge})

    def authenticate_header(self, request: Request) -> str:
        return CHALLENGE


def player_ids_for(headers: Collection[str]) -> dict[str, UUID]:
    """The player's id for each Authorization header that is valid, in one query."""
    digests = {}
    for header in headers:
        match header.split():
            case [scheme, token] if scheme.lower() == "bearer":
                digests[header] = players.digest(token)
    tokens = Token.objects.filter(hash__in=digests.values()).order_by()
    owners = dict(tokens.values_list("hash", "player_id"))
    return {header: owners[digest] for header, digest in digests.items() if digest in owners}
