"""Each release's recorded database."""

from pathlib import Path

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/answers.json"))


def load(release, old):
    old.database_file.parent.mkdir()
    with old.database() as database:
        if "DATABASE_URL" in old.env:
            database.execute((release / "postgresql.sql").read_text())
        else:
            database.executescript((release / "sqlite.sql").read_text())
