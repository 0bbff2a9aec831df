import secrets
from datetime import timedelta
from typing import Any

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.contrib.auth import get_user_model
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import migrations, models
from django.db.models import Case, F, Max, Q, Value, When

from games.words import fold

CHANGE_TYPES = [
    ("created", "Created"),
    ("joined", "Joined"),
    ("moved", "Moved"),
    ("resigned", "Resigned"),
    ("aborted", "Aborted"),
    ("timed_out", "Timed Out"),
    ("rematch_offered", "Rematch Offered"),
    ("rematch_declined", "Rematch Declined"),
    ("rematch_started", "Rematch Started"),
    ("rematch_withdrawn", "Rematch Withdrawn"),
    ("left", "Left"),
    ("clock_extended", "Clock Extended"),
]
EVENT_TYPES = [
    ("challenge.received", "Challenge Received"),
    ("game.started", "Game Started"),
    ("game.removed", "Game Removed"),
    ("turn.started", "Turn Started"),
    ("turn.expiring", "Turn Expiring"),
    ("rematch.offered", "Rematch Offered"),
    ("rematch.declined", "Rematch Declined"),
    ("round.ended", "Round Ended"),
    ("player.erased", "Player Erased"),
]
OPEN = Q(turn_seconds__isnull=False) & (
    Q(ending__isnull=True) | Q(rematch_offered_by__isnull=False)
)
BOTH_SEATS = Q(player_o__isnull=False, player_x__isnull=False)


def rows_of(model: str, apps: Any, schema_editor: Any) -> Any:
    return apps.get_model(model)._base_manager.using(schema_editor.connection.alias)


def describe_last_changes(apps: Any, schema_editor: Any) -> None:
    """Earlier releases kept only the request, such as "guest move 4", so it is read from that.

    "cancel rematch" does not say whose offer it was, so that change stays unknown.
    """
    remote = rows_of("games.Game", apps, schema_editor).filter(mode="remote")

    def describe(condition: Q, change_type: str, by: object) -> None:
        remote.filter(condition).update(last_change_type=change_type, last_change_by=by)

    def owner_if(condition: Q) -> Case:
        return Case(When(condition, then=Value("owner")), default=Value("guest"))

    describe(Q(version=0), "created", "owner")
    describe(Q(last_request__in=["join", "match"]), "joined", "guest")
    describe(Q(last_request="leave"), "left", owner_if(Q(owner=None)))
    describe(Q(last_request="offer withdrawn"), "rematch_withdrawn", None)

    timeout = Q(last_request="timeout")
    describe(timeout & Q(ending="timeout"), "timed_out", owner_if(~Q(winner=F("owner_mark"))))
    # The clock aborts a round only before the second move.
    owner_was_to_move = Q(squares="", owner_mark="X") | (~Q(squares="") & Q(owner_mark="O"))
    describe(timeout & Q(ending="aborted"), "timed_out", owner_if(owner_was_to_move))

    for seat in ("owner", "guest"):
        describe(Q(last_request__startswith=f"{seat} move "), "moved", seat)
        describe(Q(last_request=f"{seat} resign"), "resigned", seat)
        describe(Q(last_request=f"{seat} abort"), "aborted", seat)
        restart = Q(last_request__startswith=f"{seat} restart ")
        describe(restart & Q(rematch_offered_by=None), "rematch_started", seat)
        describe(restart & ~Q(rematch_offered_by=None), "rematch_offered", seat)


def start_feeds(apps: Any, schema_editor: Any) -> None:
    """A player with no feed is taken to have had no remote game.

    The stamp differs at each upgrade, so no cursor outlives the restore of an earlier backup.
    """
    remote = rows_of("games.Game", apps, schema_editor).filter(mode="remote")
    player_ids = set()
    for seats in remote.values_list("owner", "guest").iterator():
        player_ids.update(seats)
    feeds = rows_of("games.Feed", apps, schema_editor)
    stamp = secrets.token_hex(6)
    new_feeds = [feeds.model(player_id=one, stamp=stamp) for one in player_ids - {None}]
    feeds.bulk_create(new_feeds, batch_size=500)


def schedule_warnings(apps: Any, schema_editor: Any) -> None:
    """The turns that are under way get their `turn.expiring` too."""
    if not settings.WEBHOOK_URL:
        return
    games = rows_of("games.Game", apps, schema_editor)
    events = rows_of("games.Event", apps, schema_editor)
    now = django.utils.timezone.now()
    warnings = []
    for game in games.filter(deadline__isnull=False, turn_seconds__gte=3600).iterator():
        due_at = max(game.deadline - timedelta(seconds=game.turn_seconds / 4), now)
        warning = events.model(
            type="turn.expiring",
            player_id=game.awaited,
            opponent_id=game.guest_id if game.awaited == game.owner_id else game.owner_id,
            game_id=game.id,
            version=game.version,
            variant=game.variant,
            deadline=game.deadline,
            created_at=due_at,
            next_try_at=due_at,
        )
        warnings.append(warning)
    events.bulk_create(warnings, batch_size=500)


