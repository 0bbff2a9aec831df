import json
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from hashlib import sha256
from itertools import chain, islice
from typing import Any
from uuid import UUID

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

BATCH = 1000
UNKNOWN_TIME = datetime(2000, 1, 1, tzinfo=UTC)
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


def record_safeguards(apps: Any, schema_editor: Any) -> None:
    """Records the decisions that the database shows, for a restore of an earlier backup."""

    def rows_of(model: str) -> Any:
        return apps.get_model("games", model).objects.using(schema_editor.connection.alias)

    safeguard = apps.get_model("games", "Safeguard")
    users = apps.get_model(settings.AUTH_USER_MODEL).objects.using(schema_editor.connection.alias)
    decisions = chain(
        erasures(rows_of), suspensions(rows_of), staff(users), other_decisions(rows_of)
    )
    records = (safeguard(**fields) for fields in decisions)
    while batch := list(islice(records, BATCH)):
        # A name may have been cleared twice, and an erasure may be in the log too.
        rows_of("Safeguard").bulk_create(batch, ignore_conflicts=True)


def decision(kind: str, holder: object, subject: object = "", **more: Any) -> dict[str, Any]:
    topic = {"kind": kind, "holder": str(holder), "subject": str(subject)}
    return {"id": UUID(hash_of(topic)[:32]), **topic, **more}


def erasures(rows_of: Any) -> Iterator[dict[str, Any]]:
    deletions = rows_of("ModerationEntry").filter(action="deleted")
    # A deleted player whom an earlier release's restore brought back is not erased again.
    deletions = deletions.exclude(player_id__in=rows_of("Player").values("id"))
    for row in chain(rows_of("Erasure").iterator(), deletions):
        yield decision("erasure", row.player_id)


def suspensions(rows_of: Any) -> Iterator[dict[str, Any]]:
    entries = rows_of("ModerationEntry").filter(action__in=["suspended", "restored"])
    decided_at = dict(entries.order_by("created_at").values_list("player_id", "created_at"))
    hashes: dict[UUID, list[str]] = {}
    for player in rows_of("Player").filter(suspended=True):
        decided_at.setdefault(player.id, UNKNOWN_TIME)
        accounts = rows_of("Account").filter(player=player).values_list("issuer", "subject")
        hashes[player.id] = [hash_of(account) for account in accounts]
    for account in rows_of("SuspendedAccount"):
        decided_at[account.player_id] = account.created_at
        hashes.setdefault(account.player_id, []).append(account.hash)
    for player_id, time in decided_at.items():
        details = {"accounts": hashes.get(player_id, [])}
        stands = player_id in hashes
        yield decision("suspension", player_id, stands=stands, details=details, decided_at=time)


def staff(users: Any) -> Iterator[dict[str, Any]]:
    names = ("password", "is_active", "is_staff", "is_superuser")
    for user in users.all():
        permissions = user.user_permissions.values_list(
            "codename", "content_type__app_label", "content_type__model"
        )
        details = {
            "fields": {name: getattr(user, name) for name in names},
            "groups": sorted(group.name for group in user.groups.all()),
            "permissions": sorted(permissions),
        }
        holder = f"{user.pk} {user.date_joined.astimezone(UTC):%Y-%m-%dT%H:%M:%S}"
        yield decision("staff", holder, details=details, decided_at=UNKNOWN_TIME)


def other_decisions(rows_of: Any) -> Iterator[dict[str, Any]]:
    for entry in rows_of("ModerationEntry").exclude(old_name="").order_by("-created_at"):
        yield decision("cleared_name", entry.player_id, entry.old_name, decided_at=entry.created_at)
    for block in rows_of("Block").iterator():
        more = {"details": {"name": block.name}, "decided_at": block.created_at}
        yield decision("block", block.blocker_id, block.blocked_id, **more)
    # A player's first token was made with them, so every backup that has them has it too.
    with_player = models.F("player__created_at") + timedelta(seconds=0.1)
    for token in rows_of("Token").filter(created_at__gt=with_player).iterator():
        more = {"details": {"id": str(token.id)}, "decided_at": token.created_at}
        yield decision("token", token.player_id, token.hash, **more)
    with_account = rows_of("Player").exclude(account_id=None).prefetch_related("accounts")
    for player in with_account.iterator(BATCH):
        details = {
            "account_id": player.account_id,
            "provider": player.account_provider,
            "issuers": [account.issuer for account in player.accounts.all()],
        }
        yield decision("account", player.id, details=details, decided_at=player.created_at)


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0004_changes_outages_and_accounts"),
        ("contenttypes", "0002_remove_content_type_name"),
    ]

    operations = [
        migrations.CreateModel(
            name="DataEntry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="data_entries",
                        to="games.player",
                    ),
                ),
                ("key", models.CharField(max_length=64)),
                ("value", models.TextField(blank=True)),
                ("version", models.PositiveIntegerField(default=0)),
                ("updated_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
            options={
                "verbose_name_plural": "data entries",
                "constraints": [
                    models.UniqueConstraint(fields=("player", "key"), name="data_key_is_kept_once")
                ],
            },
        ),
        migrations.AddField(
            "report", "turn_seconds", models.PositiveIntegerField(blank=True, null=True)
        ),
        migrations.AddField(
            "report", "seconds_left", models.PositiveIntegerField(blank=True, null=True)
        ),
        migrations.AddField("token", "label", models.CharField(blank=True, max_length=40)),
        migrations.AddField("token", "language", models.CharField(blank=True, max_length=64)),
        migrations.AddField("token", "push_token", models.TextField(blank=True)),
        migrations.AddField(
            "token", "push_token_hash", models.CharField(blank=True, max_length=64, null=True)
        ),
        migrations.AddConstraint(
            "token",
            models.UniqueConstraint(
                condition=models.Q(("push_token_hash__isnull", False)),
                fields=("push_token_hash",),
                name="push_token_is_held_once",
            ),
        ),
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
        migrations.CreateModel(
            name="Hold",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("game_id", models.UUIDField()),
                ("version", models.PositiveIntegerField()),
                ("began_at", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="Safeguard",
            fields=[
                ("id", models.UUIDField(primary_key=True, serialize=False)),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("erasure", "Erasure"),
                            ("suspension", "Suspension"),
                            ("cleared_name", "Cleared Name"),
                            ("block", "Block"),
                            ("token", "Token"),
                            ("push_token", "Push Token"),
                            ("account", "Account"),
                            ("staff", "Staff"),
                        ],
                        max_length=16,
                    ),
                ),
                ("holder", models.CharField(db_index=True, max_length=150)),
                ("subject", models.CharField(blank=True, db_index=True, max_length=64)),
                ("stands", models.BooleanField(default=True)),
                ("details", models.JSONField(blank=True, default=dict)),
                ("decided_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.RunPython(record_safeguards, migrations.RunPython.noop),
        migrations.DeleteModel("Erasure"),
    ]
