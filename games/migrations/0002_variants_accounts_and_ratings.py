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
            model_name="token",
            name="player",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="tokens",
                to="games.player",
            ),
        ),
        migrations.AddConstraint(
            model_name="token",
            constraint=models.UniqueConstraint(fields=("hash",), name="token_hash"),
        ),
        migrations.RunSQL(MOVE_TOKENS),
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
        migrations.AddConstraint(
            model_name="player",
            constraint=models.UniqueConstraint(
                condition=models.Q(("account_id__isnull", False)),
                fields=("account_id",),
                name="player_account",
            ),
        ),
        migrations.RemoveConstraint(
            model_name="game",
            name="game_squares_are_distinct",
        ),
        migrations.RemoveConstraint(
            model_name="game",
            name="game_result_fits_status",
        ),
        migrations.AddField(
            model_name="game",
            name="awaited",
            field=models.UUIDField(null=True),
        ),
        migrations.AddField(
            model_name="game",
            name="variant",
            field=models.CharField(
                choices=games.models.play.variant_choices, default="classic", max_length=32
            ),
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
        migrations.RunPython(fill_inboxes),
    ]
