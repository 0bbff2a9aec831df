from typing import Any
from uuid import UUID

from rest_framework.exceptions import ErrorDetail, ValidationError
from rest_framework.request import Request
from rest_framework.response import Response

from games import play
from games.api import examples, kept, types
from games.api.endpoint import StrictEndpoint, operation
from games.api.game_state import GameSerializer
from games.api.perspective import seen
from games.engine.variants import VARIANTS
from games.refusals import Refusal
from games.storage import store
from noughts_api.http.fields import WholeNumber
from noughts_api.http.serializers import InputSerializer

ANY_CHANGE = ("not_found", "stale_version")
NOT_IN_PLAY = ("waiting_for_opponent", "game_over")
LAST_SQUARE = max(variant.size for variant in VARIANTS.values()) ** 2 - 1
ANY_SQUARE = "Use one of the game's legal_squares."


@kept.between_requests
class MoveRequest(InputSerializer):
    square = WholeNumber(
        0,
        LAST_SQUARE,
        advice=ANY_SQUARE,
        help_text="The square to play. Squares are numbered from 0, row by row from the top left.",
    )
    version = types.version()


@kept.between_requests
class VersionRequest(InputSerializer):
    version = types.version()


@kept.between_requests
class RestartRequest(InputSerializer):
    difficulty = types.difficulty(
        required=False,
        help_text="A new difficulty for a computer game. By default it stays the same.",
    )
    mark = types.mark(
        required=False, help_text="Your new mark in a computer game. By default it stays the same."
    )
    version = types.version()


class Moves(StrictEndpoint):
    @operation(
        "makeMove",
        "Play a square",
        body=MoveRequest,
        example={"square": 0},
        answer=GameSerializer,
        refusals=[*ANY_CHANGE, *NOT_IN_PLAY, "not_your_turn", "square_taken", "square_closed"],
        own_transaction=True,
    )
    def post(self, request: Request, id: UUID) -> Response:
        """In a game against the computer, the answer already has the computer's reply."""
        game = play.move(game_id=id, player=self.player, **self.input)
        return self.respond(seen(game, self.player))

    def read_input(self, request: Request) -> dict[str, Any]:
        try:
            return super().read_input(request)
        except ValidationError as error:
            self.give_range_of_squares(error.detail)
            raise

    def give_range_of_squares(self, faults: Any) -> None:
        """Rewrites the error for `square` in `faults`, to give this game's range of squares.

        Only the game knows how many squares there are. If the player has no such game, `faults` is
        left unchanged.
        """
        fault = faults.get("square")
        if not isinstance(fault, list):
            return  # The square is not at fault, or was only sent twice or as a file.
        try:
            game = store.load_and_update_clock(self.kwargs["id"], self.player)
        except Refusal:
            return
        code = fault[0].code
        advice = game.range_of_squares
        if code == "required":
            advice = f"This is required. {advice}"
        faults["square"] = ErrorDetail(advice, code)


class Restart(StrictEndpoint):
    @operation(
        "restartGame",
        "Begin the next round",
        body=RestartRequest,
        example={"difficulty": "master"},
        answer_example=examples.NEW_GAME | {"difficulty": "master", "round": 2, "version": 2},
        answer=GameSerializer,
        refusals=[
            *ANY_CHANGE,
            "waiting_for_opponent",
            "round_in_progress",
            "opponent_left",
            "suspended",
        ],
        own_transaction=True,
    )
    def post(self, request: Request, id: UUID) -> Response:
        """In a computer or local game, the next round begins at once, and an unfinished round is
        dropped without being scored. In a remote game, this offers a rematch or accepts the other
        player's offer. The rematch begins with the marks swapped."""
        game = play.restart(game_id=id, player=self.player, **self.input)
        return self.respond(seen(game, self.player))


class Undo(StrictEndpoint):
    @operation(
        "undoMove",
        "Take back a move",
        body=VersionRequest,
        example={},
        answer=GameSerializer,
        answer_example=examples.NEW_GAME | {"version": 2},
        refusals=["wrong_mode", *ANY_CHANGE, "game_over", "nothing_to_undo"],
        own_transaction=True,
    )
    def post(self, request: Request, id: UUID) -> Response:
        """Against the computer, this takes back your last move and the computer's reply. If you
        make the same move again, you get the same reply. In a local game, it takes back one
        move."""
        game = play.undo(game_id=id, player=self.player, **self.input)
        return self.respond(seen(game, self.player))


class Resign(StrictEndpoint):
    @operation(
        "resignRound",
        "Give up the round",
        body=VersionRequest,
        example={},
        answer=GameSerializer,
        answer_example=examples.RESIGNED_GAME,
        refusals=["wrong_mode", *ANY_CHANGE, *NOT_IN_PLAY],
        own_transaction=True,
    )
    def post(self, request: Request, id: UUID) -> Response:
        """You lose the round. You can resign against the computer or in a remote game."""
        game = play.resign(game_id=id, player=self.player, **self.input)
        return self.respond(seen(game, self.player))


class Abort(StrictEndpoint):
    @operation(
        "abortRound",
        "Call off a remote round",
        body=VersionRequest,
        example={},
        answer=GameSerializer,
        answer_example=examples.ABORTED_GAME,
        refusals=["wrong_mode", *ANY_CHANGE, *NOT_IN_PLAY, "round_in_progress"],
        own_transaction=True,
    )
    def post(self, request: Request, id: UUID) -> Response:
        """Either player can abort a round until both players have moved in it. An aborted round is
        not recorded or scored."""
        game = play.abort(game_id=id, player=self.player, **self.input)
        return self.respond(seen(game, self.player))


class CancelRematch(StrictEndpoint):
    @operation(
        "cancelRematch",
        "Withdraw or decline a rematch",
        body=VersionRequest,
        example={},
        answer=GameSerializer,
        answer_example=examples.DECLINED_GAME,
        refusals=["wrong_mode", *ANY_CHANGE],
        own_transaction=True,
    )
    def post(self, request: Request, id: UUID) -> Response:
        """If no rematch is on offer, the game stays as it is."""
        game = play.cancel_rematch(game_id=id, player=self.player, **self.input)
        return self.respond(seen(game, self.player))
