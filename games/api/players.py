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
    name = Name(
        MAX_NAME_LENGTH,
        required=False,
        help_text="The name that opponents see. It is empty by default.",
    )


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
        allow_null=True,
        help_text="The `sub` of your id token, or null for a guest. Opponents never see it.",
    )
    account_provider = serializers.CharField(
        allow_null=True,
        help_text="The name of your sign-in provider, in lower case. Null for a guest, or if the "
        "provider has no name.",
    )


@types.example(examples.NEW_PLAYER)
class NewPlayerSerializer(PlayerSerializer):
    token = serializers.CharField(
        help_text="Store this token, because the service never shows it again."
    )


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
        """Makes a guest, who needs no sign-up. Store the token, and send it with every later
        request."""
        # `allow_request` counts this sign-up, and raises if there have been too many. It is called
        # here, and not among the view's throttles, so that an invalid request uses up no sign-up.
        SignUpThrottle().allow_request(request)
        player, token = players.create(**self.input)
        return self.respond(with_token(player, token))


class Me(StrictEndpoint):
    @operation("getPlayer", "Read your player", answer=PlayerSerializer)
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
        """Erases your name, data, devices and scores, and the games that you played alone. If you
        are in the middle of a round with somebody, you resign it. Your opponents keep the games
        that they shared with you, and their scores."""
        players.delete(player=self.player)
        return self.respond()


class Account(StrictEndpoint):
    @operation(
        "linkAccount",
        "Link an account from your app's sign-in",
        body=LinkAccountRequest,
        example={"id_token": "eyJ..."},
        answer_example=examples.PLAYER | {"account_id": "110169484474386276334"},
        answer=PlayerSerializer,
        refusals=["account_in_use", "already_linked"],
        own_transaction=True,
    )
    def post(self, request: Request) -> Response:
        """You keep your token and your history. On any other device, you can then send an id token
        of this account to createToken, to sign in as this player."""
        identity = id_tokens.identity_of(self.input["id_token"])
        return self.respond(players.link_account(player=self.player, identity=identity))

    def repeat(self, key: IdempotencyKey) -> Response:
        # A copy of the request may have linked the account since this one read the player.
        self.player.refresh_from_db()
        return self.respond(self.player)
