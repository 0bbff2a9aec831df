"""What an app says of each device: a label, and how to send it a push notification."""

from uuid import UUID

from django.db import transaction

from games import refusals
from games.models import Player, Token
from games.players import safeguards
from games.players.tokens import digest
from games.storage import locks, store


@transaction.atomic
def update_device(
    *,
    player: Player,
    token_id: UUID,
    label: str | None = None,
    push_token: str | None = None,
    language: str | None = None,
) -> Token:
    """Sets each field that is not None, and returns the token."""
    store.lock_player(player)
    # A push token can move between players, so the lock on one player is not enough.
    locks.take(locks.DEVICES)
    token = player.tokens.filter(id=token_id).first()
    if token is None:
        raise refusals.NO_SUCH_TOKEN()

    if label is not None:
        token.label = label
    if language is not None:
        token.language = language
    token.save(update_fields=["label", "language"])

    if push_token is not None and push_token != token.push_token:
        _take_from_last_holder(push_token)
        _set_push_token(token, push_token)
    return token


def _take_from_last_holder(push_token: str) -> None:
    """A phone that has changed hands must not get the notifications of its last owner."""
    holder = Token.objects.select_for_update().filter(push_token_hash=digest(push_token)).first()
    if holder:
        _set_push_token(holder, "")


def _set_push_token(token: Token, push_token: str) -> None:
    token.push_token = push_token
    token.push_token_hash = digest(push_token) if push_token else None
    token.save(update_fields=["push_token", "push_token_hash"])
    safeguards.record_changed_push_token(token)
