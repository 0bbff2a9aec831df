"""Serializers that are built once for each thread, and not for each request.

Building a serializer's fields costs as much as the rest of a move. Reusing one is safe because
`to_representation` and `run_validation` keep no state, which is also how `many=True` reuses its
child.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from rest_framework.serializers import Serializer

SerializerClass = type[Serializer[Any]]
S = TypeVar("S", bound=SerializerClass)

_kept_classes: set[SerializerClass] = set()


class _ThisThread(threading.local):
    def __init__(self) -> None:
        self.serializers: dict[SerializerClass, Serializer[Any]] = {}


_this_thread = _ThisThread()


def between_requests(serializer_class: S) -> S:
    """Decorates a serializer that needs its `context`, but no `instance` or `initial_data`."""
    _kept_classes.add(serializer_class)
    return serializer_class


def is_kept(serializer_class: object) -> bool:
    return serializer_class in _kept_classes


@contextmanager
def borrow(serializer_class: SerializerClass, context: dict[str, Any]) -> Iterator[Serializer[Any]]:
    """Lends this thread's instance of the class, which has the context until it is given back."""
    serializers = _this_thread.serializers
    if serializer_class not in serializers:
        serializers[serializer_class] = serializer_class(context={})
    serializer = serializers[serializer_class]
    serializer.context.update(context)
    try:
        yield serializer
    finally:
        serializer.context.clear()
