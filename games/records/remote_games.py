"""The remote games that matter most to a player: the feed's first answer, and the inbox in it."""

from collections.abc import Collection

from django.db.models import F

from games.models import Game, Player
from games.records.history import newest_page

MAX_OPEN = 100
MAX_OTHERS = 20

_SOONEST_DEADLINE = F("deadline").asc(nulls_last=True)


def first_list(player: Player) -> list[Game]:
    """Returns the player's open games, followed by their most recently changed other games.

    Among the open games, the games that wait for the player to act come first.
    """
    games = waiting_for(player)
    games += _challenges_to(player, limit=MAX_OPEN - len(games))
    games += _other_open(player, besides=games, limit=MAX_OPEN - len(games))
    games += _latest(player, besides=games, limit=MAX_OTHERS)
    return games


def waiting_for(player: Player) -> list[Game]:
    """The games in which they have a move to make or an offer to answer, the most urgent first."""
    games = Game.objects.filter(awaited=player.id)
    return list(games.order_by(_SOONEST_DEADLINE, "updated_at", "id")[:MAX_OPEN])


def others(player: Player, *, besides: Collection[Game]) -> list[Game]:
    """The games that follow `waiting_for` and the challenges in the first list."""
    games = _other_open(player, besides=besides, limit=MAX_OTHERS)
    games += _latest(player, besides=[*besides, *games], limit=MAX_OTHERS - len(games))
    return games


def _challenges_to(player: Player, *, limit: int) -> list[Game]:
    """They have no seat in these, so the inbox leaves them out."""
    games = Game.objects.filter(Game.where_challenge_is_visible_to(player.id)).unexpired()
    return list(games.order_by("created_at", "id")[:limit])


def _other_open(player: Player, *, besides: Collection[Game], limit: int) -> list[Game]:
    """The most recently changed comes first. If there are too many, running clocks are kept."""
    games = Game.objects.open().played_by(player.id).unexpired()
    games = games.exclude(id__in=[game.id for game in besides])
    kept = games.order_by(_SOONEST_DEADLINE, "-updated_at", "-id")[:limit]
    return sorted(kept, key=lambda game: (game.updated_at, game.id), reverse=True)


def _latest(player: Player, *, besides: Collection[Game], limit: int) -> list[Game]:
    """Returns the player's most recently changed remote games, apart from those in `besides`."""
    if limit == 0:
        return []
    games = Game.objects.exclude(id__in=[game.id for game in besides])
    seats = [
        games.remote().kept_as_owner(player.id).unexpired(),
        games.kept_as_guest(player.id),
    ]
    return newest_page(seats, "updated_at", limit, cursor=None).rows
