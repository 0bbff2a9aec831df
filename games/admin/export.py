"""The list of rounds, as filtered, in a CSV file that Excel opens rightly."""

import calendar
import codecs
import csv
import re
from typing import Any

from django.contrib.admin.options import IncorrectLookupParameters
from django.core.exceptions import BadRequest, PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from games.admin import drawing
from games.models import Player, Round

LIMIT = 50_000  # This many rounds fit in a file, which bounds the memory too.
MONTH = "|".join([*calendar.month_name[1:], *calendar.month_abbr[1:]])
CELL_START = r"^|[;\t\r\n]"  # Some locales split cells at semicolons.
# The beginning of a formula or a number, a truth value, or a date.
NOT_TEXT = rf"[\W\d_]|(?:true|false)$|(?:{MONTH})\W*\d"
COLUMNS = "game round variant mode difficulty x_id x_name o_id o_name winner ending result moves"


def download(rounds_admin: Any, request: HttpRequest) -> HttpResponse:
    if not rounds_admin.has_view_permission(request):
        raise PermissionDenied
    rounds_admin.check_parameters(request)
    try:
        changelist = rounds_admin.get_changelist_instance(request)
    except IncorrectLookupParameters:
        raise BadRequest from None
    name = "rounds"
    if changelist.result_count > LIMIT:
        name = f"rounds-first-{LIMIT}-of-{changelist.result_count}"
    disposition = {"Content-Disposition": f'attachment; filename="{name}.csv"'}
    # Without the byte-order mark, Excel would not take it for UTF-8.
    response = HttpResponse(codecs.BOM_UTF8, "text/csv; charset=utf-8", headers=disposition)
    writer = csv.writer(response)
    writer.writerow([f"finished_at ({timezone.get_current_timezone_name()})", *COLUMNS.split()])
    for finished in changelist.queryset[:LIMIT].iterator(1000):
        writer.writerow(_row(finished))
    return response


def _row(finished: Round) -> list[object]:
    moves = [f"{'XO'[turn % 2]}{square}" for turn, square in enumerate(finished.moves)]
    return [
        f"{timezone.localtime(finished.finished_at):%Y-%m-%d %H:%M:%S}",
        finished.game_id,
        finished.number,
        finished.variant,
        finished.mode,
        finished.difficulty,
        *_seat(finished.player_x),
        *_seat(finished.player_o),
        finished.winner,
        finished.ending,
        drawing.result(finished),
        " ".join(moves),
    ]


def _seat(player: Player | None) -> tuple[object, str]:
    return (player.id, _as_text(player.name)) if player else ("", "")


def _as_text(name: str) -> str:
    """Puts an apostrophe wherever a spreadsheet could begin a cell and not keep it as text."""
    return re.sub(f"({CELL_START})(?={NOT_TEXT})", r"\1'", name, flags=re.IGNORECASE)
