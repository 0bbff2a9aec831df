from typing import Any

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from games import players, records
from games.api import examples, types
from games.api.endpoint import StrictEndpoint, operation
from games.engine.variants import VARIANTS
from games.models import IdempotencyKey, opponent_names
from noughts_api.http.fields import OpenChoice
from noughts_api.http.serializers import InputSerializer, OutputSerializer

COUNTS = ("played", "wins", "losses", "draws")


class ResetScoresRequest(InputSerializer):
    opponent = OpenChoice(
        "OpponentName",
        opponent_names,
        required=False,
        help_text="Reset only the score against this opponent.",
    )
    variant = types.variant(required=False, help_text="Reset only the score in this variant.")


class ScoresQuery(InputSerializer):
    variant = types.variant(
        required=False,
        help_text="Count only this variant. By default, all variants are added together.",
    )


class CountsSerializer(OutputSerializer):
    played = serializers.IntegerField()
    wins = serializers.IntegerField()
    losses = serializers.IntegerField()
    draws = serializers.IntegerField()


class OpponentScoreSerializer(CountsSerializer):
    opponent = types.word(opponent_names())


class VariantScoreSerializer(CountsSerializer):
    variant = types.word(VARIANTS)


def totals(sheet: records.ScoreSheet) -> dict[str, Any]:
    """The sum of each count, beside the scores themselves."""
    sums = {name: sum(getattr(score, name) for score in sheet.by_opponent) for name in COUNTS}
    return sums | sheet._asdict()


@types.example(examples.SCORES)
class ScoresSerializer(CountsSerializer):
    by_opponent = OpponentScoreSerializer(
        many=True,
        help_text="Your score against each opponent that has one. The difficulties come first, "
        "from the weakest, and `human` comes last.",
    )
    by_variant = VariantScoreSerializer(many=True, help_text="Your score in each variant.")


class Scores(StrictEndpoint):
    @operation("getScores", "Read your score", query=ScoresQuery, answer=ScoresSerializer)
    def get(self, request: Request) -> Response:
        """The score counts your finished rounds against the computer and against other players.
        Local games are not scored."""
        return self.respond(totals(records.score_sheet(player=self.player, **self.input)))


class Reset(StrictEndpoint):
    @operation(
        "resetScores",
        "Reset your score",
        body=ResetScoresRequest,
        example={"opponent": "medium"},
        answer=ScoresSerializer,
        own_transaction=True,
    )
    def post(self, request: Request) -> Response:
        """Sets your score to zero. Your games and your list of finished rounds stay as they are."""
        players.reset_scores(player=self.player, **self.input)
        return self.respond(totals(records.score_sheet(player=self.player)))

    def repeat(self, key: IdempotencyKey) -> Response:
        return self.respond(totals(records.score_sheet(player=self.player)))
