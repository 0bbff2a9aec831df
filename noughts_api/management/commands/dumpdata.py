import os
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from django.core.management.commands import dumpdata


class Command(dumpdata.Command):
    """Django's `dumpdata`, except that only the file's owner can read it, as it has players' data.

    The dump is written under a temporary name and then renamed, so a dump that fails does not
    destroy an earlier file.
    """

    def handle(self, *app_labels: str, **options: Any) -> None:
        mask = os.umask(0o077)
        try:
            self.dump(*app_labels, **options)
        finally:
            os.umask(mask)

    def dump(self, *app_labels: str, **options: Any) -> None:
        output = Path(options["output"]) if options["output"] else None
        # Renaming would replace a pipe, or a link such as /dev/stdout, so those are written
        # directly.
        if output is None or output.is_symlink() or (output.exists() and not output.is_file()):
            super().handle(*app_labels, **options)
            return
        with TemporaryDirectory(prefix="dump-", dir=output.parent) as folder:
            partial = Path(folder, output.name)
            super().handle(*app_labels, **options | {"output": str(partial)})
            partial.replace(output)
