"""Fields that several resources share.

In responses only marks, statuses and values are enums. Other words are plain strings, so that an
installed app survives a new one.
"""

import json
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, TypeVar

from drf_spectacular.utils import OpenApiExample, extend_schema_serializer
from rest_framework import serializers

from games.engine.opponents import DIFFICULTIES
from games.engine.solver import Value
from games.engine.variants import VARIANTS
from games.models import MARKS, MAX_TURN_SECONDS, MIN_TURN_SECONDS, Mode, Status
from noughts_api.http.fields import Choice, OutputSerializer, Text, WholeNumber

S = TypeVar("S", bound=OutputSerializer)

MAX_VERSION = 2**31 - 1

mark = partial(Choice, "Mark", MARKS)
status = partial(Choice, "GameStatus", Status.values)
value = partial(Choice, "MoveValue", Value)
mode = partial(Choice, "Mode", Mode.values)
variant = partial(Choice, "VariantName", VARIANTS)
difficulty = partial(Choice, "DifficultyName", DIFFICULTIES)
code = partial(
    Text, 2000, help_text="In any letter case, with or without dashes or spaces, or within a link."
)
id_token = partial(Text, 16_000, help_text="A JWT from your app's own sign-in.")
turn_seconds = partial(WholeNumber, MIN_TURN_SECONDS, MAX_TURN_SECONDS, required=False)
timeout = partial(WholeNumber, 0, 55, default=25, help_text="Seconds.")
version = partial(
    WholeNumber,
    0,
    MAX_VERSION,
    required=False,
    help_text="The version that you last saw. With it, a resent request never acts twice.",
)


def example(value: object) -> Callable[[type[S]], type[S]]:
    """Shows in the schema what the decorated serializer really makes of `value`."""

    def decorate(shape: type[S]) -> type[S]:
        data = json.loads(json.dumps(shape(value).data))
        shown = OpenApiExample(shape.__name__.removesuffix("Serializer"), data)
        return extend_schema_serializer(examples=[shown])(shape)

    return decorate


def word(known: Iterable[str], note: str = "", **options: Any) -> serializers.CharField:
    words = ", ".join(f"`{word}`" for word in known)
    return serializers.CharField(help_text=f"{words}; more may come. {note}".strip(), **options)


def squares(help_text: str, **options: Any) -> serializers.ListField:
    return serializers.ListField(child=serializers.IntegerField(), help_text=help_text, **options)


def lines() -> serializers.ListField:
    help_text = "Every completed line, as its squares."
    return serializers.ListField(child=squares(""), help_text=help_text)


def size() -> serializers.IntegerField:
    return serializers.IntegerField(help_text="The squares along a side of the board.")


def board(**options: Any) -> serializers.CharField:
    help_text = "`X`, `O` or `-` for each square, square 0 first."
    return serializers.CharField(help_text=help_text, **options)


played_difficulty = partial(
    word, DIFFICULTIES, "Null unless the mode is `computer`.", allow_null=True
)
your_mark = partial(mark, allow_null=True, help_text="Your mark. Null in a local game.")


class OpponentPlayerSerializer(OutputSerializer):
    id = serializers.UUIDField()
    name = serializers.CharField(help_text="Chosen by that player: show it as text, never markup.")
