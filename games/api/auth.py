"""Bearer tokens, the API's only credential."""

from drf_spectacular.extensions import OpenApiAuthenticationExtension
from drf_spectacular.openapi import AutoSchema
from rest_framework.authentication import BaseAuthentication
from rest_framework.request import Request

from games import players
from games.models import Player
from noughts_api.http.limits import PLAYER_LIMIT
from noughts_api.http.problems import Problem


class BearerToken(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[Player, None]:
        match request.META.get("HTTP_AUTHORIZATION", "").split():
            case [scheme, token] if scheme.lower() == "bearer":
                if player := players.identify(token):
                    PLAYER_LIMIT.count(request._request, player.id)
                    return player, None
                why = "This token is not known."
            case _:
                why = 'Send the header "Authorization: Bearer <token>".'
        raise Problem("unauthenticated", f"{why} POST /api/v1/players gives you a token.")


class BearerTokenScheme(OpenApiAuthenticationExtension):
    target_class = BearerToken
    name = "bearerAuth"

    def get_security_definition(self, auto_schema: AutoSchema) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer", "description": "The token from createPlayer."}
