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
    description = serializers.CharField(help_text="How it is played, in a line.")
    size = types.size()
    difficulties = VariantDifficultySerializer(
        many=True, source="levels", help_text="Weakest first."
    )


@types.example({"results": [examples.VARIANT]})
class VariantListSerializer(OutputSerializer):
    results = VariantSerializer(many=True, help_text="`classic` first.")


@types.example(examples.HINT)
class GameHintSerializer(OutputSerializer):
    square = serializers.IntegerField()
    reason = types.word(rule_names())
    explanation = serializers.CharField(help_text="One plain sentence.")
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
        """For the player to move, in a computer or local game of any variant."""
        return self.respond(play.hint(game_id=id, player=self.player))
