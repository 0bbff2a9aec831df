"""A whole strategy drawn as one fractal SVG: each open square holds the board that follows."""

from functools import cache

from django.template.loader import render_to_string

from games.engine.board import EMPTY, Line, Mark
from games.engine.opponents import DIFFICULTIES
from games.engine.strategy import Plan, plan

CELL = 100  # Every board is drawn three of these wide, and then scaled into its square.
TITLES = {"newell_simon": "Newell & Simon"}


@cache
def draw(difficulty: str, mark: Mark) -> str:
    boards = _board(plan(DIFFICULTIES[difficulty], mark), mark, "")
    title = TITLES.get(difficulty, difficulty.capitalize())
    context = {"difficulty": title, "mark": mark, "other": mark.other, "boards": boards}
    return render_to_string("games/strategy_map.svg", context)


def _board(step: Plan, mark: Mark, placement: str) -> str:
    """The SVG of one board and all within it. The outermost board has no `placement`."""
    board = step.board
    # Shading the outermost board as well would only tint the whole picture.
    background = "lost" if step.beatable and placement else "grid"
    parts = [f'<use href="#{background}"/>']
    for square, cell in enumerate(board.cells):
        x, y = _corner(square)
        if cell != EMPTY:
            style = "move" if square == step.move else "past"
            parts.append(f'<use href="#{cell}" x="{x}" y="{y}" class="{style}"/>')
        elif square in step.answers:
            inside = f' transform="translate({x + 6.5} {y + 6.5})scale(.29)"'
            parts.append(_board(step.answers[square], mark, inside))
    parts += [_strike(line, won=board.winner is mark) for line in board.winning_lines]
    return f'<g data-board="{board}"{placement}>{"".join(parts)}</g>'


def _strike(line: Line, *, won: bool) -> str:
    x1, y1 = _corner(line[0])
    x2, y2 = _corner(line[-1])
    half = CELL // 2
    path = f"M{x1 + half} {y1 + half}L{x2 + half} {y2 + half}"
    return f'<path class="{"win" if won else "loss"}" d="{path}"/>'


def _corner(square: int) -> tuple[int, int]:
    row, column = divmod(square, 3)
    return column * CELL, row * CELL
