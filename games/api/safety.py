"""Blocking and reporting other players."""

from uuid import UUID

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from games import players, records
from games.api import examples, paging, types
from games.api.endpoint import StrictEndpoint, operation
from games.models import MAX_NOTE_LENGTH, ReportReason
from noughts_api.http.fields import Id, OpenChoice, Text
from noughts_api.http.serializers import InputSerializer, OutputSerializer


class PageQuery(InputSerializer):
    limit = paging.limit()
    cursor = paging.cursor(paging.by_time(int))


class ReportPlayerRequest(InputSerializer):
    player_id = Id("Use a player's id, which is a UUID.")
    reason = OpenChoice("ReportReason", ReportReason.values)
    note = Text(
        MAX_NOTE_LENGTH,
        required=False,
        help_text="A note for the moderators. It is empty by default.",
    )
    game_id = Id(
        "Use a game's id, which is a UUID.",
        required=False,
        help_text="A game between you and that player. The moderators will see its moves.",
    )


class BlockSerializer(OutputSerializer):
    player = types.OpponentPlayerSerializer(
        source="blocked_as_seen",
        help_text="The blocked player, with the name that they had when you blocked them.",
    )
    created_at = serializers.DateTimeField()


@types.example(examples.page_of(examples.BLOCK))
class BlockPageSerializer(OutputSerializer):
    results = BlockSerializer(many=True)
    next_cursor = paging.next_cursor()


class ReportSerializer(OutputSerializer):
    player_id = serializers.UUIDField()
    reason = types.word(ReportReason.values)
    note = serializers.CharField()
    game_id = serializers.UUIDField(
        allow_null=True,
        help_text="The game that the report names, which may have been deleted since.",
    )
    created_at = serializers.DateTimeField()


@types.example(examples.page_of(examples.REPORT))
class ReportPageSerializer(OutputSerializer):
    results = ReportSerializer(many=True)
    next_cursor = paging.next_cursor()


class Blocks(StrictEndpoint):
    @operation(
        "listBlocks",
        "List the players you have blocked",
        query=PageQuery,
        answer=BlockPageSerializer,
    )
    def get(self, request: Request) -> Response:
        """The newest comes first."""
        blocks, cursor = records.blocks(player=self.player, **self.input)
        return self.respond({"results": blocks, "next_cursor": cursor})


class OneBlock(StrictEndpoint):
    @operation("blockPlayer", "Block a player", answer=None, status=204, refusals=["not_found"])
    def put(self, request: Request, player_id: UUID) -> Response:
        """The two of you can no longer be matched, have a rematch or join each other's games. A
        round in progress carries on. You now see their name as empty, so read your games again to
        hide it."""
        players.block(player=self.player, player_id=player_id)
        return self.respond()

    @operation("unblockPlayer", "Unblock a player", answer=None, status=204, refusals=["not_found"])
    def delete(self, request: Request, player_id: UUID) -> Response:
        """This succeeds even if the player was not blocked."""
        players.unblock(player=self.player, player_id=player_id)
        return self.respond()


class Reports(StrictEndpoint):
    @operation(
        "reportPlayer",
        "Report a player",
        body=ReportPlayerRequest,
        example={
            "player_id": examples.OPPONENT["id"],
            "reason": "cheating",
            "game_id": examples.GAME_ID,
        },
        answer=None,
        status=204,
        refusals=["not_found"],
    )
    def post(self, request: Request) -> Response:
        """If you already have an open report about this player, with the same name and reason, this
        request updates that report. The report keeps its note and its game, unless you send new
        ones."""
        players.report(player=self.player, **self.input)
        return self.respond()

    @operation("listReports", "List your reports", query=PageQuery, answer=ReportPageSerializer)
    def get(self, request: Request) -> Response:
        """The newest report comes first. The list does not say what the moderators decided."""
        reports, cursor = records.reports(player=self.player, **self.input)
        return self.respond({"results": reports, "next_cursor": cursor})
