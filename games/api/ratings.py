from uuid import UUID

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from games import records
from games.api import examples, paging, types
from games.api.endpoint import StrictEndpoint, operation
from games.engine.variants import VARIANTS
from noughts_api.http.serializers import InputSerializer, OutputSerializer


class LeaderboardPath(InputSerializer):
    variant = types.variant()


def parse_place(rating: str, player_id: str) -> records.Place:
    return records.Place(int(rating), UUID(player_id))


class LeaderboardQuery(InputSerializer):
    limit = paging.limit()
    cursor = paging.cursor(parse_place)


class RatingSerializer(OutputSerializer):
    variant = types.word(VARIANTS)
    rating = serializers.IntegerField()
    played = serializers.IntegerField(help_text="The number of rated rounds that you have played.")
    rank = serializers.IntegerField(
        allow_null=True,
        help_text="Your place on the leaderboard. Null until you have played rated rounds against "
        "5 different opponents.",
    )
    opponents_needed = serializers.IntegerField(
        help_text="How many more different opponents you must play to get a rank."
    )


@types.example({"results": [examples.RATING]})
class RatingListSerializer(OutputSerializer):
    results = RatingSerializer(
        many=True, help_text="Your rating in each variant in which you have played a rated round."
    )


class LeaderboardEntrySerializer(OutputSerializer):
    rank = serializers.IntegerField(
        help_text="Players with equal ratings share a rank, so ranks can run 1, 2, 2, 4."
    )
    player = types.OpponentPlayerSerializer()
    rating = serializers.IntegerField()
    played = serializers.IntegerField()


@types.example(examples.page_of(examples.LEADERBOARD_ENTRY))
class LeaderboardPageSerializer(OutputSerializer):
    results = LeaderboardEntrySerializer(many=True)
    next_cursor = paging.next_cursor()


class Ratings(StrictEndpoint):
    @operation("listRatings", "Read your ratings", answer=RatingListSerializer)
    def get(self, request: Request) -> Response:
        return self.respond({"results": records.ratings(player=self.player)})


class Leaderboard(StrictEndpoint):
    @operation(
        "getLeaderboard",
        "List the best players",
        parameters=[types.VARIANT_IN_PATH],
        query=LeaderboardQuery,
        answer=LeaderboardPageSerializer,
        refusals=["not_found"],
    )
    def get(self, request: Request, variant: str) -> Response:
        path = self.validate(LeaderboardPath, {"variant": variant})
        rows, cursor = records.leaderboard(player=self.player, **path, **self.input)
        return self.respond({"results": rows, "next_cursor": cursor})
