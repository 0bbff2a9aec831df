"""Threats and forks: what both the opponents and the coach look for."""

from functools import cache

from games.engine.board import EMPTY, LINES, Board, Line, Mark


@cache
def threats(board: Board, mark: Mark) -> tuple[tuple[int, Line], ...]:
    """Each line that `mark` is one move from completing, with the square that it lacks."""
    found = []
    for line in LINES:
        cells = board.cells[line[0]] + board.cells[line[1]] + board.cells[line[2]]
        if cells.count(mark) == 2 and EMPTY in cells:
            found.append((line[cells.index(EMPTY)], line))
    return tuple(found)


def winning_squares(board: Board, mark: Mark) -> set[int]:
    return {square for square, _ in threats(board, mark)}


def fork_squares(board: Board, mark: Mark) -> set[int]:
    """The squares that would leave `mark` two different squares to win on."""
    return {
        square
        for square in board.legal_squares
        if len(winning_squares(board.with_mark(mark, square), mark)) > 1
    }
