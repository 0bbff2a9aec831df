"""Short codes that people read out, type or paste."""

import re
import secrets
from unicodedata import category, decimal, normalize
from urllib.parse import unquote

from games.faults import Fault
from games.refusals import UnfitFields

# Nothing that looks like something else (0 O, 1 I L, U V). Twelve of these hold 58 bits.
ALPHABET = "23456789ABCDEFGHJKMNPQRSTVWXYZ"
# Japanese, Chinese, Korean and Arabic keyboards offer these for a hyphen, but they are no dashes.
OTHER_HYPHENS = "\u30fc\u2212\u4e00\u1173\u0640"
_FOUR = f"[{ALPHABET}]{{4}}"
# Within other text: a named parameter of a link, or else anything spelled with its dashes.
_EMBEDDED = (
    rf"(?:INVITE|LINK|CODE)=((?:{_FOUR}[-+ ]?){{3}})(?!\w)",
    rf"(?<!\w)(?<!\w-)({_FOUR}-{_FOUR}-{_FOUR})(?!-?\w)",
)


def new() -> str:
    return _grouped("".join(secrets.choice(ALPHABET) for _ in range(12)))


def read(text: str, field: str) -> str:
    """Returns the code in a typed text or a pasted link, spelled as `new` spells it.

    It does not check that the result is a valid code. If the text holds several, it raises
    UnfitFields for `field`.
    """
    ordinary_width = normalize("NFKC", unquote(text))
    text = "".join(map(_as_ascii, ordinary_width)).upper()
    for pattern in _EMBEDDED:
        # Japanese and Chinese put no space between their own letters and a code.
        found = set(map(_grouped, re.findall(pattern, text, re.ASCII)))
        if len(found) > 1:
            why = "This holds more than one code. Send one."
            raise UnfitFields({field: Fault("ambiguous", why)})
        if found:
            return found.pop()
    return _grouped(text)


def _as_ascii(character: str) -> str:
    """Returns a digit or a dash as ASCII, an invisible mark as nothing, and the rest unchanged."""
    if character.isdecimal():
        return str(decimal(character))
    if category(character) == "Pd" or character in OTHER_HYPHENS:
        return "-"
    # Text from a right-to-left app has invisible marks of direction.
    return "" if category(character) == "Cf" else character


def _grouped(text: str) -> str:
    code = re.sub(r"[\W_]", "", text)
    return f"{code[:4]}-{code[4:8]}-{code[8:]}"
