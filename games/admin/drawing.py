"""Boards and moves as HTML."""

from itertools import zip_longest

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from games.engine import coach
from games.engine.board import Mark
from games.engine.variants.base import place_of
from games.engine.variants.classic import Classic
from games.models import Ending, Mode, Play


def board(play: Play, size: str) -> SafeString:
    """The board, with the winning line marked and each mark numbered in the order played."""
    final = play.board
    side = play.size
    # A line of small boards runs through squares that anybody may hold, so it is struck through
    # and not shaded.
    shaded_squares: set[int] = set()
    strikes = []
    for line in final.winning_lines:
        if final.small_boards:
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
    small_boards = [
        {"x": number % 3 * 3, "y": number // 3 * 3, "state": state}
        for number, state in enumerate(final.small_boards or "")
    ]
    context = {
        "size": size,
        "side": side,
        "grid": "".join(f"M{line} 0v{side}M0 {line}h{side}" for line in range(side + 1)),
        "cells": final.cells,
        "marks": marks,
        "small_boards": small_boards,
        "strikes": strikes,
    }
    return render_to_string("games/admin/board.svg", context)


def moves(play: Play) -> SafeString:
    """The moves in order. In classic, each has the coach's verdict."""
    is_classic = play.variant == Classic.name
    reviews = coach.review(play.moves) if is_classic else []
    rows = [
        {
            "mark": play.board.cells[square],
            "square": square,
            "place": coach.SQUARE_NAMES[square] if is_classic else place_of(square, play.size),
            "reason": reason,
            "review": review,
        }
        for square, reason, review in zip_longest(play.moves, play.reasons(), reviews)
    ]
    return render_to_string("games/admin/moves.html", {"rows": rows, "solved": is_classic})


def result(play: Play) -> str:
    if play.ending is None:
        return "Not finished"
    if play.winner is None:
        return "Aborted" if play.ending == Ending.ABORTED else "Drawn"
    won = f"{play.winner} won"
    if play.mode == Mode.COMPUTER:
        who = "Player" if play.holder_of(Mark(play.winner)) else "Computer"
        won = f"{who} won as {play.winner}"
    return won if play.ending == Ending.LINE else f"{won} by {play.ending}"
