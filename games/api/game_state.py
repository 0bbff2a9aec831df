"""The Game that most operations answer with: everything that one player needs to draw it."""

from datetime import UTC
from typing import Any

from rest_framework import serializers

from games.api import examples, kept, types
from games.engine.variants import VARIANTS
from games.models import ChangeType, Ending, Mode
from noughts_api.http.serializers import OutputSerializer


def rule_names() -> list[str]:
    """Every rule of every opponent, each once."""
    levels = [level for variant in VARIANTS.values() for level in variant.levels]
    names = [name for level in levels for name in level.rule_names]
    # No built-in level has this rule now, but moves that `medium` made before 1.2.0 have it.
    return list(dict.fromkeys([*names, "best_square"]))


class MoveSerializer(OutputSerializer):
    mark = types.mark()
    square = serializers.IntegerField()
    reason = types.word(
        rule_names(), "The computer's rule; null for a person's move.", allow_null=True
    )

    def to_representation(self, move: dict[str, Any]) -> dict[str, Any]:
        # A page of games can hold 22,500 moves, so one that has this shape is passed through.
        if move.keys() == self._declared_fields.keys():
            return move
        return super().to_representation(move)


class LastChangeSerializer(OutputSerializer):
    """The change that made this `version`."""

    type = types.word(ChangeType.values)
    by = types.word(["you", "opponent"], "Null if the service made it.", allow_null=True)


class RemoteSerializer(OutputSerializer):
    """The facts of a game on two devices, each null where it does not apply."""

    invite = serializers.CharField(
        allow_null=True, help_text="Shown only while a friend is awaited."
    )
    invite_expires_at = serializers.DateTimeField(
        allow_null=True, help_text="When the invite, or the search for a stranger, lapses."
    )
    opponent_player = types.OpponentPlayerSerializer(allow_null=True)
    turn_seconds = serializers.IntegerField()
    deadline = serializers.DateTimeField(
        allow_null=True, help_text="When the player to move runs out of time."
    )
    rematch_offered_by = types.mark(allow_null=True)
    rated = serializers.BooleanField(help_text="True in the first round of a matched game.")
    rating_change = serializers.IntegerField(
        allow_null=True, help_text="Your gain or loss, once this rated round has a result."
    )
    matched = serializers.BooleanField(help_text="True between strangers, in every round.")
    last_change = LastChangeSerializer(allow_null=True, help_text="Null where it is not known.")
    challenged_by = types.word(
        ["you", "opponent"], "Null unless this is a challenge that waits.", allow_null=True
    )


@types.example(examples.GAME)
@kept.between_requests
class GameSerializer(OutputSerializer):
    """Everything needed to draw the board and its message."""

    id = serializers.UUIDField()
    mode = types.word(Mode.values)
    difficulty = types.played_difficulty()
    you = types.your_mark(source="as_seen.you")
    round = serializers.IntegerField(help_text="1 at first; one more after each restart.")
    version = serializers.IntegerField(help_text="0 at first; one more after each change.")
    status = types.status()
    message = serializers.CharField(help_text="For display only.")
    board = types.board(source="board.cells")
    turn = types.mark(allow_null=True, help_text="Null unless in progress.")
    legal_squares = types.squares(
        "What you may play now. Empty when it is not your turn.", source="as_seen.legal_squares"
    )
    moves = MoveSerializer(
        many=True, source="as_seen.moves", help_text="This round's, in the order played."
    )
    winner = types.mark(allow_null=True)
    winning_lines = types.lines()
    ending = types.word(Ending.values, "Null until the round ends.", allow_null=True)
    remote = RemoteSerializer(
        source="as_seen.remote", allow_null=True, help_text="Null unless the mode is `remote`."
    )
    variant = types.word(VARIANTS)
    size = types.size()
    small_boards = types.small_boards()
    created_at = serializers.DateTimeField(default_timezone=UTC)
    updated_at = serializers.DateTimeField(default_timezone=UTC)
