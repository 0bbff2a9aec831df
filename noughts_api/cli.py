"""The `noughts` command."""

import os
import sys
from importlib.metadata import version

from django.core.management import execute_from_command_line
from django.db import DatabaseError

from noughts_api import config, migrations_state
from noughts_api.logs import first_line
from noughts_api.outages import is_outage

NEED_DATA = (
    "worker",
    "prune",
    "backup",
    "dumpdata",
    "createsuperuser",
    "moderators",
    "changepassword",
    "axes_reset",
)
HELP = """\
usage: noughts COMMAND [options]

Noughts and crosses over REST.

commands:
  serve            migrate, then start the production server
                   [--host 127.0.0.1] [--port 8000] [--workers 2]
  worker           run only the background jobs, beside another server
  createsuperuser  make a user for the admin
  moderators       make the admin's Moderators group
  backup FILE      take a consistent copy of the SQLite database
  restore FILE     put such a copy in its place, while the service is stopped;
                   on PostgreSQL, apply FILE's safeguards to a restored dump
  prune            remove expired invites, idle games and idle guests [--dry-run]
  help             list Django's commands, which all work here too

`noughts COMMAND --help` explains a command, and `noughts --version` gives the version.
On SQLite nothing has to be set. NOUGHTS_DATA_DIR moves the data, DATABASE_URL selects
PostgreSQL, and docs/operators/settings.md lists every other setting."""


def main() -> None:
    match sys.argv[1:]:
        case [] | ["-h" | "--help"]:
            print(HELP)
        case ["--version"]:
            print("noughts", version("noughts-api"))
        case _:
            manage()


def manage() -> None:
    """Runs a Django command, and turns a known database failure into a line of advice."""
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "noughts_api.settings")
    _require_database(sys.argv[1:])
    try:
        execute_from_command_line()
    except DatabaseError as error:
        advice = _advice_on(error)
        if advice is None or "--traceback" in sys.argv:
            raise
        sys.exit(f"Cannot use the database ({first_line(error)}). {advice}")


def _advice_on(error: DatabaseError) -> str | None:
    """Returns what the operator should check, or None if the error is a bug in our code."""
    if is_outage(error):
        return "Check NOUGHTS_DATA_DIR or DATABASE_URL."
    # A migration that fails also leaves the database unmigrated. Advice to migrate would then hide
    # the real error, so it is given only for other commands.
    was_migrating = {"migrate", "serve"} & set(sys.argv)
    if not was_migrating and not migrations_state.is_migrated():
        return "Check NOUGHTS_DATA_DIR or DATABASE_URL, and that `noughts migrate` has been run."
    return None


def _require_database(arguments: list[str]) -> None:
    """Stops a command that needs data if there is none, as when cron has the wrong folder.

    This runs before the settings are loaded, because loading them makes the data folder.
    """
    if not arguments or arguments[0] not in NEED_DATA or {"-h", "--help"} & set(arguments):
        return
    uses_our_settings = os.environ["DJANGO_SETTINGS_MODULE"] == "noughts_api.settings"
    if not uses_our_settings or config.setting("DATABASE_URL", str):
        return
    file = config.data_dir() / config.SQLITE_FILE
    # Path.exists() would raise for a folder that cannot be read.
    if not os.path.exists(file):  # noqa: PTH110
        sys.exit(
            f"There is no database at {file}. Give this command the service's NOUGHTS_DATA_DIR "
            "or DATABASE_URL, or run `noughts migrate` to make one."
        )
