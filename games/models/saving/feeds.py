"""Noting each change to a remote game in its players' feeds, inside the change's transaction.

A feed stays locked until that commits, so its entries are in the order of their commits.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING
from uuid import UUID

from games.models import prepared
from games.models.feed import Feed
from games.models.play import Mode

if TYPE_CHECKING:
    from games.models import Game, Player


def is_followed(game: Game) -> bool:
    """Whether the game is remote, or was until this change. Only those are in feeds."""
    return game.is_remote or game.stored.get("mode") == Mode.REMOTE


def add_change(game: Game) -> None:
    """Adds an entry to each viewer's feed. For one who is a viewer no longer, it is a removal."""
    for feed in lock_feeds_of([game]):
        _add_change_or_removal(feed, game)


def add_change_of_viewers(game: Game) -> None:
    """Adds an entry only for each player who has lost sight of the game, or sees it again.

    The other player's feed is left alone, since even a new cursor would reveal a block.
    """
    viewers_before = game.as_stored().viewer_ids()
    viewers_now = game.viewer_ids()
    for feed in lock_feeds_of([game]):
        could_see_it = feed.player_id in viewers_before
        can_see_it = feed.player_id in viewers_now
        if could_see_it != can_see_it:
            _add_change_or_removal(feed, game)


def add_deletion(game: Game, by: Player | None) -> None:
    for feed in lock_feeds_of([game]):
        removed_by = None
        if by:
            removed_by = "you" if by.id == feed.player_id else "opponent"
        _add(feed, game, is_removal=True, removed_by=removed_by)


def lock_feeds_of(games: Iterable[Game]) -> list[Feed]:
    """Locks and returns the feeds of all who can see these games, or could before this change.

    They are locked in order of player, so that two changes cannot deadlock. For the same reason, a
    transaction that changes several games calls this for all of them, once it has locked them.
    """
    player_ids: set[UUID] = set()
    for game in filter(is_followed, games):
        player_ids.update(game.viewer_ids(), game.as_stored().viewer_ids())
    return [prepared.lock_or_create(Feed, player_id=one) for one in sorted(player_ids)]


def _add_change_or_removal(feed: Feed, game: Game) -> None:
    is_followed_now = game.is_remote and feed.player_id in game.viewer_ids()
    removed_by = "you" if feed.player_id in game.remover_ids() else None
    _add(feed, game, is_removal=not is_followed_now, removed_by=removed_by)


def _add(feed: Feed, game: Game, *, is_removal: bool, removed_by: str | None) -> None:
    feed.add(game.id.hex, is_removal=is_removal, removed_by=removed_by)
    values = {"stamp": feed.stamp, "entries": feed.entries}
    prepared.update(Feed, {"player_id": feed.player_id}, values)
