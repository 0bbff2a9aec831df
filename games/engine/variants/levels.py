"""The opponents of the games that are too big to solve.

A rule offers some of the squares that it is given, or none. Each rule in turn narrows the choice,
and the first to offer anything gives the move its reason.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import product
from math import isqrt
from random import Random
from typing import Any

from games.engine.board import EMPTY, Mark
from games.engine.coach import Hint
from games.engine.variants import hints
from games.engine.variants.base import Reply, Variant
from games.engine.variants.search import Search, Searchable

Rule = Callable[[Any, Sequence[int]], Sequence[int]]


def win(position: Searchable, squares: Sequence[int]) -> Sequence[int]:
    return among(squares, position.winning_squares())


def block(position: Searchable, squares: Sequence[int]) -> Sequence[int]:
    return among(squares, position.blocking_squares())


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
    return among(squares, near)


def best_square(position: Searchable, squares: Sequence[int]) -> Sequence[int]:
    return _best_first(position, squares)[:1]


def one_of_the_best(count: int) -> Rule:
    """Makes a rule that offers the `count` squares that look best one move ahead."""

    def good_square(position: Searchable, squares: Sequence[int]) -> Sequence[int]:
        return among(squares, _best_first(position, squares)[:count])

    return good_square


def search(position: Searchable, squares: Sequence[int]) -> Sequence[int]:
    return [Search(position).best(squares)]


def _best_first(position: Searchable, squares: Sequence[int]) -> list[int]:
    """The best square is the one after which the position looks worst for the opponent."""
    return sorted(position.promising(squares), key=lambda square: position.after(square).estimate)


def among(squares: Sequence[int], offered: Sequence[int]) -> list[int]:
    """The offered squares, in the order of `squares`."""
    wanted = set(offered)
    return [square for square in squares if square in wanted] if wanted else []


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

    def reply(self, position: Searchable, *, seed: int, round_number: int) -> Reply:
        """Shuffles the legal squares by the seed, narrows them by each rule, and takes the first.

        The move's reason is the first rule that offered any square.
        """
        # Only `random()` is promised to repeat in every Python version.
        chance = Random(f"{seed}:{round_number}:{self.name}:{position.cells}")
        squares: Sequence[int] = sorted(position.legal_squares, key=lambda _: chance.random())
        reason = None
        for rule in self.rules:
            offered = rule(position, squares)
            if offered:
                squares = offered
                reason = reason or rule.__name__
            if reason and len(squares) == 1:
                break  # The choice is settled.
        return Reply(squares[0], reason or self.rule_names[-1])

    def pick(self, position: Searchable, *, seed: int, round_number: int) -> int:
        return self.reply(position, seed=seed, round_number=round_number).square

    def reason(self, position: Searchable) -> str:
        """The name of the first rule that offers a square. The last always does, so is not run."""
        *urgent_rules, last_rule = self.rules
        for rule in urgent_rules:
            if rule(position, position.legal_squares):
                return rule.__name__
        return last_rule.__name__


BEGINNER = Level("beginner", (random,), "Plays anywhere, at random.")
HARD = Level("hard", (win, block, search), "Wins, blocks and looks several moves ahead.")


class Unsolved(Variant):
    """A game with four levels. Each of `levels` replaces the plain one of the same name."""

    difficulties: dict[str, Level]
    start: Searchable

    def __init__(
        self,
        name: str,
        description: str,
        start: Searchable,
        wander: Rule,
        levels: Sequence[Level] = (),
    ) -> None:
        """`wander` is the rule that the plain `easy` follows when it cannot win or block."""
        self.name = name
        self.description = description
        self.start = start
        self.size = isqrt(len(start.cells))
        easy = Level("easy", (win, block, wander), "Sees a win in one move, but has no plan.")
        medium = Level("medium", (win, block, best_square), "Looks one move ahead.")
        # Until 1.2.0 every game had just these, so they also explain the moves stored back then.
        self.plain_levels = {level.name: level for level in (BEGINNER, easy, medium, HARD)}
        self.difficulties = self.plain_levels | {level.name: level for level in levels}

    def reply(self, position: Any, difficulty: str, *, seed: int, round_number: int) -> Reply:
        return self.difficulties[difficulty].reply(position, seed=seed, round_number=round_number)

    def reasons(self, squares: Sequence[int], difficulty: str, mark: Mark) -> list[str | None]:
        """Returns the rule behind each of `mark`'s moves, and None for the other side's.

        This is for rounds that stored no reasons, which were played by `plain_levels`.
        """
        computer = self.plain_levels[difficulty]
        position = self.start
        reasons: list[str | None] = []
        for square in squares:
            reasons.append(computer.reason(position) if position.mover is mark else None)
            position = position.after(square)
        return reasons

    def hint(self, position: Searchable) -> Hint:
        square, reason = self.reply(position, "hard", seed=0, round_number=0)
        effect = self.effect_of(position, square, reason)
        return hints.in_words(position, square, reason, effect, self.size)

    def effect_of(self, position: Any, square: int, reason: str) -> str:
        return hints.effect_of(position, square, reason)
