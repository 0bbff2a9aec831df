import re
from functools import partial
from typing import Any
from uuid import UUID

from drf_spectacular.utils import OpenApiExample, OpenApiParameter
from rest_framework import serializers
from rest_framework.exceptions import ValidationError
from rest_framework.request import Request
from rest_framework.response import Response

from games import players, refusals
from games.api import examples, id_tokens, idempotency, types
from games.api.endpoint import StrictEndpoint, operation
from games.api.names import Label
from games.api.players import NewPlayerSerializer, with_token
from games.models import MAX_LABEL_LENGTH, MAX_LANGUAGE_LENGTH, MAX_PUSH_TOKEN_LENGTH, Token
from noughts_api.http.fields import Text
from noughts_api.http.limits import SignUpThrottle
from noughts_api.http.serializers import InputSerializer, OutputSerializer

CURRENT = "current"
ID_IN_PATH = OpenApiParameter(
    "id",
    str,
    "path",
    description=f"A token's id, or `{CURRENT}` for the token that this request is sent with.",
    examples=[OpenApiExample("This device", CURRENT)],
)
LANGUAGE_TAG = re.compile("[A-Za-z]{2,3}(-[A-Za-z0-9]{1,8})*")
# A phone writes its locale as fr_CA, and may add to it, as in zh_CN_#Hans or en_US@rg=gbzzzz.
LOCALE_SUFFIX = re.compile(r"(?<=[A-Za-z0-9])(_{1,2}#|@|\.).*")
KEY_FOR_A_NEW_CODE = idempotency.parameter(
    "The key has no effect here. A link code is a secret that the service does not "
    "store, so a resend makes a new code, which replaces the first."
)
KEY_FOR_A_NEW_TOKEN = idempotency.parameter(
    "If the answer is lost, resend the link code with the same key. You get a new "
    "token, which replaces the lost one. With `id_token`, every request makes a new "
    "token."
)


class CreateTokenRequest(InputSerializer):
    """Send either `link_code` or `id_token`."""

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


class UpdateTokenRequest(InputSerializer):
    """A field that is missing or null stays as it was. To clear a field, send empty text."""

    label = Label(
        MAX_LABEL_LENGTH,
        required=False,
        help_text="A name for the device, such as `Kitchen tablet`.",
    )  # type: ignore[assignment]
    push_token = Text(
        MAX_PUSH_TOKEN_LENGTH,
        advice=f"Use a string of up to {MAX_PUSH_TOKEN_LENGTH} characters. Send JSON as a string.",
        required=False,
        help_text="The device's address at your push service, such as FCM's token or a Web Push "
        "subscription. If another device of any player has the same push token, that "
        "device loses it.",
    )
    language = Text(
        MAX_LANGUAGE_LENGTH,
        advice="Use a language tag, such as en or fr-CA.",
        required=False,
        help_text="The language for this device's notifications, as a tag such as `fr-CA`.",
    )

    def validate_language(self, language: str) -> str:
        tag = LOCALE_SUFFIX.sub("", language.strip()).replace("_", "-")
        if tag and not LANGUAGE_TAG.fullmatch(tag):
            self.fields["language"].fail("invalid")
        return tag


@types.example(examples.LINK_CODE)
class LinkCodeSerializer(OutputSerializer):
    code = serializers.CharField(
        help_text="Anybody who has this code can sign in as you, so keep it private."
    )
    expires_at = serializers.DateTimeField()


@types.example(examples.TOKEN)
class TokenSerializer(OutputSerializer):
    id = serializers.UUIDField()
    created_at = serializers.DateTimeField()
    current = serializers.BooleanField(help_text="True if this request was sent with this token.")
    label = serializers.CharField(help_text="Empty until updateToken sets it.")  # type: ignore[assignment]
    push_token = serializers.CharField(help_text="Empty until updateToken sets it.")
    language = serializers.CharField(help_text="Empty until updateToken sets it.")


@types.example({"results": [examples.TOKEN]})
class TokenListSerializer(OutputSerializer):
    results = TokenSerializer(
        many=True, help_text="One token for each of your devices, starting with the newest."
    )


def hash_sent_with(request: Request) -> str:
    return players.digest(str(request.auth))


def mark_if_current(token: Token, request: Request) -> Token:
    token.current = token.hash == hash_sent_with(request)
    return token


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
        """The other device sends the code to createToken. A code works once, and lasts 10 minutes.
        A new code replaces your earlier code."""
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
        """Exchanges a link code or an id token for a token. If the id token's account has no player
        yet, the service makes one. A player can have 20 tokens. To make room for another, the
        service revokes a token that was never used, or else the token that has gone unused
        longest."""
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
        tokens = [mark_if_current(token, request) for token in self.player.tokens.all()]
        return self.respond({"results": tokens})


class OneToken(StrictEndpoint):
    def token_id(self, id_in_path: str) -> UUID:
        if id_in_path != CURRENT:
            return UUID(id_in_path)
        token = self.player.tokens.filter(hash=hash_sent_with(self.request)).first()
        if token is None:
            raise refusals.NO_SUCH_TOKEN()  # Another device has revoked it just now.
        return token.id

    @operation(
        "updateToken",
        "Describe a device",
        parameters=[ID_IN_PATH],
        body=UpdateTokenRequest,
        example={"push_token": "fcm-...", "language": "fr-CA"},
        answer=TokenSerializer,
        refusals=["not_found"],
    )
    def patch(self, request: Request, id: str) -> Response:
        """Sets the label, the push token or the language of one of your devices. Each webhook about
        you lists the devices that have a push token."""
        token = players.update_device(player=self.player, token_id=self.token_id(id), **self.input)
        return self.respond(mark_if_current(token, request))

    @operation(
        "revokeToken",
        "Sign a device out",
        parameters=[ID_IN_PATH],
        answer=None,
        status=204,
        refusals=["not_found", "last_token"],
    )
    def delete(self, request: Request, id: str) -> Response:
        """The token stops working at once. A guest cannot revoke their last token, because they
        could never come back."""
        players.revoke_token(player=self.player, token_id=self.token_id(id))
        return self.respond()
