"""The queries of a move and of its waiters, written by the ORM once and not on every request.

Building SQL costs several times what running it does. So the ORM compiles each shape of query with
a slot where each value goes, and later calls only fill the slots. This leans on Django's SQL
compiler, which is not public API: tests hold it to the plain ORM's results.
"""

from collections.abc import Callable, Iterable, Mapping
from functools import cache
from typing import Any, NamedTuple, TypeVar
from uuid import UUID

from django.contrib.admin.utils import get_fields_from_path
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model, QuerySet, UUIDField
from django.db.models.expressions import RawSQL
from django.db.models.sql import UpdateQuery

M = TypeVar("M", bound=Model)
Names = tuple[str, ...]
Values = Mapping[str, object]


class Slot(NamedTuple):
    """The place of one value in a compiled query."""

    clause: str  # This is "where" or "values".
    name: str
    field: Any


class Select(NamedTuple):
    sql: str
    slots: Iterable[object]
    compiler: Any
    converters: Any  # These turn the database's values into Python's.
    attribute_names: list[str]
    annotation_names: list[str]  # Their columns follow the attributes'.


def get(model: type[M], **where: object) -> M | None:
    """The same as `model._base_manager.filter(**where).first()`, where that names a unique key.

    Each lookup is an equality, or ends in `__gte`.
    """
    return _get(model, _compile_get(model, tuple(where), for_update=False), where)


def get_for_update(model: type[M], **where: object) -> M | None:
    """As `get`, but the row stays locked until the transaction ends."""
    return _get(model, _compile_get(model, tuple(where), for_update=True), where)


def lock_or_create(model: type[M], **key: Any) -> M:
    """As `get_for_update`, but it makes the row if there is none."""
    row = get_for_update(model, **key)
    if row is None:
        # Another transaction may be making the same first row.
        row, _ = model._base_manager.select_for_update().get_or_create(**key)
    return row


def first(build: Callable[..., QuerySet[M]], **ids: UUID) -> M | None:
    """The same as `build(**ids).first()`, for a query that has one row at most.

    `build` is called only once, with a slot for each id, so nothing else in its query may vary.
    """
    select = _compile_built(build, tuple(ids))
    return _get(select.compiler.query.model, select, ids)


def update(model: type[Model], where: Values, values: Values) -> int:
    """The same as `model._base_manager.filter(**where).update(**values)`."""
    if any(hasattr(value, "resolve_expression") for value in values.values()):
        # An expression, such as F("count") + 1, changes the SQL itself.
        return model._base_manager.filter(**where).update(**values)
    sql, slots = _compile_update(model, tuple(where), tuple(values))
    with _execute(sql, slots, where=where, values=values) as cursor:
        return int(cursor.rowcount)


def _get(model: type[M], select: Select, where: Values) -> M | None:
    """Runs a compiled query, and returns its first row as a model's instance, or None."""
    with _execute(select.sql, select.slots, where=where) as cursor:
        rows = list(select.compiler.apply_converters(cursor.fetchall(), select.converters))
    if not rows:
        return None
    fields = rows[0][: len(select.attribute_names)]
    annotations = rows[0][len(select.attribute_names) :]
    found = model.from_db(DEFAULT_DB_ALIAS, select.attribute_names, fields)
    vars(found).update(zip(select.annotation_names, annotations, strict=True))
    return found


@cache
def _compile_get(model: type[Model], where: Names, *, for_update: bool) -> Select:
    rows = _filtered(model, where)
    return _compile_select(rows.select_for_update() if for_update else rows)


@cache
def _compile_built(build: Callable[..., QuerySet[Any]], ids: Names) -> Select:
    slots = {name: RawSQL("%s", [Slot("where", name, UUIDField())]) for name in ids}
    return _compile_select(build(**slots))


def _compile_select(rows: QuerySet[Any]) -> Select:
    """Returns a queryset's SQL, with what is needed to turn a row into an instance."""
    compiler: Any = rows.query.get_compiler(DEFAULT_DB_ALIAS)
    sql, slots = compiler.as_sql()
    columns = [column for column, *_ in compiler.select]
    attributes = [columns[index].target.attname for index in compiler.klass_info["select_fields"]]
    annotations = list(compiler.annotation_col_map)
    return Select(sql, slots, compiler, compiler.get_converters(columns), attributes, annotations)


@cache
def _compile_update(model: type[Model], where: Names, values: Names) -> Any:
    query = _filtered(model, where).query.chain(UpdateQuery)
    query.add_update_values(_slots(model, "values", values))
    return query.get_compiler(DEFAULT_DB_ALIAS).as_sql()


def _filtered(model: type[Model], where: Names) -> Any:
    return model._base_manager.filter(**_slots(model, "where", where))


def _slots(model: type[Model], clause: str, names: Names) -> dict[str, RawSQL]:
    """For each name, an expression that the compiler hands back as a Slot among the parameters."""
    slots = {}
    for name in names:
        field = get_fields_from_path(model, name.removesuffix("__gte"))[-1]
        slots[name] = RawSQL("%s", [Slot(clause, name, field)])
    return slots


def _execute(sql: str, slots: Iterable[object], **clauses: Values) -> Any:
    """Fills each slot from its clause, runs the query, and returns the cursor."""
    database = connections[DEFAULT_DB_ALIAS]
    parameters = []
    for slot in slots:
        if isinstance(slot, Slot):
            value = clauses[slot.clause][slot.name]
            parameters.append(slot.field.get_db_prep_save(value, database))
        else:
            parameters.append(slot)  # This is one of the query's own constants.
    cursor = database.cursor()
    cursor.execute(sql, parameters)
    return cursor
