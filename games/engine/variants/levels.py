"""The opponents and the hints of the games that are too big to solve.

A rule offers some of the squares that it is given, or none. Each rule in turn narrows the choice,
and the first to offer anything gives the move its reason.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import product
from math import isqrt
from random import Random

from games.engine.board import EMPTY
from games.engine.coach import Hint
from games.engine.variants.base import Variant, place_of
from games.engine.variants.search import Search, Searchable

Rule = Callable[[Searchable, Sequence[int]], Sequence[int]]


def win(position: Searchable, squares: Sequence[int]) -> Sequence[int]:
    return _among(squares, position.winning_squares())


def block(position: Searchable, squares: Sequence[int]) -> Sequence[int]:
    return _among(squares, position.blocking_squares())


def random(position: Searchable, squares: Sequence[int]) -> Sequence[int]:
    return squares


def nearby(position: Searchable, squares: Sequence[int]) -> Sequence[int]:
    """The squares that touch a mark, or on an empty board those around the centre."""
    size = isqrt(len(position.cells))
    marks = [divmod(square, size) for square, cell in enumerate(position.cells) if cell != EMPTY]
    centre = (size // 2, size // 2)
    near = []
    for row, column in marks or [centre]:
        for down, across in product((-1, 0, 1), repeat=2):
            if 0 <= column + across < size:
                near.append((row + down) * size + column + across)
    return _among(squares, near)


def best_square(position: Searchable, squares: Sequence[int]) -> Sequence[int]:
    """The square after which the position looks worst for the opponent."""
    return [min(position.promising(squares), key=lambda square: position.after(square).estimate)]


def search(position: Searchable, squares: Sequence[int]) -> Sequence[int]:
    return [Search(position).best(squares)]


def _among(squares: Sequence[int], offered: Sequence[int]) -> list[int]:
    """The offered squares, in the order of `squares`."""
    wanted = set(offered)
    return [square for square in squares if square in wanted]


@dataclass(frozen=True)
class Level:
    name: str
    rules: tuple[Rule, ...]
    description: str

    @property
    def rule_names(self) -> list[str]:
        return [rule.__name__ for rule in self.rules]

    @property
    def searches(self) -> bool:
        return search in self.rules

    def pick(self, position: Searchable, *, seed: int, round_number: int) -> int:
        # Only `random()` is promised to repeat in every Python version.
        chance = Random(f"{seed}:{round_number}:{self.name}:{position.cells}")
        squares: Sequence[int] = sorted(position.legal_squares, key=lambda _: chance.random())
        for rule in self.rules:
            squares = rule(position, squares) or squares
        return squares[0]

    def reason(self, position: Searchable) -> str:
        """The name of the first rule that offers a square.

        The last rule always offers one, so it is not run, and reading a game costs no search.
        """
        *urgent_rules, last_rule = self.rules
        for rule in urgent_rules:
            if rule(position, position.legal_squares):
                return rule.__name__
        return last_rule.__name__


HARD = Level("hard", (win, block, search), "Wins, blocks and looks several moves ahead.")


class Unsolved(Variant):
    def __init__(self, name: str, description: str, start: Searchable, wander: Rule) -> None:
        self.name = name
        self.description = description
        self.start = start
        self.size = isqrt(len(start.cells))
        levels = (
            Level("beginner", (random,), "Plays anywhere, at random."),
            Level(
                "easy",
                (win, block, wander),
                "Sees a round won or lost in one move, but has no plan.",
            ),
            Level("medium", (win, block, best_square), "Wins, blocks and looks one move ahead."),
            HARD,
        )
        self.difficulties = {level.name: level for level in levels}

    def hint(self, position: Searchable) -> Hint:
        """The search passes over some replies, so only what is checked here is called certain."""
        square = HARD.pick(position, seed=0, round_number=0)
        reason = HARD.reason(position)
        after = position.play(square)
        them = position.mover.other
        replies = [after.after(reply) for reply in after.legal_squares]
        if after.winner:
            effect = "it wins the round"
        elif after.winning_squares():
            effect = f"no move keeps {them} from a winning reply, so hope that they miss it"
        elif replies and all(reply.winning_squares() for reply in replies):
            reason = "force_win"
            effect = f"whatever {them} does, you can win with your next move"
        elif reason == "block":
            effect = f"it keeps {them} from winning with the next move"
        elif len(position.legal_squares) == 1:
            effect = "it is the only move"
        else:
            effect = "it looks best in a short search"
        return Hint(square, reason, f"Take {place_of(square, self.size)}: {effect}.")
