"""Short codes that people read out, type or paste."""

import re
import secrets
from urllib.parse import unquote

from games.refusals import UnfitFields

# Nothing that looks like something else (0 O, 1 I L, U V). Twelve of these hold 58 bits.
ALPHABET = "23456789ABCDEFGHJKMNPQRSTVWXYZ"
_FOUR = f"[{ALPHABET}]{{4}}"
# Within other text: a named parameter of a link, or else anything spelled with its dashes.
_EMBEDDED = (
    rf"(?:INVITE|LINK|CODE)=((?:{_FOUR}[-+ ]?){{3}})(?!\w)",
    rf"(?<![\w-])({_FOUR}-{_FOUR}-{_FOUR})(?![\w-])",
)


def new() -> str:
    return _grouped("".join(secrets.choice(ALPHABET) for _ in range(12)))


def read(text: str, field: str) -> str:
    """The code as `new` spelled it, from any letter case or spacing, or from a pasted link."""
    text = unquote(text).upper()
    for pattern in _EMBEDDED:
        found = set(map(_grouped, re.findall(pattern, text)))
        if len(found) > 1:
            raise UnfitFields({field: "This holds more than one code. Send one."})
        if found:
            return found.pop()
    return _grouped(text)


def _grouped(text: str) -> str:
    code = re.sub(r"[\W_]", "", text)
    return f"{code[:4]}-{code[4:8]}-{code[8:]}"
