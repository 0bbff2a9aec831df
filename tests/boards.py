"""Boards for the engine's tests."""

from random import Random

from benchmarks import ladder
from games.engine.board import EMPTY, START, Mark, parse_board
from games.engine.variants import VARIANTS, ultimate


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


BIG = ["five_by_five", "gomoku", "ultimate"]


# O is to move. A careless 125 loses to X's three threats on 81, 97 and 65.
THREE_FOURS = [
    *(111, 127, 142, 141, 113, 155, 112, 114, 110, 109, 126),
    *(158, 94, 78, 98, 84, 154, 140, 96, 169, 183),
]


def random_game(name, seed):
    chance, position = Random(seed), VARIANTS[name].start
    while not position.finished:
        yield position, (square := chance.choice(position.legal_squares))
        position = position.play(square)


def nested(*boards, sent_to=None):
    smalls = [ultimate.small(cells) for cells in [*boards, *[EMPTY * 9] * 9][:9]]
    return ultimate.Ultimate(smalls, "".join(one.state for one in smalls), Mark.X, sent_to)


def real_games(name):
    """The casual player's, against `medium` and against itself."""
    rivals = [ladder.computer(name, "medium"), ladder.casual_player]
    seeds = range(12 if name == "five_by_five" else 2)
    return [ladder.play(name, ladder.casual_player, rivals[seed % 2], seed)[:60] for seed in seeds]
