from functools import partial
from typing import Any
from uuid import UUID

from rest_framework import serializers
from rest_framework.exceptions import ValidationError
from rest_framework.request import Request
from rest_framework.response import Response

from games import players
from games.api import examples, id_tokens, idempotency, types
from games.api.endpoint import StrictEndpoint, operation
from games.api.players import NewPlayerSerializer, with_token
from noughts_api.http.limits import SignUpThrottle
from noughts_api.http.serializers import InputSerializer, OutputSerializer

KEY_FOR_A_NEW_CODE = idempotency.parameter(
    "A code is a secret and is not stored, so a resend makes a fresh one, which replaces the first."
)
KEY_FOR_A_NEW_TOKEN = idempotency.parameter(
    "A link code that is resent with the key that first used it works again, and the new token "
    "replaces the first. With `id_token`, a resend makes a fresh token."
)


class CreateTokenRequest(InputSerializer):
    """One of the two."""

    link_code = types.code(required=False)
    id_token = types.id_token(required=False)

    def validate(self, fields: dict[str, Any]) -> dict[str, Any]:
        fields = {name: value for name, value in fields.items() if value}
        advice = dict.fromkeys(self.fields, "Send either link_code or id_token.")
        if not fields:
            raise ValidationError(advice, code="required")
        if len(fields) > 1:
            raise ValidationError(advice, code="ambiguous")
        return fields


@types.example(examples.LINK_CODE)
class LinkCodeSerializer(OutputSerializer):
    code = serializers.CharField(help_text="Whoever has it can become you: show it to nobody else.")
    expires_at = serializers.DateTimeField()


class TokenSerializer(OutputSerializer):
    id = serializers.UUIDField()
    created_at = serializers.DateTimeField()
    current = serializers.BooleanField(help_text="Whether this request was sent with it.")


@types.example({"results": [examples.TOKEN]})
class TokenListSerializer(OutputSerializer):
    results = TokenSerializer(many=True, help_text="Newest first.")


class LinkCodes(StrictEndpoint):
    @operation(
        "createLinkCode",
        "Get a code for another device",
        parameters=[KEY_FOR_A_NEW_CODE],
        answer=LinkCodeSerializer,
        status=201,
        gives_secret=True,
    )
    def post(self, request: Request) -> Response:
        """It works once, lasts 10 minutes and replaces your earlier one."""
        code, expires_at = players.create_link_code(player=self.player)
        return self.respond({"code": code, "expires_at": expires_at})


class Tokens(StrictEndpoint):
    @operation(
        "createToken",
        "Sign in on this device",
        body=CreateTokenRequest,
        example={"link_code": "7GQ4-MZ2X-K9TD"},
        parameters=[KEY_FOR_A_NEW_TOKEN],
        answer=NewPlayerSerializer,
        status=201,
        refusals=["not_found"],
        needs_token=False,
    )
    def post(self, request: Request) -> Response:
        """An id token gives its account's player, who is made if there is none. A player's 21st
        token revokes one that was never used, or else the one that has gone unused longest."""
        if "link_code" in self.input:
            player, token = players.use_link_code(
                link_code=self.input["link_code"], idempotency_key=idempotency.key_of(request)
            )
        else:
            player, token = players.sign_in(
                identity=id_tokens.identity_of(self.input["id_token"]),
                before_sign_up=partial(SignUpThrottle().allow_request, request),
            )
        return self.respond(with_token(player, token))

    @operation("listTokens", "List your tokens", answer=TokenListSerializer)
    def get(self, request: Request) -> Response:
        tokens = list(self.player.tokens.all())
        hash_sent = players.digest(str(request.auth))
        for token in tokens:
            token.current = token.hash == hash_sent
        return self.respond({"results": tokens})


class OneToken(StrictEndpoint):
    @operation(
        "revokeToken",
        "Sign a device out",
        answer=None,
        status=204,
        refusals=["not_found", "last_token"],
    )
    def delete(self, request: Request, id: UUID) -> Response:
        """A guest cannot revoke their last token, since they could never come back."""
        players.revoke_token(player=self.player, token_id=id)
        return self.respond()
