"""The views that answer with Games so often that they keep their serializers."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from rest_framework.response import Response
from rest_framework.serializers import Serializer

from games.api.endpoint import SerializerClass, StrictEndpoint
from games.api.perspective import seen
from games.models import Game


class KeptSerializers(threading.local):
    """One serializer of each class for each thread, since building its fields costs much of a move.

    `to_representation` and `run_validation` keep no state, which is also how `many=True` reuses
    its child. Only `GameEndpoint` uses these. Every other view builds its serializers as DRF does.
    """

    def __init__(self) -> None:
        self.by_class: dict[SerializerClass, Serializer[Any]] = {}

    @contextmanager
    def borrow(self, kind: SerializerClass, context: dict[str, Any]) -> Iterator[Serializer[Any]]:
        if kind not in self.by_class:
            self.by_class[kind] = kind(context={})
        serializer = self.by_class[kind]
        serializer.context.update(context)
        try:
            yield serializer
        finally:
            serializer.context.clear()


_kept = KeptSerializers()


class GameEndpoint(StrictEndpoint):
    """A serializer here has its `context`, but no `instance` or `initial_data`."""

    def validate(self, serializer_class: SerializerClass, data: Any) -> dict[str, Any]:
        with _kept.borrow(serializer_class, self.get_serializer_context()) as serializer:
            return dict(serializer.run_validation(data))

    def respond_with_game(self, game: Game, **headers: str) -> Response:
        return self.respond_with(seen(game, self.player), **headers)

    def respond_with(self, result: object, **headers: str) -> Response:
        """As `respond`, but with the kept serializer."""
        with _kept.borrow(self.operation.answer, self.get_serializer_context()) as serializer:
            data = serializer.to_representation(result)
        return Response(data, self.operation.status, headers=headers)
