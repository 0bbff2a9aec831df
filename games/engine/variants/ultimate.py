"""Nine small boards, in which each move names the board for the next."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple, Self

from games.engine.board import EMPTY, LINES, IllegalPlay, Mark
from games.engine.variants import levels
from games.engine.variants.base import MoveReview
from games.engine.variants.levels import Level, Unsolved, among, random, search, win
from games.engine.variants.nesting import PLACE, SQUARE
from games.engine.variants.reviews import Review
from games.engine.variants.search import WIN
from games.engine.variants.ultimate_proofs import Boards, UltimateProofs

BUDGET = 14_000  # The positions that one search may visit.
DRAWN = "="
NEARLY_BEST = 0.04  # `medium` cannot tell apart estimates that are this close.

# These weights are a logistic fit to the results of 68,000 positions of self-play.
LINE_WORTH = (1, 4, 21)  # An open line in a small board, by the player's marks in it.
ANY_LINE_WORTH = 4  # Having any line still open there.
DRAW_WORTH = 29  # The chance that a small board is drawn, on the same scale.
OVERALL_DRAW_WORTH = 0.68  # The chance that the round is drawn, beside the chances of a line.
FREE_CHOICE = 0.14  # Being free to play in any board.


class Small(NamedTuple):
    """One small board."""

    cells: str
    state: str  # This is `X`, `O`, DRAWN or EMPTY.
    places: tuple[int, ...]  # Where a mark may go, with those on the best lines first.
    x: float  # A guess at X's chance of winning it.
    o: float


@cache  # There are at most 3 ** 9 of them.
def small(cells: str) -> Small:
    """Returns what is known of a small board: its state, its free places and each side's chance."""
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


def _small_after(cells: str, place: int, mark: Mark) -> Small:
    return small(cells[:place] + mark + cells[place + 1 :])


class Ultimate:
    """A position."""

    __slots__ = (
        "boards",
        "estimate",
        "finished",
        "mover",
        "o_chances",
        "sent_to",
        "small_boards",
        "winner",
        "x_chances",
    )
    budget = BUDGET
    forced = False

    def __init__(self, boards: list[Small], states: str, mover: Mark, sent_to: int | None) -> None:
        self.boards = boards
        self.small_boards = states  # The API has this name for the state of each board.
        self.mover = mover
        # A player who is sent to a closed board may play in any open one.
        is_confined = sent_to is not None and states[sent_to] == EMPTY
        self.sent_to = sent_to if is_confined else None
        self.winner = _winner(states)
        self.finished = self.winner is not None or EMPTY not in states
        # Each player's chance of winning each small board.
        self.x_chances = [board.x for board in boards]
        self.o_chances = [board.o for board in boards]
        if self.finished:
            self.estimate = -WIN if self.winner else 0
        else:
            self.estimate = _estimate(self.x_chances, self.o_chances, mover, is_confined)

    @property
    def cells(self) -> str:
        return "".join(self.boards[board].cells[place] for board, place in PLACE.values())

    @property
    def legal_squares(self) -> list[int]:
        return [] if self.finished else sorted(self.promising())

    @property
    def winning_lines(self) -> list[list[int]]:
        """Returns each line of small boards of the winner's, as the boards' centre squares."""
        won = (line for line in LINES if all(self.small_boards[n] == self.winner for n in line))
        return [[SQUARE[board][4] for board in line] for line in won]

    def play(self, square: int) -> Self:
        if square not in self.legal_squares:
            raise IllegalPlay(f"square {square} cannot be played")
        return self.after(square)

    def after(self, square: int) -> Self:
        """Returns the position after a move that is known to be legal."""
        board, place = PLACE[square]
        played = _small_after(self.boards[board].cells, place, self.mover)
        boards = self.boards.copy()
        boards[board] = played
        states = self.small_boards
        if played.state != EMPTY:
            states = states[:board] + played.state + states[board + 1 :]
        return type(self)(boards, states, _OTHER[self.mover], place)

    def quiet_estimate_after(self, square: int) -> float | None:
        """Returns `after(square).estimate` quickly, or None if the move closes a small board."""
        board, place = PLACE[square]
        played = _small_after(self.boards[board].cells, place, self.mover)
        if played.state != EMPTY:
            return None  # Closing a small board may end the round.
        x_chances = self.x_chances.copy()
        o_chances = self.o_chances.copy()
        x_chances[board] = played.x
        o_chances[board] = played.o
        is_confined = self.small_boards[place] == EMPTY
        return _estimate(x_chances, o_chances, _OTHER[self.mover], is_confined)

    def promising(self, among: Sequence[int] = ()) -> Sequence[int]:
        boards = range(9) if self.sent_to is None else [self.sent_to]
        return among or [SQUARE[n][place] for n in boards for place in self.boards[n].places]

    def winning_squares(self) -> Sequence[int]:
        deciding = _deciding_boards(self.small_boards, self.mover)
        squares = (square for square in self.legal_squares if PLACE[square][0] in deciding)
        return [square for square in squares if self.after(square).winner]

    def blocking_squares(self) -> Sequence[int]:
        """If some moves would let the opponent win at once, returns those that would not."""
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


