from uuid import UUID

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from games import records
from games.api import examples, paging, types
from games.api.endpoint import StrictEndpoint, operation
from games.api.perspective import rounds_seen, seen_with_review
from games.engine import coach
from games.engine.variants import VARIANTS
from games.models import Ending, Mode
from noughts_api.http.serializers import InputSerializer, OutputSerializer


class RoundsQuery(InputSerializer):
    game_id = serializers.UUIDField(
        required=False,
        help_text="List only the rounds of the game with this id.",
        error_messages={"invalid": "Use a game's id, which is a UUID."},
    )
    variant = types.variant(required=False)
    limit = paging.limit()
    cursor = paging.cursor(paging.by_time(int))


class RoundSerializer(OutputSerializer):
    """A finished round."""

    game_id = serializers.UUIDField()
    number = serializers.IntegerField()
    mode = types.word(Mode.values)
    difficulty = types.played_difficulty()
    you = types.your_mark(source="as_seen.you")
    opponent_player = types.OpponentPlayerSerializer(
        source="as_seen.opponent_player", allow_null=True
    )
    board = types.board(source="board.cells")
    squares = types.squares(
        "The squares that were played, in order. In `classic`, you can join them with "
        "commas and send them to getReview.",
        source="moves",
    )
    winner = types.mark(allow_null=True)
    ending = types.word(ending for ending in Ending.values if ending != Ending.ABORTED)
    variant = types.word(VARIANTS)
    size = types.size()
    finished_at = serializers.DateTimeField()
    winning_lines = types.lines()
    small_boards = types.small_boards()
    rating_change = serializers.IntegerField(
        source="as_seen.rating_change",
        allow_null=True,
        help_text="The rating points that you gained or lost. Null if the round was not rated. It "
        "is also null in some rounds from before release 1.2.0.",
    )


class PastMoveSerializer(OutputSerializer):
    mark = types.mark()
    square = serializers.IntegerField()
    small_boards = serializers.CharField(
        allow_null=True, help_text="In `ultimate`, the state of the small boards after this move."
    )
    next_board = serializers.IntegerField(
        allow_null=True,
        help_text="In `ultimate`, the small board in which the reply must be played, from 0 to 8. "
        "Null if the choice is free.",
    )
    mistake = serializers.BooleanField(
        help_text="True if the service has proved that this move was a mistake."
    )
    reason = types.word(
        coach.VERDICTS,
        "The verdict on the move. Null if the service could prove nothing about it.",
        allow_null=True,
    )
    explanation = serializers.CharField(
        allow_null=True, help_text="The verdict, as a sentence in English."
    )
    better_square = serializers.IntegerField(
        allow_null=True, help_text="If the move was a mistake, a square that would have avoided it."
    )
    turning_point = serializers.BooleanField(
        help_text="True if this move decided the round, so open a review here. Every round that "
        "was won with a line has such a move."
    )


@types.example(examples.REVIEWED_ROUND)
class ReviewedRoundSerializer(RoundSerializer):
    """A finished round, with a review of its moves."""

    moves = PastMoveSerializer(many=True, source="as_seen.reviewed_moves")


@types.example(examples.page_of(examples.ROUND))
class RoundPageSerializer(OutputSerializer):
    results = RoundSerializer(many=True)
    next_cursor = paging.next_cursor()


class Rounds(StrictEndpoint):
    @operation(
        "listRounds",
        "List your finished rounds",
        query=RoundsQuery,
        answer=RoundPageSerializer,
        refusals=["not_found"],
    )
    def get(self, request: Request) -> Response:
        """The newest comes first."""
        rounds, cursor = records.rounds(player=self.player, **self.input)
        return self.respond({"results": rounds_seen(rounds, self.player), "next_cursor": cursor})


class OneRound(StrictEndpoint):
    @operation(
        "getRound", "Look back at a round", answer=ReviewedRoundSerializer, refusals=["not_found"]
    )
    def get(self, request: Request, id: UUID, number: int) -> Response:
        """Gives one of your finished rounds, with a review of its moves. A game's first round is
        number 1."""
        finished = records.one_round(player=self.player, game_id=id, number=number)
        return self.respond(seen_with_review(finished, self.player))
