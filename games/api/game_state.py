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
        rule_names(),
        "The rule by which the computer chose this move. Null for a person's move.",
        allow_null=True,
    )

    def to_representation(self, move: dict[str, Any]) -> dict[str, Any]:
        # A page of games can hold 22,500 moves, so one that has this shape is passed through.
        if move.keys() == self._declared_fields.keys():
            return move
        return super().to_representation(move)


class LastChangeSerializer(OutputSerializer):
    """What happened to make the game's current `version`."""

    type = types.word(ChangeType.values)
    by = types.word(
        ["you", "opponent"], "Who made the change, or null if the service did.", allow_null=True
    )


class RemoteSerializer(OutputSerializer):
    """The parts of a game that only a game between two players has."""

    invite = serializers.CharField(
        allow_null=True,
        help_text="The code with which the other player joins. Null once they have joined, and in "
        "a search for a stranger.",
    )
    invite_expires_at = serializers.DateTimeField(
        allow_null=True,
        help_text="When this game will be deleted if nobody has joined it. Null once somebody has.",
    )
    opponent_player = types.OpponentPlayerSerializer(
        allow_null=True,
        help_text="Null if nobody has joined or been challenged, or if the opponent was erased.",
    )
    turn_seconds = serializers.IntegerField(help_text="The seconds allowed for each move.")
    deadline = serializers.DateTimeField(
        allow_null=True,
        help_text="When the player to move runs out of time. Null while no clock is running.",
    )
    rematch_offered_by = types.mark(
        allow_null=True,
        help_text="The mark of the player who offers a rematch, or null if nobody does.",
    )
    rated = serializers.BooleanField(
        help_text="True if this round changes ratings. Only the first round against a stranger "
        "does."
    )
    rating_change = serializers.IntegerField(
        allow_null=True,
        help_text="The rating points that you gained or lost. Null until a rated round has a "
        "result.",
    )
    matched = serializers.BooleanField(
        help_text="True if findMatch made this game. It stays true in rematches."
    )
    last_change = LastChangeSerializer(
        allow_null=True, help_text="What happened last, or null if that is not known."
    )
    challenged_by = types.word(
        ["you", "opponent"],
        "Who sent the challenge. Null unless the game is an unanswered challenge.",
        allow_null=True,
    )


@types.example(examples.GAME)
@kept.between_requests
class GameSerializer(OutputSerializer):
    """A game as you see it, with everything that you need to draw it."""

    id = serializers.UUIDField()
    mode = types.word(Mode.values)
    difficulty = types.played_difficulty()
    you = types.your_mark(source="as_seen.you")
    round = serializers.IntegerField(help_text="Starts at 1, and goes up by one at each new round.")
    version = serializers.IntegerField(help_text="Starts at 0, and goes up by one at each change.")
    status = types.status()
    message = serializers.CharField(
        help_text="A headline in English. Show it, but base your logic on `status`."
    )
    board = types.board(source="board.cells")
    turn = types.mark(
        allow_null=True, help_text="The mark that moves next. Null unless the round is in progress."
    )
    legal_squares = types.squares(
        "The squares that you may play now. Empty when it is not your turn.",
        source="as_seen.legal_squares",
    )
    moves = MoveSerializer(
        many=True,
        source="as_seen.moves",
        help_text="The moves of this round, in the order that they were played.",
    )
    winner = types.mark(allow_null=True)
    winning_lines = types.lines()
    ending = types.word(
        Ending.values, "How the round ended. Null until it has ended.", allow_null=True
    )
    remote = RemoteSerializer(
        source="as_seen.remote", allow_null=True, help_text="Null unless the mode is `remote`."
    )
    variant = types.word(VARIANTS)
    size = types.size()
    small_boards = types.small_boards()
    created_at = serializers.DateTimeField(default_timezone=UTC)
    updated_at = serializers.DateTimeField(default_timezone=UTC)
