"""Erasing a player, which leaves each opponent their rounds and their score.

One transaction takes all that says who they were. Their history, which has no bound, follows in
steps, and a job finishes any erasure that was cut off.
"""

from datetime import timedelta
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from games import scheduling
from games.models import (
    Block,
    ChallengeCharge,
    Event,
    Game,
    IdempotencyKey,
    LinkCode,
    ModerationEntry,
    Player,
    Report,
    Round,
)
from games.models.saving import feeds, outbox
from games.players import accounts, safeguards
from games.refusals import Refusal
from games.storage import clocks, store

# One transaction erases this many games, and this many rows of any other kind. They are few
# enough that no move waits long for the lock.
BATCH = 20
ROWS_BATCH = 500
LEFT_TO_REQUEST_FOR = timedelta(seconds=2)  # Most erasures are over before the job would help.


def delete(*, player: Player) -> bool:
    """Erases the player. Returns False if they were erased, or being erased, already."""
    try:
        with scheduling.scheduler.backlog_step():
            _strip_identity(player)
    except Refusal:
        return False
    try:
        finish(player)
    except Exception as error:
        # They are erased as far as anybody can tell, so the job can do the rest later.
        if not scheduling.scheduler.is_temporary(error):
            raise
    return True


def finish(player: Player) -> None:
    while True:
        with scheduling.scheduler.backlog_step():
            if _erase_some(player):
                return


def continue_unfinished() -> int:
    """The job: it takes one step in an unfinished erasure, and returns 0 if there is none."""
    unfinished = Player.objects.filter(erased_at__lt=timezone.now() - LEFT_TO_REQUEST_FOR)
    # They are taken at random, so that one which keeps failing cannot hold up the rest.
    player = unfinished.order_by("?").first()
    if player is None:
        return 0
    _erase_some(player)
    return 1


def finish_all() -> int:
    """Finishes each erasure that was cut off, and returns how many."""
    players = list(Player.objects.being_erased())
    for player in players:
        finish(player)
    return len(players)


@transaction.atomic
def _strip_identity(player: Player) -> None:
    """Removes the player's name, credentials, data and searches, and marks them as erased.

    After this nobody can act as the player, see their name or be paired with them.
    """
    player = store.lock_player(player)
    Game.objects.searches().filter(owner=player).delete()
    outbox.add_erasure(player)
    safeguards.record_erasure(player)
    if player.suspended:
        accounts.keep_suspension(player)

    player.accounts.all().delete()
    player.tokens.all().delete()
    player.data_entries.all().delete()
    LinkCode.objects.filter(player=player).delete()
    Block.objects.filter(blocked=player).update(name="")
    safeguards.forget_identity(player)
    _release_some_reports(player)
    ModerationEntry.objects.filter(player_id=player.id).update(old_name="")
    player.name = ""
    player.account_id = None
    player.account_provider = None
    player.erased_at = timezone.now()
    player.save()


@transaction.atomic
def _erase_some(player: Player) -> bool:
    """Takes one step, in one transaction. Returns True once nothing is left."""
    if not Player.objects.select_for_update(no_key=True).filter(id=player.id).exists():
        return True  # The request or the job has got there first.
    all_games_are_done = _erase_some_games(player)
    if not all_games_are_done:
        return False
    for rows in [
        Block.objects.filter(Q(blocker=player) | Q(blocked=player)),
        ChallengeCharge.objects.filter(Q(player=player) | Q(opponent=player)),
        IdempotencyKey.objects.filter(player=player),
        safeguards.to_erase_with(player),
    ]:
        all_rows_are_done = _delete_some(rows)
        if not all_rows_are_done:
            return False
    all_reports_are_done = _release_some_reports(player)
    if not all_reports_are_done:
        return False
    # These are locked in order, since an opponent's erasure touches the same events.
    events = Event.objects.filter(Q(player=player) | Q(opponent=player))
    list(events.select_for_update().order_by("id").values_list("id"))
    Player.objects.filter(id=player.id).delete()
    return True


def _erase_some_games(player: Player) -> bool:
    """Leaves the games that an opponent shares, and deletes the rest.

    Returns True if no game is left that names the player.
    """
    game_ids = _some_game_ids(player)
    batch = Game.objects.filter(id__in=game_ids)
    games = list(batch.select_for_update().order_by("id"))
    feeds.lock_feeds_of(games)

    with_opponent = [game for game in games if game.owner_id and game.guest_id]
    shared = [game for game in with_opponent if game.is_of_use_without(player)]
    # Leaving a game resigns any round in progress, and the save then locks the opponent's score.
    # `reset_scores` locks scores in order of variant, and takes no feed's lock. The games are
    # sorted into that same order, so that this loop cannot deadlock with a reset.
    shared.sort(key=lambda game: (str(game.opponent_of(player)), game.variant))
    for game in shared:
        clocks.extend_or_time_out(game)
        game.leave(player)
        game.save()

    unshared = batch.exclude(id__in=[game.id for game in shared])
    # One game can have any number of rounds, so they are not left to the cascade.
    if not _delete_some(Round.objects.filter(game__in=unshared)):
        return False
    unshared.delete()
    return len(game_ids) < BATCH


def _some_game_ids(player: Player) -> list[UUID]:
    """Returns up to a batch each of the games that they own, have joined and are challenged to."""
    owned = Game.objects.filter(owner=player)
    joined = Game.objects.filter(guest=player)
    received = Game.objects.challenges().filter(challenged=player)
    game_ids: list[UUID] = []
    for games in (owned, joined, received):
        game_ids += games.values_list("id", flat=True)[:BATCH]
    return game_ids


def _release_some_reports(player: Player) -> bool:
    """Deletes a batch of the reports by or about the player, and returns True if none is left.

    An open report that they made is kept, without its reporter or its note.
    """
    ids = _lock_some(Report.objects.filter(Q(reporter=player) | Q(player=player)))
    reports = Report.objects.filter(id__in=ids)
    reports.filter(reporter=player, closed_at=None).update(reporter=None, note="")
    reports.filter(Q(reporter=player) | Q(player=player)).delete()
    return len(ids) < ROWS_BATCH


def _delete_some(rows: QuerySet[Any]) -> bool:
    """Returns True if none is left."""
    ids = _lock_some(rows)
    rows.model.objects.filter(id__in=ids).delete()
    return len(ids) < ROWS_BATCH


def _lock_some(rows: QuerySet[Any]) -> list[Any]:
    """Returns their ids. They are locked in order, since another erasure may want them too."""
    return list(rows.select_for_update().order_by("id").values_list("id", flat=True)[:ROWS_BATCH])