def count_tokens_as_used(apps: Any, schema_editor: Any) -> None:
    """Their use was not noted, and a token that was never used would be the first to be revoked."""
    rows_of("games.Token", apps, schema_editor).update(used_at=F("created_at"))


def start_heartbeat(apps: Any, schema_editor: Any) -> None:
    """The upgrade is an outage too. The latest change to a game is the last sign of life."""
    games = rows_of("games.Game", apps, schema_editor)
    running = games.filter(deadline__isnull=False)
    running.update(clock_set_at=F("updated_at"))
    if running.exists():
        last_change_at = games.aggregate(at=Max("updated_at"))["at"]
        beat_at = min(last_change_at, django.utils.timezone.now())
        rows_of("games.Heartbeat", apps, schema_editor).create(beat_at=beat_at)


def forget_mistyped_names(apps: Any, schema_editor: Any) -> None:
    """A name that belongs to no staff account may be a password. The rows stay, for the lockout."""
    staff = rows_of(settings.AUTH_USER_MODEL, apps, schema_editor).filter(is_staff=True)
    is_staff = Q(username__in=staff.values(get_user_model().USERNAME_FIELD))
    rows_of("axes.AccessFailureLog", apps, schema_editor).exclude(is_staff).update(username=None)
    attempts = rows_of("axes.AccessAttempt", apps, schema_editor)
    attempts.exclude(is_staff).update(username=None, get_data="", post_data="")


