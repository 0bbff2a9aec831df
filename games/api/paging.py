"""Pages of results, and the opaque cursor that leads from one to the next."""

from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Callable
from datetime import UTC, datetime
from typing import Any
from uuid import UUID

from rest_framework import serializers

from games.records import PAGE_SIZE, Cursor
from noughts_api.http.fields import WholeNumber

# Makes a cursor from its two words: the sort key of a page's last row, and that row's id.
ParseCursor = Callable[[str, str], Any]


class CursorField(serializers.CharField):
    """A cursor's two words, in base64."""

    def __init__(self, parse: ParseCursor | None = None, **options: Any) -> None:
        advice = "Send this list's next_cursor unchanged, or none for the first page."
        super().__init__(error_messages={"invalid": advice, "blank": advice}, **options)
        self.parse: Any = parse

    def to_representation(self, cursor: Any) -> str:
        words = [part.isoformat() if isinstance(part, datetime) else str(part) for part in cursor]
        return urlsafe_b64encode(" ".join(words).encode()).decode().rstrip("=")

    def to_internal_value(self, data: str) -> Any:
        try:
            sort_key, row_id = urlsafe_b64decode(data + "==").decode().split()
            cursor = self.parse(sort_key, row_id)
        except (ValueError, OverflowError):
            self.fail("invalid")
        # Decoding skips stray characters, so only the spelling that we gave out is accepted.
        if self.to_representation(cursor) != data:
            self.fail("invalid")
        return cursor


def by_time(parse_id: Callable[[str], UUID | int]) -> ParseCursor:
    def parse(time: str, row_id: str) -> Cursor:
        return Cursor(datetime.fromisoformat(time).astimezone(UTC), parse_id(row_id))

    return parse


def limit() -> WholeNumber:
    return WholeNumber(
        1, 100, required=False, help_text=f"The most results on a page. The default is {PAGE_SIZE}."
    )


def cursor(parse: ParseCursor) -> CursorField:
    return CursorField(
        parse,
        required=False,
        help_text="The `next_cursor` of the previous page. Leave it out for the first page.",
    )


def next_cursor() -> CursorField:
    return CursorField(
        allow_null=True,
        help_text="Send this as `cursor` to get the next page. Null on the last page.",
    )
