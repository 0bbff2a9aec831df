"""Fields that several resources share. Each function makes one, and passes on DRF's options.

Only marks, statuses and values are enums. Other words are plain strings, in answers and requests
alike, so that an installed app survives a new one and can send it back.
"""

import json
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from drf_spectacular.utils import OpenApiExample, OpenApiParameter, extend_schema_serializer
from rest_framework import serializers

from games.engine.solver import Value
from games.engine.variants import VARIANTS, difficulty_names
from games.models import MARKS, MAX_TURN_SECONDS, MIN_TURN_SECONDS, Mode, Status
from noughts_api.http.fields import Choice, OpenChoice, Text, WholeNumber, known_words
from noughts_api.http.serializers import OutputSerializer

S = TypeVar("S", bound=OutputSerializer)

MAX_VERSION = 2**31 - 1
VARIANT_IN_PATH = OpenApiParameter(
    "variant",
    str,
    "path",
    description=known_words(VARIANTS),
    examples=[OpenApiExample("Classic", "classic")],
)


def example(answer: dict[str, Any]) -> Callable[[type[S]], type[S]]:
    """Shows `answer` in the schema as the decorated serializer's example."""

    def decorate(serializer_class: type[S]) -> type[S]:
        name = serializer_class.__name__.removesuffix("Serializer")
        as_json = json.loads(json.dumps(answer))  # This turns enums and tuples into plain values.
        return extend_schema_serializer(
            examples=[OpenApiExample(name, as_json, response_only=True)]
        )(serializer_class)

    return decorate


# Enums


def mark(**options: Any) -> Choice:
    return Choice("Mark", MARKS, **options)


def your_mark(**options: Any) -> Choice:
    return mark(
        allow_null=True,
        help_text="Your mark. Null in a local game. It means nothing while a search waits.",
        **options,
    )


def status(**options: Any) -> Choice:
    return Choice("GameStatus", Status.values, **options)


def move_value(**options: Any) -> Choice:
    return Choice("MoveValue", list(Value), **options)


# Words that may grow


def mode(**options: Any) -> Choice:
    return OpenChoice("Mode", Mode.values, **options)


def variant(**options: Any) -> Choice:
    return OpenChoice("VariantName", lambda: VARIANTS, **options)


def difficulty(**options: Any) -> Choice:
    """A difficulty of any variant. Only the game can tell whether it has that one."""
    return OpenChoice("DifficultyName", difficulty_names, **options)


# Fields of requests


def code(**options: Any) -> Text:
    help_text = "In any letter case, with or without dashes or spaces, or within a link."
    return Text(2000, help_text=help_text, **options)


def id_token(**options: Any) -> Text:
    return Text(16_000, help_text="A JWT from your app's own sign-in.", **options)


def turn_seconds(help_text: str) -> WholeNumber:
    return WholeNumber(MIN_TURN_SECONDS, MAX_TURN_SECONDS, required=False, help_text=help_text)


def timeout() -> WholeNumber:
    return WholeNumber(0, 55, default=25, help_text="Seconds.")


def version() -> WholeNumber:
    help_text = "The version that you last saw. With it, a resent request never acts twice."
    return WholeNumber(0, MAX_VERSION, required=False, help_text=help_text)


# Fields of answers


def word(known: Iterable[str], note: str = "", **options: Any) -> serializers.CharField:
    """A plain string, whose description lists the values that are known today."""
    return serializers.CharField(help_text=f"{known_words(known)} {note}".strip(), **options)


def played_difficulty() -> serializers.CharField:
    return word(difficulty_names(), "Null unless the mode is `computer`.", allow_null=True)


def squares(help_text: str, **options: Any) -> serializers.ListField:
    return serializers.ListField(child=serializers.IntegerField(), help_text=help_text, **options)


def lines() -> serializers.ListField:
    help_text = "Every completed line, as its squares."
    return serializers.ListField(child=squares(""), help_text=help_text)


def named_lines() -> serializers.ListField:
    help_text = "The lines that `explanation` names, in its order, each as its squares."
    return serializers.ListField(child=squares(""), help_text=help_text)


def effect(known: Iterable[str]) -> serializers.CharField:
    return word(known, "Hints with the same effect have the same sentence.")


def small_boards() -> serializers.CharField:
    help_text = "In `ultimate`, each small board: `X` or `O` if won, `=` if drawn, `-` if open."
    return serializers.CharField(allow_null=True, help_text=help_text)


def size() -> serializers.IntegerField:
    return serializers.IntegerField(help_text="The squares along a side of the board.")


def board(**options: Any) -> serializers.CharField:
    help_text = "`X`, `O` or `-` for each square, square 0 first."
    return serializers.CharField(help_text=help_text, **options)


class OpponentPlayerSerializer(OutputSerializer):
    id = serializers.UUIDField()
    name = serializers.CharField(
        source="visible_name",
        help_text="Chosen by that player: show it as text, never markup. Empty if they have none, "
        "are suspended or are blocked by you.",
    )
