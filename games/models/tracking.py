"""A model that remembers its row as it was read, so that it can write only what has changed."""

from collections.abc import Collection, Iterable
from copy import deepcopy
from datetime import datetime
from typing import Any, Self
from uuid import UUID

from django.db import models

# Any other value, such as a JSONField's list, could be changed in place, so it is copied.
IMMUTABLE = (type(None), str, int, float, UUID, datetime)
NOT_STORED = object()


class TracksChanges(models.Model):
    # Each field's value in the database, by its attribute's name. It is empty for a new row, and
    # lacks the fields that were deferred.
    stored: dict[str, Any] = {}

    class Meta:
        abstract = True

    @classmethod
    def from_db(
        cls, db: str | None, field_names: Collection[str], values: Collection[Any], **options: Any
    ) -> Self:
        row = super().from_db(db, field_names, values, **options)
        row.mark_as_stored(field_names)
        return row

    @classmethod
    def attribute_names(cls, field_names: Collection[str]) -> list[str]:
        """Returns `owner_id` for either `owner` or `owner_id`, and leaves out what is no column."""
        return [
            field.attname
            for field in cls._meta.concrete_fields
            if field.name in field_names or field.attname in field_names
        ]

    @property
    def is_new(self) -> bool:
        return self._state.adding

    def as_stored(self) -> Self:
        """Returns a copy that has the row's values as they were last read or written."""
        return type(self)(**self.stored)

    def changed_among(self, names: Iterable[str]) -> list[str]:
        """Returns those of these attributes that differ from the row as it was read or written."""
        loaded = vars(self)  # Reading a deferred field as an attribute would make a query.
        return [
            name
            for name in names
            if name in loaded and loaded[name] != self.stored.get(name, NOT_STORED)
        ]

    def has_changed(self, *names: str) -> bool:
        return bool(self.changed_among(names))

    def mark_as_stored(self, names: Iterable[str]) -> None:
        """Notes that these attributes now match the database."""
        loaded = vars(self)
        stored = self.stored.copy()
        for name in names:
            if name in loaded:
                value = loaded[name]
                stored[name] = value if isinstance(value, IMMUTABLE) else deepcopy(value)
        self.stored = stored

    def mark_all_as_stored(self) -> None:
        self.mark_as_stored(field.attname for field in self._meta.concrete_fields)

    def mark_as_written(self, names: Collection[str]) -> None:
        """As `mark_as_stored`, but first reads back the result of any expression such as F()."""
        expressions = [name for name in names if hasattr(getattr(self, name), "resolve_expression")]
        if expressions:
            self.refresh_from_db(fields=expressions)
        self.mark_as_stored(names)
