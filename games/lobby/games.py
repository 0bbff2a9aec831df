"""Games that a player sets up: against the computer, on one device, or by invite."""

import secrets
from typing import Any
from uuid import UUID

from django.db import transaction

from games import codes, refusals
from games.engine.board import Mark
from games.engine.variants import DEFAULT, VARIANTS
from games.lobby import challenges
from games.models import MAX_SEED, Block, Game, Mode, Player, Status, retry_if_stale
from games.models.saving import keys, rules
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


def with_defaults(
    *, variant: str = DEFAULT, mode: str = Mode.COMPUTER, **given: Any
) -> dict[str, Any]:
    """Returns the fields of a new game, with a default for each that is missing and fits the mode.

    Refuses a field that does not fit the mode or the variant.
    """
    refusals.require_fit(mode, CREATION_FIELDS, **given)
    refusals.require_difficulty(variant, given.get("difficulty"))
    defaults = {
        "difficulty": VARIANTS[variant].default_difficulty,
        "mark": Mark.X.value,
        "turn_seconds": DEFAULT_TURN_SECONDS,
    }
    fields = {name: value for name, value in defaults.items() if mode in CREATION_FIELDS[name]}
    fields |= {name: value for name, value in given.items() if value is not None}
    return fields | {"variant": variant, "mode": mode}


def create(*, player: Player, **given: Any) -> Game:
    """Returns a new game. It takes `variant`, `mode` and the fields in CREATION_FIELDS."""
    game = _new_game(player, **with_defaults(**given))
    rules.let_computer_play(game)  # Saving would do this too, but under the lock below.
    with keys.atomic(game.id):
        if game.challenged_id:
            challenges.require_past_opponent(player, game.challenged_id)
            store.lock_with_other(player, game.challenged_id)  # A block takes the same two locks.
            challenges.make_way_for(game, player, game.challenged_id)
        else:
            store.lock_player(player)
        game.save()
    return game


def _new_game(
    player: Player,
    *,
    variant: str,
    mode: str,
    mark: str = Mark.X,
    difficulty: str | None = None,
    seed: int | None = None,
    turn_seconds: int | None = None,
    opponent_id: UUID | None = None,
) -> Game:
    game = Game(owner=player, variant=variant, mode=mode, owner_mark=mark)
    game.updated_at = game.created_at
    if mode == Mode.COMPUTER:
        game.difficulty = difficulty
        game.seed = secrets.randbelow(MAX_SEED + 1) if seed is None else seed
    elif mode == Mode.REMOTE:
        game.status = Status.WAITING
        game.invite = codes.new()
        game.challenged_id = opponent_id
        game.turn_seconds = turn_seconds
    return game


@retry_if_stale
def join(*, player: Player, invite: str) -> Game:
    game = store.find_and_update_clock(invite=codes.read(invite, "invite"))
    if game is None or player.id in game.remover_ids():
        raise refusals.NO_SUCH_INVITE()
    if player.id == game.guest_id:
        return game
    # A block looks just like a wrong invite, so that nobody can tell that they are blocked.
    if _is_out_of_reach(game, player):
        raise refusals.NO_SUCH_INVITE()
    if player.id == game.owner_id:
        raise refusals.OWN_INVITE(game)
    if game.finished and not game.rounds.exists():
        # Such a game is deleted once both players have removed it. Its invite must not show whether
        # they have, or a removal could be told from a block.
        raise refusals.NO_SUCH_INVITE()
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


def _is_out_of_reach(game: Game, player: Player) -> bool:
    """Returns whether the invite is for somebody else, or its owner is erased or blocked."""
    if game.challenged_id and player.id not in game.viewer_ids():
        return True
    is_being_erased = Player.objects.being_erased().filter(pk__in=[game.owner_id]).exists()
    return is_being_erased or Block.objects.between(player.id, game.owner_id).exists()
