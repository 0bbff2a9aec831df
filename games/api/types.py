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
        help_text="Your mark, or null in a local game. While you are waiting for a stranger, it "
        "can still change, because X and O are assigned at random when you are paired.",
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
    help_text = (
        "The code, in any letter case, with or without dashes and spaces. A whole link "
        "that contains the code works too."
    )
    return Text(2000, help_text=help_text, **options)


def id_token(**options: Any) -> Text:
    return Text(16_000, help_text="A JWT from your app's own sign-in.", **options)


def turn_seconds(help_text: str) -> WholeNumber:
    return WholeNumber(MIN_TURN_SECONDS, MAX_TURN_SECONDS, required=False, help_text=help_text)


def timeout() -> WholeNumber:
    return WholeNumber(
        0,
        55,
        default=25,
        help_text="The longest time to wait for news, in seconds. Give your HTTP client a longer "
        "read timeout.",
    )


def version() -> WholeNumber:
    help_text = (
        "The game's `version` when the player last saw it. If the game has changed "
        "since, the request is normally refused with `stale_version`."
    )
    return WholeNumber(0, MAX_VERSION, required=False, help_text=help_text)


# Fields of answers


def word(known: Iterable[str], note: str = "", **options: Any) -> serializers.CharField:
    """A plain string, whose description lists the values that are known today."""
    return serializers.CharField(help_text=f"{note} {known_words(known)}".strip(), **options)


def played_difficulty() -> serializers.CharField:
    return word(
        difficulty_names(),
        "How well the computer plays. Null unless the mode is `computer`.",
        allow_null=True,
    )


def squares(help_text: str, **options: Any) -> serializers.ListField:
    return serializers.ListField(child=serializers.IntegerField(), help_text=help_text, **options)


def lines() -> serializers.ListField:
    help_text = "The lines that won the round. Each line is a list of squares."
    return serializers.ListField(child=squares(""), help_text=help_text)


def named_lines() -> serializers.ListField:
    help_text = (
        "The lines that `explanation` mentions, in the same order. Each line is a list of squares."
    )
    return serializers.ListField(child=squares(""), help_text=help_text)


def effect(known: Iterable[str]) -> serializers.CharField:
    return word(
        known,
        "What the move achieves. To explain hints in your own words, write one sentence "
        "for each effect.",
    )


def small_boards() -> serializers.CharField:
    help_text = (
        "In `ultimate`, one character for each small board: `X` or `O` if it is won, "
        "`=` if it is drawn, or `-` if it is open. Null in the other variants."
    )
    return serializers.CharField(allow_null=True, help_text=help_text)


def size() -> serializers.IntegerField:
    return serializers.IntegerField(
        help_text="The number of squares in each row, and in each column."
    )


def board(**options: Any) -> serializers.CharField:
    help_text = "One character for each square, row by row: `X`, `O`, or `-` if it is empty."
    return serializers.CharField(help_text=help_text, **options)


class OpponentPlayerSerializer(OutputSerializer):
    id = serializers.UUIDField()
    name = serializers.CharField(
        source="visible_name",
        help_text="That player wrote this name, so show it as text and never as HTML. It is empty "
        "if they have no name, if they are suspended, or if you have blocked them.",
    )
