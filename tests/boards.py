"""Boards for the engine's tests."""

from games.engine.board import START, parse_board


def reachable():
    layer = {START}
    while layer:
        yield from layer
        layer = {board.play(square) for board in layer for square in board.legal_squares}


ALL = sorted(reachable(), key=str)
UNFINISHED = [board for board in ALL if not board.finished]
FINISHED = [board for board in ALL if board.finished]


def drawn(picture):
    return parse_board("".join(picture.split()))
