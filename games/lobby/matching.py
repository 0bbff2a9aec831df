"""Quick match. The queue is the waiting games, and the one that was created first goes first."""

import math
import secrets
from datetime import datetime, timedelta
from typing import Any

from django.conf import settings
from django.db import connection, transaction
from django.db.models import Count, Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from games.engine.variants import DEFAULT
from games.faults import Fault
from games.models import MARKS, AbortCharge, Block, Game, Mode, Player, Status
from games.models.heartbeat import rounded_up
from games.models.saving import feeds
from games.refusals import Refusal, UnfitFields, suspended
from games.storage import clocks, offers, store

MATCH_TURN_SECONDS = 30
MIN_WAIT_SECONDS = 5
DEFAULT_WAIT_SECONDS = 60
MAX_MATCHES = 5
MAX_LISTED_QUEUES = 20
LAPSED_AT_ONCE = 20  # Each request deletes up to this many of its queue's lapsed games.
QUEUE_LOCK = int.from_bytes(b"matches")


def find_match(
    *,
    player: Player,
    variant: str = DEFAULT,
    turn_seconds: int | None = None,
    wait_seconds: int | None = None,
) -> Game:
    store.commit_timeouts(player)
    with transaction.atomic():
        if store.lock_player(player).suspended:
            raise suspended()
        _lock_queues()
        own_searches = _lock_searches_of(player)
        own_lapsed = _lapsed_among(own_searches)
        matches = [search for search in own_searches if search not in own_lapsed]
        matches += _first_rounds_of(player)
        matches.sort(key=lambda match: match.created_at)
        own_game = next((one for one in matches if turn_seconds in (None, one.turn_seconds)), None)
        if own_game and own_game.status == Status.IN_PROGRESS:
            return own_game
        _require_few_aborts(player)
        if own_game is None and len(matches) >= MAX_MATCHES:
            detail = f"You have {MAX_MATCHES} searches or first rounds. End one before another."
            raise Refusal("too_many_matches", detail)

        # A player who is waiting with this clock stays in that queue, whatever the variant.
        game = own_game or _new_waiting_game(player, variant, turn_seconds or MATCH_TURN_SECONDS)
        game.lapses_at = _lapse_time(game, wait_seconds)
        others = _lock_first_to_lapse(like=game)
        lapsed_games = own_lapsed + _lapsed_among(others)
        # All requests for a match wait their turn here, so an empty queue is not read twice.
        partners_game = _lock_partners_game(like=game) if others else None

        feeds.lock(filter(None, [game, partners_game, *lapsed_games]))
        for lapsed_game in lapsed_games:
            lapsed_game.delete()
        if partners_game is None:
            game.save()
            return game
        if own_game:
            own_game.delete()
        _seat(player, partners_game)

    for player_id in partners_game.seats():
        offers.withdraw_own_in_matched_games(player_id)
    return partners_game


def queues(*, player: Player) -> list[dict[str, Any]]:
    """Those in which somebody whom the player could meet is waiting. The fullest comes first."""
    if player.suspended or _barred_until(player):
        return []
    searches = Game.objects.filter(_may_be_paired(), lapses_at__isnull=False).exclude(owner=player)
    # Asking with one of these clocks would only give the player that round again.
    running = _first_rounds_of(player).filter(deadline__gt=timezone.now())
    searches = searches.exclude(turn_seconds__in=running.values("turn_seconds"))
    searches = searches.exclude(owner__in=Block.objects.filter(blocker=player).values("blocked"))
    searches = searches.exclude(owner__in=Block.objects.filter(blocked=player).values("blocker"))
    counted = searches.values("variant", "turn_seconds").annotate(players=Count("*"))
    return list(counted.order_by("-players", "turn_seconds", "variant")[:MAX_LISTED_QUEUES])


def _lock_queues() -> None:
    """Requests for a match take turns, so that two who ask at once cannot miss each other."""
    # On SQLite every transaction has the database to itself already.
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [QUEUE_LOCK])


def _lock_searches_of(player: Player) -> list[Game]:
    return list(_waiting_games().filter(owner=player).order_by("id"))


def _others_in_queue(*, like: Game) -> QuerySet[Game]:
    queue = _waiting_games().filter(variant=like.variant, turn_seconds=like.turn_seconds)
    return queue.exclude(owner=like.owner_id)


