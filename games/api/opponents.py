"""Whom a player could play: past opponents, and strangers who are waiting."""

from uuid import UUID

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from games import lobby, records
from games.api import examples, paging, types
from games.api.endpoint import StrictEndpoint, operation
from games.engine.variants import VARIANTS
from noughts_api.http.serializers import InputSerializer, OutputSerializer


class OpponentsQuery(InputSerializer):
    limit = paging.limit()
    cursor = paging.cursor(paging.by_time(UUID))


class PastOpponentSerializer(OutputSerializer):
    """Your results in the recorded rounds against one player."""

    player = types.OpponentPlayerSerializer()
    played = serializers.IntegerField()
    wins = serializers.IntegerField()
    losses = serializers.IntegerField()
    draws = serializers.IntegerField()
    last_played_at = serializers.DateTimeField()


@types.example(examples.page_of(examples.PAST_OPPONENT))
class PastOpponentPageSerializer(OutputSerializer):
    results = PastOpponentSerializer(many=True)
    next_cursor = paging.next_cursor()


class SearchSerializer(OutputSerializer):
    variant = types.word(VARIANTS)
    turn_seconds = serializers.IntegerField()
    players = serializers.IntegerField(
        help_text="How many people are waiting for this game and could be paired with you."
    )


@types.example({"results": [examples.SEARCH]})
class SearchListSerializer(OutputSerializer):
    results = SearchSerializer(
        many=True,
        help_text="Up to 20 kinds of game, starting with the one that most people are waiting for.",
    )


class Opponents(StrictEndpoint):
    @operation(
        "listOpponents",
        "List the people you have played",
        query=OpponentsQuery,
        answer=PastOpponentPageSerializer,
    )
    def get(self, request: Request) -> Response:
        """The opponent whom you played most recently comes first. Erased players, and players whom
        you block, are left out. To challenge an opponent, send their id to createGame as
        `opponent_id`."""
        rows, cursor = records.past_opponents(player=self.player, **self.input)
        return self.respond({"results": rows, "next_cursor": cursor})


class Searches(StrictEndpoint):
    @operation("listSearches", "See who is waiting for a game", answer=SearchListSerializer)
    def get(self, request: Request) -> Response:
        """Lists the kinds of game for which a stranger is waiting now. To play one of those
        strangers, send the entry's `variant` and `turn_seconds` to findMatch."""
        return self.respond({"results": lobby.queues(player=self.player)})
