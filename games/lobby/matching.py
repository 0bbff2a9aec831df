"""Quick match. The queue is the waiting games, and the one that was created first goes first."""

import secrets
from datetime import datetime, timedelta
from typing import Any
from uuid import UUID

from django.conf import settings
from django.db import transaction
from django.db.models import Count, Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from games import refusals
from games.engine.variants import DEFAULT
from games.faults import Fault
from games.models import MARKS, AbortCharge, Block, Game, IdempotencyKey, Mode, Player, Status
from games.models.saving import feeds, keys
from games.refusals import UnfitFields
from games.storage import limits, locks, offers, store

MATCH_TURN_SECONDS = 30
MIN_WAIT_SECONDS = 5
DEFAULT_WAIT_SECONDS = 60
MAX_MATCHES = 5
MAX_LISTED_QUEUES = 20
EXPIRED_AT_ONCE = 20  # Each request deletes up to this many of its queue's expired searches.


def find_match(
    *,
    player: Player,
    variant: str | None = None,
    turn_seconds: int | None = None,
    wait_seconds: int | None = None,
) -> Game:
    """Returns the player's first round with a stranger, or else their search for one."""
    store.commit_timeouts(player)
    with keys.atomic() as key:
        if store.lock_player(player).suspended:
            raise refusals.SUSPENDED()
        _lock_queues()
        own_searches = list(_locked_searches().filter(owner=player).order_by("id"))
        own_expired = [search for search in own_searches if search.has_expired]
        # A player's matches are their live searches and their first rounds with strangers.
        matches = [search for search in own_searches if search not in own_expired]
        matches += _first_rounds_of(player)

        game = _oldest_fitting(matches, variant, turn_seconds)
        if game is None:
            game = _new_search(player, variant or DEFAULT, turn_seconds or MATCH_TURN_SECONDS)
            _require_clock_is_free(game, matches)
        was_searching = game.is_waiting
        if was_searching:
            limits.require_few_aborts(player)
            if game.is_new and len(matches) >= MAX_MATCHES:
                raise refusals.TOO_MANY_MATCHES(limit=MAX_MATCHES)
            game.lapses_at = _lapse_time(game, wait_seconds)
            game = _pair_or_queue(game, player, own_expired)
        if key:
            key.game_id = game.id
            key.save(update_fields=["game_id"])

    if was_searching:
        _withdraw_offers_if_paired(game)
    return game


def renew_search(*, player: Player, search_id: UUID, wait_seconds: int | None) -> None:
    """Renews one of the player's searches if it still waits, and never begins another."""
    with transaction.atomic():
        store.lock_player(player)
        _lock_queues()
        search = _locked_searches().filter(id=search_id, owner=player).first()
        if search is None or search.has_expired or limits.barred_from_matches_until(player):
            return
        # A late resend must not undo a later request that asked to wait for longer.
        search.lapses_at = max(filter(None, [search.lapses_at, _lapse_time(search, wait_seconds)]))
        game = _pair_or_queue(search, player, own_expired=[])
    _withdraw_offers_if_paired(game)


def queues(*, player: Player) -> list[dict[str, Any]]:
    """Returns the queues that hold a possible opponent for the player, the fullest first.

    Each has `variant`, `turn_seconds` and `players`, which is the number of such opponents.
    """
    if player.suspended or limits.barred_from_matches_until(player):
        return []
    searches = Game.objects.searches().filter(_may_be_paired()).exclude(owner=player)
    # Asking with one of these clocks would only give the player that round again.
    running = _first_rounds_of(player).filter(deadline__gt=timezone.now())
    searches = searches.exclude(turn_seconds__in=running.values("turn_seconds"))
    searches = searches.exclude(owner__in=Block.objects.filter(blocker=player).values("blocked"))
    searches = searches.exclude(owner__in=Block.objects.filter(blocked=player).values("blocker"))
    counted = searches.values("variant", "turn_seconds").annotate(players=Count("*"))
    return list(counted.order_by("-players", "turn_seconds", "variant")[:MAX_LISTED_QUEUES])


def _pair_or_queue(search: Game, player: Player, own_expired: list[Game]) -> Game:
    """Seats the player in a waiting stranger's game, or else saves their search, and returns it.

    On the way it deletes the player's expired searches, and some of the queue's.
    """
    others = list(_others_in_queue(like=search).order_by("lapses_at")[:EXPIRED_AT_ONCE])
    expired = own_expired + [other for other in others if other.has_expired]
    # The caller holds the lock on all matchmaking, so an empty queue is not read a second time.
    partners_game = _lock_partners_game(like=search) if others else None

    feeds.lock_feeds_of(filter(None, [search, partners_game, *expired]))
    for expired_search in expired:
        expired_search.delete()
    if partners_game is None:
        search.save()
        return search
    if not search.is_new:
        # A resend of the request that began the search must give the game that it has led to.
        its_keys = IdempotencyKey.objects.filter(player=player, game_id=search.id)
        its_keys.update(game_id=partners_game.id)
        search.delete()
    # The marks are drawn only now, or a player could search again until they drew X.
    partners_game.owner_mark = secrets.choice(MARKS)
    partners_game.join(player)
    partners_game.save()  # The game is locked, so this cannot lose a race.
    return partners_game


def _withdraw_offers_if_paired(game: Game) -> None:
    """Both players now have a new opponent, so their offers to other strangers are withdrawn."""
    if not game.is_search:
        for player_id in game.seats():
            offers.withdraw_own_in_matched_games(player_id)


def _oldest_fitting(
    games: list[Game], variant: str | None, turn_seconds: int | None
) -> Game | None:
    """Returns the oldest game of this variant and clock. Any fits where the request named none."""
    fitting = [
        game
        for game in games
        if variant in (None, game.variant) and turn_seconds in (None, game.turn_seconds)
    ]
    return min(fitting, key=lambda game: game.created_at, default=None)


def _require_clock_is_free(search: Game, matches: list[Game]) -> None:
    """A player has one match for each clock, so one in another variant is in the way."""
    other = _oldest_fitting(matches, variant=None, turn_seconds=search.turn_seconds)
    if other:
        raise refusals.OTHER_MATCH(other, variant=other.variant)


def _lock_queues() -> None:
    """Takes the one lock on all matchmaking, until the transaction ends.

    Requests for a match take turns, so that two who ask at once cannot miss each other.
    """
    locks.take(locks.QUEUES)


def _others_in_queue(*, like: Game) -> QuerySet[Game]:
    queue = _locked_searches().filter(variant=like.variant, turn_seconds=like.turn_seconds)
    return queue.exclude(owner=like.owner_id)


def _first_rounds_of(player: Player) -> QuerySet[Game]:
    return Game.objects.with_running_clock().played_by(player.id).rated()


def _may_be_paired() -> Q:
    """Matches a search that has not expired, unless its owner has since reached the abort limit."""
    is_live = ~Game.where_expired()
    owners_aborts = AbortCharge.objects.filter(player=OuterRef("owner"))
    return is_live & ~Q(Exists(owners_aborts.reaching(settings.ABORT_LIMIT)))


def _locked_searches() -> QuerySet[Game]:
    """Returns all searches, as a query that locks each row that it reads."""
    return Game.objects.searches().select_for_update()


def _new_search(player: Player, variant: str, turn_seconds: int) -> Game:
    """Returns an unsaved game in which the player waits for a stranger."""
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
    """Returns when the search will expire, if it is kept for `wait_seconds` from now."""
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