def _lock_first_to_lapse(*, like: Game) -> list[Game]:
    """Some of the queue's other games, beginning with any that have lapsed already."""
    return list(_others_in_queue(like=like).order_by("lapses_at")[:LAPSED_AT_ONCE])


def _lapsed_among(searches: list[Game]) -> list[Game]:
    now = timezone.now()
    return [search for search in searches if search.lapses_at and search.lapses_at <= now]


def _first_rounds_of(player: Player) -> QuerySet[Game]:
    # This is spelled out for each seat, so that each half is a look-up in its own index.
    seated = clocks.RUNNING & Q(owner=player) | clocks.RUNNING & Q(guest=player)
    return Game.objects.filter(seated, matched=True, round=1)


def _may_be_paired() -> Q:
    """Matches a search that has not lapsed, unless its owner has since reached the abort limit."""
    now = timezone.now()
    is_live = Q(lapses_at__gt=now)
    limit = settings.ABORT_LIMIT
    if limit is None:
        return is_live
    since = now - timedelta(seconds=limit.seconds)
    recent = AbortCharge.objects.filter(player=OuterRef("owner"), created_at__gt=since)
    # If any are left after skipping one fewer than the limit, it has been reached.
    return is_live & ~Q(Exists(recent[limit.requests - 1 :]))


def _barred_until(player: Player) -> datetime | None:
    """When a player who has reached the abort limit may look again. None for anybody else."""
    limit = settings.ABORT_LIMIT
    if limit is None:
        return None
    period = timedelta(seconds=limit.seconds)
    recent = player.abort_charges.filter(created_at__gt=timezone.now() - period)
    latest = list(recent.order_by("-created_at")[: limit.requests])
    return latest[-1].created_at + period if len(latest) == limit.requests else None


def _require_few_aborts(player: Player) -> None:
    free_at = _barred_until(player)
    if free_at is None:
        return
    seconds_left = math.ceil((free_at - timezone.now()).total_seconds())
    shown_time = f"{rounded_up(free_at):%Y-%m-%dT%H:%M:%SZ}"
    detail = f"You have left too many games. You may look again at {shown_time}."
    raise Refusal("too_many_aborts", detail, retry_after=max(seconds_left, 1))


def _waiting_games() -> QuerySet[Game]:
    """Reading them locks them."""
    return Game.objects.filter(lapses_at__isnull=False).select_for_update()


def _new_waiting_game(player: Player, variant: str, turn_seconds: int) -> Game:
    """It is not saved yet."""
    now = timezone.now()
    return Game(
        variant=variant,
        turn_seconds=turn_seconds,
        owner=player,
        mode=Mode.REMOTE,
        matched=True,
        status=Status.WAITING,
        created_at=now,
        updated_at=now,
    )


def _lapse_time(game: Game, wait_seconds: int | None) -> datetime:
    now = timezone.now()
    if wait_seconds is None:
        # Asking again without a time never shortens the place.
        return max(now + timedelta(seconds=DEFAULT_WAIT_SECONDS), game.lapses_at or now)
    longest = max(DEFAULT_WAIT_SECONDS, game.turn_seconds or 0)
    if not MIN_WAIT_SECONDS <= wait_seconds <= longest:
        why = f"With this clock, use a whole number from {MIN_WAIT_SECONDS} to {longest}."
        raise UnfitFields({"wait_seconds": Fault("out_of_range", why)})
    return now + timedelta(seconds=wait_seconds)


def _lock_partners_game(*, like: Game) -> Game | None:
    """The oldest game in the same queue whose owner may be paired with this one's."""
    is_blocked = Exists(Block.objects.between(like.owner_id, OuterRef("owner")))
    candidates = _others_in_queue(like=like).filter(~is_blocked, _may_be_paired())
    return candidates.order_by("created_at").first()


def _seat(player: Player, game: Game) -> None:
    # The marks are drawn only now, or a player could search again until they drew X.
    game.owner_mark = secrets.choice(MARKS)
    game.guest_id = player.id
    game.status = Status.IN_PROGRESS
    game.save()  # The game is locked, so this cannot lose a race.
