from typing import Any

from drf_spectacular.utils import OpenApiExample, OpenApiParameter
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from games.api import types
from games.api.analysis import AnalysisEndpoint, analysis, status_of
from games.api.game_state import rule_names
from games.engine import coach, solver
from games.engine.board import Board, IllegalPlay, MalformedBoard, parse_board
from games.engine.opponents import DIFFICULTIES, NEWELL_SIMON
from games.faults import Fault
from noughts_api.http.problems import invalid
from noughts_api.http.serializers import OutputSerializer

BOARD = OpenApiParameter(
    "board",
    str,
    "path",
    description="One character for each of the nine squares: `X` or `O` in either case, or `-`, "
    "`.` or `_` for an empty square.",
    examples=[OpenApiExample("Opposite corners", "X---O---X")],
)


def analyse(board: Board) -> dict[str, Any]:
    playing = not board.finished
    return {
        "board": board.cells,
        "canonical": solver.canonical(board).cells,
        "status": status_of(board),
        "turn": board.mover if playing else None,
        "winner": board.winner,
        "winning_lines": board.winning_lines,
        "value": solver.forecast(board).value if playing else None,
        "hint": coach.hint(board)._asdict() if playing else None,
        "moves": [_move(board, square) for square in board.legal_squares],
        "choices": [
            {"difficulty": name, **level.choice(board)._asdict()}
            for name, level in DIFFICULTIES.items()
            if playing
        ],
    }


def _move(board: Board, square: int) -> dict[str, Any]:
    odds = solver.win_rate(board.play(square), board.mover, solver.at_random)
    forecast = solver.forecast_move(board, square)
    return {"square": square, **forecast._asdict(), "random_win_rate": float(odds)}


class HintSerializer(OutputSerializer):
    """A move that keeps the best possible result. If a win can be forced, it is the quickest."""

    square = serializers.IntegerField()
    reason = types.word([*(rule.__name__ for rule in NEWELL_SIMON), "force_win"])
    explanation = serializers.CharField(
        help_text="The reason for the move, as a sentence in English."
    )
    effect = types.effect(coach.HINT_EFFECTS)
    lines = types.named_lines()


class MoveForecastSerializer(OutputSerializer):
    square = serializers.IntegerField()
    value = types.move_value(
        help_text="The result for the player who makes this move, if both then play perfectly."
    )
    moves_to_end = serializers.IntegerField(
        help_text="The number of moves to the end of the round, including this move, if the "
        "winner wins as quickly as possible and the loser holds out as long as "
        "possible."
    )
    random_win_rate = serializers.FloatField(
        help_text="The chance that the player who makes this move wins, if both then play at "
        "random."
    )


class DifficultyChoiceSerializer(OutputSerializer):
    difficulty = types.word(DIFFICULTIES)
    reason = types.word(rule_names())
    squares = types.squares("The computer would pick one of these squares at random.")


@types.example(analyse(parse_board("X-OOO-X-X")))
class PositionSerializer(OutputSerializer):
    board = types.board()
    canonical = serializers.CharField(
        help_text="Of the board's 8 rotations and reflections, the one that comes first in ASCII "
        "order."
    )
    status = types.status()
    turn = types.mark(allow_null=True)
    winner = types.mark(allow_null=True)
    winning_lines = types.lines()
    value = types.move_value(
        allow_null=True, help_text="The result for the player to move, if both play perfectly."
    )
    hint = HintSerializer(allow_null=True)
    moves = MoveForecastSerializer(many=True)
    choices = DifficultyChoiceSerializer(
        many=True, help_text="What each difficulty would play, and why."
    )


class Position(AnalysisEndpoint):
    @analysis(
        "getPosition",
        "Analyse a board",
        parameters=[BOARD],
        answer=PositionSerializer,
        refusals=["not_found"],
    )
    def get(self, request: Request, board: str) -> Response:
        """Gives the exact value of a classic board, and of each move on it. If the round is over,
        `turn`, `value` and `hint` are null, and `moves` and `choices` are empty."""
        try:
            return self.respond(analyse(parse_board(board)))
        except MalformedBoard as error:
            raise invalid({"board": Fault("invalid", str(error))}) from None
        except IllegalPlay as error:
            raise invalid({"board": Fault("illegal_play", str(error))}) from None
