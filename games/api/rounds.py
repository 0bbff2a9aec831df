from typing import Any

from drf_spectacular.utils import OpenApiExample, extend_schema_serializer
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from games import records
from games.api import game_state, paging, types
from games.api.endpoint import Endpoint, operation
from games.models import Ending, Player, Round
from noughts_api.http.fields import Fields, Shape

EXAMPLE = {
    "game_id": game_state.EXAMPLE["id"],
    "number": 1,
    "mode": "computer",
    "difficulty": "medium",
    "you": "X",
    "opponent_player": None,
    "board": "X-OOO-XXX",
    "squares": [0, 4, 8, 2, 6, 3, 7],
    "winner": "X",
    "ending": "line",
    "finished_at": "2026-01-31T09:30:20Z",
}


class RoundsQuery(Fields):
    game_id = serializers.UUIDField(
        required=False,
        help_text="Only the rounds of this game of yours.",
        error_messages={"invalid": "Use a game's id, which is a UUID."},
    )
    limit = paging.limit()
    cursor = paging.CursorField(int)


class RoundSerializer(types.PlaySerializer):
    """A finished round."""

    game_id = serializers.UUIDField()
    number = serializers.IntegerField()
    opponent_player = types.OpponentPlayerSerializer(allow_null=True)
    squares = types.squares("In the order played. Join them with commas for getReview.")
    ending = types.word(Ending.values)
    finished_at = serializers.DateTimeField()


@extend_schema_serializer(
    examples=[OpenApiExample("RoundPage", {"results": [EXAMPLE], "next_cursor": None})]
)
class RoundPageSerializer(Shape):
    results = RoundSerializer(many=True)
    next_cursor = paging.next_cursor()


def present(finished: Round, player: Player, opponent: Player | None) -> dict[str, Any]:
    return {
        "game_id": finished.game_id,
        "number": finished.number,
        "mode": finished.mode,
        "difficulty": finished.difficulty,
        "you": finished.mark_of(player),
        "opponent_player": types.present_opponent(opponent),
        "board": finished.board.cells,
        "squares": finished.moves,
        "winner": finished.winner,
        "ending": finished.ending,
        "finished_at": types.present_time(finished.finished_at),
    }


class Rounds(Endpoint):
    @operation(
        "listRounds",
        "List your finished rounds",
        query=RoundsQuery,
        answer=RoundPageSerializer,
        refusals=["not_found"],
    )
    def get(self, request: Request, **query: Any) -> Response:
        """The newest comes first."""
        player = self.player
        rounds, cursor = records.rounds(player=player, **query)
        opponents = records.opponents(player, rounds)
        results = [present(row, player, opponents.get(row.opponent_of(player))) for row in rounds]
        return Response(paging.present_page(results, cursor))
