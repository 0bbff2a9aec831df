"""Nine small boards, in which each move names the board for the next."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple, Self

from games.engine.board import EMPTY, LINES, IllegalPlay, Mark
from games.engine.variants.levels import Unsolved, random
from games.engine.variants.search import WIN

BUDGET = 14_000  # positions in a search
DRAWN = "="
FREE_CHOICE = 0.14  # what it is worth to play in any board
# That weight and those below are a logistic fit to the results of 68,000 positions of self-play.

# Squares are numbered across the whole grid. These turn them to and from (board, place).
SQUARE = [[b // 3 * 27 + b % 3 * 3 + p // 3 * 9 + p % 3 for p in range(9)] for b in range(9)]
PLACE = dict(sorted((SQUARE[b][p], (b, p)) for b in range(9) for p in range(9)))


class Small(NamedTuple):
    cells: str
    state: str  # `X`, `O`, DRAWN or EMPTY
    places: tuple[int, ...]  # where a mark may go, those on the best lines first
    x: float  # a guess at X's chance of winning it
    o: float


@cache  # at most 3 ** 9 of them
def small(cells: str) -> Small:
    lines = [cells[a] + cells[b] + cells[c] for a, b, c in LINES]
    for mark in Mark:
        if mark * 3 in lines:
            return Small(cells, mark, (), mark is Mark.X, mark is Mark.O)
    worth = {
        mark: [0 if mark.other in line else (1, 4, 21)[line.count(mark)] for line in lines]
        for mark in Mark
    }
    x, o = (total + 4 if total else 0 for total in map(sum, worth.values()))

    def heat(place: int) -> int:
        return sum(worth[mark][n] for mark in Mark for n in range(8) if place in LINES[n])

    places = sorted((place for place in range(9) if cells[place] == EMPTY), key=heat, reverse=True)
    return Small(
        cells, EMPTY if places else DRAWN, tuple(places), x / (x + o + 29), o / (x + o + 29)
    )


class Ultimate:
    """A position."""

    __slots__ = ("boards", "estimate", "finished", "mover", "sent_to", "small_boards", "winner")
    budget, forced = BUDGET, False

    def __init__(self, boards: list[Small], states: str, mover: Mark, sent_to: int | None) -> None:
        self.boards, self.small_boards, self.mover = boards, states, mover
        self.sent_to = sent_to if sent_to is not None and boards[sent_to].places else None
        self.winner = _winner(states)
        self.finished = bool(self.winner) or EMPTY not in states
        if self.finished:
            self.estimate = -WIN if self.winner else 0
            return
        _, _, _, xs, os = zip(*boards, strict=True)
        x, o = _chance_of_a_line(*xs), _chance_of_a_line(*os)
        ahead = (x - o if mover is Mark.X else o - x) / (x + o + 0.68)
        self.estimate = ahead + FREE_CHOICE if self.sent_to is None else ahead

    @property
    def cells(self) -> str:
        return "".join(self.boards[board].cells[place] for board, place in PLACE.values())

    @property
    def legal_squares(self) -> list[int]:
        return [] if self.finished else sorted(self.promising())

    @property
    def winning_lines(self) -> list[list[int]]:
        won = (line for line in LINES if all(self.small_boards[n] == self.winner for n in line))
        return [[SQUARE[board][4] for board in line] for line in won]

    def play(self, square: int) -> Self:
        if square not in self.legal_squares:
            raise IllegalPlay(f"square {square} cannot be played")
        return self.after(square)

    def after(self, square: int) -> Self:
        (board, place), boards, states = PLACE[square], self.boards.copy(), self.small_boards
        cells = boards[board].cells
        boards[board] = played = small(cells[:place] + self.mover + cells[place + 1 :])
        if not played.places:
            states = states[:board] + played.state + states[board + 1 :]
        return type(self)(boards, states, _OTHER[self.mover], place)

    def promising(self, among: Sequence[int] = ()) -> Sequence[int]:
        boards = range(9) if self.sent_to is None else [self.sent_to]
        return among or [SQUARE[n][place] for n in boards for place in self.boards[n].places]

    def winning_squares(self) -> Sequence[int]:
        deciding = _deciding_boards(self.small_boards, self.mover)
        squares = (square for square in self.legal_squares if PLACE[square][0] in deciding)
        return [square for square in squares if self.after(square).winner]

    def blocking_squares(self) -> Sequence[int]:
        if not _deciding_boards(self.small_boards, self.mover.other):
            return ()
        squares = self.legal_squares
        safe = [square for square in squares if not self.after(square).winning_squares()]
        return safe if safe != squares else ()


_OTHER = {mark: mark.other for mark in Mark}


@lru_cache(maxsize=4096)
def _winner(states: str) -> Mark | None:
    lines = [states[a] + states[b] + states[c] for a, b, c in LINES]
    return next((mark for mark in Mark if mark * 3 in lines), None)


@lru_cache(maxsize=4096)
def _deciding_boards(states: str, mark: Mark) -> list[int]:
    open_boards = (n for n in range(9) if states[n] == EMPTY)
    return [n for n in open_boards if _winner(states[:n] + mark + states[n + 1 :])]


def _chance_of_a_line(*chances: float) -> float:
    """The sum over the eight lines, written out because a search spends most of its time here."""
    a, b, c, d, e, f, g, h, i = chances
    return e * (a * i + b * h + c * g + d * f) + a * (b * c + d * g) + i * (c * f + g * h)


class UltimateVariant(Unsolved):
    def position_after(self, squares: Sequence[int]) -> Ultimate:
        cells = [[EMPTY] * 9 for _ in range(9)]
        mover = Mark.X
        sent_to = None
        for square in squares:
            board, place = PLACE[square]
            cells[board][place] = mover
            mover = _OTHER[mover]
            sent_to = place
        boards = [small("".join(one)) for one in cells]
        return Ultimate(boards, "".join(one.state for one in boards), mover, sent_to)


ULTIMATE = UltimateVariant(
    "ultimate",
    "Win three small boards in a row. Where you play in one sends your opponent to the next.",
    Ultimate([small(EMPTY * 9)] * 9, EMPTY * 9, Mark.X, None),
    wander=random,
)
