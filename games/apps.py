from importlib import import_module
from typing import Any

from django.apps import AppConfig
from django.db import DEFAULT_DB_ALIAS
from django.db.models.signals import post_migrate

from noughts_api import migrations_state


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        post_migrate.connect(bind_accounts, sender=self)


def bind_accounts(using: str, **signal: Any) -> None:
    if using == DEFAULT_DB_ALIAS and migrations_state.is_migrated():
        # This module is loaded before the models are, so it cannot import them at its top.
        import_module("games.players.accounts").bind_to_providers()
