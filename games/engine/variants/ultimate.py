"""Nine small boards, in which each move names the board for the next."""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple, Self

from games.engine.board import EMPTY, LINES, IllegalPlay, Mark
from games.engine.variants.levels import Unsolved, random
from games.engine.variants.search import WIN

BUDGET = 14_000  # The positions that one search may visit.
DRAWN = "="

# These weights are a logistic fit to the results of 68,000 positions of self-play.
LINE_WORTH = (1, 4, 21)  # An open line in a small board, by the player's marks in it.
ANY_LINE_WORTH = 4  # Having any line still open there.
DRAW_WORTH = 29  # The chance that a small board is drawn, on the same scale.
OVERALL_DRAW_WORTH = 0.68  # The chance that the round is drawn, beside the chances of a line.
FREE_CHOICE = 0.14  # Being free to play in any board.


def _square_of(board: int, place: int) -> int:
    row = board // 3 * 3 + place // 3
    column = board % 3 * 3 + place % 3
    return row * 9 + column


# Squares are numbered across the whole grid. These turn them to and from a board and a place in it.
SQUARE = [[_square_of(board, place) for place in range(9)] for board in range(9)]
PLACE = dict(
    sorted((SQUARE[board][place], (board, place)) for board, place in product(range(9), repeat=2))
)


class Small(NamedTuple):
    """One small board."""

    cells: str
    state: str  # This is `X`, `O`, DRAWN or EMPTY.
    places: tuple[int, ...]  # Where a mark may go, with those on the best lines first.
    x: float  # A guess at X's chance of winning it.
    o: float


@cache  # There are at most 3 ** 9 of them.
def small(cells: str) -> Small:
    lines = [cells[a] + cells[b] + cells[c] for a, b, c in LINES]
    for mark in Mark:
        if mark * 3 in lines:
            return Small(cells, mark, places=(), x=float(mark is Mark.X), o=float(mark is Mark.O))
    x_worths = [0 if Mark.O in line else LINE_WORTH[line.count(Mark.X)] for line in lines]
    o_worths = [0 if Mark.X in line else LINE_WORTH[line.count(Mark.O)] for line in lines]

    def worth_of_lines_through(place: int) -> int:
        numbers = [number for number, line in enumerate(LINES) if place in line]
        return sum(x_worths[number] + o_worths[number] for number in numbers)

    places = [place for place in range(9) if cells[place] == EMPTY]
    places.sort(key=worth_of_lines_through, reverse=True)
    x_worth = sum(x_worths) + ANY_LINE_WORTH if any(x_worths) else 0
    o_worth = sum(o_worths) + ANY_LINE_WORTH if any(o_worths) else 0
    total = x_worth + o_worth + DRAW_WORTH
    state = EMPTY if places else DRAWN
    return Small(cells, state, tuple(places), x=x_worth / total, o=o_worth / total)


class Ultimate:
    """A position."""

    __slots__ = ("boards", "estimate", "finished", "mover", "sent_to", "small_boards", "winner")
    budget = BUDGET
    forced = False

    def __init__(self, boards: list[Small], states: str, mover: Mark, sent_to: int | None) -> None:
        self.boards = boards
        self.small_boards = states  # The API has this name for the state of each board.
        self.mover = mover
        # A player who is sent to a closed board may play in any open one.
        is_confined = sent_to is not None and boards[sent_to].state == EMPTY
        self.sent_to = sent_to if is_confined else None
        self.winner = _winner(states)
        self.finished = self.winner is not None or EMPTY not in states
        self.estimate = self._estimate()

    def _estimate(self) -> float:
        if self.finished:
            return -WIN if self.winner else 0
        x_chance = _chance_of_a_line([board.x for board in self.boards])
        o_chance = _chance_of_a_line([board.o for board in self.boards])
        x_lead = (x_chance - o_chance) / (x_chance + o_chance + OVERALL_DRAW_WORTH)
        lead = x_lead if self.mover is Mark.X else -x_lead
        return lead + FREE_CHOICE if self.sent_to is None else lead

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
        board, place = PLACE[square]
        cells = self.boards[board].cells
        played = small(cells[:place] + self.mover + cells[place + 1 :])
        boards = self.boards.copy()
        boards[board] = played
        states = self.small_boards
        if played.state != EMPTY:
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


# A search asks this of every position, and a dictionary is quicker than `Mark.other`.
_OTHER = {mark: mark.other for mark in Mark}


@lru_cache(maxsize=4096)
def _winner(states: str) -> Mark | None:
    lines = [states[a] + states[b] + states[c] for a, b, c in LINES]
    return next((mark for mark in Mark if mark * 3 in lines), None)


@lru_cache(maxsize=4096)
def _deciding_boards(states: str, mark: Mark) -> list[int]:
    """The open small boards with which `mark` would complete a line."""
    open_boards = (n for n in range(9) if states[n] == EMPTY)
    return [n for n in open_boards if _winner(states[:n] + mark + states[n + 1 :])]


def _chance_of_a_line(chances: list[float]) -> float:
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
