"""`@action` turns a rule of play into a request that is safe to race and to resend."""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from hashlib import sha256
from typing import Any
from uuid import UUID

from games import refusals
from games.models import MAX_REQUEST_LENGTH, ChangeType, Game, Mode, Player, retry_if_stale
from games.models.saving import races
from games.storage import clocks, store

# A rule takes the game, the player and the request's own fields, and changes the game in memory.
Rule = Callable[..., None]


@dataclass
class Action:
    """Something that a seated player can do. Calling it reads the game, changes it and saves it."""

    rule: Rule
    # This completes "You can ...", in the refusal for a game of another mode.
    phrase: str
    modes: Collection[Mode]
    # The kinds of change that the rule makes in a remote game. It must note one of them.
    makes: Collection[ChangeType] = ()
    # This takes the game and the fields, and refuses those that fit no version of that game.
    check_fields: Callable[..., None] | None = None
    # The request is still accepted if the only change that its sender has not seen is one of these.
    may_cross: Collection[ChangeType] = ()
    # If this is true, neither player can be blocked or suspended between the rule and the save.
    locks_players: bool = False

    @retry_if_stale
    def __call__(
        self, *, game_id: UUID, player: Player, version: int | None = None, **fields: Any
    ) -> Game:
        """Returns the game once it is committed. `version` is the one that the player last saw."""
        game = store.load_and_update_clock(game_id, player)
        refusals.require_mode(game, self.modes, self.phrase)
        if self.check_fields:
            self.check_fields(game, **fields)

        request = self._describe_request(game, player, fields)
        if _is_resend(game, request, version):
            return game
        unseen_change = game.only_change_since(version)
        if unseen_change in (ChangeType.CLOCK_EXTENDED, *self.may_cross):
            request = _with_version(version, request)
        elif version not in (None, game.version):
            raise refusals.STALE_VERSION(game, version=game.version)

        with clocks.noting_any_hold(game), self._locks(game):
            self.rule(game, player, **fields)
            if game.has_unsaved_changes:
                self._require_note(game)
                game.save(by=player, request=_shortened(request))
        return game

    def _describe_request(self, game: Game, player: Player, fields: dict[str, Any]) -> str:
        """Returns text such as "owner move 4", which is the same for each copy of a request."""
        values = (self.rule.__kwdefaults__ or {}) | fields
        name = self.rule.__name__.replace("_", " ")
        return " ".join(map(str, [game.seat_of(player), name, *values.values()]))

    @contextmanager
    def _locks(self, game: Game) -> Iterator[None]:
        if self.locks_players and game.is_remote:
            with races.atomic():
                store.lock_players(game.seats())
                yield
        else:
            yield

    def _require_note(self, game: Game) -> None:
        """Fails loudly if the other player would be told of no change, or of the wrong one."""
        noted = game.noted_change.type if game.noted_change else None
        if game.is_remote and noted not in self.makes:
            raise RuntimeError(
                f"{self.rule.__name__}() changed a remote game and noted {noted}, which is not in "
                "its `makes`. End the rule with game.note(), and list that ChangeType in `makes`."
            )


def action(phrase: str, **options: Any) -> Callable[[Rule], Action]:
    """Makes an `Action` of the decorated rule. The options are that class's fields."""
    return partial(Action, phrase=phrase, **options)


def _is_resend(game: Game, request: str, version: int | None) -> bool:
    """Returns whether an earlier copy of this request made the game's latest version."""
    if version == game.version - 1 and game.last_request == _shortened(request):
        return True
    return game.last_request == _shortened(_with_version(version, request))


def _with_version(version: int | None, request: str) -> str:
    """Returns the request's text with its sender's version added.

    A request that crosses a change ends up two versions behind, so a resend of it can be recognised
    only if its version was stored too.
    """
    return f"{request} from {version}"


def _shortened(request: str) -> str:
    """Returns the request as `Game.last_request` holds it, which is as a hash if it is long."""
    if len(request) <= MAX_REQUEST_LENGTH:
        return request
    return sha256(request.encode()).hexdigest()
