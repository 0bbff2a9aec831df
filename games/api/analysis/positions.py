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
    description="Nine characters in either case, with `-`, `.` or `_` for an empty square.",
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
    """A move that is always safe, and that wins soonest where a win can be forced."""

    square = serializers.IntegerField()
    reason = types.word([*(rule.__name__ for rule in NEWELL_SIMON), "force_win"])
    explanation = serializers.CharField(help_text="One plain sentence.")
    effect = types.effect(coach.HINT_EFFECTS)
    lines = types.named_lines()


class MoveForecastSerializer(OutputSerializer):
    square = serializers.IntegerField()
    value = types.move_value(help_text="For the mover, with perfect play after it.")
    moves_to_end = serializers.IntegerField(
        help_text="This one included. The winner hurries and the loser stalls."
    )
    random_win_rate = serializers.FloatField(help_text="The mover's, if both then play at random.")


class DifficultyChoiceSerializer(OutputSerializer):
    difficulty = types.word(DIFFICULTIES)
    reason = types.word(rule_names())
    squares = types.squares("It picks one of these, each as likely as the next.")


@types.example(analyse(parse_board("X-OOO-X-X")))
class PositionSerializer(OutputSerializer):
    board = types.board()
    canonical = serializers.CharField(
        help_text="The first of its 8 symmetric boards in ASCII order."
    )
    status = types.status()
    turn = types.mark(allow_null=True)
    winner = types.mark(allow_null=True)
    winning_lines = types.lines()
    value = types.move_value(allow_null=True, help_text="For `turn`, with perfect play.")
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
        """On a finished board `turn`, `value` and `hint` are null, and the lists are empty."""
        try:
            return self.respond(analyse(parse_board(board)))
        except MalformedBoard as error:
            raise invalid({"board": Fault("invalid", str(error))}) from None
        except IllegalPlay as error:
            raise invalid({"board": Fault("illegal_play", str(error))}) from None
