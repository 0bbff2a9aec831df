"""Changes to the source itself, made in a copy of the project. They include the docs' recipes."""

import os
import re
import shutil
import subprocess
import sys

import pytest

from tests.releases.pages import folder_name, today_and_as_released
from tests.servers import ROOT, Installation

pytestmark = pytest.mark.slow

TODAYS_PAGE, *RELEASED_PAGES = today_and_as_released("extending.md")
FIELDS = """--- games/models/play.py
     squares = models.TextField(blank=True)
+    theme = models.CharField(max_length=8, default="plain")
--- games/models/game.py
     version = models.PositiveIntegerField(default=0)
+    chat = models.JSONField(default=list)
+    touched_at = models.DateTimeField(auto_now=True)
+    history = HistoricalRecords()
 from django.utils import timezone
+from simple_history.models import HistoricalRecords
--- games/api/game_state.py
     size = types.size()
+    viewer = serializers.SerializerMethodField()
     updated_at = serializers.DateTimeField(default_timezone=UTC)
+    def get_viewer(self, game) -> str:
+        return self.context["request"].user.name
--- noughts_api/settings.py
 USE_I18N = False
+import sentry_sdk
+sentry_sdk.init(data_collection={"user_info": True})  # With no address, it sends nothing anywhere.
"""
COMMAND = """
from django.core.management import BaseCommand
from django.db import connection

class Command(BaseCommand):
    def handle(self, **options):
        connection.cursor().execute("SELECT nme FROM games_player")
"""


@pytest.fixture
def copy(tmp_path):
    project = tmp_path / "project"
    for name in ("docs", "games", "noughts_api", "tests"):
        skipped = shutil.ignore_patterns("node_modules", "releases")
        shutil.copytree(ROOT / name, project / name, ignore=skipped)
    for name in ("manage.py", "pyproject.toml"):
        shutil.copy(ROOT / name, project)
    return project


def apply_diff(project, diff):
    """Puts each run of added lines after the one line of context that comes before it."""
    for name, changes in re.findall(r"^--- (\S+)\n((?:[ +].*\n)+)", diff, re.M):
        text = (project / name).read_text()
        for context, added in re.findall(r"^ (.*\n)((?:\+.*\n)+)", changes, re.M):
            assert text.count(context) == 1, context
            text = text.replace(context, context + re.sub(r"(?m)^\+", "", added))
        (project / name).write_text(text)


def follow(project, page):
    """Makes every change that a page of the docs shows."""
    for name, code in re.findall(r"```python\n# (\S+)\n(.*?)```", page, re.DOTALL):
        (project / name).parent.mkdir(parents=True, exist_ok=True)
        (project / name).write_text(code)
    for diff in re.findall(r"```diff\n(.*?)```", page, re.DOTALL):
        apply_diff(project, diff)
    (project / "notes" / "migrations").mkdir(parents=True)
    for package in ("notes", "notes/migrations"):  # `startapp` would have made these.
        (project / package / "__init__.py").touch()


def run_in(project, *command):
    env = os.environ | {"PYTHONPATH": str(project), "NOUGHTS_DATA_DIR": str(project / "data")}
    env |= {"DJANGO_SETTINGS_MODULE": "noughts_api.settings", "DATABASE_URL": ""}
    env.pop("TEST_DATABASE_URL", None)
    command = [sys.executable, *command]
    return subprocess.run(command, cwd=project, env=env, capture_output=True, text=True)


def succeed_in(project, *command):
    result = run_in(project, *command)
    assert result.returncode == 0, result.stdout + result.stderr


def migrate_and_test(project, *tests):
    succeed_in(project, "manage.py", "makemigrations")
    succeed_in(project, "-m", "pytest", "-q", *tests)


def test_added_fields_history_and_sentry(copy):
    apply_diff(copy, FIELDS)
    migrate_and_test(copy, "tests/outsider/in_edited_copy.py")


def test_the_recipe_for_an_action_is_whole(copy):
    """The project's own tests of its schema still pass afterwards."""
    (recipe,) = re.findall(r"\n## An action\n.*?\n## ", TODAYS_PAGE.read_text(), re.DOTALL)
    follow(copy, recipe)
    schema = ("--validate", "--fail-on-warn", "--file", "docs/openapi.yaml")
    succeed_in(copy, "manage.py", "spectacular", *schema)
    tests_of_the_schema = ("tests/api/test_reference.py", "tests/api/test_error_codes.py")
    action = "tests/outsider/with_the_docs_action.py"
    resends = [
        "tests/api/test_resending.py::test_every_post_takes_a_key_and_has_a_case",
        "tests/api/test_resending.py::test_a_change_is_not_committed_without_its_key[offerDraw]",
        "tests/api/test_resending.py::test_a_resend_changes_nothing[offerDraw]",
    ]
    migrate_and_test(copy, "tests/test_draws.py", action, *tests_of_the_schema, *resends)


def examples_in(page):
    return set(re.findall(r"```(?:python|diff)\n(.*?)```", page.read_text(), re.DOTALL))


# A release whose examples all still stand on today's page is tested with that page.
CHANGED_PAGES = [page for page in RELEASED_PAGES if examples_in(page) - examples_in(TODAYS_PAGE)]


@pytest.mark.parametrize("file", [TODAYS_PAGE, *CHANGED_PAGES], ids=folder_name)
def test_the_docs_examples(copy, file):
    follow(copy, file.read_text())
    migrate_and_test(copy, "tests/test_mine.py")


@pytest.mark.parametrize(
    ("forgotten", "advice"),
    [
        (
            "+    ChangeType.DRAW_AGREED: None,\n",
            "Add ChangeType.DRAW_AGREED to WEBHOOK_FOR_CHANGE",
        ),
        ("+    Ending.AGREEMENT,\n", "Add Ending.AGREEMENT to WINNING_ENDINGS or DRAWING_ENDINGS"),
    ],
    ids=["webhook", "result"],
)
def test_a_forgotten_step_of_an_action_stops_the_project(copy, forgotten, advice):
    follow(copy, TODAYS_PAGE.read_text().replace(forgotten, ""))
    result = run_in(copy, "manage.py", "makemigrations")
    assert (result.returncode, advice in result.stderr) == (1, True)


def test_a_typo_in_a_commands_sql_is_a_traceback_and_not_advice_to_migrate(copy, tmp_path):
    (copy / "games/management/commands/typo.py").write_text(COMMAND)
    with Installation(tmp_path, program=sys.executable) as installation:
        installation.copy_tables()
        printed = installation.run(copy / "manage.py", "typo").stderr
    assert ("typo.py" in printed, "migrate" in printed) == (True, False)
