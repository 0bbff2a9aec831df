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
PATIENCE = timedelta(seconds=60)  # A place is kept for this long after its last request.


def find_match(
    *, player: Player, variant: str = DEFAULT, turn_seconds: int = MATCH_TURN_SECONDS
) -> Game:
    store.commit_timeouts(player)
    # The player's own expired entry is deleted first, in a transaction of its own. Holding it while
    # locking somebody else's could deadlock with that player doing the same.
    with transaction.atomic():
        _lock_waiting_game(owner=player)

    with transaction.atomic():
        # A player's own requests take turns at this lock.
        if store.lock_player(player).suspended:
            raise Refusal("suspended", "You are suspended from playing strangers.")
        game = _renew_wait(player) or _first_round_of(player)
        # If a racing player joins the queue first, the next pass finds their game.
        while game is None:
            waiting = _lock_waiting_game(variant=variant, turn_seconds=turn_seconds)
            game = _seat(player, waiting) if waiting else _join_queue(player, variant, turn_seconds)
        return game


def _lock_waiting_game(**lookup: object) -> Game | None:
    """Expired entries are deleted."""
    for game in Game.objects.filter(lapses_at__isnull=False, **lookup).select_for_update():
        if game.lapses_at and game.lapses_at > timezone.now():
            return game
        game.delete()
    return None


def _renew_wait(player: Player) -> Game | None:
    game = _lock_waiting_game(owner=player)
    if game:
        game.lapses_at = timezone.now() + PATIENCE
        game.save()
    return game


def _first_round_of(player: Player) -> Game | None:
    """The matched game whose rated round the player is in, if any."""
    running = Q(deadline__isnull=False)
    # This is spelled out for each seat, so that each half is a look-up in its own index.
    seated = running & Q(owner=player) | running & Q(guest=player)
    games = list(Game.objects.filter(seated, matched=True, round=1))
    return games[0] if games else None


def _seat(player: Player, game: Game) -> Game:
    game.guest_id = player.id
    game.status = Status.IN_PROGRESS
    game.lapses_at = None
    play.start_clock(game)
    store.save(game, "match")
    return game


def _join_queue(player: Player, variant: str, turn_seconds: int) -> Game | None:
    """Returns None if somebody else has just joined the same queue."""
    now = timezone.now()
    with suppress(IntegrityError), transaction.atomic():
        return Game.objects.create(
            variant=variant,
            turn_seconds=turn_seconds,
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
