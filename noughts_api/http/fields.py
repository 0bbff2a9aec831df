"""Request fields that accept what is plainly meant, and say what would work otherwise."""

import re
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from typing import Any

from rest_framework import serializers
from rest_framework.exceptions import ValidationError

from noughts_api.http.problems import invalid


class Shape(serializers.Serializer[Any]):
    """A named type in the schema."""


class Fields(Shape):
    # The fields of a body or a query. An instance keeps no state, so one serves every request.
    # (A comment, because a docstring would become the description of every subclass.)

    def parse(self, data: Mapping[str, Any]) -> dict[str, Any]:
        errors = {name: self._unknown(name) for name in data if name not in self.fields}
        parsed = {}
        for name, field in self.fields.items():
            value = data.get(name)
            try:
                # A required field says for itself what it wants in place of nothing.
                if value is not None or field.required:
                    parsed[name] = field.to_internal_value(value)
            except ValidationError as error:
                missing = "This is required. " if value is None else ""
                errors[name] = missing + "".join(map(str, error.detail))
        if errors:
            raise invalid(errors)
        return parsed

    def refuse_misplaced(self, elsewhere: Mapping[str, Any], home: str) -> None:
        if misplaced := [name for name in elsewhere if name in self.fields]:
            raise invalid(dict.fromkeys(misplaced, f"Send this in the {home}."))

    def _unknown(self, name: str) -> str:
        if nearest := get_close_matches(name.lower(), list(self.fields), n=1):
            return f"There is no such field. Did you mean {nearest[0]}?"
        if self.fields:
            return f"There is no such field. The fields are: {', '.join(self.fields)}."
        return "There is no such field. Leave it out."


class WholeNumber(serializers.IntegerField):
    """Takes 4, 4.0 and "4", but not true, 4.5 or "0_4"."""

    def __init__(self, low: int, high: int, *, advice: str = "", **options: Any) -> None:
        super().__init__(min_value=low, max_value=high, **options)
        self.range = range(low, high + 1)
        self.advice = advice or f"Use a whole number from {low} to {high}."

    def to_internal_value(self, data: Any) -> int:
        spelled = isinstance(data, str) and re.fullmatch(r"\s*[0-9]{1,20}\s*", data, re.ASCII)
        if spelled or (isinstance(data, float) and data.is_integer()):
            data = int(data)
        if type(data) is not int or data not in self.range:
            raise ValidationError(self.advice)
        return data


class Choice(serializers.ChoiceField):
    """One of a named set of words, in any letter case. The schema lists each set once."""

    def __init__(self, type_name: str, words: Iterable[str], **options: Any) -> None:
        self.type_name = type_name
        self.words = {word.lower(): word for word in words}
        super().__init__(list(self.words.values()), **options)

    def to_internal_value(self, data: Any) -> str:
        if isinstance(data, str) and (word := self.words.get(data.strip().lower())):
            return word
        raise ValidationError(f"Use one of: {', '.join(self.words.values())}.")


class Text(serializers.CharField):
    """Kept exactly as sent."""

    def __init__(self, longest: int, **options: Any) -> None:
        super().__init__(max_length=longest, allow_blank=True, **options)
        self.longest = longest

    def to_internal_value(self, data: Any) -> str:
        if not isinstance(data, str) or len(data) > self.longest:
            raise ValidationError(f"Use text of up to {self.longest} characters.")
        return data
