"""The `noughts` command."""

import os
import sys
from importlib.metadata import version

from django.core.management import execute_from_command_line
from django.db import OperationalError, ProgrammingError

from noughts_api import config
from noughts_api.logs import first_line

NEED_DATA = (
    "worker",
    "prune",
    "backup",
    "dumpdata",
    "createsuperuser",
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
  backup FILE      take a consistent copy of the SQLite database
  prune            remove expired invites, idle games and idle guests [--dry-run]
  help             list Django's commands, which all work here too

`noughts COMMAND --help` explains a command, and `noughts --version` gives the version.
On SQLite nothing has to be set. NOUGHTS_DATA_DIR moves the data, DATABASE_URL selects
PostgreSQL, and docs/running.md lists every other setting."""


def main() -> None:
    match sys.argv[1:]:
        case [] | ["-h" | "--help"]:
            print(HELP)
        case ["--version"]:
            print("noughts", version("noughts-api"))
        case _:
            manage()


def manage() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "noughts_api.settings")
    _require_database(sys.argv[1:])
    try:
        execute_from_command_line()
    except (OperationalError, ProgrammingError) as error:
        if "--traceback" in sys.argv:
            raise
        advice = "Check NOUGHTS_DATA_DIR or DATABASE_URL, and that `noughts migrate` has been run."
        sys.exit(f"Cannot use the database ({first_line(error)}). {advice}")


def _require_database(arguments: list[str]) -> None:
    """Before the settings load, since they make the data folder. Cron often has the wrong one."""
    if not arguments or arguments[0] not in NEED_DATA or {"-h", "--help"} & set(arguments):
        return
    file = config.data_dir() / config.SQLITE_FILE
    ours = os.environ["DJANGO_SETTINGS_MODULE"] == "noughts_api.settings"
    if ours and not config.setting("DATABASE_URL", str) and not os.path.exists(file):  # noqa: PTH110
        sys.exit(
            f"There is no database at {file}. Give this command the service's NOUGHTS_DATA_DIR "
            "or DATABASE_URL, or run `noughts migrate` to make one."
        )
