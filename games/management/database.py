"""What the commands that copy or prune a database say about it."""

from django.contrib.auth import get_user_model
from django.db import connection

from games.models import Game, Player


def summary() -> str:
    """Names the database, so that a command which has the wrong one is noticed."""
    name = connection.settings_dict["NAME"]
    kind = "database" if connection.vendor == "sqlite" else "PostgreSQL database"
    return f"The {kind} {name} holds {contents()}."


def contents() -> str:
    players = counted(Player.objects.count(), "player")
    games = counted(Game.objects.count(), "game")
    return f"{players} and {games}"


def is_unused() -> bool:
    return not (Player.objects.exists() or get_user_model().objects.exists())


def counted(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count} {noun}s"
