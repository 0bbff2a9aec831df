import uuid
from typing import Any

import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models
from django.db.models import F, Q
from django.db.models.functions import Length

import games.models.play

MOVE_TOKENS = """
    INSERT INTO games_token (id, player_id, hash, created_at)
    SELECT id, id, token_hash, created_at FROM games_player
"""


class Together(migrations.SeparateDatabaseAndState):
    """Changes to one table. SQLite would copy the table for each, so it copies once for all."""

    def __init__(self, model: str, operations: list[Any]) -> None:
        super().__init__(operations, operations)
        self.model = model

    def database_forwards(self, app: str, editor: Any, before: Any, after: Any) -> None:
        if editor.connection.vendor != "sqlite":
            return super().database_forwards(app, editor, before, after)
        old, new = (state.apps.get_model(app, self.model) for state in (before, after))
        table, had = new._meta.db_table, {field.column for field in old._meta.fields}
        values = {
            f'"{field.column}"': f'"{field.column}"'
            if field.column in had
            else editor.quote_value(editor.effective_default(field))
            for field in new._meta.fields
        }
        # The steps that SQLite documents: make the new table, copy, drop the old, rename.
        definition, parameters = editor.table_sql(new)
        editor.execute(definition.replace(f'"{table}"', '"copy"', 1), parameters or None)
        editor.execute(
            f"INSERT INTO copy ({', '.join(values)}) SELECT {', '.join(values.values())} FROM {table}"
        )
        editor.execute(f"DROP TABLE {table}")
        editor.execute(f"ALTER TABLE copy RENAME TO {table}")
        editor.deferred_sql.extend(editor._model_indexes_sql(new))
        return None


def fill_inboxes(apps: Any, editor: Any) -> None:
    games = apps.get_model("games", "Game").objects.filter(mode="remote")
    games = games.annotate(parity=Length("squares") % 2)
    for mark, other, parity in [("X", "O", 0), ("O", "X", 1)]:
        due = games.filter(Q(status="in_progress", parity=parity) | Q(rematch_offered_by=other))
        due.filter(owner_mark=mark).update(awaited=F("owner"))
        due.filter(owner_mark=other).update(awaited=F("guest"))


