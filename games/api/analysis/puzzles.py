import re
from datetime import date
from itertools import pairwise
from typing import Any

from drf_spectacular.utils import OpenApiExample, OpenApiParameter
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from games import refusals
from games.api import types
from games.api.analysis import AnalysisEndpoint, analysis
from games.engine import puzzles
from games.engine.variants import VARIANTS
from games.engine.variants.base import Position
from games.faults import Fault
from noughts_api.http.problems import invalid
from noughts_api.http.serializers import OutputSerializer

DATE_PATTERN = "[0-9]{4}-[0-9]{2}-[0-9]{2}"
# With `format: date`, the SDKs for Swift and Dart would put a time into the path too.
DATE = OpenApiParameter(
    "date",
    str,
    "path",
    pattern=f"^{DATE_PATTERN}$",
    description="The date in the player's own time zone, as YYYY-MM-DD.",
    examples=[OpenApiExample("New Year's Day", "2027-01-01")],
)


def describe(variant: str, day: date, puzzle: puzzles.Puzzle) -> dict[str, Any]:
    rules = VARIANTS[variant]
    positions = [rules.position_after(puzzle.squares)]
    for square in puzzle.solution:
        positions.append(positions[-1].play(square))
    return {
        "variant": variant,
        "date": day.isoformat(),
        "size": rules.size,
        "squares": puzzle.squares,
        "turn": positions[0].mover,
        **_shown(positions[0]),
        "moves_to_win": puzzle.moves_to_win,
        "solution": [
            {"mark": before.mover, "square": square, **_shown(after)}
            for square, (before, after) in zip(puzzle.solution, pairwise(positions), strict=True)
        ],
        "winning_lines": positions[-1].winning_lines,
    }


def _shown(position: Position) -> dict[str, Any]:
    return {
        "board": position.cells,
        "small_boards": position.small_boards,
        "legal_squares": position.legal_squares,
    }


class PuzzleMoveSerializer(OutputSerializer):
    """A move, with the position after it."""

    mark = types.mark()
    square = serializers.IntegerField()
    board = types.board()
    small_boards = types.small_boards()
    legal_squares = types.squares("The squares that may be played next. Empty after the last move.")


@types.example(describe("classic", date(2027, 1, 1), puzzles.Puzzle([1, 6, 3, 2], [4, 5, 7])))
class PuzzleSerializer(OutputSerializer):
    variant = types.word(VARIANTS)
    date = serializers.DateField()
    size = types.size()
    squares = types.squares("The moves that lead to the position.")
    board = types.board()
    small_boards = types.small_boards()
    turn = types.mark(help_text="The mark of the player who solves the puzzle.")
    legal_squares = types.squares("The squares that the player may play first.")
    moves_to_win = serializers.IntegerField(
        help_text="How many moves the player needs, including the winning move. It is 2 or 3."
    )
    solution = PuzzleMoveSerializer(
        many=True,
        help_text="The moves of both sides, up to the win. At each of the player's turns, no "
        "other move wins in the moves that remain.",
    )
    winning_lines = types.lines()


class Puzzle(AnalysisEndpoint):
    @analysis(
        "getPuzzle",
        "Get the puzzle of a day",
        parameters=[types.VARIANT_IN_PATH, DATE],
        answer=PuzzleSerializer,
        refusals=["not_found"],
    )
    def get(self, request: Request, variant: str, date: str) -> Response:
        """Gives a position in which the player to move can force a win. The service does not store
        attempts, so your app compares each move with `solution`."""
        variant = variant.lower()
        if variant not in puzzles.variants():
            raise refusals.NO_PUZZLES(offered=", ".join(puzzles.variants()))
        day = parse_date(date)
        return self.respond(describe(variant, day, puzzles.of_the_day(variant, day)))


def parse_date(text: str) -> date:
    # `fromisoformat` alone would also take week dates, such as 2027-W01-1.
    if not re.fullmatch(DATE_PATTERN, text):
        raise invalid({"date": Fault("invalid", "Use YYYY-MM-DD, such as 2027-01-31.")})
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise invalid({"date": refusals.no_such_day(text)}) from None
