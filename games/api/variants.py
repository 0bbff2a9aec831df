from uuid import UUID

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from games import play
from games.api import examples, types
from games.api.endpoint import StrictEndpoint, operation
from games.api.game_state import rule_names
from games.engine import coach
from games.engine.variants import VARIANTS, hints
from noughts_api.http.serializers import OutputSerializer


class VariantDifficultySerializer(OutputSerializer):
    name = serializers.CharField()
    description = serializers.CharField()


class VariantSerializer(OutputSerializer):
    name = types.word(VARIANTS)
    description = serializers.CharField(
        help_text="The rules of the variant, in one line of English."
    )
    size = types.size()
    difficulties = VariantDifficultySerializer(
        many=True, source="levels", help_text="The difficulties, from the weakest to the strongest."
    )


@types.example({"results": [examples.VARIANT]})
class VariantListSerializer(OutputSerializer):
    results = VariantSerializer(many=True, help_text="All the variants, starting with `classic`.")


@types.example(examples.HINT)
class GameHintSerializer(OutputSerializer):
    square = serializers.IntegerField()
    reason = types.word(rule_names())
    explanation = serializers.CharField(
        help_text="The reason for the move, as a sentence in English."
    )
    effect = types.effect([*coach.HINT_EFFECTS, *hints.SENTENCES])
    lines = types.named_lines()


class Variants(StrictEndpoint):
    @operation(
        "listVariants",
        "List the games on offer",
        answer=VariantListSerializer,
        needs_token=False,
        cache_control="public, max-age=86400",
    )
    def get(self, request: Request) -> Response:
        return self.respond({"results": VARIANTS.values()})


class Hint(StrictEndpoint):
    @operation(
        "getHint",
        "Suggest a move",
        answer=GameHintSerializer,
        refusals=["not_found", "wrong_mode", "game_over"],
    )
    def get(self, request: Request, id: UUID) -> Response:
        """Suggests a move for the player whose turn it is. Hints are for computer and local games,
        in any variant."""
        return self.respond(play.hint(game_id=id, player=self.player))
