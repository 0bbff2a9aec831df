"""The `noughts` command."""

import os
import sys
from importlib.metadata import version

from django.core.management import execute_from_command_line
from django.db import OperationalError, ProgrammingError

from noughts_api.logs import first_line

HELP = """\
usage: noughts COMMAND [options]

Noughts and crosses over REST.

commands:
  serve            migrate, then start the production server
                   [--host 127.0.0.1] [--port 8000] [--workers 2]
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
    try:
        execute_from_command_line()
    except (OperationalError, ProgrammingError) as error:
        if "--traceback" in sys.argv:
            raise
        advice = "Check NOUGHTS_DATA_DIR or DATABASE_URL, and that `noughts migrate` has been run."
        sys.exit(f"Cannot use the database ({first_line(error)}). {advice}")
