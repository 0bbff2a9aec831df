"""Shorthand for declaring constraints."""

from collections.abc import Collection

from django.db.models import CheckConstraint, Index, Q


def choices(words: Collection[str]) -> list[tuple[str, str]]:
    return [(word, word) for word in words]


def check(name: str, condition: Q) -> CheckConstraint:
    return CheckConstraint(name=f"%(class)s_{name}", condition=condition)


def among(field: str, values: Collection[str]) -> Q:
    # SQL lets a check pass on NULL, so NULL has to be ruled out by name.
    return Q(**{f"{field}__isnull": False, f"{field}__in": list(values)})


def has(*fields: str) -> Q:
    return Q(**{f"{field}__isnull": False for field in fields})


def lacks(*fields: str) -> Q:
    return Q(**{f"{field}__isnull": True for field in fields})


def sparse_index(name: str, *fields: str, having: str) -> Index:
    return Index(name=name, fields=list(fields), condition=has(having))
