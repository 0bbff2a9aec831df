"""A casual player: the yardstick for `easy` and `medium`. It looks at no reply."""

from random import Random
from typing import Any

from games.engine.board import EMPTY, LINES
from games.engine.variants.in_a_row import Rows
from games.engine.variants.nesting import PLACE
from games.engine.variants.ultimate import Ultimate, small


def pick(position: Any, chance: Random) -> int:
    if isinstance(position, Ultimate):
        return max(position.legal_squares, key=lambda n: _ultimate(position, n) + chance.random())
    urgent = position.winning_squares() or position.blocking_squares()
    if urgent:
        return int(chance.choice(urgent))
    return int(
        max(position.legal_squares, key=lambda n: _in_a_row(position, n) + chance.random() / 2)
    )


def _in_a_row(position: Rows, square: int) -> float:
    """The square's score, by the fullest open window of each player through it."""
    mine = position.tally.mine.counts
    theirs = position.tally.theirs.counts
    windows = [number for number, _ in position.grid.through[square]]
    attack = max((mine[window] for window in windows if not theirs[window]), default=0)
    defence = max((theirs[window] for window in windows if not mine[window]), default=0)
    row, column = divmod(square, position.grid.size)
    centre = position.grid.size // 2
    distance = abs(row - centre) + abs(column - centre)
    return attack**2 + 0.9 * defence**2 - 0.05 * distance


def _ultimate(position: Ultimate, square: int) -> int:
    board, place = PLACE[square]
    cells = position.boards[board].cells
    me = position.mover
    them = me.other
    lines = ["".join(cells[one] for one in line) for line in LINES if place in line]
    score = 0
    if any(line.count(me) == 2 for line in lines):
        score += 10
    if any(line.count(them) == 2 for line in lines):
        score += 5
    if any(line.count(me) == 1 and them not in line for line in lines):
        score += 1

    sent_to = position.after(square).boards[place]
    their_moves = (sent_to.cells[:one] + them + sent_to.cells[one + 1 :] for one in sent_to.places)
    if sent_to.state != EMPTY or any(small(cells).state == them for cells in their_moves):
        score -= 4
    return score
