from importlib import import_module

from django.apps import AppConfig


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        # This module is loaded before the models are, so it cannot import them at its top.
        import_module("games.staff").record_all_changes()
