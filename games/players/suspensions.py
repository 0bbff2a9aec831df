"""Suspending a player from playing strangers, and restoring them."""

from uuid import UUID

from django.db import transaction

from games.models import Game, Player, SuspendedAccount
from games.players import safeguards
from games.refusals import Refusal
from games.storage import offers, store


def set_suspended(*, player: Player, suspended: bool) -> bool:
    """Returns False if they were so already, or have been erased."""
    try:
        with transaction.atomic():
            player = store.lock_player(player)
            is_a_change = player.suspended != suspended
            player.suspended = suspended
            player.save()
            if is_a_change:
                safeguards.record_suspension(player)
            if suspended:
                delete_searches_and_challenges(player)
    except Refusal:
        return False
    if suspended:
        offers.withdraw_in_matched_games(player.id)
    return is_a_change


@transaction.atomic
def lift_from_accounts(*, erased_player_id: UUID) -> None:
    """Lifts the suspension that an erased player left with their account."""
    SuspendedAccount.objects.filter(player_id=erased_player_id).delete()
    safeguards.record_no_suspension(erased_player_id)


def delete_searches_and_challenges(player: Player) -> None:
    """Call it in the suspension's transaction, or a stranger could still be seated with them."""
    own = Game.objects.filter(owner=player)
    (own.searches() | own.challenges()).delete()
