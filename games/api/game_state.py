"""The Game that most operations answer with: everything that one player needs to draw it."""

from collections.abc import Sequence
from typing import Any

from drf_spectacular.utils import OpenApiExample, extend_schema_serializer
from rest_framework import serializers

from games import records
from games.api import types
from games.api.types import present_opponent, present_time
from games.engine.opponents import DIFFICULTIES
from games.models import Game, Mode, Player, Status
from noughts_api.http.fields import Shape

RULES = dict.fromkeys(rule.__name__ for level in DIFFICULTIES.values() for rule in level.rules)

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
class GameSerializer(types.PlaySerializer):
    """Everything needed to draw the board and its message."""

    id = serializers.UUIDField()
    round = serializers.IntegerField(help_text="1 at first; one more after each restart.")
    version = serializers.IntegerField(help_text="0 at first; one more after each change.")
    status = types.status()
    message = serializers.CharField(help_text="For display only.")
    turn = types.mark(allow_null=True, help_text="Null unless in progress.")
    legal_squares = types.squares("What you may play now. Empty when it is not your turn.")
    moves = MoveSerializer(many=True, help_text="This round's, in the order played.")
    winning_lines = types.lines()
    remote = RemoteSerializer(allow_null=True, help_text="Null unless the mode is `remote`.")
    created_at = serializers.DateTimeField()
    updated_at = serializers.DateTimeField()


def present(game: Game, player: Player) -> dict[str, Any]:
    return present_all([game], player)[0]


def present_all(games: Sequence[Game], player: Player) -> list[dict[str, Any]]:
    opponents = records.opponents(player, games)
    return [_game(game, player, opponents.get(game.opponent_of(player))) for game in games]


def _game(game: Game, player: Player, opponent: Player | None) -> dict[str, Any]:
    board = game.board
    return {
        "id": game.id,
        "mode": game.mode,
        "difficulty": game.difficulty,
        "you": game.mark_of(player),
        "round": game.round,
        "version": game.version,
        "status": game.status,
        "message": _message(game),
        "board": board.cells,
        "turn": game.turn,
        "legal_squares": board.legal_squares if game.is_turn_of(player) else [],
        "moves": [
            {"mark": board.cells[square], "square": square, "reason": reason}
            for square, reason in zip(game.moves, game.reasons(), strict=True)
        ],
        "winner": game.winner,
        "winning_lines": board.winning_lines,
        "ending": game.ending,
        "remote": _remote(game, opponent) if game.mode == Mode.REMOTE else None,
        "created_at": present_time(game.created_at),
        "updated_at": present_time(game.updated_at),
    }


def _message(game: Game) -> str:
    if game.turn:
        return f"Player {game.turn}'s Turn"
    if game.winner:
        return f"Player {game.winner} Wins!"
    return "Game Drawn!" if game.finished else "Waiting for an Opponent"


def _remote(game: Game, opponent: Player | None) -> dict[str, Any]:
    return {
        "invite": game.invite if game.status == Status.WAITING else None,
        "invite_expires_at": present_time(game.invite_expires_at),
        "opponent_player": present_opponent(opponent),
        "turn_seconds": game.turn_seconds,
        "deadline": present_time(game.deadline),
        "rematch_offered_by": game.rematch_offered_by,
    }
