"""Boards for the engine's tests."""

from games.engine.board import all_boards, parse_board

ALL = sorted(all_boards(), key=str)
UNFINISHED = [board for board in ALL if not board.finished]
FINISHED = [board for board in ALL if board.finished]


def drawn(picture):
    return parse_board("".join(picture.split()))
