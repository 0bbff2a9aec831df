"""The ways in which the game says no. A refused request has changed nothing."""

from games.engine.variants import VARIANTS
from games.faults import Fault
from games.models import Game, Mode


class Refusal(Exception):
    """`code` is stable, `detail` says what would work, and `game` is the caller's, as it stands.

    `retry_after` is the number of seconds after which the same request would be accepted.
    """

    def __init__(
        self, code: str, detail: str, game: Game | None = None, *, retry_after: int | None = None
    ) -> None:
        super().__init__(detail)
        self.code = code
        self.detail = detail
        self.game = game
        self.retry_after = retry_after


class UnfitFields(Exception):
    """Fields that the game cannot use, each with the reason."""

    def __init__(self, errors: dict[str, Fault]) -> None:
        super().__init__(errors)
        self.errors = errors


def suspended() -> Refusal:
    return Refusal("suspended", "You are suspended from playing strangers.")


def require_fit(mode: str, fitting: dict[str, tuple[Mode, ...]], **fields: object) -> None:
    """Refuses each field that has a value, unless `fitting` lists this mode for it."""
    errors = {}
    for name, value in fields.items():
        if value is not None and mode not in fitting[name]:
            modes = " or ".join(fitting[name])
            why = f"This fits a {modes} game, not a {mode} one. Leave it out."
            errors[name] = Fault("wrong_mode", why)
    if errors:
        raise UnfitFields(errors)


def require_difficulty(variant: str, difficulty: str | None) -> None:
    offered = VARIANTS[variant].difficulties
    if difficulty and difficulty not in offered:
        why = f"In {variant}, use one of: {', '.join(offered)}."
        raise UnfitFields({"difficulty": Fault("wrong_variant", why)})
