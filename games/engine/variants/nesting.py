"""Ultimate's squares, which are numbered across the whole grid, as places in small boards."""

from itertools import product


def _square_of(board: int, place: int) -> int:
    row = board // 3 * 3 + place // 3
    column = board % 3 * 3 + place % 3
    return row * 9 + column


SQUARE = [[_square_of(board, place) for place in range(9)] for board in range(9)]
# For each square in order, its small board and its place there.
PLACE = dict(
    sorted((SQUARE[board][place], (board, place)) for board, place in product(range(9), repeat=2))
)
