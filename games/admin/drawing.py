"""Boards and moves as HTML."""

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from games import records
from games.engine import coach
from games.engine.board import EMPTY, Mark
from games.engine.variants.base import place_of
from games.engine.variants.nesting import PLACE
from games.models import Ending, Mode, Play


def board(play: Play, size: str) -> SafeString:
    """Returns the board as SVG, with the winning line marked and each mark numbered in order.

    `size` is "large" or "thumbnail".
    """
    final = play.board
    side = play.size
    # A line of small boards runs through squares that anybody may hold, so it is struck through
    # and not shaded.
    shaded_squares: set[int] = set()
    strikes = []
    for line in final.winning_lines:
        if final.small_boards:
            # This is an SVG path through the centres of the line's squares.
            strikes.append("L".join(f"{square % side}.5 {square // side}.5" for square in line))
        else:
            shaded_squares.update(line)
    marks = [
        {
            "x": square % side,
            "y": square // side,
            "mark": final.cells[square],
            "winning": square in shaded_squares,
        }
        for square in play.moves
    ]
    context = {
        "size": size,
        "side": side,
        # The large board has a margin for the numbers of its rows and columns.
        "view_box": f"-0.7 -0.7 {side}.8 {side}.8" if size == "large" else f"0 0 {side} {side}",
        "labels": range(1, side + 1) if size == "large" else [],
        "grid": "".join(f"M{line} 0v{side}M0 {line}h{side}" for line in range(side + 1)),
        "cells": final.cells,
        "marks": marks,
        "small_boards": _small_boards(play),
        "strikes": strikes,
    }
    return render_to_string("games/admin/board.svg", context)


def _small_boards(play: Play) -> list[dict[str, object]]:
    if not play.small_boards:
        return []
    # A small board takes no more marks once it is closed, so its last move is what closed it.
    last_moves = {}
    for turn, square in enumerate(play.moves, start=1):
        number, _ = PLACE[square]
        last_moves[number] = turn
    return [
        {
            "x": number % 3 * 3,
            "y": number // 3 * 3,
            "state": state,
            "closed_by_move": None if state == EMPTY else last_moves[number],
        }
        for number, state in enumerate(play.small_boards)
    ]


def replay(play: Play, *, reported_after: int | None = None) -> SafeString:
    """The large board beside its moves and their review, with buttons to step through them.

    `reported_after` is the number of moves that had been played when a report was made.
    """
    rows = [
        {
            "mark": move.mark,
            "square": move.square,
            "place": _place(play, move.square),
            "reason": reason,
            "review": move,
            "better": _better_place(play, move),
            "small_board": _small_board_words(move),
        }
        for move, reason in zip(records.reviewed_moves(play), play.reasons(), strict=True)
    ]
    context = {"board": board(play, "large"), "rows": rows, "reported_after": reported_after}
    return render_to_string("games/admin/replay.html", context)


def _better_place(play: Play, move: records.PastMove) -> str:
    """Returns the square that avoids a mistake, unless the explanation has named it already."""
    if move.better_square is None:
        return ""
    place = _place(play, move.better_square)
    return "" if place in str(move.explanation).lower() else place


def _place(play: Play, square: int) -> str:
    return coach.SQUARE_NAMES[square] if play.rules.solved else place_of(square, play.size)


def _small_board_words(move: records.PastMove) -> str:
    if move.small_boards is None:
        return ""
    number, _ = PLACE[move.square]
    name = f"{coach.SQUARE_NAMES[number]} board"
    state = move.small_boards[number]
    if state == EMPTY:
        return f"In {name}."
    return f"This wins {name}." if state == move.mark else f"This fills {name}, which is drawn."


def result(play: Play) -> str:
    """Returns words such as "X won", "Drawn" or "Computer won as O by resignation"."""
    if play.ending is None:
        return "Not finished"
    if play.ending == Ending.ABORTED:
        return "Aborted"
    if play.ending in (Ending.LINE, Ending.FULL_BOARD):
        return _who_won(play)
    return f"{_who_won(play)} by {play.get_ending_display().lower()}"


def _who_won(play: Play) -> str:
    if play.winner is None:
        return "Drawn"
    if play.mode != Mode.COMPUTER:
        return f"{play.winner} won"
    who = "Player" if play.holder_of(Mark(play.winner)) else "Computer"
    return f"{who} won as {play.winner}"
