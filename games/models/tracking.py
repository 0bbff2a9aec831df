"""A model that remembers its row as it was read, so that it can write only what has changed."""

from collections.abc import Collection
from copy import deepcopy
from datetime import datetime
from typing import Any, Self
from uuid import UUID

from django.db import models

# Any other value, such as a JSONField's list, could be changed in place, so it is copied.
IMMUTABLE = (type(None), str, int, float, UUID, datetime)


class TracksChanges(models.Model):
    # Each field's value in the database, by its attribute's name. It is empty for a new row.
    stored: dict[str, Any] = {}

    class Meta:
        abstract = True

    def save(self, *arguments: Any, **options: Any) -> None:
        super().save(*arguments, **options)
        self.mark_as_stored(options.get("update_fields"))

    @classmethod
    def from_db(cls, db: str | None, field_names: Collection[str], values: Collection[Any]) -> Self:
        row = super().from_db(db, field_names, values)
        row.mark_as_stored()
        return row

    def refresh_from_db(
        self, using: Any = None, fields: Any = None, *rest: Any, **more: Any
    ) -> None:
        super().refresh_from_db(using, fields, *rest, **more)
        self.mark_as_stored(fields)

    def changes(self) -> dict[str, Any]:
        """The fields that differ from the row as it was last read or written."""
        return {
            name: value
            for name, value in self._loaded_values().items()
            if name not in self.stored or value != self.stored[name]
        }

    def mark_as_stored(self, field_names: Collection[str] | None = None) -> None:
        """Notes that these fields, or else all of them, now match the database."""
        values = self._loaded_values(field_names)
        self.stored = self.stored | {
            name: value if isinstance(value, IMMUTABLE) else deepcopy(value)
            for name, value in values.items()
        }

    def _loaded_values(self, field_names: Collection[str] | None = None) -> dict[str, Any]:
        """A deferred field is left out, because reading it would make a query."""
        fields = list(self._meta.concrete_fields)
        if field_names is not None:
            fields = [one for one in fields if {one.name, one.attname} & set(field_names)]
        loaded = vars(self)
        return {one.attname: loaded[one.attname] for one in fields if one.attname in loaded}
