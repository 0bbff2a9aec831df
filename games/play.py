"""Every change that a seated player can make to a game: one function and one commit each."""

import math
from collections.abc import Callable, Collection
from contextlib import nullcontext
from datetime import UTC, datetime
from uuid import UUID

from django.utils import timezone

from games.engine.board import EMPTY, Mark
from games.engine.coach import Hint
from games.models import Ending, Game, Mode, Player, Status
from games.refusals import Refusal, UnfitFields, require_difficulty, require_fit
from games.storage import store
from noughts_api import gates

RESTART_FIELDS: dict[str, tuple[Mode, ...]] = {
    "difficulty": (Mode.COMPUTER,),
    "mark": (Mode.COMPUTER,),
}


def move(*, game_id: UUID, player: Player, square: int, version: int | None = None) -> Game:
    def validate(game: Game) -> None:
        if square not in range(game.size**2):
            raise UnfitFields({"square": range_of_squares(game)})

    def apply(game: Game) -> None:
        _require_open_round(game)
        if not game.is_turn_of(player):
            raise Refusal("not_your_turn", f"It is {game.turn}'s turn. Wait for their move.", game)
        if square not in (free := game.board.legal_squares):
            fault = "closed" if game.board.cells[square] == EMPTY else "taken"
            choices = ", ".join(map(str, free)) if len(free) <= 25 else "`legal_squares`"
            detail = f"Square {square} is {fault}. Choose from: {choices}."
            raise Refusal(f"square_{fault}", detail, game)
        _place(game, square)
        let_computer_play(game)

    return _change(game_id, player, version, f"move {square}", apply, validate)


def hint(*, game_id: UUID, player: Player) -> Hint:
    game = store.load(game_id, player)
    _require_mode(game, (Mode.COMPUTER, Mode.LOCAL), "have a hint")
    _require_open_round(game)
    if game.rules.solved:
        return game.rules.hint(game.board)
    with gates.SEARCH.turn():
        return game.rules.hint(game.board)


def undo(*, game_id: UUID, player: Player, version: int | None = None) -> Game:
    def validate(game: Game) -> None:
        _require_mode(game, (Mode.COMPUTER, Mode.LOCAL), "undo a move")

    def apply(game: Game) -> None:
        _require_open_round(game)
        moves = 2 if game.mode == Mode.COMPUTER else 1
        if len(game.moves) < moves:
            raise Refusal("nothing_to_undo", "You have not moved in this round. Move first.", game)
        game.moves = game.moves[:-moves]

    return _change(game_id, player, version, "undo", apply, validate)


def resign(*, game_id: UUID, player: Player, version: int | None = None) -> Game:
    def validate(game: Game) -> None:
        _require_mode(game, (Mode.COMPUTER, Mode.REMOTE), "resign")

    def apply(game: Game) -> None:
        _require_open_round(game)
        concede(game, player)

    return _change(game_id, player, version, "resign", apply, validate)


def abort(*, game_id: UUID, player: Player, version: int | None = None) -> Game:
    def validate(game: Game) -> None:
        _require_mode(game, (Mode.REMOTE,), "abort a round")

    def apply(game: Game) -> None:
        _require_open_round(game)
        if game.both_have_moved:
            raise Refusal("round_in_progress", "You have both moved. Play on, or resign.", game)
        game.end(Ending.ABORTED, winner=None)

    return _change(game_id, player, version, "abort", apply, validate)


def cancel_rematch(*, game_id: UUID, player: Player, version: int | None = None) -> Game:
    def validate(game: Game) -> None:
        _require_mode(game, (Mode.REMOTE,), "cancel a rematch")

    def apply(game: Game) -> None:
        game.rematch_offered_by = None

    return _change(game_id, player, version, "cancel rematch", apply, validate)


