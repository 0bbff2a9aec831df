from typing import Any

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import migrations, models
from django.db.models import Case, F, Q, Value, When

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


def describe_last_changes(apps: Any, schema_editor: Any) -> None:
    """Earlier releases kept only the request, such as "guest move 4", so it is read from that.

    "cancel rematch" does not say whose offer it was, so that change stays unknown.
    """
    games = apps.get_model("games", "Game").objects.using(schema_editor.connection.alias)
    remote = games.filter(mode="remote")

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
    owner_was_to_move = Q(squares="", owner_mark="X") | ~Q(squares="") & Q(owner_mark="O")
    describe(timeout & Q(ending="aborted"), "timed_out", owner_if(owner_was_to_move))

    for seat in ("owner", "guest"):
        describe(Q(last_request__startswith=f"{seat} move "), "moved", seat)
        describe(Q(last_request=f"{seat} resign"), "resigned", seat)
        describe(Q(last_request=f"{seat} abort"), "aborted", seat)
        restart = Q(last_request__startswith=f"{seat} restart ")
        describe(restart & Q(rematch_offered_by=None), "rematch_started", seat)
        describe(restart & ~Q(rematch_offered_by=None), "rematch_offered", seat)


class Migration(migrations.Migration):
    dependencies = [("games", "0003_moderation_and_sign_in_providers")]

    operations = [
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
        migrations.AlterField(
            "game",
            "turn_seconds",
            models.PositiveIntegerField(
                blank=True, null=True, validators=[MinValueValidator(5), MaxValueValidator(604800)]
            ),
        ),
        migrations.RunPython(describe_last_changes, migrations.RunPython.noop),
    ]
