"""Every change that a seated player can make to a game: one function and one commit each."""

from collections.abc import Callable, Collection
from uuid import UUID

from games import scheduling
from games.engine.board import EMPTY, Mark
from games.engine.coach import Hint
from games.faults import Fault
from games.models import Block, Ending, Game, Mode, Player, Status, retry_if_stale
from games.refusals import Refusal, UnfitFields, require_difficulty, require_fit, suspended
from games.storage import offers, store

# The modes in which each field of a restart has a meaning.
RESTART_FIELDS: dict[str, tuple[Mode, ...]] = {
    "difficulty": (Mode.COMPUTER,),
    "mark": (Mode.COMPUTER,),
}
MAX_LISTED_SQUARES = 25  # A refusal lists the legal squares only if there are this few.


def move(*, game_id: UUID, player: Player, square: int, version: int | None = None) -> Game:
    def validate(game: Game) -> None:
        if square not in range(game.size**2):
            raise UnfitFields({"square": Fault("out_of_range", game.range_of_squares)})

    def apply(game: Game) -> None:
        _require_open_round(game)
        if not game.is_turn_of(player):
            raise Refusal("not_your_turn", f"It is {game.turn}'s turn. Wait for their move.", game)
        _require_legal_square(game, square)
        game.moves += [square]  # Saving it makes the computer's reply, or ends the round.

    return _change(game_id, player, version, f"move {square}", validate, apply)


def hint(*, game_id: UUID, player: Player) -> Hint:
    game = store.load(game_id, player)
    _require_mode(game, (Mode.COMPUTER, Mode.LOCAL), "have a hint")
    _require_open_round(game)
    if game.rules.solved:
        return game.rules.hint(game.board)
    with scheduling.scheduler.search():
        return game.rules.hint(game.board)


def undo(*, game_id: UUID, player: Player, version: int | None = None) -> Game:
    def validate(game: Game) -> None:
        _require_mode(game, (Mode.COMPUTER, Mode.LOCAL), "undo a move")

    def apply(game: Game) -> None:
        _require_open_round(game)
        # The computer's reply is taken back along with the player's move.
        taken_back = 2 if game.mode == Mode.COMPUTER else 1
        if len(game.moves) < taken_back:
            raise Refusal("nothing_to_undo", "You have not moved in this round. Move first.", game)
        game.moves = game.moves[:-taken_back]

    return _change(game_id, player, version, "undo", validate, apply)


def resign(*, game_id: UUID, player: Player, version: int | None = None) -> Game:
    def validate(game: Game) -> None:
        _require_mode(game, (Mode.COMPUTER, Mode.REMOTE), "resign")

    def apply(game: Game) -> None:
        _require_open_round(game)
        concede(game, player)

    return _change(game_id, player, version, "resign", validate, apply)


def abort(*, game_id: UUID, player: Player, version: int | None = None) -> Game:
    def validate(game: Game) -> None:
        _require_mode(game, (Mode.REMOTE,), "abort a round")

    def apply(game: Game) -> None:
        _require_open_round(game)
        if game.both_have_moved:
            raise Refusal("round_in_progress", "You have both moved. Play on, or resign.", game)
        game.end(Ending.ABORTED, winner=None)

    return _change(game_id, player, version, "abort", validate, apply)


def cancel_rematch(*, game_id: UUID, player: Player, version: int | None = None) -> Game:
    def validate(game: Game) -> None:
        _require_mode(game, (Mode.REMOTE,), "cancel a rematch")

    def apply(game: Game) -> None:
        game.rematch_offered_by = None

    return _change(game_id, player, version, "cancel rematch", validate, apply)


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
            game.owner_mark = mark or game.owner_mark
            game.begin_next_round()

    request = f"restart {difficulty} {mark}"
    game = _change(game_id, player, version, request, validate, apply, may_cross_offer=True)
    if game.rematch_offered_by and _rematch_refusal(game, player):
        # A block or a suspension came while the offer was being saved, too early to withdraw it.
        offers.withdraw_in(game_id)
        return store.load(game_id, player)
    return game


