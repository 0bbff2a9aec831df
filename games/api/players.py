from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from games import players
from games.api import examples, id_tokens, types
from games.api.endpoint import StrictEndpoint, operation
from games.api.names import Name
from games.models import MAX_NAME_LENGTH, IdempotencyKey, Player
from noughts_api.http.limits import SignUpThrottle
from noughts_api.http.serializers import InputSerializer, OutputSerializer


class CreatePlayerRequest(InputSerializer):
    name = Name(MAX_NAME_LENGTH, required=False, help_text="Shown to opponents. Default empty.")


class UpdatePlayerRequest(InputSerializer):
    name = Name(MAX_NAME_LENGTH)


class LinkAccountRequest(InputSerializer):
    id_token = types.id_token()


@types.example(examples.PLAYER)
class PlayerSerializer(OutputSerializer):
    id = serializers.UUIDField()
    name = serializers.CharField()
    created_at = serializers.DateTimeField()
    account_id = serializers.CharField(
        allow_null=True, help_text="The `sub` of your id token. Opponents never see it."
    )
    account_provider = serializers.CharField(
        allow_null=True, help_text="The provider's name in lower case. Null if it has none."
    )


@types.example(examples.NEW_PLAYER)
class NewPlayerSerializer(PlayerSerializer):
    token = serializers.CharField(help_text="Keep it: it is never shown again.")


def with_token(player: Player, token: str) -> Player:
    """The player as NewPlayerSerializer reads it."""
    player.token = token  # type: ignore[attr-defined]
    return player


class Players(StrictEndpoint):
    @operation(
        "createPlayer",
        "Become a guest",
        body=CreatePlayerRequest,
        example={"name": "Guest"},
        answer=NewPlayerSerializer,
        status=201,
        needs_token=False,
    )
    def post(self, request: Request) -> Response:
        """There is no sign-up. Keep the token and send it with every other request."""
        # `allow_request` counts this sign-up, and raises if there have been too many. It is called
        # here, and not among the view's throttles, so that an invalid request uses up no sign-up.
        SignUpThrottle().allow_request(request)
        player, token = players.create(**self.input)
        return self.respond(with_token(player, token))


class Me(StrictEndpoint):
    @operation("getPlayer", "Read yourself", answer=PlayerSerializer)
    def get(self, request: Request) -> Response:
        return self.respond(self.player)

    @operation(
        "updatePlayer",
        "Change your name",
        body=UpdatePlayerRequest,
        example={"name": "Guest"},
        answer=PlayerSerializer,
    )
    def patch(self, request: Request) -> Response:
        return self.respond(players.rename(player=self.player, **self.input))

    @operation("deletePlayer", "Erase yourself", answer=None, status=204)
    def delete(self, request: Request) -> Response:
        """Erases your name, data, devices, scores and unshared games. In a shared game it resigns
        any open round and empties your seat; the other player keeps their rounds and score."""
        players.delete(player=self.player)
        return self.respond()


class Account(StrictEndpoint):
    @operation(
        "linkAccount",
        "Give yourself an account",
        body=LinkAccountRequest,
        example={"id_token": "eyJ..."},
        answer_example=examples.PLAYER | {"account_id": "110169484474386276334"},
        answer=PlayerSerializer,
        refusals=["account_in_use", "already_linked"],
        own_transaction=True,
    )
    def post(self, request: Request) -> Response:
        """You keep all your history, and createToken then signs in to you from any device."""
        identity = id_tokens.identity_of(self.input["id_token"])
        return self.respond(players.link_account(player=self.player, identity=identity))

    def repeat(self, key: IdempotencyKey) -> Response:
        # A copy of the request may have linked the account since this one read the player.
        self.player.refresh_from_db()
        return self.respond(self.player)
