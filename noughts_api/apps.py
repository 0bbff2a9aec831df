"""Connects the server to the game's logic, which may not import anything from the server."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import partial
from importlib import import_module
from typing import Any

from django.apps import AppConfig, apps
from django.db import DEFAULT_DB_ALIAS, connection, transaction
from django.db.models.signals import post_migrate, post_save

from games import scheduling
from noughts_api import gates, metrics, migrations_state
from noughts_api.outages import is_outage


class NoughtsApiConfig(AppConfig):
    name = "noughts_api"

    def ready(self) -> None:
        scheduling.scheduler = GateScheduler()
        post_save.connect(count_round, sender="games.Round")
        post_migrate.connect(bind_accounts, sender=apps.get_app_config("games"))


class GateScheduler(scheduling.Scheduler):
    """Sends each kind of the game's slow work to its own queue in `gates`."""

    def search(self) -> AbstractContextManager[object]:
        return gates.SEARCH.turn()

    @contextmanager
    def backlog_step(self) -> Iterator[None]:
        # On SQLite all writers share one lock, so a backlog lets other requests write first.
        # PostgreSQL has no such lock, and its backend has no `giving_way`.
        giving_way = getattr(connection, "giving_way", nullcontext)
        with gates.BACKLOG.turn(), giving_way():
            yield

    def is_temporary(self, error: Exception) -> bool:
        return isinstance(error, gates.Busy) or is_outage(error)


def count_round(instance: Any, created: bool, raw: bool, **signal: Any) -> None:
    """Adds a round to the metrics once it is committed, unless `loaddata` is only copying it."""
    if created and not raw:
        labels = (instance.variant, instance.mode, instance.ending)
        transaction.on_commit(partial(metrics.count_round, *labels))


def bind_accounts(using: str, **signal: Any) -> None:
    if using == DEFAULT_DB_ALIAS and migrations_state.is_migrated():
        # This module is loaded before the models are, so it cannot import them at its top.
        import_module("games.players.accounts").bind_to_providers()