class Migration(migrations.Migration):
    dependencies = [("games", "0001_initial")]

    operations = [
        migrations.CreateModel(
            name="Event",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                (
                    "type",
                    models.CharField(
                        choices=[
                            ("turn.started", "Turn Started"),
                            ("rematch.offered", "Rematch Offered"),
                            ("round.ended", "Round Ended"),
                        ],
                        max_length=32,
                    ),
                ),
                ("game_id", models.UUIDField()),
                ("version", models.PositiveIntegerField()),
                ("deadline", models.DateTimeField(null=True)),
                ("outcome", models.CharField(max_length=16, null=True)),
                (
                    "created_at",
                    models.DateTimeField(db_index=True, default=django.utils.timezone.now),
                ),
                (
                    "next_try_at",
                    models.DateTimeField(db_index=True, default=django.utils.timezone.now),
                ),
                ("failures", models.PositiveIntegerField(default=0)),
                ("last_error", models.CharField(blank=True, max_length=200)),
            ],
            options={
                "verbose_name": "failing webhook",
            },
        ),
        migrations.CreateModel(
            name="LinkCode",
            fields=[
                (
                    "player",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="games.player",
                    ),
                ),
                ("hash", models.CharField(max_length=64)),
                ("expires_at", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="Rating",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "variant",
                    models.CharField(choices=games.models.play.variant_choices, max_length=32),
                ),
                ("rating", models.IntegerField(default=1500)),
                ("played", models.PositiveIntegerField(default=0)),
                ("ranked", models.BooleanField(default=False)),
                ("opponents", models.JSONField(default=list)),
            ],
        ),
        migrations.CreateModel(
            name="Token",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("hash", models.CharField(max_length=64)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
            options={
                "ordering": ["-created_at"],
            },
        ),
        migrations.AddField(
            model_name="event",
            name="opponent",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="games.player",
            ),
        ),
        migrations.AddField(
            model_name="event",
            name="player",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="+", to="games.player"
            ),
        ),
        migrations.AddConstraint(
            model_name="linkcode",
            constraint=models.UniqueConstraint(fields=("hash",), name="link_code_hash"),
        ),
        migrations.AddField(
            model_name="rating",
            name="player",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="ratings",
                to="games.player",
            ),
        ),
        migrations.AddField(
            model_name="token",
            name="player",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="tokens",
                to="games.player",
            ),
        ),
        migrations.AddIndex(
            model_name="rating",
            index=models.Index(
                condition=models.Q(("ranked", True)),
                fields=["variant", "-rating", "player"],
                name="leaderboard",
            ),
        ),
        migrations.AddConstraint(
            model_name="rating",
            constraint=models.UniqueConstraint(
                fields=("player", "variant"), name="rating_is_kept_once"
            ),
        ),
        migrations.AddConstraint(
            model_name="token",
            constraint=models.UniqueConstraint(fields=("hash",), name="token_hash"),
        ),
        migrations.RunSQL(MOVE_TOKENS),
        Together(
            "player",
            [
                migrations.RemoveConstraint(
                    model_name="player",
                    name="player_token",
                ),
                migrations.RemoveField(
                    model_name="player",
                    name="token_hash",
                ),
                migrations.AddField(
                    model_name="player",
                    name="account_id",
                    field=models.CharField(max_length=255, null=True),
                ),
                migrations.AddField(
                    model_name="player",
                    name="suspended",
                    field=models.BooleanField(default=False),
                ),
                migrations.AddIndex(
                    model_name="player",
                    index=models.Index(
                        condition=models.Q(("suspended", True)),
                        fields=["id"],
                        name="player_suspended",
                    ),
                ),
                migrations.AddConstraint(
                    model_name="player",
                    constraint=models.UniqueConstraint(
                        condition=models.Q(("account_id__isnull", False)),
                        fields=("account_id",),
                        name="player_account",
                    ),
                ),
            ],
        ),
        Together(
            "game",
            [
                migrations.RemoveConstraint(
                    model_name="game",
                    name="game_squares_are_distinct",
                ),
                migrations.RemoveConstraint(
                    model_name="game",
                    name="game_result_fits_status",
                ),
                migrations.RemoveConstraint(
                    model_name="game",
                    name="game_invite_and_clock_fit_mode",
                ),
                migrations.AddField(
                    model_name="game",
                    name="awaited",
                    field=models.UUIDField(null=True),
                ),
                migrations.AddField(
                    model_name="game",
                    name="lapses_at",
                    field=models.DateTimeField(null=True),
                ),
                migrations.AddField(
                    model_name="game",
                    name="matched",
                    field=models.BooleanField(default=False),
                ),
                migrations.AddField(
                    model_name="game",
                    name="variant",
                    field=models.CharField(
                        choices=games.models.play.variant_choices, default="classic", max_length=32
                    ),
                ),
                migrations.AddField(
                    model_name="game",
                    name="x_rating_change",
                    field=models.SmallIntegerField(null=True),
                ),
                migrations.AlterField(
                    model_name="game",
                    name="ending",
                    field=models.CharField(
                        choices=[
                            ("line", "Line"),
                            ("full_board", "Full Board"),
                            ("resignation", "Resignation"),
                            ("timeout", "Timeout"),
                            ("aborted", "Aborted"),
                        ],
                        max_length=16,
                        null=True,
                    ),
                ),
                migrations.AlterField(
                    model_name="game",
                    name="squares",
                    field=models.TextField(blank=True),
                ),
                migrations.AddIndex(
                    model_name="game",
                    index=models.Index(
                        condition=models.Q(("deadline__isnull", False)),
                        fields=["deadline"],
                        name="game_clock",
                    ),
                ),
                migrations.AddIndex(
                    model_name="game",
                    index=models.Index(
                        condition=models.Q(("awaited__isnull", False)),
                        fields=["awaited", "updated_at", "version"],
                        name="game_inbox",
                    ),
                ),
                migrations.AddConstraint(
                    model_name="game",
                    constraint=models.UniqueConstraint(
                        condition=models.Q(("lapses_at__isnull", False)),
                        fields=("variant", "turn_seconds"),
                        name="game_queue",
                    ),
                ),
                migrations.AddConstraint(
                    model_name="game",
                    constraint=models.UniqueConstraint(
                        condition=models.Q(("lapses_at__isnull", False)),
                        fields=("owner",),
                        name="game_seeker",
                    ),
                ),
                migrations.AddConstraint(
                    model_name="game",
                    constraint=models.CheckConstraint(
                        condition=models.Q(
                            models.Q(
                                ("status__in", ["waiting", "in_progress"]),
                                ("ending__isnull", True),
                                ("winner__isnull", True),
                            ),
                            models.Q(
                                ("status", "won"),
                                ("winner__in", ["X", "O"]),
                                ("winner__isnull", False),
                                ("ending__in", ["line", "resignation", "timeout"]),
                                ("ending__isnull", False),
                            ),
                            models.Q(
                                ("status", "drawn"),
                                models.Q(
                                    models.Q(
                                        ("winner__isnull", True),
                                        ("ending__in", ["full_board"]),
                                        ("ending__isnull", False),
                                    ),
                                    models.Q(
                                        ("mode", "remote"),
                                        ("ending__in", ["aborted"]),
                                        ("ending__isnull", False),
                                        ("winner__isnull", True),
                                    ),
                                    _connector="OR",
                                ),
                            ),
                            _connector="OR",
                        ),
                        name="game_result_fits_status",
                    ),
                ),
                migrations.AddConstraint(
                    model_name="game",
                    constraint=models.CheckConstraint(
                        condition=models.Q(
                            models.Q(
                                ("mode", "remote"),
                                ("turn_seconds__range", (5, 604800)),
                                ("turn_seconds__isnull", False),
                                models.Q(
                                    ("invite__isnull", False), ("matched", True), _connector="OR"
                                ),
                            ),
                            models.Q(
                                models.Q(("mode", "remote"), _negated=True),
                                ("deadline__isnull", True),
                                ("invite__isnull", True),
                                ("rematch_offered_by__isnull", True),
                                ("turn_seconds__isnull", True),
                            ),
                            _connector="OR",
                        ),
                        name="game_invite_and_clock_fit_mode",
                    ),
                ),
            ],
        ),
        Together(
            "round",
            [
                migrations.RemoveConstraint(
                    model_name="round",
                    name="round_squares_are_distinct",
                ),
                migrations.AddField(
                    model_name="round",
                    name="variant",
                    field=models.CharField(
                        choices=games.models.play.variant_choices, default="classic", max_length=32
                    ),
                ),
                migrations.AlterField(
                    model_name="round",
                    name="ending",
                    field=models.CharField(
                        choices=[
                            ("line", "Line"),
                            ("full_board", "Full Board"),
                            ("resignation", "Resignation"),
                            ("timeout", "Timeout"),
                            ("aborted", "Aborted"),
                        ],
                        max_length=16,
                        null=True,
                    ),
                ),
                migrations.AlterField(
                    model_name="round",
                    name="squares",
                    field=models.TextField(blank=True),
                ),
                migrations.AddIndex(
                    model_name="round",
                    index=models.Index(
                        fields=["variant", "difficulty", "winner", "player_x"], name="round_results"
                    ),
                ),
            ],
        ),
        Together(
            "score",
            [
                migrations.RemoveConstraint(
                    model_name="score",
                    name="score_for_each_opponent",
                ),
                migrations.AddField(
                    model_name="score",
                    name="variant",
                    field=models.CharField(
                        choices=games.models.play.variant_choices, default="classic", max_length=32
                    ),
                ),
                migrations.AddConstraint(
                    model_name="score",
                    constraint=models.UniqueConstraint(
                        fields=("player", "opponent", "variant"), name="score_is_kept_once"
                    ),
                ),
            ],
        ),
        migrations.RunPython(fill_inboxes),
    ]
