"""The base classes of the API's serializers."""

from collections.abc import Mapping
from difflib import get_close_matches
from typing import Any

from django.core.files import File
from django.utils.datastructures import MultiValueDict
from rest_framework import serializers
from rest_framework.exceptions import ErrorDetail, ValidationError

from games.faults import Fault
from noughts_api.http.problems import MAX_LISTED_FIELDS, SENT_TWICE

LIST_FIELDS = (
    serializers.ListField,
    serializers.ListSerializer,
    serializers.ManyRelatedField,
    serializers.MultipleChoiceField,
)


class OutputSerializer(serializers.Serializer[Any]):
    """The shape of an answer. It behaves just as DRF's Serializer does."""


class InputSerializer(serializers.Serializer[Any]):
    """The fields of a body or a query. It differs from DRF's Serializer in three ways.

    - An unknown field is refused, and so is a repeated one unless it takes a list.
    - `null` means that a field was left out, unless the field has `allow_null`.
    - An empty value in a form or a query counts as `null`, unless the field has `allow_blank`.
    """

    def to_internal_value(self, data: Any) -> Any:
        if not isinstance(data, Mapping):
            return super().to_internal_value(data)  # This raises DRF's own error.
        if isinstance(data, MultiValueDict):
            data = {name: self._form_value(name, values) for name, values in data.lists()}

        unknown = [name for name in data if name not in self.fields]
        # The answer lists only MAX_LISTED_FIELDS errors. One extra lets it say that there were
        # more.
        errors: Any = {}
        for name in unknown[: MAX_LISTED_FIELDS + 1]:
            fault = unknown_field(name, known=list(self.fields))
            errors[name] = ErrorDetail(fault.detail, code=fault.code)
        given = {
            name: data[name]
            for name, field in self.fields.items()
            if name in data and (data[name] is not None or field.allow_null)
        }
        try:
            values = super().to_internal_value(given)
        except ValidationError as error:
            errors |= error.detail
        if errors:
            raise ValidationError(errors)
        return values

    def _form_value(self, name: str, values: list[Any]) -> Any:
        """Returns what JSON would have held for a form's or a query's values under one name.

        Unless the field takes a list, this refuses a repeated name, and a file where a plain value
        belongs.
        """
        field = self.fields.get(name)
        if isinstance(field, LIST_FIELDS):
            return [value for value in values if value != ""]
        if isinstance(values[0], File) and not isinstance(field, serializers.FileField):
            raise ValidationError({name: "Send a value, not a file."}, code="invalid")
        if len(values) > 1:
            raise ValidationError({name: SENT_TWICE.detail}, code=SENT_TWICE.code)
        if values[0] == "" and not getattr(field, "allow_blank", False):
            return None
        return values[0]


def unknown_field(name: str, *, known: list[str]) -> Fault:
    nearest = get_close_matches(name.lower(), known, n=1)
    if nearest:
        advice = f"Did you mean {nearest[0]}?"
    elif known:
        advice = f"The fields are: {', '.join(known)}."
    else:
        advice = "Leave it out."
    return Fault("unknown_field", f"There is no such field. {advice}")
