"""What makes an invite a challenge: who may send one, and to whom.

The challenger must see nothing here that could come about only through a block.
"""

from uuid import UUID

from django.db.models import Q

from games import refusals
from games.models import Block, Game, Player, Round
from games.models.saving import feeds
from games.storage import limits, store


def require_past_opponent(player: Player, opponent_id: UUID) -> None:
    as_x = Q(player_x=player, player_o=opponent_id)
    as_o = Q(player_x=opponent_id, player_o=player)
    # In a local game one player has both seats.
    if opponent_id == player.id or not Round.objects.filter(as_x | as_o).exists():
        raise refusals.NOT_A_PAST_OPPONENT()


def make_way_for(challenge: Game, player: Player, opponent_id: UUID) -> None:
    """Refuses a new challenge, or deletes the earlier ones that it replaces.

    If either player blocks the other, the new challenge is withheld. Lock both players first.
    """
    if store.lock_player(player).suspended:
        raise refusals.SUSPENDED()

    between_them = Game.objects.challenges_between(player.id, opponent_id)
    earlier = list(between_them.select_for_update().order_by("id"))
    expired = [game for game in earlier if game.has_expired]
    standing = [game for game in earlier if game not in expired]
    for game in standing:
        # The refusal carries the open challenge, so two who challenge each other at once can share
        # that game.
        if player.id in game.viewer_ids():
            raise refusals.ALREADY_CHALLENGED(game)
    limits.require_few_challenges(player, opponent_id)

    challenge.is_withheld = Block.objects.between(player.id, opponent_id).exists()
    feeds.lock_feeds_of([challenge, *earlier])
    for game in expired:
        game.delete()
    if not challenge.is_withheld:
        # The standing challenges were withheld by a block that has since ended. If they stayed open
        # beside the new challenge, the opponent could tell that there had been a block.
        for game in standing:
            game.delete(by=player)
