import re
from typing import Any

from drf_spectacular.utils import OpenApiExample, OpenApiParameter
from rest_framework import serializers
from rest_framework.exceptions import ValidationError
from rest_framework.request import Request
from rest_framework.response import Response

from games.api import types
from games.api.analysis import AnalysisEndpoint, analysis, status_of
from games.engine import coach
from games.engine.board import IllegalPlay, replay
from games.faults import Fault
from noughts_api.http.fields import WholeNumber
from noughts_api.http.problems import invalid
from noughts_api.http.serializers import OutputSerializer

SQUARES = OpenApiParameter(
    "squares",
    str,
    "path",
    description="The moves of a classic round, or of its beginning, as squares separated by "
    "commas.",
    examples=[OpenApiExample("A win by fork", "0,4,8,2,6,3,7")],
)


def review(squares: list[int]) -> dict[str, Any]:
    board = replay(squares)[-1]
    return {
        "board": board.cells,
        "status": status_of(board),
        "winner": board.winner,
        "moves": [move._asdict() for move in coach.review(squares)],
    }


class ReviewedMoveSerializer(OutputSerializer):
    mark = types.mark()
    square = serializers.IntegerField()
    value_before = types.move_value(
        help_text="The best result that the player could force before this move."
    )
    value_after = types.move_value(
        help_text="The best result that the player can force after this move."
    )
    mistake = serializers.BooleanField(
        help_text="True if `value_after` is worse than `value_before`."
    )
    safe_squares = types.squares("The squares that would have kept `value_before`.")
    reason = types.word(coach.VERDICTS, "The verdict on the move, as a code.")
    explanation = serializers.CharField(help_text="The verdict, as a sentence in English.")


@types.example(review([0, 4, 8, 2]))
class ReviewSerializer(OutputSerializer):
    board = types.board()
    status = types.status()
    winner = types.mark(allow_null=True)
    moves = ReviewedMoveSerializer(many=True)


class Review(AnalysisEndpoint):
    @analysis(
        "getReview",
        "Find where a round was won or lost",
        parameters=[SQUARES],
        answer=ReviewSerializer,
        refusals=["not_found"],
    )
    def get(self, request: Request, squares: str = "") -> Response:
        try:
            return self.respond(review(parse_squares(squares)))
        except ValidationError:
            advice = "Squares are 0 to 8, with commas between: 0,4,8."
            raise invalid({"squares": Fault("invalid", advice)}) from None
        except IllegalPlay as error:
            raise invalid({"squares": Fault("illegal_play", str(error))}) from None


def parse_squares(text: str) -> list[int]:
    if not text:
        return []
    square_field = WholeNumber(0, 8)
    # A leading zero, as in 04, is two squares that lack their comma.
    if re.search(r"(?<![\d.])0\d", text):
        square_field.fail("invalid")
    return [square_field.run_validation(item) for item in text.split(",")]
