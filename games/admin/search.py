"""One search box for names, account ids, and ids in full or as the lists shorten them."""

import re
from contextlib import suppress
from uuid import UUID

from django.db.models import Model, Q

from games.words import fold


def players(term: str) -> Q:
    # The name as it was typed finds what folding drops, such as an emoji.
    matches = Q(name__icontains=term) | Q(account_id=term) | ids("id", term)
    folded = fold(term)
    if folded:
        matches |= Q(folded_name__contains=folded)
    if folded == "guest":
        matches |= Q(name="")  # The lists show a nameless player as Guest.
    return matches


def former_names(model: type[Model], field: str, term: str) -> Q:
    """Matches a name that was reported or cleared. They are few, so none is stored folded."""
    matches = Q((f"{field}__icontains", term))
    folded = fold(term)
    if folded:
        names = model._default_manager.values_list(field, flat=True).distinct()
        matches |= Q((f"{field}__in", [name for name in names if folded in fold(name)]))
    return matches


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
