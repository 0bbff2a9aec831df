"""One search box for names, account ids, and ids in full or as the lists shorten them."""

import re
from contextlib import suppress
from unicodedata import normalize
from uuid import UUID

from django.db.models import Q

ODD_CASES = {"i": "İı", "ss": ["sS", "ß", "ẞ"], "σ": "ς"}  # noqa: RUF001


def players(term: str) -> Q:
    shown_as_guest = Q(name="") if term.lower() == "guest" else Q()
    return Q(name__regex=_in_any_case(term)) | shown_as_guest | Q(account_id=term) | ids("id", term)


def ids(field: str, term: str) -> Q:
    """Matches a whole id, or the first eight characters of one anywhere in the term."""
    with suppress(ValueError):
        return Q((field, UUID(term)))
    short_id = re.search(r"\b[\da-f]{8}\b", term.lower(), re.ASCII)
    if not short_id:
        return Q()
    # A range can use the index, where a search for the beginning of the text could not.
    lowest = UUID(short_id[0].ljust(32, "0"))
    highest = UUID(short_id[0].ljust(32, "f"))
    return Q((f"{field}__gte", lowest), (f"{field}__lte", highest))


def _in_any_case(term: str) -> str:
    """A pattern with each letter's cases. SQLite folds only ASCII, and PostgreSQL may too."""

    def either(letter: str) -> str:
        cases = {letter, letter.upper(), letter.title(), *ODD_CASES.get(letter, "")}
        spellings = cases | {normalize("NFD", case) for case in cases}
        return f"(?:{'|'.join(map(re.escape, sorted(spellings)))})"

    folded = normalize("NFC", term.replace("İ", "i").casefold())[:100]
    as_typed = re.escape(term[:100])  # Folding takes a few letters apart for good.
    return "".join(map(either, re.findall("ss|.", folded, re.DOTALL))) + f"|{as_typed}"
