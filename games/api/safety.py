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
    note = Text(MAX_NOTE_LENGTH, required=False, help_text="For the operators. Default empty.")
    game_id = Id(
        "Use a game's id, which is a UUID.",
        required=False,
        help_text="A game of yours with that player. The operators see its moves.",
    )


class BlockSerializer(OutputSerializer):
    player = types.OpponentPlayerSerializer(
        source="blocked_as_seen", help_text="With their name as it was when you blocked them."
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
    game_id = serializers.UUIDField(allow_null=True, help_text="The game may be gone by now.")
    created_at = serializers.DateTimeField()


@types.example(examples.page_of(examples.REPORT))
class ReportPageSerializer(OutputSerializer):
    results = ReportSerializer(many=True)
    next_cursor = paging.next_cursor()


class Blocks(StrictEndpoint):
    @operation("listBlocks", "List whom you block", query=PageQuery, answer=BlockPageSerializer)
    def get(self, request: Request) -> Response:
        """The newest comes first."""
        blocks, cursor = records.blocks(player=self.player, **self.input)
        return self.respond({"results": blocks, "next_cursor": cursor})


class OneBlock(StrictEndpoint):
    @operation("blockPlayer", "Block a player", answer=None, status=204, refusals=["not_found"])
    def put(self, request: Request, player_id: UUID) -> Response:
        """You two are never paired or given a rematch, and neither can join the other's invite. You
        see their name as empty, so fetch your games again. A round in progress carries on."""
        players.block(player=self.player, player_id=player_id)
        return self.respond()

    @operation("unblockPlayer", "Unblock a player", answer=None, status=204, refusals=["not_found"])
    def delete(self, request: Request, player_id: UUID) -> Response:
        """It succeeds even if there was no such block."""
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
        """A second report of the same player, name and reason updates your open one, which keeps
        its note and its game unless you send others."""
        players.report(player=self.player, **self.input)
        return self.respond()

    @operation("listReports", "List your reports", query=PageQuery, answer=ReportPageSerializer)
    def get(self, request: Request) -> Response:
        """The newest comes first. It does not say what came of them."""
        reports, cursor = records.reports(player=self.player, **self.input)
        return self.respond({"results": reports, "next_cursor": cursor})
