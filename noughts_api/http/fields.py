"""Request fields that accept what is plainly meant, and say what would work otherwise."""

import re
from collections.abc import Callable, Iterable
from decimal import Decimal
from typing import Any

from rest_framework import serializers

NUMERAL = re.compile(r"\s*[+-]?\d{1,20}(\.\d{0,20})?(e[+-]?\d\d?)?\s*", re.ASCII | re.IGNORECASE)


def _messages(advice: str) -> dict[str, Any]:
    """Returns DRF's `error_messages`, with the same advice for every kind of wrong value."""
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
        if number != int(number):
            self.fail("invalid")
        return int(number)


class Flag(serializers.BooleanField):
    """A query parameter that is true or false. DRF's field would also take "on" or "y"."""

    TRUE_VALUES = {"true"}
    FALSE_VALUES = {"false"}
    default_error_messages = {"invalid": "Use true or false."}


class Choice(serializers.ChoiceField):
    """One of a set of words, in any letter case. The schema lists the set once, as `type_name`.

    `words` may be a function, for a set that another app can add to.
    """

    def __init__(
        self, type_name: str, words: Iterable[str] | Callable[[], Iterable[str]], **options: Any
    ) -> None:
        self.type_name = type_name
        self.words = words
        choices = self.current_words()
        super().__init__(choices, error_messages=_messages(_use_one_of(choices)), **options)

    def current_words(self) -> list[str]:
        return list(self.words() if callable(self.words) else self.words)

    def to_internal_value(self, data: Any) -> str:
        words = self.current_words()
        if isinstance(data, str):
            wanted = data.strip().lower()
            for word in words:
                if word.lower() == wanted:
                    return word
        raise serializers.ValidationError(_use_one_of(words), code="invalid")


class OpenChoice(Choice):
    """A Choice whose set of words may grow, so that the schema calls it a plain string.

    Answers have such words as strings too, so a typed client can send back what it was given.
    """

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.help_text = f"{self.help_text or ''} {known_words(self.current_words())}".strip()


def known_words(words: Iterable[str]) -> str:
    """Returns the description of a plain string that has these values today."""
    listed = ", ".join(f"`{word}`" for word in words)
    return f"One of {listed}. A later release may add more."


def _use_one_of(words: Iterable[str]) -> str:
    return f"Use one of: {', '.join(words)}."


class Text(serializers.CharField):
    """Text that is kept exactly as it was sent. A number is not text."""

    def __init__(self, longest: int, *, advice: str = "", **options: Any) -> None:
        options["error_messages"] = _messages(advice or f"Use text of up to {longest} characters.")
        super().__init__(max_length=longest, allow_blank=True, trim_whitespace=False, **options)

    def to_internal_value(self, data: Any) -> str:
        if not isinstance(data, str):
            self.fail("invalid")
        return data


class Id(serializers.UUIDField):
    """A UUID as text. DRF's own field would take a number or `true` as well."""

    def __init__(self, advice: str, **options: Any) -> None:
        super().__init__(error_messages=_messages(advice), **options)

    def to_internal_value(self, data: Any) -> Any:
        if not isinstance(data, str):
            self.fail("invalid")
        return super().to_internal_value(data)
