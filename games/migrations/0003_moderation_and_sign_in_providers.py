import django.db.models.deletion
from django.db import migrations, models

import games.models.play
import games.models.score


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0002_variants_accounts_and_ratings"),
    ]

    operations = [
        migrations.RemoveConstraint(
            model_name="game",
            name="game_difficulty_fits_mode",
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
    ]
