"""The games on offer. Another size of board is one line here, and another game is one file."""

from games.engine.variants.base import Variant
from games.engine.variants.classic import Classic
from games.engine.variants.in_a_row import in_a_row
from games.engine.variants.ultimate import ULTIMATE

VARIANTS: dict[str, Variant] = {
    variant.name: variant
    for variant in (
        Classic(),
        in_a_row("five_by_five", size=5, run=4),
        in_a_row("gomoku", size=15, run=5),
        ULTIMATE,
    )
}
DEFAULT = Classic.name


def difficulty_names() -> list[str]:
    """The difficulties of all the variants, each once, beginning with classic's."""
    names = (name for variant in VARIANTS.values() for name in variant.difficulties)
    return list(dict.fromkeys(names))
