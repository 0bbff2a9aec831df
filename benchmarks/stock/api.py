from typing import Any
from uuid import uuid4

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import F
from rest_framework import mixins, routers, serializers, viewsets
from rest_framework.authtoken.models import Token
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from benchmarks.stock.models import Game, Score
from games.engine.board import START, Board
from games.engine.opponents import DIFFICULTIES


class GameSerializer(serializers.ModelSerializer[Game]):
    legal_squares = serializers.ReadOnlyField()

    class Meta:
        model = Game
        fields = (
            *("id", "difficulty", "board", "moves", "status", "winner", "round", "version"),
            *("legal_squares", "created_at", "updated_at"),
        )


class MoveSerializer(serializers.Serializer[Any]):
    square = serializers.IntegerField(min_value=0, max_value=8)
    version = serializers.IntegerField()


class Players(viewsets.ViewSet):
    permission_classes = []

    def create(self, request: Request) -> Response:
        user = User.objects.create(username=uuid4().hex)
        Score._default_manager.create(player=user)
        return Response({"token": Token.objects.create(user=user).key}, 201)


class Games(mixins.CreateModelMixin, viewsets.GenericViewSet[Game]):
    serializer_class = GameSerializer

    def get_queryset(self) -> Any:
        return Game._default_manager.select_for_update().filter(player=self.request.user)

    def perform_create(self, serializer: Any) -> None:
        serializer.save(player=self.request.user)

    @action(detail=True, methods=["post"])
    def moves(self, request: Request, pk: str) -> Response:
        move = MoveSerializer(data=request.data)
        move.is_valid(raise_exception=True)
        square, version = move.validated_data["square"], move.validated_data["version"]
        with transaction.atomic():
            game = self.get_object()
            if version != game.version or square not in game.legal_squares:
                return Response({"detail": "Illegal move."}, 409)
            board = Board(game.board).play(square)
            game.moves.append(square)
            if not board.finished:
                reply = DIFFICULTIES[game.difficulty].pick(board, seed=0, round_number=game.round)
                board = board.play(reply)
                game.moves.append(reply)
            if board.finished:
                game.status, game.winner = "won" if board.winner else "drawn", board.winner
                column = {"X": "wins", "O": "losses"}.get(game.winner, "draws")
                Score._default_manager.filter(player=request.user).update(**{column: F(column) + 1})
            game.board, game.version = board.cells, version + 1
            game.save()
        return Response(GameSerializer(game).data)

    @action(detail=True, methods=["post"])
    def restart(self, request: Request, pk: str) -> Response:
        with transaction.atomic():
            game = self.get_object()
            game.board, game.moves, game.status, game.winner = START.cells, [], "in_progress", None
            game.round, game.version = game.round + 1, game.version + 1
            game.save()
        return Response(GameSerializer(game).data)


router = routers.SimpleRouter(trailing_slash=False)
router.register("api/v1/players", Players, "players")
router.register("api/v1/games", Games, "games")
urlpatterns = router.urls
