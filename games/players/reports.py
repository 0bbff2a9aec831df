"""Reporting another player to the operators."""

from uuid import UUID

from django.db import transaction
from django.utils import timezone

from games.faults import Fault
from games.models import Game, Player, Report, true_deadline
from games.refusals import GAME_NOT_SHARED, UnfitFields
from games.storage import store

MAX_OPEN_REPORTS = 100


def report(
    *, player: Player, player_id: UUID, reason: str, note: str = "", game_id: UUID | None = None
) -> None:
    """Updates the player's open report of the same person, name and reason, if there is one.

    That report keeps its note and its game, unless new ones are given.
    """
    if player_id == player.id:
        raise UnfitFields({"player_id": Fault("yourself", "You cannot report yourself.")})
    with transaction.atomic():
        reported = store.lock_with_other(player, player_id)
        game = _shared_game(game_id, player, reported) if game_id else None
        subject = {"player": reported, "name": reported.name, "reason": reason}
        open_reports = player.reports_made.filter(closed_at=None)
        # It is locked, or this could reopen a report that a moderator is closing.
        row = open_reports.select_for_update().filter(**subject).first()
        if row is None:
            if open_reports.count() >= MAX_OPEN_REPORTS:
                why = f"You have {MAX_OPEN_REPORTS} reports open. Wait until some have been read."
                raise UnfitFields({"player_id": Fault("too_many", why)})
            row = Report(reporter=player, **subject)
        row.note = note or row.note
        if game:
            _attach(game, to=row)
        row.created_at = timezone.now()
        row.save()


def _shared_game(game_id: UUID, player: Player, reported: Player) -> Game:
    game = Game.objects.filter(id=game_id).first()
    if (
        game is None
        or not game.may_be_looked_back_at_by(player)
        or game.opponent_of(player) != reported.id
    ):
        raise UnfitFields({"game_id": GAME_NOT_SHARED})
    return game


def _attach(game: Game, *, to: Report) -> None:
    to.game_id = game.id
    to.round_number = game.round
    to.variant = game.variant
    to.squares = game.squares
    to.mark = str(game.mark_of(to.player))
    to.turn_seconds = game.turn_seconds
    to.seconds_left = _seconds_left(game)


def _seconds_left(game: Game) -> int | None:
    now = timezone.now()
    deadline = true_deadline(game, now)
    return max(0, int((deadline - now).total_seconds())) if deadline else None
