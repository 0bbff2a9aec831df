from typing import Any
from uuid import UUID

from django.urls import reverse
from drf_spectacular.utils import OpenApiParameter
from rest_framework.request import Request
from rest_framework.response import Response

from games import lobby, records
from games.api import examples, kept, paging, types
from games.api.endpoint import StrictEndpoint, operation
from games.api.game_state import GameSerializer
from games.api.perspective import games_seen, seen
from games.models import MAX_SEED, IdempotencyKey
from games.storage import store
from noughts_api.http.fields import Id, WholeNumber
from noughts_api.http.serializers import InputSerializer, OutputSerializer

LOCATION = OpenApiParameter(
    "Location", str, "header", description="The game's path.", response=[201]
)


@kept.between_requests
class CreateGameRequest(InputSerializer):
    mode = types.mode(required=False, help_text="Who plays. The default is `computer`.")
    difficulty = types.difficulty(
        required=False, help_text="How well the computer plays. The default is `hard`."
    )
    mark = types.mark(
        required=False, help_text="Your mark, in a computer or remote game. The default is `X`."
    )
    seed = WholeNumber(
        0,
        MAX_SEED,
        required=False,
        help_text="A number that fixes the computer's random choices, so that tests can repeat.",
    )
    turn_seconds = types.turn_seconds(
        help_text="The seconds allowed for each move of a remote game. The default is a day."
    )
    variant = types.variant(
        required=False, help_text="The variant to play. The default is `classic`."
    )
    opponent_id = Id(
        "Use a player's id, which is a UUID.",
        required=False,
        help_text="To challenge a past opponent, send their id here, with the mode `remote`.",
    )

    def validate(self, fields: dict[str, Any]) -> dict[str, Any]:
        # A resend that spells out a default then has the same fields as one that leaves it out.
        return lobby.with_defaults(**fields)


class GamesQuery(InputSerializer):
    status = types.status(required=False)
    mode = types.mode(required=False)
    variant = types.variant(required=False)
    limit = paging.limit()
    cursor = paging.cursor(paging.by_time(UUID))


@types.example(examples.page_of(examples.GAME))
class GamePageSerializer(OutputSerializer):
    results = GameSerializer(many=True)
    next_cursor = paging.next_cursor()


class Games(StrictEndpoint):
    @operation(
        "createGame",
        "Start a game",
        body=CreateGameRequest,
        example={"difficulty": "medium", "mark": "X"},
        answer_example=examples.NEW_GAME,
        parameters=[LOCATION],
        answer=GameSerializer,
        status=201,
        refusals=["suspended", "not_found", "already_challenged"],
        own_transaction=True,
    )
    def post(self, request: Request) -> Response:
        """X moves first. So if you play O against the computer, the answer already has its first
        move. A field that has no meaning in the chosen mode is refused."""
        game = lobby.create(player=self.player, **self.input)
        return self.respond(seen(game, self.player), Location=reverse("game", args=[game.id]))

    def repeat(self, key: IdempotencyKey) -> Response:
        response = super().repeat(key)
        response["Location"] = reverse("game", args=[key.game_id])
        return response

    @operation("listGames", "List your games", query=GamesQuery, answer=GamePageSerializer)
    def get(self, request: Request) -> Response:
        """The most recently created game comes first."""
        games, cursor = records.games(player=self.player, **self.input)
        return self.respond({"results": games_seen(games, self.player), "next_cursor": cursor})


class OneGame(StrictEndpoint):
    @operation("getGame", "Read a game", answer=GameSerializer, refusals=["not_found"])
    def get(self, request: Request, id: UUID) -> Response:
        game = store.load_and_update_clock(id, self.player)
        return self.respond(seen(game, self.player))

    @operation(
        "deleteGame",
        "Remove a game",
        answer=None,
        status=204,
        refusals=["not_found", "game_has_history"],
    )
    def delete(self, request: Request, id: UUID) -> Response:
        """Removes the game for you only, and keeps its finished rounds and your score. If a remote
        round is in progress, abort or resign it first. A game that is still waiting for a player is
        deleted for both players, which is how you withdraw or decline a challenge."""
        lobby.remove(game_id=id, player=self.player)
        return self.respond()