def restart(
    *,
    game_id: UUID,
    player: Player,
    difficulty: str | None = None,
    mark: str | None = None,
    version: int | None = None,
) -> Game:
    def validate(game: Game) -> None:
        require_fit(game.mode, RESTART_FIELDS, difficulty=difficulty, mark=mark)
        require_difficulty(game.variant, difficulty)

    def apply(game: Game) -> None:
        if game.mode == Mode.REMOTE:
            _ask_for_rematch(game, player)
        else:
            game.difficulty = difficulty or game.difficulty
            _begin_next_round(game, owner_mark=mark or game.owner_mark)

    return _change(game_id, player, version, f"restart {difficulty} {mark}", apply, validate)


def let_computer_play(game: Game) -> None:
    if game.difficulty and game.seed is not None and game.turn not in (None, game.owner_mark):
        opponent = game.rules.difficulties[game.difficulty]
        with gates.SEARCH.turn() if opponent.searches else nullcontext():
            square = opponent.pick(game.board, seed=game.seed, round_number=game.round)
        _place(game, square)


def start_clock(game: Game) -> None:
    # Between friends only once both have moved, so that nobody loses a round they never saw begin.
    if game.turn_seconds and (game.matched or game.both_have_moved):
        deadline = math.ceil(timezone.now().timestamp()) + game.turn_seconds
        game.deadline = datetime.fromtimestamp(deadline, UTC)


def range_of_squares(game: Game) -> str:
    return f"Squares are 0 to {game.size**2 - 1}."


def concede(game: Game, player: Player) -> None:
    game.end(Ending.RESIGNATION, winner=Mark.O if game.mark_of(player) is Mark.X else Mark.X)


def _change(
    game_id: UUID,
    player: Player,
    version: int | None,
    request: str,
    apply: Callable[[Game], None],
    validate: Callable[[Game], None] = lambda game: None,
) -> Game:
    """Apply a request at most once, reading the game again if another change wins the race."""
    while True:
        game = store.load(game_id, player)
        validate(game)
        change = f"{'owner' if player.id == game.owner_id else 'guest'} {request}"
        if version is not None and version != game.version:
            one_behind = version == game.version - 1
            if one_behind and change == game.last_change:
                return game
            # Both players may ask for a rematch before either has seen the other's offer.
            if not (one_behind and game.rematch_offered_by and request.startswith("restart")):
                detail = (
                    f"The game is at version {game.version}. Redraw it, then send that version."
                )
                raise Refusal("stale_version", detail, game)
        apply(game)
        if not game.changes() or store.save(game, change):
            return game


def _place(game: Game, square: int) -> None:
    game.moves += [square]
    board = game.board
    if board.finished:
        game.end(Ending.LINE if board.winner else Ending.FULL_BOARD, board.winner)
    else:
        start_clock(game)


def _begin_next_round(game: Game, *, owner_mark: str) -> None:
    game.round, game.owner_mark = game.round + 1, owner_mark
    game.status, game.squares = Status.IN_PROGRESS, ""
    game.winner = game.ending = game.rematch_offered_by = game.x_rating_change = None
    start_clock(game)
    let_computer_play(game)


def _ask_for_rematch(game: Game, player: Player) -> None:
    _require_opponent(game)
    if not game.finished:
        raise Refusal("round_in_progress", "Finish or resign this round before a rematch.", game)
    if game.opponent_of(player) is None:
        raise Refusal("opponent_left", "Your opponent has left. Create a new game.", game)
    if game.rematch_offered_by in (None, game.mark_of(player)):
        game.rematch_offered_by = game.mark_of(player)
    else:
        _begin_next_round(game, owner_mark=Mark(game.owner_mark).other)


def _require_mode(game: Game, modes: Collection[Mode], action: str) -> None:
    if game.mode not in modes:
        detail = f"You can {action} in a {' or '.join(modes)} game, but not in a {game.mode} one."
        raise Refusal("wrong_mode", detail, game)


def _require_opponent(game: Game) -> None:
    if game.status == Status.WAITING:
        advice = "Share the invite." if game.invite else "Wait, or delete the game."
        raise Refusal("waiting_for_opponent", f"Nobody has joined yet. {advice}", game)


def _require_open_round(game: Game) -> None:
    _require_opponent(game)
    if game.finished:
        raise Refusal("game_over", "This round is over. Restart the game to play another.", game)
