"""What a seated player can do in a game.

Each `@action` below is written for a game that has been read, and changes it in memory. It is
called with the game's id, and has committed when it returns:

    play.move(game_id=game.id, player=player, square=4, version=3)
"""

from uuid import UUID

from games import refusals, scheduling
from games.actions import action
from games.engine.board import EMPTY
from games.engine.coach import Hint
from games.models import Block, ChangeType, Ending, Game, Mode, Player
from games.refusals import UnfitFields
from games.storage import limits, store

# The modes in which each field of a restart has a meaning.
RESTART_FIELDS: dict[str, tuple[Mode, ...]] = {
    "difficulty": (Mode.COMPUTER,),
    "mark": (Mode.COMPUTER,),
}


def _check_square(game: Game, *, square: int) -> None:
    if square not in range(game.size**2):
        raise UnfitFields({"square": refusals.square_out_of_range(game)})


@action("move", modes=list(Mode), makes=[ChangeType.MOVED], check_fields=_check_square)
def move(game: Game, player: Player, *, square: int) -> None:
    play_square(game, player, square)


def play_square(game: Game, player: Player, square: int) -> None:
    """Makes the player's move in memory, or refuses it."""
    _check_square(game, square=square)
    require_round_in_progress(game)
    if not game.is_turn_of(player):
        raise refusals.NOT_YOUR_TURN(game, mark=game.turn)
    _require_legal_square(game, square)
    game.moves += [square]  # Saving it makes the computer's reply, or ends the round.


@action("undo a move", modes=[Mode.COMPUTER, Mode.LOCAL])
def undo(game: Game, player: Player) -> None:
    require_round_in_progress(game)
    # The computer's reply is taken back along with the player's move.
    taken_back = 2 if game.mode == Mode.COMPUTER else 1
    if len(game.moves) >= taken_back:
        game.moves = game.moves[:-taken_back]
    else:
        raise refusals.NOTHING_TO_UNDO(game)


@action("resign", modes=[Mode.COMPUTER, Mode.REMOTE], makes=[ChangeType.RESIGNED])
def resign(game: Game, player: Player) -> None:
    require_round_in_progress(game)
    game.resign(player)


@action("abort a round", modes=[Mode.REMOTE], makes=[ChangeType.ABORTED])
def abort(game: Game, player: Player) -> None:
    require_round_in_progress(game)
    if game.both_have_moved:
        raise refusals.TOO_LATE_TO_ABORT(game)
    game.end(Ending.ABORTED, winner=None)


@action(
    "cancel a rematch",
    modes=[Mode.REMOTE],
    makes=[ChangeType.REMATCH_DECLINED, ChangeType.REMATCH_WITHDRAWN],
)
def cancel_rematch(game: Game, player: Player) -> None:
    game.cancel_rematch(by=player)


def _check_restart(game: Game, *, difficulty: str | None = None, mark: str | None = None) -> None:
    refusals.require_fit(game.mode, RESTART_FIELDS, difficulty=difficulty, mark=mark)
    refusals.require_difficulty(game.variant, difficulty)


@action(
    "restart",
    modes=list(Mode),
    makes=[ChangeType.REMATCH_OFFERED, ChangeType.REMATCH_STARTED],
    check_fields=_check_restart,
    may_cross=[ChangeType.REMATCH_OFFERED],  # Both players may ask for a rematch at once.
    locks_players=True,
)
def restart(
    game: Game, player: Player, *, difficulty: str | None = None, mark: str | None = None
) -> None:
    if game.is_remote:
        _offer_or_accept_rematch(game, player)
        return
    game.difficulty = difficulty or game.difficulty
    game.owner_mark = mark or game.owner_mark
    game.begin_next_round()


def hint(*, game_id: UUID, player: Player) -> Hint:
    game = store.load_and_update_clock(game_id, player)
    refusals.require_mode(game, [Mode.COMPUTER, Mode.LOCAL], "have a hint")
    require_round_in_progress(game)
    if game.rules.solved:
        return game.rules.hint(game.board)
    with scheduling.scheduler.search():
        return game.rules.hint(game.board)


def require_round_in_progress(game: Game) -> None:
    _require_opponent(game)
    if game.finished:
        raise refusals.GAME_OVER(game)


def _offer_or_accept_rematch(game: Game, player: Player) -> None:
    """A player whose own offer stands changes nothing by asking again."""
    _require_opponent(game)
    if not game.finished:
        raise refusals.TOO_EARLY_FOR_REMATCH(game)
    opponent_id = _opponent_for_rematch(game, player)
    if game.rematch_offered_by is None:
        limits.require_few_challenges(player, opponent_id)
        game.offer_rematch(player)
    elif game.rematch_offered_by != game.mark_of(player):
        game.accept_rematch(player)


def _opponent_for_rematch(game: Game, player: Player) -> UUID:
    """Returns the opponent's id, or refuses if the two may not play this game again.

    An opponent who is erased, has removed the game, is blocked or blocks the player, or is a
    suspended stranger gets the same refusal, so that the player cannot tell which it is.
    """
    if game.matched:  # A suspension keeps a player from strangers only.
        suspended = Player.objects.filter(id__in=game.seats(), suspended=True)
        if player in suspended:
            raise refusals.SUSPENDED()
        if suspended:
            raise refusals.OPPONENT_LEFT(game)
    opponent_id = game.opponent_of(player)
    if opponent_id is None or opponent_id in game.remover_ids():
        raise refusals.OPPONENT_LEFT(game)
    if Block.objects.between(player.id, opponent_id).exists():
        raise refusals.OPPONENT_LEFT(game)
    return opponent_id


def _require_opponent(game: Game) -> None:
    if game.is_challenge:
        raise refusals.CHALLENGE_UNANSWERED(game)
    if game.is_search:
        raise refusals.SEARCH_UNANSWERED(game)
    if game.is_waiting:
        raise refusals.INVITE_UNANSWERED(game)


def _require_legal_square(game: Game, square: int) -> None:
    legal_squares = game.board.legal_squares
    if square in legal_squares:
        return
    is_empty = game.board.cells[square] == EMPTY
    reason = refusals.SQUARE_CLOSED if is_empty else refusals.SQUARE_TAKEN
    raise reason(game, square=square, choices=refusals.list_of_squares(legal_squares))
