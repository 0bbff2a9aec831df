"""Games and rounds as one of their players sees them.

The functions here annotate each game or round with `as_seen`, much as `QuerySet.annotate` would.
A serializer reads the model's own fields as usual, and the rest with `source="as_seen.you"`.
"""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple
from uuid import UUID

from games import records
from games.engine.board import Mark
from games.models import Game, Play, Player, Round

Opponents = dict[UUID | None, Player]


class LastChange(NamedTuple):
    type: str
    by: str | None


class RemoteAsSeen(NamedTuple):
    invite: str | None
    invite_expires_at: datetime | None
    opponent_player: Player | None
    turn_seconds: int | None
    deadline: datetime | None
    rematch_offered_by: str | None
    rated: bool
    rating_change: int | None
    matched: bool
    last_change: LastChange | None
    challenged_by: str | None


class GameAsSeen(NamedTuple):
    you: Mark | None
    legal_squares: Sequence[int]
    moves: list[dict[str, object]]
    remote: RemoteAsSeen | None


class RoundAsSeen(NamedTuple):
    you: Mark | None
    opponent_player: Player | None
    rating_change: int | None
    reviewed_moves: Sequence[records.PastMove] = ()


def seen(game: Game, player: Player) -> Game:
    """Returns the game, ready for GameSerializer to show to this player."""
    return games_seen([game], player)[0]


def games_seen(games: list[Game], player: Player, opponents: Opponents | None = None) -> list[Game]:
    """Sets `as_seen` on each game to this player's view of it, and returns the same list.

    It queries for the opponents, so pass `opponents` if `records.opponents` has read them already.
    """
    if opponents is None:
        opponents = records.opponents(player, games)
    for game in games:
        opponent = opponents.get(game.opponent_of(player))
        as_seen = GameAsSeen(
            you=game.mark_of(player),
            legal_squares=game.board.legal_squares if game.is_turn_of(player) else (),
            moves=_moves(game),
            remote=_remote(game, player, opponent) if game.is_remote else None,
        )
        _annotate(game, as_seen)
    return games


def rounds_seen(rounds: list[Round], player: Player) -> list[Round]:
    opponents = records.opponents(player, rounds)
    for finished in rounds:
        _annotate(finished, _round(finished, player, opponents))
    return rounds


def seen_with_review(finished: Round, player: Player) -> Round:
    as_seen = _round(finished, player, records.opponents(player, [finished]))
    _annotate(finished, as_seen._replace(reviewed_moves=records.reviewed_moves(finished)))
    return finished


def _annotate(play: Play, as_seen: GameAsSeen | RoundAsSeen) -> None:
    vars(play)["as_seen"] = as_seen


def _round(finished: Round, player: Player, opponents: Opponents) -> RoundAsSeen:
    return RoundAsSeen(
        you=finished.mark_of(player),
        opponent_player=opponents.get(finished.opponent_of(player)),
        rating_change=_rating_change(finished, player),
    )


def _moves(game: Game) -> list[dict[str, object]]:
    cells = game.board.cells
    return [
        {"mark": cells[square], "square": square, "reason": reason}
        for square, reason in zip(game.moves, game.reasons(), strict=True)
    ]


def _remote(game: Game, player: Player, opponent: Player | None) -> RemoteAsSeen:
    return RemoteAsSeen(
        invite=game.invite if game.is_waiting else None,
        invite_expires_at=game.invite_expires_at,
        opponent_player=opponent,
        turn_seconds=game.turn_seconds,
        deadline=game.deadline,
        rematch_offered_by=game.rematch_offered_by,
        rated=game.rated,
        rating_change=_rating_change(game, player),
        matched=game.matched,
        last_change=_last_change(game, player),
        challenged_by=_challenged_by(game, player),
    )


def _rating_change(play: Play, player: Player) -> int | None:
    mark = play.mark_of(player)
    return play.rating_change_of(mark) if mark else None


def _last_change(game: Game, player: Player) -> LastChange | None:
    if game.last_change_type is None:
        return None
    if game.last_change_by is None:
        return LastChange(game.last_change_type, by=None)
    is_own = game.last_change_by == game.seat_of(player)
    return LastChange(game.last_change_type, by="you" if is_own else "opponent")


def _challenged_by(game: Game, player: Player) -> str | None:
    if not game.is_challenge:
        return None
    return "you" if game.owner_id == player.id else "opponent"
