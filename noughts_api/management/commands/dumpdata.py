import os
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from django.core.management.commands import dumpdata


class Command(dumpdata.Command):
    """Django's command, except that only its owner can read the file of everybody's data.

    The file gets its name only once it is whole, so a dump that fails destroys no earlier one.
    """

    def handle(self, *app_labels: str, **options: Any) -> None:
        mask = os.umask(0o077)
        try:
            self.dump(*app_labels, **options)
        finally:
            os.umask(mask)

    def dump(self, *app_labels: str, **options: Any) -> None:
        output = Path(options["output"]) if options["output"] else None
        # Only a file can be replaced, and not a pipe or a link such as /dev/stdout.
        if output is None or output.is_symlink() or (output.exists() and not output.is_file()):
            super().handle(*app_labels, **options)
            return
        with TemporaryDirectory(prefix="dump-", dir=output.parent) as folder:
            partial = Path(folder, output.name)
            super().handle(*app_labels, **options | {"output": str(partial)})
            partial.replace(output)
