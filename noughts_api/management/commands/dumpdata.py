import os
from pathlib import Path
from typing import Any

from django.core.management.commands import dumpdata


class Command(dumpdata.Command):
    """Django's command, except that only its owner can read the file of everybody's data."""

    def handle(self, *app_labels: str, **options: Any) -> None:
        output = options["output"]
        if output and Path(output).is_file():
            Path(output).chmod(0o600)
        mask = os.umask(0o077)
        try:
            super().handle(*app_labels, **options)
        finally:
            os.umask(mask)
