"""Pages of results, and the opaque cursor that leads from one to the next."""

from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Callable
from datetime import UTC, datetime
from functools import partial
from typing import Any
from uuid import UUID

from rest_framework import serializers

from games.records import PAGE_SIZE, Cursor
from noughts_api.http.fields import WholeNumber


class CursorField(serializers.CharField):
    def __init__(self, parse_id: Callable[[str], UUID | int] = int, **options: Any) -> None:
        advice = "Send this list's next_cursor unchanged, or none for the first page."
        super().__init__(error_messages=dict.fromkeys(["invalid", "blank"], advice), **options)
        self.parse_id = parse_id

    def to_representation(self, cursor: Any) -> str:
        text = f"{cursor.time.isoformat()} {cursor.id}"
        return urlsafe_b64encode(text.encode()).decode().rstrip("=")

    def to_internal_value(self, data: str) -> Any:
        try:
            time, row_id = urlsafe_b64decode(data + "==").decode().split()
            cursor = Cursor(datetime.fromisoformat(time).astimezone(UTC), self.parse_id(row_id))
            if self.to_representation(cursor) == data:
                return cursor
        except (ValueError, OverflowError):
            pass
        return self.fail("invalid")


limit = partial(WholeNumber, 1, 100, required=False, help_text=f"Default {PAGE_SIZE}.")
cursor = partial(CursorField, required=False, help_text="The `next_cursor` of the page before.")
next_cursor = partial(
    CursorField, allow_null=True, help_text="Send it as `cursor`. Null on the last page."
)