def _estimate(
    x_chances: list[float], o_chances: list[float], mover: Mark, is_confined: bool
) -> float:
    """Returns the mover's lead in the chance of a line of small boards, from about -1 to 1."""
    x_chance = _chance_of_a_line(x_chances)
    o_chance = _chance_of_a_line(o_chances)
    x_lead = (x_chance - o_chance) / (x_chance + o_chance + OVERALL_DRAW_WORTH)
    lead = x_lead if mover == "X" else -x_lead
    return lead if is_confined else lead + FREE_CHOICE


def _chance_of_a_line(chances: list[float]) -> float:
    """The sum over the eight lines, written out because a search spends most of its time here."""
    a, b, c, d, e, f, g, h, i = chances
    return e * (a * i + b * h + c * g + d * f) + a * (b * c + d * g) + i * (c * f + g * h)


def block(position: Ultimate, squares: Sequence[int]) -> Sequence[int]:
    """Returns the squares that keep the opponent from winning with the next move.

    The result is empty if there is no danger. If every move lets the opponent win, the result is
    those of `squares` on which the opponent could win.
    """
    safe = levels.block(position, squares)
    if safe or not _deciding_boards(position.small_boards, position.mover.other):
        return safe
    if not all(position.after(square).winning_squares() for square in squares):
        return []
    passed = Ultimate(position.boards, position.small_boards, position.mover.other, None)
    return among(squares, passed.winning_squares())


def take_board(position: Ultimate, squares: Sequence[int]) -> Sequence[int]:
    """The squares that win a small board."""
    boards_won = position.small_boards.count(position.mover)
    return [
        square
        for square in squares
        if position.after(square).small_boards.count(position.mover) > boards_won
    ]


def nearly_best(position: Ultimate, squares: Sequence[int]) -> Sequence[int]:
    """The squares that look about as good as the best, one move ahead."""
    for_opponent = {square: position.after(square).estimate for square in squares}
    good_enough = min(for_opponent.values()) + NEARLY_BEST
    return [square for square in squares if for_opponent[square] <= good_enough]


HARD = Level("hard", (win, block, search), levels.HARD.description)
MEDIUM = Level("medium", (win, block, nearly_best), "Looks one move ahead, and sometimes slips.")
EASY = Level(
    "easy", (win, block, take_board, random), "Takes a small board when it can, but has no plan."
)


class UltimateVariant(Unsolved):
    def review(self, squares: Sequence[int]) -> list[MoveReview]:
        return Review(UltimateProofs(), Boards(), squares, self.size).verdicts()

    def position_after(self, squares: Sequence[int]) -> Ultimate:
        """Returns the position after these moves, which are placed without being checked."""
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
    "Win three small boards in a row. A square's position picks the board for the reply: "
    "take any top left square, and your opponent must play in the top left board.",
    Ultimate([small(EMPTY * 9)] * 9, EMPTY * 9, Mark.X, None),
    wander=random,
    levels=[EASY, MEDIUM, HARD],
)
