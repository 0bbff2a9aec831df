"""The Idempotency-Key header, with which a POST can be resent and still acts only once."""

from __future__ import annotations

import json
import re
from collections.abc import Callable
from functools import partial, wraps
from hashlib import sha256
from typing import TYPE_CHECKING, Any
from uuid import UUID

from django.db import transaction
from django.http import HttpResponse
from drf_spectacular.utils import OpenApiParameter
from rest_framework import status
from rest_framework.exceptions import ValidationError
from rest_framework.response import Response
from rest_framework.utils.encoders import JSONEncoder

from games import refusals
from games.api.game_state import GameSerializer
from games.api.perspective import seen
from games.faults import Fault
from games.models import Game, IdempotencyKey, Player, prepared
from games.models.saving import keys
from games.refusals import Refusal
from games.storage import store
from noughts_api.http.problems import invalid

if TYPE_CHECKING:
    from rest_framework.request import Request

    from games.api.endpoint import Endpoint

Handler = Callable[..., Any]

HEADER = "HTTP_IDEMPOTENCY_KEY"
ACTS_ONCE = (
    "Use a new random key for each new request. If you resend a request with its "
    "key, the service carries it out only once."
)


def parameter(effect: str) -> OpenApiParameter:
    description = f"1 to 255 printable ASCII characters. {effect}"
    return OpenApiParameter("Idempotency-Key", str, "header", description=description)


def key_of(request: Request) -> str | None:
    key: str | None = request.META.get(HEADER)
    advice = "Use 1 to 255 printable ASCII characters."
    if key is not None and len(key) > 255:
        raise invalid({"Idempotency-Key": Fault("too_long", advice)})
    if key is not None and not re.fullmatch("[ -~]+", key):
        raise invalid({"Idempotency-Key": Fault("invalid", advice)})
    return key


def once(view: Endpoint, handler: Handler) -> Handler:
    """Returns a handler that runs this one for a new key, and `view.repeat` for a known key."""

    @wraps(handler)
    def handle_once(request: Request, *args: Any, **kwargs: Any) -> Any:
        key = _new_key(view)
        earlier = _stored_key(key.id)
        if earlier is None:
            try:
                return _carry_out(view, key, partial(handler, request, *args, **kwargs))
            except (keys.DuplicateKey, Refusal, ValidationError):
                # The cause may be that a copy of this request has just been carried out.
                earlier = _stored_key(key.id)
                if earlier is None:
                    raise
        _require_same_request(view, key, earlier)
        return view.repeat(earlier)

    return handle_once


def answers_with_game(view: Endpoint) -> bool:
    return issubclass(view.operation.answer_class, GameSerializer)


def game_as_it_is_now(game_id: UUID, player: Player) -> Game:
    """Returns the game for the answer to a repeat, or refuses if the player no longer has it."""
    game = store.find_and_update_clock(id=game_id)
    if game is None or player.id not in game.viewer_ids():
        raise refusals.CARRIED_OUT_EARLIER()
    return seen(game, player)


def _new_key(view: Endpoint) -> IdempotencyKey:
    """Returns the request's key, unsaved.

    The operation and its arguments stand for the path, which can be spelled in several ways.
    """
    request = view.request
    identity = [view.player.id, view.operation.name, view.kwargs, key_of(request)]
    as_sent = [request.META.get("QUERY_STRING", ""), request.body.hex()]
    return IdempotencyKey(
        id=UUID(_hash(identity, digits=32)),
        player_id=view.player.id,
        bytes_hash=_hash(as_sent),
        status=view.operation.status,
    )


def _hash(value: object, digits: int = 16) -> str:
    """Stored keys were made with this, so a change to it would make every resend act again."""
    text = json.dumps(value, sort_keys=True, default=str)
    return sha256(text.encode()).hexdigest()[:digits]


def _stored_key(key_id: UUID) -> IdempotencyKey | None:
    """Returns the stored key with this id. One that has expired is deleted, to free the id."""
    key = prepared.get(IdempotencyKey, id=key_id)
    if key and key.has_expired:
        IdempotencyKey.objects.filter(IdempotencyKey.where_expired(), id=key_id).delete()
        return None
    return key


def _require_same_request(view: Endpoint, key: IdempotencyKey, earlier: IdempotencyKey) -> None:
    # The same bytes are not validated again, since a field such as a unique name would now fail.
    if key.bytes_hash == earlier.bytes_hash:
        return
    # A view that takes undeclared input may have fields that are not compared here.
    if not view.refuses_undeclared_input:
        raise refusals.KEY_REUSED()
    if _hash(view.read_input(view.request)) != earlier.fields_hash:
        raise refusals.KEY_REUSED()


def _carry_out(view: Endpoint, key: IdempotencyKey, handle: Callable[[], Any]) -> Any:
    """Runs the handler, and stores the key unless it fails."""
    view.input = view.read_input(view.request)
    key.fields_hash = _hash(view.input)
    if view.operation.own_transaction:
        with keys.pending(key):
            return _run_with_its_own_transaction(view, handle)
    return _run_in_one_transaction(view, key, handle)


def _run_in_one_transaction(view: Endpoint, key: IdempotencyKey, handle: Callable[[], Any]) -> Any:
    # Timeouts come first, or a refusal could show a timeout that is then rolled back.
    store.commit_timeouts(view.player)
    with keys.pending(key), keys.atomic():
        response = handle()
        if _is_failure(response):
            transaction.set_rollback(True)
            return response
        key.status = response.status_code
        key.location = response.headers.get("Location", "")
        key.game_id = _id_of_game_in(response, view)
        if key.game_id is None:
            key.body = _json_in(response)
        key.save()
    return response


def _run_with_its_own_transaction(view: Endpoint, handle: Callable[[], Any]) -> Any:
    response = handle()
    # A request that changed nothing still uses its key, since a resend might change something.
    if keys.is_pending() and not _is_failure(response):
        with transaction.atomic():
            store.lock_player(view.player)  # The player may be erasing themselves.
            keys.store_pending(_id_of_game_in(response, view))
    return response


def _is_failure(response: Any) -> bool:
    return bool(response.status_code >= status.HTTP_400_BAD_REQUEST)


def _id_of_game_in(response: Any, view: Endpoint) -> UUID | None:
    return UUID(json.loads(_json_in(response))["id"]) if answers_with_game(view) else None


def _json_in(response: Any) -> str:
    """Returns the response's body as JSON, which is `null` if it has none."""
    if isinstance(response, Response):
        return json.dumps(response.data, cls=JSONEncoder)
    if isinstance(response, HttpResponse):
        if not response.content:
            return "null"
        if response["Content-Type"].startswith("application/json"):
            return response.content.decode()
    raise TypeError("A POST operation must answer with JSON, which is stored for a resend.")
