from typing import Any

import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import games.models.play
import games.models.score
from games.words import fold


def fold_names(apps: Any, schema_editor: Any) -> None:
    players = apps.get_model("games", "Player").objects.using(schema_editor.connection.alias)
    rows = [
        (fold(name), players.model._meta.pk.get_db_prep_value(pk, schema_editor.connection))
        for pk, name in players.exclude(name="").values_list("id", "name").iterator()
    ]
    with schema_editor.connection.cursor() as cursor:
        cursor.executemany("UPDATE games_player SET folded_name = %s WHERE id = %s", rows)


def describe_queued_events(apps: Any, schema_editor: Any) -> None:
    """Gives each undelivered event its game's variant, and the ending if the game still has it."""
    events = apps.get_model("games", "Event").objects.using(schema_editor.connection.alias)
    game = apps.get_model("games", "Game").objects.filter(id=models.OuterRef("game_id"))
    events.update(variant=models.Subquery(game.values("variant")))
    unchanged = game.filter(version=models.OuterRef("version"))
    events.filter(type="round.ended").update(ending=models.Subquery(unchanged.values("ending")))


def copy_rating_changes(apps: Any, schema_editor: Any) -> None:
    """A game keeps its first round's change until a rematch begins."""
    rounds = apps.get_model("games", "Round").objects.using(schema_editor.connection.alias)
    game = apps.get_model("games", "Game").objects.filter(id=models.OuterRef("game_id"))
    rated = rounds.filter(number=1, game__x_rating_change__isnull=False)
    rated.update(x_rating_change=models.Subquery(game.values("x_rating_change")))


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0002_variants_accounts_and_ratings"),
    ]

    operations = [
        migrations.CreateModel(
            name="AbortCharge",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.CreateModel(
            name="Block",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(blank=True, max_length=40)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.CreateModel(
            name="ModerationEntry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("moderator", models.CharField(max_length=150)),
                (
                    "action",
                    models.CharField(
                        choices=[
                            ("suspended", "Suspended"),
                            ("restored", "Restored"),
                            ("name_cleared", "Name cleared"),
                            ("signed_out", "Signed out"),
                            ("reports_closed", "Reports closed"),
                            ("deleted", "Deleted"),
                        ],
                        max_length=16,
                    ),
                ),
                ("player_id", models.UUIDField(db_index=True)),
                ("reason", models.CharField(blank=True, max_length=500)),
                ("old_name", models.CharField(blank=True, max_length=40)),
                (
                    "created_at",
                    models.DateTimeField(db_index=True, default=django.utils.timezone.now),
                ),
            ],
            options={
                "verbose_name_plural": "moderation log",
            },
        ),
        migrations.CreateModel(
            name="Report",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "name",
                    models.CharField(blank=True, max_length=40, verbose_name="name when reported"),
                ),
                (
                    "reason",
                    models.CharField(
                        choices=[
                            ("name", "Name"),
                            ("cheating", "Cheating"),
                            ("stalling", "Stalling"),
                            ("other", "Other"),
                        ],
                        max_length=16,
                    ),
                ),
                ("note", models.CharField(blank=True, max_length=500)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("closed_at", models.DateTimeField(blank=True, null=True)),
            ],
        ),
        migrations.RemoveConstraint(
            model_name="game",
            name="game_difficulty_fits_mode",
        ),
        migrations.RemoveConstraint(
            model_name="game",
            name="game_queue",
        ),
        migrations.RemoveConstraint(
            model_name="player",
            name="player_account",
        ),
        migrations.RemoveConstraint(
            model_name="round",
            name="round_difficulty_fits_mode",
        ),
        migrations.RemoveConstraint(
            model_name="score",
            name="score_opponent_is_known",
        ),
        migrations.AddField(
            model_name="event",
            name="account_id",
            field=models.CharField(blank=True, max_length=255, null=True),
        ),
        migrations.AddField(
            model_name="event",
            name="account_provider",
            field=models.CharField(blank=True, max_length=64, null=True),
        ),
        migrations.AddField(
            model_name="event",
            name="ending",
            field=models.CharField(blank=True, max_length=16, null=True),
        ),
        migrations.AddField(
            model_name="event",
            name="erased_player_id",
            field=models.UUIDField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="event",
            name="rating_change",
            field=models.SmallIntegerField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="event",
            name="variant",
            field=models.CharField(blank=True, max_length=32, null=True),
        ),
        migrations.AddField(
            model_name="game",
            name="computer_reasons",
            field=models.TextField(blank=True, default=""),
        ),
        migrations.AddField(
            model_name="linkcode",
            name="issued_token_id",
            field=models.UUIDField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="linkcode",
            name="used_with_key_hash",
            field=models.CharField(blank=True, max_length=64),
        ),
        migrations.AddField(
            model_name="player",
            name="account_provider",
            field=models.CharField(blank=True, max_length=64, null=True),
        ),
        migrations.AddField(
            model_name="player",
            name="folded_name",
            field=models.TextField(blank=True, editable=False),
        ),
        migrations.AddField(
            model_name="round",
            name="computer_reasons",
            field=models.TextField(blank=True, default=""),
        ),
        migrations.AddField(
            model_name="round",
            name="x_rating_change",
            field=models.SmallIntegerField(blank=True, null=True),
        ),
        migrations.AlterField(
            model_name="event",
            name="deadline",
            field=models.DateTimeField(blank=True, null=True),
        ),
        migrations.AlterField(
            model_name="event",
            name="game_id",
            field=models.UUIDField(blank=True, null=True),
        ),
        migrations.AlterField(
            model_name="event",
            name="opponent",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="games.player",
            ),
        ),
        migrations.AlterField(
            model_name="event",
            name="outcome",
            field=models.CharField(blank=True, max_length=16, null=True),
        ),
        migrations.AlterField(
            model_name="event",
            name="player",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="games.player",
            ),
        ),
        migrations.AlterField(
            model_name="event",
            name="type",
            field=models.CharField(
                choices=[
                    ("turn.started", "Turn Started"),
                    ("rematch.offered", "Rematch Offered"),
                    ("round.ended", "Round Ended"),
                    ("player.erased", "Player Erased"),
                ],
                max_length=32,
            ),
        ),
        migrations.AlterField(
            model_name="event",
            name="version",
            field=models.PositiveIntegerField(blank=True, null=True),
        ),
        migrations.AlterField(
            model_name="game",
            name="awaited",
            field=models.UUIDField(blank=True, null=True),
        ),
        migrations.AlterField(
            model_name="game",
            name="deadline",
            field=models.DateTimeField(blank=True, null=True),
        ),
        migrations.AlterField(
            model_name="game",
            name="difficulty",
            field=models.CharField(
                blank=True, choices=games.models.play.difficulty_choices, max_length=32, null=True
            ),
        ),
        migrations.AlterField(
            model_name="game",
            name="ending",
            field=models.CharField(
                blank=True,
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
            name="guest",
            field=models.ForeignKey(
                blank=True,
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="games.player",
            ),
        ),
        migrations.AlterField(
            model_name="game",
            name="idempotency_key",
            field=models.CharField(blank=True, max_length=255, null=True),
        ),
        migrations.AlterField(
            model_name="game",
            name="invite",
            field=models.CharField(blank=True, max_length=16, null=True),
        ),
        migrations.AlterField(
            model_name="game",
            name="lapses_at",
            field=models.DateTimeField(blank=True, null=True),
        ),
        migrations.AlterField(
            model_name="game",
            name="owner",
            field=models.ForeignKey(
                blank=True,
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="games.player",
            ),
        ),
        migrations.AlterField(
            model_name="game",
            name="rematch_offered_by",
            field=models.CharField(blank=True, max_length=1, null=True),
        ),
        migrations.AlterField(
            model_name="game",
            name="seed",
            field=models.PositiveIntegerField(blank=True, null=True),
        ),
        migrations.AlterField(
            model_name="game",
            name="turn_seconds",
            field=models.PositiveIntegerField(blank=True, null=True),
        ),
        migrations.AlterField(
            model_name="game",
            name="winner",
            field=models.CharField(
                blank=True, choices=[("X", "X"), ("O", "O")], max_length=1, null=True
            ),
        ),
        migrations.AlterField(
            model_name="game",
            name="x_rating_change",
            field=models.SmallIntegerField(blank=True, null=True),
        ),
        migrations.AlterField(
            model_name="player",
            name="account_id",
            field=models.CharField(blank=True, max_length=255, null=True),
        ),
        migrations.AlterField(
            model_name="rating",
            name="opponents",
            field=models.JSONField(blank=True, default=list),
        ),
        migrations.AlterField(
            model_name="round",
            name="difficulty",
            field=models.CharField(
                blank=True, choices=games.models.play.difficulty_choices, max_length=32, null=True
            ),
        ),
        migrations.AlterField(
            model_name="round",
            name="ending",
            field=models.CharField(
                blank=True,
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
            name="player_o",
            field=models.ForeignKey(
                blank=True,
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="games.player",
            ),
        ),
        migrations.AlterField(
            model_name="round",
            name="player_x",
            field=models.ForeignKey(
                blank=True,
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="games.player",
            ),
        ),
        migrations.AlterField(
            model_name="round",
            name="winner",
            field=models.CharField(
                blank=True, choices=[("X", "X"), ("O", "O")], max_length=1, null=True
            ),
        ),
        migrations.AlterField(
            model_name="score",
            name="opponent",
            field=models.CharField(choices=games.models.score.opponent_choices, max_length=32),
        ),
        migrations.AlterField(
            model_name="score",
            name="reset_at",
            field=models.DateTimeField(blank=True, null=True),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("turn_seconds__isnull", False)),
                fields=["owner", "updated_at", "id", "version"],
                name="game_owner_recent",
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("guest__isnull", False)),
                fields=["guest", "updated_at", "id", "version"],
                name="game_guest_recent",
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("lapses_at__isnull", False)),
                fields=["variant", "turn_seconds", "created_at"],
                name="game_waiting",
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("rematch_offered_by__isnull", False)),
                fields=["owner"],
                name="game_owner_offer",
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("rematch_offered_by__isnull", False)),
                fields=["guest"],
                name="game_guest_offer",
            ),
        ),
        migrations.AddConstraint(
            model_name="game",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("mode", "computer"), ("difficulty__isnull", False)),
                    models.Q(("mode__in", ["local", "remote"]), ("difficulty__isnull", True)),
                    _connector="OR",
                ),
                name="game_difficulty_fits_mode",
            ),
        ),
        migrations.AddConstraint(
            model_name="player",
            constraint=models.UniqueConstraint(
                condition=models.Q(
                    ("account_id__isnull", False), ("account_provider__isnull", True)
                ),
                fields=("account_id",),
                name="player_account",
            ),
        ),
        migrations.AddConstraint(
            model_name="player",
            constraint=models.UniqueConstraint(
                condition=models.Q(("account_provider__isnull", False)),
                fields=("account_id", "account_provider"),
                name="player_named_account",
            ),
        ),
        migrations.AddConstraint(
            model_name="round",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("mode", "computer"), ("difficulty__isnull", False)),
                    models.Q(("mode__in", ["local", "remote"]), ("difficulty__isnull", True)),
                    _connector="OR",
                ),
                name="round_difficulty_fits_mode",
            ),
        ),
        migrations.AddField(
            model_name="abortcharge",
            name="player",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="abort_charges",
                to="games.player",
            ),
        ),
        migrations.AddField(
            model_name="block",
            name="blocked",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="+", to="games.player"
            ),
        ),
        migrations.AddField(
            model_name="block",
            name="blocker",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="blocks",
                to="games.player",
            ),
        ),
        migrations.AddField(
            model_name="report",
            name="player",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="reports",
                to="games.player",
            ),
        ),
        migrations.AddField(
            model_name="report",
            name="reporter",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="reports_made",
                to="games.player",
            ),
        ),
        migrations.AddConstraint(
            model_name="block",
            constraint=models.UniqueConstraint(
                fields=("blocker", "blocked"), name="block_is_kept_once"
            ),
        ),
        migrations.AddConstraint(
            model_name="block",
            constraint=models.CheckConstraint(
                condition=models.Q(("blocker", models.F("blocked")), _negated=True),
                name="block_is_of_another",
            ),
        ),
        migrations.AddIndex(
            model_name="report",
            index=models.Index(
                condition=models.Q(("closed_at", None)), fields=["player"], name="report_open"
            ),
        ),
        migrations.AddConstraint(
            model_name="report",
            constraint=models.UniqueConstraint(
                condition=models.Q(("closed_at", None)),
                fields=("reporter", "player", "name"),
                name="report_is_open_once",
            ),
        ),
        migrations.RunPython(fold_names, migrations.RunPython.noop),
        migrations.RunPython(describe_queued_events, migrations.RunPython.noop),
        migrations.RunPython(copy_rating_changes, migrations.RunPython.noop),
    ]
