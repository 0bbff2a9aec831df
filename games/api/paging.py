"""Pages of results, and the opaque cursor that leads from one to the next."""

from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial
from typing import Any
from uuid import UUID

from rest_framework import serializers

from games.records import PAGE_SIZE, Cursor
from noughts_api.http.fields import WholeNumber


class CursorField(serializers.CharField):
    """The sort key of a page's last row, in base64. `parse` makes one from its words."""

    def __init__(self, parse: Callable[..., Any] = tuple, **options: Any) -> None:
        advice = "Send this list's next_cursor unchanged, or none for the first page."
        super().__init__(error_messages=dict.fromkeys(["invalid", "blank"], advice), **options)
        self.parse = parse

    def to_representation(self, cursor: Any) -> str:
        words = (part.isoformat() if isinstance(part, datetime) else str(part) for part in cursor)
        return urlsafe_b64encode(" ".join(words).encode()).decode().rstrip("=")

    def to_internal_value(self, data: str) -> Any:
        with suppress(ValueError, OverflowError):
            key, row_id = urlsafe_b64decode(data + "==").decode().split()
            if self.to_representation(cursor := self.parse(key, row_id)) == data:
                return cursor
        return self.fail("invalid")


def by_time(parse_id: Callable[[str], UUID | int]) -> Callable[[str, str], Cursor]:
    return lambda time, row: Cursor(datetime.fromisoformat(time).astimezone(UTC), parse_id(row))


limit = partial(WholeNumber, 1, 100, required=False, help_text=f"Default {PAGE_SIZE}.")
cursor = partial(CursorField, required=False, help_text="The `next_cursor` of the page before.")
next_cursor = partial(
    CursorField, allow_null=True, help_text="Send it as `cursor`. Null on the last page."
)
