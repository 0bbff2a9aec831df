"""The Game that most operations answer with: everything that one player needs to draw it."""

from drf_spectacular.utils import OpenApiExample, extend_schema_serializer
from rest_framework import serializers

from games.api import types
from games.engine.opponents import DIFFICULTIES
from games.models import Ending, Mode
from noughts_api.http.fields import Shape

RULES = dict.fromkeys(name for level in DIFFICULTIES.values() for name in level.rule_names)

EXAMPLE = {
    "id": "6f1c0b0e-3b0a-4a53-9d1e-0c8f3f6a7b21",
    "mode": "computer",
    "difficulty": "hard",
    "you": "X",
    "round": 1,
    "version": 1,
    "status": "in_progress",
    "message": "Player X's Turn",
    "board": "X---O----",
    "turn": "X",
    "legal_squares": [1, 2, 3, 5, 6, 7, 8],
    "moves": [
        {"mark": "X", "square": 0, "reason": None},
        {"mark": "O", "square": 4, "reason": "safe_most_lines"},
    ],
    "winner": None,
    "winning_lines": [],
    "ending": None,
    "remote": None,
    "created_at": "2026-01-31T09:30:00Z",
    "updated_at": "2026-01-31T09:30:04Z",
}


class MoveSerializer(Shape):
    mark = types.mark()
    square = serializers.IntegerField()
    reason = types.word(RULES, "The computer's rule; null for a person's move.", allow_null=True)


class RemoteSerializer(Shape):
    """The facts of a game on two devices, each null where it does not apply."""

    invite = serializers.CharField(allow_null=True, help_text="Shown only while waiting.")
    invite_expires_at = serializers.DateTimeField(allow_null=True)
    opponent_player = types.OpponentPlayerSerializer(allow_null=True)
    turn_seconds = serializers.IntegerField()
    deadline = serializers.DateTimeField(
        allow_null=True, help_text="When the player to move loses. Set once both have moved."
    )
    rematch_offered_by = types.mark(allow_null=True)


@extend_schema_serializer(examples=[OpenApiExample("Game", EXAMPLE)])
class GameSerializer(Shape):
    """Everything needed to draw the board and its message."""

    id = serializers.UUIDField()
    mode = types.word(Mode.values)
    difficulty = types.played_difficulty()
    you = types.your_mark()
    round = serializers.IntegerField(help_text="1 at first; one more after each restart.")
    version = serializers.IntegerField(help_text="0 at first; one more after each change.")
    status = types.status()
    message = serializers.CharField(help_text="For display only.")
    board = types.board()
    turn = types.mark(allow_null=True, help_text="Null unless in progress.")
    legal_squares = types.squares("What you may play now. Empty when it is not your turn.")
    moves = MoveSerializer(
        many=True, source="moves_played", help_text="This round's, in the order played."
    )
    winner = types.mark(allow_null=True)
    winning_lines = types.lines(source="board.winning_lines")
    ending = types.word(Ending.values, "Null until the round ends.", allow_null=True)
    remote = RemoteSerializer(allow_null=True, help_text="Null unless the mode is `remote`.")
    created_at = serializers.DateTimeField()
    updated_at = serializers.DateTimeField()
