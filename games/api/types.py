"""Fields that several resources share.

In responses only marks, statuses and values are enums. Other words are plain strings, so that an
installed app survives a new one.
"""

from collections.abc import Iterable
from datetime import datetime
from functools import partial
from typing import Any

from rest_framework import serializers

from games.engine.opponents import DIFFICULTIES
from games.engine.solver import Value
from games.models import MARKS, Ending, Mode, Player, Status
from noughts_api.http.fields import Choice, Shape, WholeNumber

MAX_VERSION = 2**31 - 1

mark = partial(Choice, "Mark", MARKS)
status = partial(Choice, "GameStatus", Status.values)
value = partial(Choice, "MoveValue", Value)
mode = partial(Choice, "Mode", Mode.values)
difficulty = partial(Choice, "DifficultyName", DIFFICULTIES)
version = partial(
    WholeNumber,
    0,
    MAX_VERSION,
    required=False,
    help_text="The version that you last saw. With it, a resent request never acts twice.",
)


def word(known: Iterable[str], note: str = "", **options: Any) -> serializers.CharField:
    words = ", ".join(f"`{word}`" for word in known)
    return serializers.CharField(help_text=f"{words}; more may come. {note}".strip(), **options)


def squares(help_text: str) -> serializers.ListField:
    return serializers.ListField(child=serializers.IntegerField(), help_text=help_text)


def lines() -> serializers.ListField:
    line = serializers.ListField(child=serializers.IntegerField())
    return serializers.ListField(child=line, help_text="Every completed line, as its squares.")


def board() -> serializers.CharField:
    return serializers.CharField(help_text="`X`, `O` or `-` for each square, square 0 first.")


class PlaySerializer(Shape):
    # What a Game and a Round share.
    mode = word(Mode.values)
    difficulty = word(DIFFICULTIES, "Null unless the mode is `computer`.", allow_null=True)
    you = mark(allow_null=True, help_text="Your mark. Null in a local game.")
    board = board()
    winner = mark(allow_null=True)
    ending = word(Ending.values, "Null until the round ends.", allow_null=True)


class OpponentPlayerSerializer(Shape):
    id = serializers.UUIDField()
    name = serializers.CharField(help_text="Chosen by that player: show it as text, never markup.")


def present_opponent(opponent: Player | None) -> dict[str, Any] | None:
    return {"id": opponent.id, "name": opponent.name} if opponent else None


def present_time(time: datetime | None) -> str | None:
    """UTC in whole seconds: fractions break Swift's default decoder."""
    return f"{time.isoformat()[:19]}Z" if time else None
