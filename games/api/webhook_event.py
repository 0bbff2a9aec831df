"""The body of a webhook, which the schema has as a component so that a receiver can be typed.

`games/jobs/payloads.py` writes the real bodies, and a test holds them to these serializers.
"""

from typing import Any

from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.settings import spectacular_settings
from rest_framework import serializers
from rest_framework.views import APIView

from games.api import types
from games.engine.variants import VARIANTS
from games.models import Ending, EventType, RemovalReason
from noughts_api.http.schema import Schema
from noughts_api.http.serializers import OutputSerializer


class WebhookDeviceSerializer(OutputSerializer):
    token_id = serializers.UUIDField()
    push_token = serializers.CharField()
    language = serializers.CharField(help_text="A tag such as `fr-CA`. Empty if none was set.")


class WebhookDataSerializer(OutputSerializer):
    """A field that does not apply to the type of event is null."""

    player_id = serializers.UUIDField(help_text="The player whom the event is for.")
    account_id = serializers.CharField(allow_null=True)
    account_provider = serializers.CharField(allow_null=True)
    game_id = serializers.UUIDField(allow_null=True)
    version = serializers.IntegerField(
        allow_null=True, help_text="The game's version at the time of the event."
    )
    variant = types.word(VARIANTS, allow_null=True)
    opponent_name = serializers.CharField(
        allow_null=True,
        help_text="The name that the opponent wrote. It is empty if they have no name or it is "
        "hidden, and null if they have been erased.",
    )
    deadline = serializers.DateTimeField(allow_null=True)
    outcome = types.word(["win", "loss", "draw", "aborted"], allow_null=True)
    ending = types.word(Ending.values, allow_null=True)
    rating_change = serializers.IntegerField(allow_null=True)
    reason = types.word(
        RemovalReason.values,
        "Why the challenge was removed. Null unless the event is `game.removed`.",
        allow_null=True,
    )
    superseded = serializers.BooleanField(
        help_text="True if the event has come too late to matter, as when the player has already "
        "moved. Do not notify the player then."
    )
    devices = WebhookDeviceSerializer(
        many=True, help_text="The player's devices that have a push token at the time of sending."
    )


class WebhookEventSerializer(OutputSerializer):
    """The body that the service posts to your webhook receiver."""

    type = types.word(EventType.values)
    timestamp = serializers.DateTimeField(help_text="When the event happened.")
    data = WebhookDataSerializer()  # type: ignore[assignment]


def add_to_schema(result: dict[str, Any], generator: SchemaGenerator, **_: Any) -> dict[str, Any]:
    """A hook of drf-spectacular, which by itself lists only the types that an operation uses."""
    inspector = Schema()
    inspector.view = APIView(request=None)
    inspector.registry = generator.registry
    inspector.resolve_serializer(WebhookEventSerializer(), "response")
    result["components"] = generator.registry.build(spectacular_settings.APPEND_COMPONENTS)
    return result
