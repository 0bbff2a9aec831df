"""Guests: their tokens, their names, their scores' reset and their erasure."""

import secrets
from contextlib import nullcontext, suppress
from datetime import timedelta
from hashlib import sha256
from uuid import UUID

from django.db import DatabaseError, connection, transaction
from django.utils import timezone

from games import play
from games.models import Player, Status
from games.refusals import Refusal
from games.storage import prepared, store


def create(*, name: str = "") -> tuple[Player, str]:
    """A new guest and their token. Only its hash is kept, so this is the one chance to see it."""
    token = f"nt_{secrets.token_urlsafe(32)}"
    return Player.objects.create(name=name, token_hash=_hash(token)), token


def identify(token: str) -> Player | None:
    if (player := prepared.get(Player, token_hash=_hash(token))) is None:
        return None
    if timezone.now() - player.seen_at > timedelta(days=1):
        _update_last_seen(player)
    return player


def _update_last_seen(player: Player) -> None:
    """Pruning needs to know who is idle. That is not worth failing or delaying a read for."""
    # On PostgreSQL only the player's own brief transactions could be in the way.
    with suppress(DatabaseError), getattr(connection, "without_waiting", nullcontext)():
        Player.objects.filter(id=player.id).update(seen_at=timezone.now())


def rename(*, player: Player, name: str) -> Player:
    Player.objects.filter(id=player.id).update(name=name)
    player.name = name
    return player


def reset_scores(
    *, player: Player, opponent: str | None = None, variant: str | None = None
) -> None:
    store.commit_timeouts(player)
    chosen = {"opponent": opponent, "variant": variant}
    scores = player.scores.filter(**{name: value for name, value in chosen.items() if value})
    with transaction.atomic():
        store.lock_player(player)
        list(scores.select_for_update().order_by("variant"))  # as scores are always locked
        now = timezone.now()
        scores.update(wins=0, losses=0, draws=0, reset_at=now, updated_at=now)


def delete(*, player: Player) -> None:
    """Erase a player, leaving each opponent their rounds and their score."""
    with suppress(Refusal), transaction.atomic():  # refused only if they are gone already
        store.lock_player(player)
        games = store.games_of(player).select_for_update().order_by("id")
        shared = [game for game in games if game.opponent_of(player)]
        # In order of opponent and variant, as scores are always locked.
        for game in sorted(shared, key=lambda game: (str(game.opponent_of(player)), game.variant)):
            _leave(game.id, player)
        store.games_of(player).delete()
        Player.objects.filter(id=player.id).delete()


def _leave(game_id: UUID, player: Player) -> None:
    game = store.load(game_id, player)  # which commits a timeout that is due
    if game.status == Status.IN_PROGRESS:
        play.concede(game, player)
    if player.id == game.owner_id:
        game.owner_id = game.idempotency_key = None
    else:
        game.guest_id = None
    game.rematch_offered_by = None
    store.save(game, "leave")


def _hash(token: str) -> str:
    return sha256(token.encode()).hexdigest()
