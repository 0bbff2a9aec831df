import json
from hashlib import sha256
from itertools import islice
from typing import Any
from uuid import UUID

import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

BATCH = 1000
OPEN = models.Q(turn_seconds__isnull=False) & (
    models.Q(ending__isnull=True) | models.Q(rematch_offered_by__isnull=False)
)


def move_keys(apps: Any, schema_editor: Any) -> None:
    """Gives each key that a game holds a row of its own, whose 30 days begin now."""
    database = schema_editor.connection.alias
    key_model = apps.get_model("games", "IdempotencyKey")
    games = apps.get_model("games", "Game").objects.using(database)
    keyed = games.filter(idempotency_key__isnull=False, owner__isnull=False)
    keys = (
        key_model(
            id=UUID(hash_of([game.owner_id, "createGame", {}, game.idempotency_key])[:32]),
            player_id=game.owner_id,
            fields_hash=hash_of(fields_sent_for(game))[:16],
            status=201,
            game_id=game.id,
        )
        for game in keyed.iterator(BATCH)
    )
    while batch := list(islice(keys, BATCH)):
        key_model.objects.using(database).bulk_create(batch)


def fields_sent_for(game: Any) -> dict[str, object]:
    """Returns the fields of the request that created the game, with their defaults applied."""
    fields = {"variant": game.variant}
    words = game.created_with.split()
    if len(words) != 5:
        return fields  # An operator's own code gave this game its key.
    mode, difficulty, mark, seed, turn_seconds = words
    fields["mode"] = mode
    if mode != "local":
        fields["mark"] = mark
    if mode == "computer":
        fields["difficulty"] = difficulty
    if mode == "remote":
        fields["turn_seconds"] = int(turn_seconds)
    if seed != "None":
        fields["seed"] = int(seed)
    if game.challenged_id:
        fields["opponent_id"] = game.challenged_id
    return fields


def hash_of(value: object) -> str:
    return sha256(json.dumps(value, sort_keys=True, default=str).encode()).hexdigest()


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0004_changes_outages_and_accounts"),
    ]

    operations = [
        migrations.CreateModel(
            name="ChallengeCharge",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="games.player",
                    ),
                ),
                (
                    "opponent",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="games.player",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="IdempotencyKey",
            fields=[
                ("id", models.UUIDField(primary_key=True, serialize=False)),
                ("bytes_hash", models.CharField(blank=True, max_length=16)),
                ("fields_hash", models.CharField(max_length=16)),
                (
                    "created_at",
                    models.DateTimeField(db_index=True, default=django.utils.timezone.now),
                ),
                ("status", models.PositiveSmallIntegerField()),
                ("location", models.TextField(blank=True)),
                ("game_id", models.UUIDField(blank=True, null=True)),
                ("body", models.TextField(blank=True)),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="games.player",
                    ),
                ),
            ],
        ),
        migrations.RunPython(move_keys, migrations.RunPython.noop),
        migrations.RemoveConstraint(
            model_name="game",
            name="game_key",
        ),
        migrations.RemoveIndex(
            model_name="game",
            name="game_by_owner",
        ),
        migrations.RemoveIndex(
            model_name="game",
            name="game_by_guest",
        ),
        migrations.RemoveIndex(
            model_name="game",
            name="game_owner_recent",
        ),
        migrations.RemoveIndex(
            model_name="game",
            name="game_guest_recent",
        ),
        migrations.RemoveIndex("game", "game_owner_open"),
        migrations.RemoveIndex("game", "game_guest_open"),
        migrations.RemoveField(
            model_name="game",
            name="created_with",
        ),
        migrations.RemoveField(
            model_name="game",
            name="idempotency_key",
        ),
        migrations.AddField(
            model_name="event",
            name="reason",
            field=models.CharField(
                blank=True,
                choices=[("declined", "Declined"), ("withdrawn", "Withdrawn")],
                max_length=16,
                null=True,
            ),
        ),
        migrations.AddField(
            model_name="game",
            name="removed_by_guest",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="game",
            name="removed_by_owner",
            field=models.BooleanField(default=False),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                fields=["owner", "removed_by_owner", "created_at", "id", "mode", "status"],
                name="game_by_owner",
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("guest__isnull", False)),
                fields=["guest", "removed_by_guest", "created_at", "id", "mode", "status"],
                name="game_by_guest",
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("turn_seconds__isnull", False)),
                fields=["owner", "removed_by_owner", "updated_at", "id"],
                name="game_owner_recent",
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("guest__isnull", False)),
                fields=["guest", "removed_by_guest", "updated_at", "id"],
                name="game_guest_recent",
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("status", "waiting")),
                fields=["lapses_at", "created_at"],
                name="game_expiry",
            ),
        ),
        # Between two indexes that seem equally good, SQLite takes the one that was made last.
        migrations.AddIndex(
            "game", models.Index(condition=OPEN, fields=["owner"], name="game_owner_open")
        ),
        migrations.AddIndex(
            "game", models.Index(condition=OPEN, fields=["guest"], name="game_guest_open")
        ),
    ]
