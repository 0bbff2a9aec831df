from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from games.api import examples, types
from games.api.analysis import AnalysisEndpoint, analysis
from games.engine.opponents import DIFFICULTIES
from noughts_api.http.serializers import OutputSerializer


class DifficultySerializer(OutputSerializer):
    name = types.word(DIFFICULTIES)
    description = serializers.CharField()
    rules = serializers.ListField(
        child=serializers.CharField(),
        source="rule_names",
        help_text="The computer tries these rules in order, and uses the first that offers a "
        "square.",
    )
    unbeatable = serializers.BooleanField()
    win_rate_as_x = serializers.FloatField(
        help_text="The share of rounds that it wins against a random player, from 0 to 1."
    )
    win_rate_as_o = serializers.FloatField(
        help_text="The share of rounds that it wins against a random player, from 0 to 1."
    )


@types.example({"results": [examples.DIFFICULTY]})
class DifficultyListSerializer(OutputSerializer):
    results = DifficultySerializer(
        many=True, help_text="The difficulties, from the weakest to the strongest."
    )


class Difficulties(AnalysisEndpoint):
    @analysis("listDifficulties", "List the computer's opponents", answer=DifficultyListSerializer)
    def get(self, request: Request) -> Response:
        return self.respond({"results": DIFFICULTIES.values()})