def fold_names_again(apps: Any, schema_editor: Any) -> None:
    """The admin's search now ignores spacing, kana and stretched letters too."""
    players = rows_of("games.Player", apps, schema_editor)
    id_field = players.model._meta.pk
    rows = [
        (fold(name), id_field.get_db_prep_value(pk, schema_editor.connection))
        for pk, name, folded in players.values_list("id", "name", "folded_name").iterator()
        if name and fold(name) != folded
    ]
    with schema_editor.connection.cursor() as cursor:
        cursor.executemany("UPDATE games_player SET folded_name = %s WHERE id = %s", rows)


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0003_moderation_and_sign_in_providers"),
        ("axes", "0008_accessfailurelog"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.RemoveIndex("game", "game_inbox"),
        migrations.RemoveIndex("game", "game_owner_recent"),
        migrations.RemoveIndex("game", "game_guest_recent"),
        migrations.RemoveIndex("game", "game_owner_offer"),
        migrations.RemoveIndex("game", "game_guest_offer"),
        migrations.RenameField("game", "last_change", "last_request"),
        migrations.AddField(
            "game",
            "last_change_type",
            models.CharField(blank=True, choices=CHANGE_TYPES, max_length=32, null=True),
        ),
        migrations.AddField(
            "game",
            "last_change_by",
            models.CharField(
                blank=True,
                choices=[("owner", "Owner"), ("guest", "Guest")],
                max_length=8,
                null=True,
            ),
        ),
        migrations.AddField(
            "game",
            "clock_set_at",
            models.DateTimeField(default=django.utils.timezone.now, editable=False),
        ),
        migrations.AlterField(
            "game",
            "turn_seconds",
            models.PositiveIntegerField(
                blank=True, null=True, validators=[MinValueValidator(5), MaxValueValidator(604800)]
            ),
        ),
        migrations.CreateModel(
            name="Account",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("issuer", models.TextField()),
                ("subject", models.CharField(max_length=255)),
            ],
        ),
        migrations.CreateModel(
            name="Erasure",
            fields=[
                ("player_id", models.UUIDField(primary_key=True, serialize=False)),
            ],
        ),
        migrations.CreateModel(
            name="Heartbeat",
            fields=[
                (
                    "id",
                    models.PositiveSmallIntegerField(default=1, primary_key=True, serialize=False),
                ),
                ("beat_at", models.DateTimeField()),
                ("outage_times", models.JSONField(blank=True, default=list)),
            ],
        ),
        migrations.CreateModel(
            name="SuspendedAccount",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("hash", models.CharField(max_length=64, unique=True)),
                ("player_id", models.UUIDField(db_index=True)),
                (
                    "created_at",
                    models.DateTimeField(
                        default=django.utils.timezone.now, verbose_name="erased at"
                    ),
                ),
            ],
        ),
        migrations.RemoveConstraint(
            model_name="player",
            name="player_account",
        ),
        migrations.RemoveConstraint(
            model_name="player",
            name="player_named_account",
        ),
        migrations.AddField(
            model_name="player",
            name="erased_at",
            field=models.DateTimeField(blank=True, editable=False, null=True),
        ),
        migrations.AddField(
            model_name="token",
            name="used_at",
            field=models.DateTimeField(blank=True, null=True),
        ),
        migrations.AddIndex(
            model_name="player",
            index=models.Index(
                condition=models.Q(("account_id__isnull", False)),
                fields=["account_id"],
                name="player_by_account",
            ),
        ),
        migrations.AddIndex(
            model_name="player",
            index=models.Index(
                condition=models.Q(("erased_at__isnull", False)),
                fields=["erased_at"],
                name="player_being_erased",
            ),
        ),
        migrations.AddField(
            model_name="account",
            name="player",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="accounts",
                to="games.player",
            ),
        ),
        migrations.AddConstraint(
            model_name="account",
            constraint=models.UniqueConstraint(
                fields=("subject", "issuer"), name="account_is_kept_once"
            ),
        ),
        migrations.CreateModel(
            name="Feed",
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
                ("stamp", models.CharField(blank=True, max_length=16)),
                ("entries", models.JSONField(blank=True, default=list)),
            ],
        ),
        migrations.AlterField(
            "event", "type", models.CharField(choices=EVENT_TYPES, max_length=32)
        ),
        migrations.AddIndex(
            "game",
            models.Index(condition=Q(awaited__isnull=False), fields=["awaited"], name="game_inbox"),
        ),
        migrations.AddIndex(
            "game",
            models.Index(
                condition=Q(turn_seconds__isnull=False),
                fields=["owner", "updated_at", "id"],
                name="game_owner_recent",
            ),
        ),
        migrations.AddIndex(
            "game",
            models.Index(
                condition=Q(guest__isnull=False),
                fields=["guest", "updated_at", "id"],
                name="game_guest_recent",
            ),
        ),
        migrations.AddIndex(
            "game", models.Index(condition=OPEN, fields=["owner"], name="game_owner_open")
        ),
        migrations.AddIndex(
            "game", models.Index(condition=OPEN, fields=["guest"], name="game_guest_open")
        ),
        migrations.AddField(
            "game",
            "challenged",
            models.ForeignKey(
                blank=True,
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="games.player",
            ),
        ),
        migrations.AddField("game", "is_withheld", models.BooleanField(default=False)),
        migrations.AddIndex(
            "game",
            models.Index(
                condition=Q(challenged__isnull=False),
                fields=["challenged", "status"],
                name="game_by_challenged",
            ),
        ),
        migrations.AddConstraint(
            "game",
            models.UniqueConstraint(
                condition=Q(challenged__isnull=False) & Q(status="waiting"),
                fields=("owner", "challenged"),
                name="game_challenge",
            ),
        ),
        migrations.RemoveConstraint("game", "game_seeker"),
        migrations.AddConstraint(
            "game",
            models.UniqueConstraint(
                condition=Q(lapses_at__isnull=False),
                fields=("owner", "turn_seconds"),
                name="game_seeker",
            ),
        ),
        migrations.AddIndex(
            "round",
            models.Index(
                condition=BOTH_SEATS,
                fields=["player_x", "player_o", "finished_at", "winner"],
                name="round_by_x_and_o",
            ),
        ),
        migrations.AddIndex(
            "round",
            models.Index(
                condition=BOTH_SEATS,
                fields=["player_o", "player_x", "finished_at", "winner"],
                name="round_by_o_and_x",
            ),
        ),
        migrations.AlterModelOptions(
            "moderationentry",
            {
                "verbose_name": "moderation log entry",
                "verbose_name_plural": "moderation log entries",
            },
        ),
        migrations.RemoveConstraint("report", "report_is_open_once"),
        migrations.AddField("report", "game_id", models.UUIDField(blank=True, null=True)),
        migrations.AddField(
            "report", "round_number", models.PositiveIntegerField(blank=True, null=True)
        ),
        migrations.AddField("report", "variant", models.CharField(blank=True, max_length=32)),
        migrations.AddField("report", "squares", models.TextField(blank=True)),
        migrations.AddField("report", "mark", models.CharField(blank=True, max_length=1)),
        migrations.AlterField(
            "report",
            "reporter",
            models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="reports_made",
                to="games.player",
            ),
        ),
        migrations.AddConstraint(
            "report",
            models.UniqueConstraint(
                condition=Q(closed_at=None),
                fields=("reporter", "player", "name", "reason"),
                name="report_is_open_once",
            ),
        ),
        migrations.RunPython(describe_last_changes, migrations.RunPython.noop),
        migrations.RunPython(start_feeds, migrations.RunPython.noop),
        migrations.RunPython(schedule_warnings, migrations.RunPython.noop),
        migrations.RunPython(count_tokens_as_used, migrations.RunPython.noop),
        migrations.RunPython(start_heartbeat, migrations.RunPython.noop),
        migrations.RunPython(forget_mistyped_names, migrations.RunPython.noop),
        migrations.RunPython(fold_names_again, migrations.RunPython.noop),
    ]
