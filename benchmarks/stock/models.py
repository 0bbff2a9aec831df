from typing import Any
from uuid import uuid4

from django.conf import settings
from django.db import models

from games.engine.board import START, Board


class Game(models.Model):
    id: Any = models.UUIDField(primary_key=True, default=uuid4)
    player: Any = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE)
    difficulty: Any = models.CharField(max_length=16, default="hard")
    board: Any = models.CharField(max_length=9, default=START.cells)
    moves: Any = models.JSONField(default=list)
    status: Any = models.CharField(max_length=16, default="in_progress")
    winner: Any = models.CharField(max_length=1, null=True)
    round: Any = models.PositiveIntegerField(default=1)
    version: Any = models.PositiveIntegerField(default=0)
    created_at: Any = models.DateTimeField(auto_now_add=True)
    updated_at: Any = models.DateTimeField(auto_now=True)

    def __str__(self) -> str:
        return str(self.id)

    @property
    def legal_squares(self) -> tuple[int, ...]:
        return Board(self.board).legal_squares


class Score(models.Model):
    player: Any = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE)
    wins: Any = models.PositiveIntegerField(default=0)
    losses: Any = models.PositiveIntegerField(default=0)
    draws: Any = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return str(self.player)
