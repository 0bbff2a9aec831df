"""Wins within a few moves against any defence, in ultimate. The answers are exact.

A set is an int here, with a bit for each member. A set of places in a small board and a set of
small boards both have nine bits, so one table of lines serves for both.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from games.engine.board import LINES
from games.engine.variants.nesting import PLACE, SQUARE
from games.engine.variants.search import OutOfBudget

MAX_MOVES = 3  # These are the winner's own moves, with the one that wins.
OUT_OF_REACH = 81  # The marks that a player lacks in a small board that they can no longer win.
ALL_NINE = 0b111_111_111
LINE_SETS = [sum(1 << member for member in line) for line in LINES]


@cache
def members(nine: int) -> Sequence[int]:
    return tuple(member for member in range(9) if nine & (1 << member))


@cache
def squares_of(board: int, places: int) -> Sequence[int]:
    return tuple(SQUARE[board][place] for place in members(places))


def in_board(marks: int, board: int) -> int:
    """The places that these marks hold in one small board."""
    return (marks >> 9 * board) & ALL_NINE


@cache  # There are at most 3 ** 9 of them.
def shortest_lines(mine: int, theirs: int) -> tuple[int, int]:
    """The fewest marks that would win a small board, and the places that they could go on."""
    if any(line & theirs == line for line in LINE_SETS):
        return OUT_OF_REACH, 0  # The opponent has won it, though it may still have an open line.
    gaps = [line & ~mine for line in LINE_SETS if not line & theirs]
    fewest = min((gap.bit_count() for gap in gaps), default=OUT_OF_REACH)
    places = 0
    for gap in gaps:
        if gap.bit_count() == fewest:
            places |= gap
    return fewest, places


# For each small board, the fewest marks with which one player would win it. That is 0 once they
# have won it, and OUT_OF_REACH once they cannot.
Needs = tuple[int, ...]


def with_need(needs: Needs, board: int, need: int) -> Needs:
    if needs[board] == need:
        return needs  # This is the usual case, and it saves a copy.
    return (*needs[:board], need, *needs[board + 1 :])


class Goal(NamedTuple):
    """How near a player is to a win within some number of moves, if nobody got in the way."""

    boards: int  # The small boards on the lines that are near enough. A mark elsewhere is wasted.
    marks: int  # The fewest that any of those lines lacks.


@lru_cache(maxsize=256)  # Most moves leave a player's needs as they were.
def goal_of(needs: Needs, moves: int) -> Goal:
    """Returns the small boards on the lines that a player could complete within `moves` moves.

    The Goal also has the fewest marks that such a line lacks, or OUT_OF_REACH if there is none.
    """
    boards = 0
    fewest_lacking = OUT_OF_REACH
    for (first, second, third), line in zip(LINES, LINE_SETS, strict=True):
        lacking = needs[first] + needs[second] + needs[third]
        if lacking <= moves:
            boards |= line
            fewest_lacking = min(fewest_lacking, lacking)
    return Goal(boards, fewest_lacking)


class Boards(NamedTuple):
    """A position as this search sees it. "My" is always the mover's."""

    my_marks: int = 0  # The places of each small board, with nine bits for each.
    their_marks: int = 0
    my_needs: Needs = (3,) * 9
    their_needs: Needs = (3,) * 9
    open_boards: int = ALL_NINE
    playable_boards: int = ALL_NINE

    def after(self, square: int) -> "Boards":
        """Returns the position after a move, in which the two players have changed sides."""
        my_marks, their_marks, my_needs, their_needs, open_boards, _ = self
        board, place = PLACE[square]
        my_marks |= 1 << (9 * board + place)
        mine = in_board(my_marks, board)
        theirs = in_board(their_marks, board)
        my_need, _ = shortest_lines(mine, theirs)
        their_need, _ = shortest_lines(theirs, mine)
        my_needs = with_need(my_needs, board, my_need)
        their_needs = with_need(their_needs, board, their_need)
        if my_need == 0 or mine | theirs == ALL_NINE:
            open_boards &= ~(1 << board)
        sent_to = open_boards & (1 << place)
        playable_boards = sent_to or open_boards
        return Boards(their_marks, my_marks, their_needs, my_needs, open_boards, playable_boards)

    def they_have_won(self) -> bool:
        return goal_of(self.their_needs, 0).marks == 0

    def squares_at(self, board: int, places: int) -> Sequence[int]:
        """The empty squares among some places of one small board."""
        taken = in_board(self.my_marks | self.their_marks, board)
        return squares_of(board, places & ~taken)

    def legal_squares(self) -> list[int]:
        squares: list[int] = []
        for board in members(self.playable_boards):
            squares += self.squares_at(board, ALL_NINE)
        return squares

    def attacks(self, moves: int) -> list[int]:
        """The legal squares that could begin a win within so many moves."""
        goal = goal_of(self.my_needs, moves)
        if goal.marks < moves:
            return self.legal_squares()  # There is a move to spare, and it could be anywhere.
        squares: list[int] = []
        for board in members(goal.boards & self.playable_boards):
            mine = in_board(self.my_marks, board)
            _, places = shortest_lines(mine, in_board(self.their_marks, board))
            squares += squares_of(board, places)
        return squares

    def diversions(self, goal: Goal) -> list[int]:
        """The legal squares that send the opponent to a board where their mark is wasted."""
        squares: list[int] = []
        for board in members(self.playable_boards):
            # A move could close its own board, and so give the opponent a free choice.
            other_boards = self.open_boards & ~goal.boards & ~(1 << board)
            squares += self.squares_at(board, other_boards)
        return squares


