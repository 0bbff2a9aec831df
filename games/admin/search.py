"""One search box for names, account ids, and ids in full or as the lists shorten them."""

import re
from contextlib import suppress
from unicodedata import normalize
from uuid import UUID

from django.db.models import Q


def players(term: str) -> Q:
    return Q(name__regex=_in_any_case(term)) | Q(account_id=term) | ids("id", term)


def ids(field: str, term: str) -> Q:
    with suppress(ValueError):
        return Q((field, UUID(term)))
    if short := re.search(r"\b[\da-f]{8}\b", term.lower(), re.ASCII):
        first, last = (UUID(short[0].ljust(32, digit)) for digit in "0f")
        return Q((f"{field}__gte", first), (f"{field}__lte", last))
    return Q()


def _in_any_case(term: str) -> str:
    """A pattern with each letter's cases. SQLite folds only ASCII, and PostgreSQL may too."""

    def either(letter: str) -> str:
        cases = {letter, letter.lower(), letter.upper(), letter.upper().lower()}
        cases |= {"ς"} if letter.upper() == "Σ" else set()
        spellings = cases | {normalize("NFD", case) for case in cases}
        return f"(?:{'|'.join(map(re.escape, sorted(spellings)))})"

    return "".join(map(either, normalize("NFC", term)[:100]))
