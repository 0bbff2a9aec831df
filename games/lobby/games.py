"""Games that a player sets up: against the computer, on one device, or by invite."""

import secrets
from collections.abc import Callable
from uuid import UUID

from django.db import transaction

from games import codes, refusals
from games.engine.board import Mark
from games.engine.variants import DEFAULT
from games.lobby import challenges
from games.models import MAX_SEED, Block, Game, Mode, Player, Status, retry_if_stale
from games.models.saving import rules
from games.storage import store

DEFAULT_TURN_SECONDS = 24 * 3600
# The modes in which each field has a meaning.
CREATION_FIELDS: dict[str, tuple[Mode, ...]] = {
    "difficulty": (Mode.COMPUTER,),
    "mark": (Mode.COMPUTER, Mode.REMOTE),
    "seed": (Mode.COMPUTER,),
    "turn_seconds": (Mode.REMOTE,),
    "opponent_id": (Mode.REMOTE,),
}


def create(
    *,
    player: Player,
    variant: str = DEFAULT,
    mode: str = Mode.COMPUTER,
    difficulty: str | None = None,
    mark: str | None = None,
    seed: int | None = None,
    turn_seconds: int | None = None,
    opponent_id: UUID | None = None,
    idempotency_key: str | None = None,
    count_challenge: Callable[[], object] = lambda: None,
) -> Game:
    """Returns a new game, or the one that an earlier copy of the request made with this key.

    `count_challenge` is the view's rate limit, which raises once there have been too many. It is
    called last, so that a request which is refused or resent is not counted.
    """
    given = {"difficulty": difficulty, "mark": mark, "seed": seed, "turn_seconds": turn_seconds}
    refusals.require_fit(mode, CREATION_FIELDS, **given, opponent_id=opponent_id)
    refusals.require_difficulty(variant, difficulty)
    game = Game(owner=player, variant=variant, mode=mode, owner_mark=mark or Mark.X)
    game.updated_at = game.created_at
    game.idempotency_key = idempotency_key
    if mode == Mode.COMPUTER:
        game.difficulty = difficulty or game.rules.default_difficulty
        game.seed = secrets.randbelow(MAX_SEED + 1) if seed is None else seed
        rules.let_computer_play(game)  # Saving would do this too, but under the lock below.
    elif mode == Mode.REMOTE:
        game.status = Status.WAITING
        game.invite = codes.new()
        game.challenged_id = opponent_id
        game.turn_seconds = turn_seconds or DEFAULT_TURN_SECONDS
    if idempotency_key:
        game.created_with = f"{mode} {game.difficulty} {game.owner_mark} {seed} {game.turn_seconds}"

    with transaction.atomic():
        # Two copies of one request take turns here.
        if opponent_id:
            challenges.require_past_opponent(player, opponent_id)
            store.lock_with_other(player, opponent_id)  # A block takes the same two locks.
        else:
            store.lock_player(player)
        earlier = _created_earlier(player, idempotency_key) if idempotency_key else None
        if earlier is None:
            if opponent_id:
                challenges.make_way_for(game, player, opponent_id)
                count_challenge()
            game.save()
            return game
    if _request_for(earlier) != _request_for(game):
        raise refusals.KEY_REUSED()
    return earlier


@retry_if_stale
def join(*, player: Player, invite: str) -> Game:
    game = store.find_and_update_clock(invite=codes.read(invite, "invite"))
    if game and player.id == game.guest_id:
        return game
    # A block looks just like a wrong invite, so that nobody can tell that they are blocked.
    if game is None or _is_out_of_reach(game, player):
        raise refusals.NO_SUCH_INVITE()
    if player.id == game.owner_id:
        raise refusals.OWN_INVITE(game)
    if not game.is_waiting:
        raise refusals.INVITE_USED()
    with transaction.atomic():
        player = store.lock_player(player)
        if game.is_challenge:
            _require_may_accept(game, player)
        game.join(player)
        game.save()
    return game


def _require_may_accept(challenge: Game, player: Player) -> None:
    """Refuses if a block has withheld the challenge, or if the player is suspended.

    The caller must hold the player's lock. Blocking a player takes the same lock, so no block can
    be added between this check and the caller's save.
    """
    if Game.objects.filter(id=challenge.id, is_withheld=True).exists():
        raise refusals.NO_SUCH_INVITE()
    if player.suspended:
        raise refusals.SUSPENDED()


@retry_if_stale
def cancel(*, game_id: UUID, player: Player) -> None:
    """Deletes a game that has no history. That is also how a challenge is declined."""
    game = store.load_and_update_clock(game_id, player)
    if game.deadline:
        raise refusals.KEPT_FOR_ITS_CLOCK(game)
    if game.rounds.exists():
        raise refusals.KEPT_FOR_ITS_ROUNDS(game)
    game.delete(by=player)


def _is_out_of_reach(game: Game, player: Player) -> bool:
    """Returns whether the invite is for somebody else, or its owner is erased or blocked."""
    if game.challenged_id and player.id not in game.viewer_ids():
        return True
    is_being_erased = Player.objects.being_erased().filter(pk__in=[game.owner_id]).exists()
    return is_being_erased or Block.objects.between(player.id, game.owner_id).exists()


def _request_for(game: Game) -> tuple[object, ...]:
    return game.variant, game.challenged_id, game.created_with


def _created_earlier(player: Player, key: str) -> Game | None:
    """Returns the player's game that has this key, or None if the key is free."""
    game = store.find_and_update_clock(owner_id=player.id, idempotency_key=key)
    if game is None:
        # An expired invite is gone as far as its creator can tell, so it gives up its key.
        for expired in Game.objects.filter(owner=player, idempotency_key=key).select_for_update():
            expired.idempotency_key = None
            expired.save()
    return game
