"""The list of rounds, as filtered, in a CSV file that Excel opens rightly."""

import calendar
import codecs
import csv
import re
from array import array
from collections.abc import Iterable, Iterator, Sequence
from contextlib import nullcontext
from datetime import tzinfo
from io import StringIO
from typing import Any

from django.contrib.admin.options import IncorrectLookupParameters
from django.core.exceptions import BadRequest, PermissionDenied
from django.db import connection, transaction
from django.db.models import QuerySet
from django.http import HttpRequest, StreamingHttpResponse
from django.utils import timezone

from games.admin import drawing
from games.engine.variants.base import mover_of
from games.models import Player, Round
from noughts_api import gates
from noughts_api.http.problems import Problem

LIMIT = 1_048_575  # A spreadsheet has room for this many rows below the headings.
ROUNDS_AT_ONCE = 500
MONTH = "|".join([*calendar.month_name[1:], *calendar.month_abbr[1:]])
CELL_START = r"^|[;\t\r\n]"  # Some locales split cells at semicolons.
# The beginning of a formula or a number, a truth value, or a date.
NOT_TEXT = rf"[\W\d_]|(?:true|false)$|(?:{MONTH})\W*\d"
COLUMNS = "game round variant mode difficulty x_id x_name o_id o_name winner ending result moves"


def download(rounds_admin: Any, request: HttpRequest) -> StreamingHttpResponse:
    if not rounds_admin.has_view_permission(request):
        raise PermissionDenied
    rounds_admin.check_parameters(request)
    try:
        changelist = rounds_admin.get_changelist_instance(request)
    except IncorrectLookupParameters:
        raise BadRequest from None

    _require_room_for(changelist.result_count)
    ids = _ids_of(changelist.queryset)
    _require_room_for(len(ids))  # More rounds may have ended since they were counted.
    return StreamingHttpResponse(
        _chunks(ids, timezone.get_current_timezone()),
        "text/csv; charset=utf-8",
        headers={"Content-Disposition": 'attachment; filename="rounds.csv"'},
    )


def _require_room_for(count: int) -> None:
    if count > LIMIT:
        detail = (
            f"A spreadsheet holds {LIMIT:,} rounds, and this list has more. "
            "Filter it, such as by days, and export each part."
        )
        raise Problem("invalid_request", detail)


def _ids_of(rounds: QuerySet[Round]) -> Sequence[int]:
    """The ids in the list's order, at eight bytes each.

    They are read at once, so that a slow download holds no transaction open, and a round that ends
    meanwhile shifts no other.
    """
    if not rounds.exists():
        return []  # `sql_with_params()` raises for a query that Django knows to be empty.
    sql, parameters = rounds.values_list("id").query.sql_with_params()
    # PostgreSQL sends rows in parts only to a cursor, which PgBouncer keeps only in a transaction.
    needs_transaction = connection.vendor == "postgresql"
    with transaction.atomic() if needs_transaction else nullcontext():  # noqa: SIM117
        with connection.chunked_cursor() as cursor:
            cursor.execute(sql, parameters)
            return array("q", (row[0] for row in cursor))


def _chunks(ids: Sequence[int], zone: tzinfo) -> Iterator[bytes]:
    headings = [f"finished_at ({zone})", *COLUMNS.split()]
    # Excel reads the file as UTF-8 only if it begins with a byte-order mark.
    yield codecs.BOM_UTF8 + _as_csv([headings])
    for start in range(0, len(ids), ROUNDS_AT_ONCE):
        wanted = ids[start : start + ROUNDS_AT_ONCE]
        rounds = Round.objects.select_related("player_x", "player_o").in_bulk(wanted)
        gates.give_back_connection()
        # A round is missing only if it has been erased or pruned since the download began.
        yield _as_csv(_row(rounds[id], zone) for id in wanted if id in rounds)


def _as_csv(rows: Iterable[Iterable[object]]) -> bytes:
    text = StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue().encode()


def _row(finished: Round, zone: tzinfo) -> list[object]:
    moves = [f"{mover_of(number)}{square}" for number, square in enumerate(finished.moves)]
    return [
        f"{finished.finished_at.astimezone(zone):%Y-%m-%d %H:%M:%S}",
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
