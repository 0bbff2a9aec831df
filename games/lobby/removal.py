"""Removing a game, which never takes from the other player a game that has begun."""

from uuid import UUID

from games import refusals
from games.models import Player, retry_if_stale
from games.storage import store


@retry_if_stale
def remove(*, game_id: UUID, player: Player) -> None:
    """Takes the game from this player. That is also how a challenge is declined or withdrawn."""
    game = store.load_and_update_clock(game_id, player)
    if game.is_waiting:
        game.delete(by=player)
        return
    if game.is_remote and not game.finished:
        raise refusals.ROUND_MUST_END_FIRST(game)
    if game.is_of_use_without(player):
        game.remove_for(player)
        game.save()
    else:
        game.delete(by=player)