class UltimateProofs:
    """A `reviews.Prover`. It raises OutOfBudget once it has made `budget` positions."""

    kind_of_win = "win within three moves"

    def __init__(self, budget: int = 0) -> None:
        self.budget = budget
        # The verdicts on neighbouring moves ask about the same positions.
        self.defences: dict[tuple[Boards, int], int | None] = {}

    def after(self, position: Boards, square: int) -> Boards:
        return position.after(square)

    def winning_squares(self, position: Boards) -> Sequence[int]:
        return position.attacks(1)

    def blocking_squares(self, position: Boards) -> Sequence[int]:
        squares = position.legal_squares()
        return [square for square in squares if not position.after(square).attacks(1)]

    def win(self, position: Boards, max_moves: int = MAX_MOVES) -> int | None:
        """Returns the first square of the mover's quickest sure win, or None."""
        goal = goal_of(position.my_needs, max_moves)
        for moves in range(goal.marks, max_moves + 1):
            for square in position.attacks(moves):
                # Wins in one move were tried first, so any later move here cannot end the round.
                if moves == 1 or self.is_lost(self._after(position, square), moves - 1):
                    return square
        return None

    def is_lost(self, position: Boards, max_moves: int = MAX_MOVES) -> bool:
        return bool(position.open_boards) and self.defence(position, max_moves) is None

    def defence(self, position: Boards, max_moves: int = MAX_MOVES) -> int | None:
        """Returns a square that leaves the opponent no win within `max_moves`, or None."""
        key = (position, max_moves)
        if key not in self.defences:
            self.defences[key] = self._find_defence(position, max_moves)
        return self.defences[key]

    def only_gains_time(self, position: Boards, square: int) -> bool:
        return False  # A defence here is proved against every reply, forced or not.

    def _find_defence(self, position: Boards, max_moves: int) -> int | None:
        """Tries the moves that waste the opponent's next mark, and then every other move."""
        goal = goal_of(position.their_needs, max_moves)
        diversions = position.diversions(goal)
        if diversions and goal.marks >= max_moves:
            return diversions[0]  # The opponent has no move to spare, so wasting one is enough.
        # Diversions are the likeliest to work, so they are tried first.
        for square in dict.fromkeys(diversions + position.legal_squares()):
            after = self._after(position, square)
            if after.they_have_won() or self.win(after, max_moves) is None:
                return square
        return None

    def _after(self, position: Boards, square: int) -> Boards:
        if self.budget <= 0:
            raise OutOfBudget
        self.budget -= 1
        return position.after(square)
