from typing import Any

from django.apps import AppConfig
from django.conf import settings
from django.db.backends.signals import connection_created


class NoughtsConfig(AppConfig):
    name = "noughts_api"

    def ready(self) -> None:
        connection_created.connect(_set_up)


def _set_up(connection: Any, **_: Any) -> None:
    if connection.vendor == "postgresql" and _limit_lock_wait not in connection.execute_wrappers:
        connection.execute_wrappers.insert(0, _limit_lock_wait)


def _limit_lock_wait(execute: Any, sql: str, params: Any, many: bool, context: Any) -> Any:
    """Sent along with each query, since a pooler keeps no setting for long."""
    if many or not str(sql).startswith(("SELECT", "INSERT", "UPDATE", "DELETE")):
        return execute(sql, params, many, context)
    limit = f"SET LOCAL lock_timeout = '{settings.LOCK_SECONDS}s'"
    result = execute(f"{limit}; {sql}", params, many, context)
    context["cursor"].nextset()
    return result
