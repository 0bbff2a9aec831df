"""Blocking another player."""

from uuid import UUID

from django.db import transaction

from games.faults import Fault
from games.models import Block, Game, Player
from games.players import safeguards
from games.refusals import UnfitFields
from games.storage import offers, store

MAX_BLOCKS = 1000


def block(*, player: Player, player_id: UUID) -> None:
    if player_id == player.id:
        raise UnfitFields({"player_id": Fault("yourself", "You cannot block yourself.")})
    with transaction.atomic():
        store.lock_with_other(player, player_id)
        if not player.blocks.filter(blocked=player_id).exists():
            if player.blocks.count() >= MAX_BLOCKS:
                why = f"You can block {MAX_BLOCKS} players at most. Unblock one first."
                raise UnfitFields({"player_id": Fault("too_many", why)})
            blocked = Player.objects.seen_by(player.id).get(id=player_id)
            made = Block.objects.create(blocker=player, blocked=blocked, name=blocked.visible_name)
            safeguards.record_block(made)
        _withhold_challenges(player.id, player_id)
    offers.withdraw_between(player.id, player_id)


def _withhold_challenges(first: UUID, second: UUID) -> None:
    """Hides each challenge between the two players from the one who is challenged.

    Both players are locked, so no challenge between them is being made or accepted.
    """
    challenges = Game.objects.challenges_between(first, second).filter(is_withheld=False)
    for challenge in list(challenges.select_for_update().order_by("id")):
        challenge.is_withheld = True
        challenge.save()


@transaction.atomic
def unblock(*, player: Player, player_id: UUID) -> bool:
    """Returns False if there was no such block."""
    store.lock_players([player.id, player_id])  # A block or an erasure then cannot cross this.
    deleted, _ = player.blocks.filter(blocked=player_id).delete()
    if deleted:
        safeguards.record_no_block(player, player_id)
    return deleted > 0
