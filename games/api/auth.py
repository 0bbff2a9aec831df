"""Bearer tokens, the API's only credential."""

from rest_framework.authentication import BaseAuthentication
from rest_framework.request import Request

from games import players
from games.models import Player
from noughts_api.http.problems import Problem


class BearerToken(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[Player, None]:
        match request.META.get("HTTP_AUTHORIZATION", "").split():
            case [scheme, token] if scheme.lower() == "bearer":
                if player := players.identify(token):
                    return player, None
                why = "This token is not known."
            case _:
                why = 'Send the header "Authorization: Bearer <token>".'
        raise Problem("unauthenticated", f"{why} POST /api/v1/players gives you a token.")

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"
