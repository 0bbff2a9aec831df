"""Names are shown to strangers, so they lose whatever could hide them or garble a screen."""

import re
from typing import Any
from unicodedata import category

from noughts_api.http.fields import Text

# Controls, line and paragraph separators, and direction embeddings, overrides and isolates.
UNWANTED = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
# Not joiners, selectors or tags, with which an emoji or a Malayalam word may end.
PADDING = r"[\s\u200b\u200e\u200f\u2060\u2800\u3164\ufeff\uffa0]"
# Letters and symbols by category, but drawn as nothing.
BLANKS = "\u115f\u1160\u2800\u3164\uffa0\ufffc\U0001d159"


class Name(Text):
    def to_internal_value(self, data: Any) -> str:
        name = UNWANTED.sub("", super().to_internal_value(data))
        name = re.sub(f"^{PADDING}+|(?<!{PADDING}){PADDING}+$", "", name)
        return name if any(map(_is_visible, name)) else ""


def _is_visible(character: str) -> bool:
    # An unassigned character may be an emoji that is newer than this Python.
    kind, ignorable = category(character), "\U000e0000" <= character <= "\U000e0fff"
    return not (kind[0] in "ZM" or kind == "Cf" or character in BLANKS or ignorable)
