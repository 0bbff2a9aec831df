from games.engine import coach
from games.engine.board import START, Board
from games.engine.opponents import DIFFICULTIES
from games.engine.variants.base import Variant


class Classic(Variant):
    name = "classic"
    description = "Three in a row wins, on 3 by 3 squares."
    size = 3
    start = START
    difficulties = DIFFICULTIES
    solved = True

    def hint(self, position: Board) -> coach.Hint:
        return coach.hint(position)
