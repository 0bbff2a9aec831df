"""The queries of a move, written by the ORM once instead of on every request.

Building SQL costs several times what running it does. So the ORM compiles each shape of query with
a slot where each value goes, and later calls only fill the slots. This leans on Django's SQL
compiler, which is not public API: tests hold it to the plain ORM's results.
"""

from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any, NamedTuple, TypeVar

from django.contrib.admin.utils import get_fields_from_path
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import F, Model
from django.db.models.expressions import RawSQL
from django.db.models.sql import InsertQuery, UpdateQuery

M = TypeVar("M", bound=Model)
Names = tuple[str, ...]
Values = Mapping[str, object]


class Slot(NamedTuple):
    clause: str
    name: str
    field: Any


def get(model: type[M], **where: object) -> M | None:
    """`model.objects.filter(**where).first()`, for equality on a unique key."""
    sql, slots, compiler, converters, names = _select(model, tuple(where))
    with _execute(sql, slots, where=where) as cursor:
        for row in compiler.apply_converters(cursor.fetchall(), converters):
            return model.from_db(DEFAULT_DB_ALIAS, names, row)
    return None


def update(model: type[Model], where: Values, values: Values, increment: Names = ()) -> int:
    """`model.objects.filter(**where).update(**values)`, adding one to each of `increment`."""
    sql, slots = _update(model, tuple(where), tuple(values), increment)
    with _execute(sql, slots, where=where, values=values) as cursor:
        return int(cursor.rowcount)


def insert(model: type[Model], **values: object) -> None:
    """`model.objects.create(**values)`, but with no defaults."""
    _execute(*_insert(model, tuple(values)), values=values).close()


@cache
def _select(model: type[Model], where: Names) -> tuple[Any, ...]:
    compiler = _filtered(model, where).get_compiler(DEFAULT_DB_ALIAS)
    sql, slots = compiler.as_sql()
    columns = [column for column, *_ in compiler.select]
    names = [column.target.attname for column in columns]
    return sql, slots, compiler, compiler.get_converters(columns), names


@cache
def _update(model: type[Model], where: Names, values: Names, increment: Names) -> Any:
    query = _filtered(model, where).chain(UpdateQuery)
    query.add_update_values(_slots(model, "values", values))
    query.add_update_values({name: F(name) + RawSQL("1", []) for name in increment})
    return query.get_compiler(DEFAULT_DB_ALIAS).as_sql()


@cache
def _insert(model: type[Model], values: Names) -> Any:
    query: Any = InsertQuery(model)
    row = model(**_slots(model, "values", values))
    query.insert_values([model._meta.get_field(name) for name in values], [row])
    return query.get_compiler(DEFAULT_DB_ALIAS).as_sql()[0]


def _filtered(model: type[Model], where: Names) -> Any:
    return model._default_manager.filter(**_slots(model, "where", where)).query


def _slots(model: type[Model], clause: str, names: Names) -> dict[str, RawSQL]:
    fields = {name: get_fields_from_path(model, name)[-1] for name in names}
    return {name: RawSQL("%s", [Slot(clause, name, fields[name])]) for name in names}


def _execute(sql: str, slots: Iterable[Slot], **clauses: Values) -> Any:
    database = connections[DEFAULT_DB_ALIAS]
    values = [
        slot.field.get_db_prep_save(clauses[slot.clause][slot.name], database) for slot in slots
    ]
    cursor = database.cursor()
    cursor.execute(sql, values)
    return cursor
