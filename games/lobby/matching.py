"""Quick match. The queue is the waiting games: at most one for each variant and clock."""

import secrets
from contextlib import suppress
from datetime import timedelta

from django.db import IntegrityError, transaction
from django.db.models import Q
from django.utils import timezone

from games import play
from games.engine.variants import DEFAULT
from games.models import MARKS, Game, Mode, Player, Status
from games.refusals import Refusal
from games.storage import store

MATCH_TURN_SECONDS = 30
PATIENCE = timedelta(seconds=60)  # after a player's last request


def find_match(
    *, player: Player, variant: str = DEFAULT, turn_seconds: int = MATCH_TURN_SECONDS
) -> Game:
    store.commit_timeouts(player)
    with transaction.atomic():
        _lock_waiting_game(
            owner=player
        )  # apart, since holding a lapsed wait while locking another can deadlock
    with transaction.atomic():
        if store.lock_player(player).suspended:  # a player's own requests take turns here
            raise Refusal("suspended", "You are suspended from playing strangers.")
        game = _renew_wait(player) or _first_round_of(player)
        while game is None:  # until no racing player takes the seat or the place in the queue
            wanted = {"variant": variant, "turn_seconds": turn_seconds}
            game = (
                _seat(player, waiting)
                if (waiting := _lock_waiting_game(**wanted))
                else _wait(player, wanted)
            )
        return game


def _lock_waiting_game(**lookup: object) -> Game | None:
    """The waiting game, locked. One that has lapsed makes way."""
    for game in Game.objects.filter(lapses_at__isnull=False, **lookup).select_for_update():
        if game.lapses_at and game.lapses_at > timezone.now():
            return game
        game.delete()
    return None


def _renew_wait(player: Player) -> Game | None:
    if game := _lock_waiting_game(owner=player):
        game.lapses_at = timezone.now() + PATIENCE
        game.save(update_fields=["lapses_at"])
    return game


def _first_round_of(player: Player) -> Game | None:
    running = Q(deadline__isnull=False)  # so that each seat is a look-up in its clock's index
    seated = running & Q(owner=player) | running & Q(guest=player)
    return next(iter(Game.objects.filter(seated, matched=True, round=1)), None)


def _seat(player: Player, game: Game) -> Game:
    game.guest_id, game.status, game.lapses_at = player.id, Status.IN_PROGRESS, None
    play.start_clock(game)
    store.save(game, "match")
    return game


def _wait(player: Player, wanted: dict[str, object]) -> Game | None:
    now = timezone.now()
    with suppress(IntegrityError), transaction.atomic():
        return Game.objects.create(
            **wanted,
            owner=player,
            owner_mark=secrets.choice(MARKS),
            mode=Mode.REMOTE,
            matched=True,
            status=Status.WAITING,
            lapses_at=now + PATIENCE,
            created_at=now,
            updated_at=now,
        )
    return None