def concede(game: Game, player: Player) -> None:
    winner = Mark.O if game.mark_of(player) is Mark.X else Mark.X
    game.end(Ending.RESIGNATION, winner)


@retry_if_stale
def _change(
    game_id: UUID,
    player: Player,
    version: int | None,
    request: str,
    validate: Callable[[Game], None],
    apply: Callable[[Game], None],
    *,
    may_cross_offer: bool = False,
) -> Game:
    """Applies a request at most once, reading the game again if another change wins the race.

    `validate` refuses what could never work in this game, so it comes before the version is looked
    at. `request` describes the request, so that a resent copy can be recognised.
    """
    game = store.load(game_id, player)
    validate(game)
    request = f"{game.seat_of(player)} {request}"
    request_from_behind = f"{request} from {version}"

    is_one_behind = version == game.version - 1
    is_repeat = is_one_behind and game.last_request == request
    if is_repeat or game.last_request == request_from_behind:
        return game  # The first copy of this request made the latest change.

    # Both players may ask for a rematch before either has seen the other's offer.
    crosses_offer = may_cross_offer and is_one_behind and game.rematch_offered_by
    if crosses_offer or game.only_clock_extended_since(version):
        # The request's version is stored too, since a resent copy will be more than one behind.
        request = request_from_behind
    elif version not in (None, game.version):
        detail = f"The game is at version {game.version}. Redraw it, then send that version."
        raise Refusal("stale_version", detail, game)

    apply(game)
    if game.has_unsaved_changes():
        game.save(by=player, request=request)
    return game


def _ask_for_rematch(game: Game, player: Player) -> None:
    """Offers a rematch, or accepts the opponent's offer."""
    _require_opponent(game)
    if not game.finished:
        raise Refusal("round_in_progress", "Finish or resign this round before a rematch.", game)
    refusal = _rematch_refusal(game, player)
    if refusal:
        raise refusal
    if game.rematch_offered_by in (None, game.mark_of(player)):
        game.rematch_offered_by = game.mark_of(player)
    else:
        game.owner_mark = Mark(game.owner_mark).other
        game.begin_next_round()


def _rematch_refusal(game: Game, player: Player) -> Refusal | None:
    """A block and an opponent's suspension look just like their leaving."""
    opponent_id = game.opponent_of(player)
    opponent_left = Refusal("opponent_left", "Your opponent has left. Create a new game.", game)
    if game.matched:
        suspended_seats = Player.objects.filter(id__in=game.seats(), suspended=True)
        suspended_ids = set(suspended_seats.values_list("id", flat=True))
        if player.id in suspended_ids:
            return suspended()
        if opponent_id in suspended_ids:
            return opponent_left
    if opponent_id is None or Block.objects.between(player.id, opponent_id).exists():
        return opponent_left
    return None


def _require_mode(game: Game, modes: Collection[Mode], action: str) -> None:
    if game.mode not in modes:
        detail = f"You can {action} in a {' or '.join(modes)} game, but not in a {game.mode} one."
        raise Refusal("wrong_mode", detail, game)


def _require_opponent(game: Game) -> None:
    if game.status == Status.WAITING:
        advice = "Share the invite." if game.invite else "Wait, or delete the game."
        if game.addressee_id:
            advice = "The challenge has to be accepted first."
        raise Refusal("waiting_for_opponent", f"Nobody has joined yet. {advice}", game)


def _require_open_round(game: Game) -> None:
    _require_opponent(game)
    if game.finished:
        raise Refusal("game_over", "This round is over. Restart the game to play another.", game)


def _require_legal_square(game: Game, square: int) -> None:
    legal_squares = game.board.legal_squares
    if square in legal_squares:
        return
    choices = "`legal_squares`"
    if len(legal_squares) <= MAX_LISTED_SQUARES:
        choices = ", ".join(map(str, legal_squares))
    if game.board.cells[square] == EMPTY:
        raise Refusal("square_closed", f"Square {square} is closed. Choose from: {choices}.", game)
    raise Refusal("square_taken", f"Square {square} is taken. Choose from: {choices}.", game)
