"""Boards, moves and links as HTML."""

from typing import Any

from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from games.engine import coach
from games.engine.board import EMPTY
from games.models import Ending, Play, Player


def board(play: Play, size: str) -> SafeString:
    """The board, with the winning line marked and each mark numbered in the order played."""
    final = play.board
    winning = {square for line in final.winning_lines for square in line}
    order = {square: number for number, square in enumerate(play.moves, start=1)}
    cells = (
        (f"{cell} winning" if square in winning else cell, cell.strip(EMPTY), order.get(square, ""))
        for square, cell in enumerate(final.cells)
    )
    squares = format_html_join("", '<span class="{}">{}<small>{}</small></span>', cells)
    return format_html(
        '<div class="board {}" role="img" aria-label="{}">{}</div>', size, final, squares
    )


def moves(play: Play) -> SafeString:
    """The moves in order, each with the coach's verdict."""
    rows = [
        {"move": move, "square": coach.SQUARE_NAMES[move.square], "reason": reason}
        for move, reason in zip(coach.review(play.moves), play.reasons(), strict=True)
    ]
    return render_to_string("games/admin/moves.html", {"rows": rows})


def result(play: Play) -> str | None:
    if play.winner:
        return f"{play.winner} won" + ("" if play.ending == Ending.LINE else f" by {play.ending}")
    return {Ending.FULL_BOARD.value: "Drawn", Ending.ABORTED.value: "Aborted"}.get(
        play.ending or ""
    )


def player(who: Player) -> SafeString:
    return link("player", who.id, who.name.strip() or f"Guest {str(who.id)[:8]}")


def link(model: str, pk: Any, text: str) -> SafeString:
    url = reverse(f"admin:games_{model}_change", args=[pk])
    return format_html('<a href="{}"><bdi>{}</bdi></a>', url, text)


def search_links(pk: Any, *models: str) -> SafeString:
    lists = ((reverse(f"admin:games_{model}_changelist"), pk, model.title()) for model in models)
    return format_html_join(" · ", '<a href="{}?q={}">{}s</a>', lists)
