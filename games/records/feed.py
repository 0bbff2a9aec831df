"""What has happened to a player's remote games since a cursor."""

from typing import NamedTuple
from uuid import UUID

from games.models import Feed, Game, Player, prepared
from games.models.feed import Entry
from games.records import remote_games
from games.storage import store


class Removal(NamedTuple):
    id: UUID
    by: str | None


class Changes(NamedTuple):
    cursor: str
    reset: bool
    games: list[Game]
    removed: list[Removal]


def feed_of(player: Player) -> Feed:
    """Read it before the games. A change in between is then sent twice, and not missed."""
    return prepared.get(Feed, player_id=player.id) or Feed(player_id=player.id)


def changes(*, player: Player, feed: Feed, after: str) -> Changes:
    """Returns each game's latest change since the cursor, or a reset if it is not known."""
    entries = feed.entries_after(after)
    if entries is None:
        return Changes(feed.cursor, reset=True, games=remote_games.first_list(player), removed=[])

    latest: dict[UUID, Entry] = {UUID(entry.game_id): entry for entry in entries}
    games = []
    removed = []
    for game_id, entry in latest.items():
        if entry.is_removal:
            removed.append(Removal(game_id, entry.removed_by))
            continue
        game = store.find_and_update_clock(id=game_id)
        # The game may have been deleted or hidden since the feed was read. It is then left out, and
        # the next answer reports its removal.
        if game and player.id in game.viewer_ids():
            games.append(game)
    return Changes(feed.cursor, reset=False, games=games, removed=removed)
