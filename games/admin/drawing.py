"""Boards, moves and links as HTML."""

from itertools import zip_longest
from typing import Any

from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from games.engine import coach
from games.engine.board import Mark
from games.engine.variants.levels import place_of
from games.models import Ending, Play, Player


def board(play: Play, size: str) -> SafeString:
    """The board, with the winning line marked and each mark numbered in the order played."""
    final, side = play.board, play.size
    # A line of small boards runs through squares that anybody may hold, so it is struck instead.
    shaded, struck = ([], final.winning_lines) if final.small_boards else (final.winning_lines, [])
    winning = {square for line in shaded for square in line}
    strikes = ["L".join(f"{n % side}.5 {n // side}.5" for n in line) for line in struck]
    marks = [
        {
            "x": square % side,
            "y": square // side,
            "mark": final.cells[square],
            "winning": square in winning,
        }
        for square in play.moves
    ]
    small_boards = [
        {"x": number % 3 * 3, "y": number // 3 * 3, "state": state}
        for number, state in enumerate(final.small_boards or "")
    ]
    grid = "".join(f"M{line} 0v{side}M0 {line}h{side}" for line in range(side + 1))
    context = {"size": size, "side": side, "grid": grid, "cells": final.cells}
    context |= {"marks": marks, "small_boards": small_boards, "strikes": strikes}
    return render_to_string("games/admin/board.svg", context)


def moves(play: Play) -> SafeString:
    """The moves in order, each with the coach's verdict if the game is solved."""
    solved, cells = play.rules.solved, play.board.cells
    reviews = coach.review(play.moves) if solved else []
    rows = [
        {
            "mark": cells[square],
            "square": square,
            "place": coach.SQUARE_NAMES[square] if solved else place_of(square, play.size),
            "reason": reason,
            "review": review,
        }
        for square, reason, review in zip_longest(play.moves, play.reasons(), reviews)
    ]
    return render_to_string("games/admin/moves.html", {"rows": rows, "solved": solved})


def result(play: Play) -> str:
    if not play.winner:
        endings = {Ending.FULL_BOARD.value: "Drawn", Ending.ABORTED.value: "Aborted"}
        return endings.get(play.ending or "", "Not finished")
    who = "Player" if play.holder_of(Mark(play.winner)) else "Computer"
    won = f"{who} won as {play.winner}" if play.difficulty else f"{play.winner} won"
    return won if play.ending == Ending.LINE else f"{won} by {play.ending}"


def label(who: Player) -> SafeString:
    """With the start of their id, since names are optional and not unique."""
    name = who.name.strip() or "Guest"
    return format_html("<bdi>{}</bdi> <small>{}</small>", name, str(who.id)[:8])


def player(who: Player) -> SafeString:
    return link("player", who.id, label(who))


def link(model: str, pk: Any, text: str) -> SafeString:
    url = reverse(f"admin:games_{model}_change", args=[pk])
    return format_html('<a href="{}">{}</a>', url, text)


def search_links(pk: Any, *models: str) -> SafeString:
    lists = ((reverse(f"admin:games_{model}_changelist"), pk, model.title()) for model in models)
    return format_html_join(" · ", '<a href="{}?q={}">{}s</a>', lists)
