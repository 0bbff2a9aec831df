"""Request fields that accept what is plainly meant, and say what would work otherwise."""

import re
from collections.abc import Iterable
from copy import copy
from decimal import Decimal
from difflib import get_close_matches
from typing import Any

from rest_framework import serializers
from rest_framework.exceptions import ValidationError

from noughts_api.http.parsing import BLANK
from noughts_api.http.problems import MAX_LISTED_FIELDS

NUMERAL = re.compile(r"\s*[+-]?\d{1,20}(\.\d{0,20})?(e[+-]?\d\d?)?\s*", re.ASCII | re.IGNORECASE)


class OutputSerializer(serializers.Serializer[Any]):
    pass  # a named type in the schema; a docstring would describe every subclass that has none


class InputSerializer(OutputSerializer):
    # The fields of a body or a query: unknown ones are refused, and null means missing.

    def get_fields(self) -> dict[str, Any]:
        """DRF copies them deeply, which flat fields do not need and a move can ill afford."""
        return {name: copy(field) for name, field in self._declared_fields.items()}

    def to_internal_value(self, data: dict[str, Any]) -> Any:
        unknown = [name for name in data if name not in self.fields]
        # One more than is listed is enough for the answer to say that there were more.
        errors: Any = {name: self._unknown(name) for name in unknown[: MAX_LISTED_FIELDS + 1]}
        given = {
            name: value
            for name, value in data.items()
            if value is not None and (value is not BLANK or isinstance(self.fields.get(name), Text))
        }
        try:
            values = super().to_internal_value(given)
        except ValidationError as error:
            errors |= error.detail
        if errors:
            raise ValidationError(errors)
        return values

    def _unknown(self, name: str) -> str:
        if nearest := get_close_matches(name.lower(), list(self.fields), n=1):
            return f"There is no such field. Did you mean {nearest[0]}?"
        if self.fields:
            return f"There is no such field. The fields are: {', '.join(self.fields)}."
        return "There is no such field. Leave it out."


def _messages(advice: str) -> dict[str, Any]:
    faults = ("invalid", "min_value", "max_value", "max_length")
    return dict.fromkeys(faults, advice) | {"required": f"This is required. {advice}"}


class WholeNumber(serializers.IntegerField):
    """Takes 4, 4.0, "4" and "4.0", but not true, 4.5 or "0_4"."""

    def __init__(self, low: int, high: int, *, advice: str = "", **options: Any) -> None:
        messages = _messages(advice or f"Use a whole number from {low} to {high}.")
        super().__init__(min_value=low, max_value=high, error_messages=messages, **options)

    def to_internal_value(self, data: Any) -> int:
        if not (isinstance(data, int | float | str) and NUMERAL.fullmatch(str(data))):
            self.fail("invalid")
        number = Decimal(data)
        return int(number) if number == int(number) else self.fail("invalid")


class Choice(serializers.ChoiceField):
    """One of a named set of words, in any letter case. The schema lists each set once."""

    def __init__(self, type_name: str, words: Iterable[str], **options: Any) -> None:
        self.type_name = type_name
        self.words = {word.lower(): word for word in words}
        messages = _messages(f"Use one of: {', '.join(self.words.values())}.")
        super().__init__(list(self.words.values()), error_messages=messages, **options)

    def to_internal_value(self, data: Any) -> str:
        word = self.words.get(data.strip().lower()) if isinstance(data, str) else None
        return word or self.fail("invalid")


class Text(serializers.CharField):
    """Kept exactly as sent."""

    def __init__(self, longest: int, **options: Any) -> None:
        options["error_messages"] = _messages(f"Use text of up to {longest} characters.")
        super().__init__(max_length=longest, allow_blank=True, trim_whitespace=False, **options)

    def to_internal_value(self, data: Any) -> str:
        return str(data) if isinstance(data, str) else self.fail("invalid")
