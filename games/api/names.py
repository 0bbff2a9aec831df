"""Names are shown to strangers, so they lose whatever could hide them or garble a screen."""

import re
from typing import Any
from unicodedata import category

from django.conf import settings
from rest_framework.exceptions import ValidationError

from games.faults import Fault
from noughts_api.http.fields import Text

# A tab or a line break parts two words, so it becomes a space.
BREAK = re.compile("\r\n|[\t-\r\x85\u2028\u2029]")
# These are the other controls, and direction embeddings, overrides and isolates.
UNWANTED = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
# This is trimmed from the ends. It leaves out joiners, selectors and tags, because an emoji or a
# Malayalam word may end with one.
PADDING = r"[\s\u200b\u200e\u200f\u2060\u2800\u3164\ufeff\uffa0]"
# Letters and symbols by category, but drawn as nothing.
BLANKS = "\u115f\u1160\u2800\u3164\uffa0\ufffc\U0001d159"

BANNED_WORD = Fault("banned_word", "This name has a word that is not allowed. Choose another.")


class Label(Text):
    """One line of text, which is empty if it has nothing visible."""

    def to_internal_value(self, data: Any) -> str:
        name = BREAK.sub(" ", super().to_internal_value(data))
        name = UNWANTED.sub("", name)
        name = re.sub(f"^{PADDING}+", "", name)
        # The look-behind keeps this quick on a long run of spaces in the middle of a name.
        name = re.sub(f"(?<!{PADDING}){PADDING}+$", "", name)
        return name if any(map(_is_visible, name)) else ""


class Name(Label):
    """A Label that strangers see, and which therefore may have no banned word."""

    def run_validators(self, name: str) -> None:
        super().run_validators(name)  # This refuses a long name before it is searched.
        if settings.BANNED_WORDS.matches(name):
            raise ValidationError(BANNED_WORD.detail, code=BANNED_WORD.code)


def _is_visible(character: str) -> bool:
    """An unassigned character counts, since it may be an emoji that is newer than this Python."""
    is_space_accent_or_format = category(character).startswith(("Z", "M", "Cf"))
    is_tag = "\U000e0000" <= character <= "\U000e0fff"
    return not (is_space_accent_or_format or is_tag or character in BLANKS)
