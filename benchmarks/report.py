"""Results as Markdown tables, ready for the docs."""

from collections.abc import Callable

from benchmarks.servers import Environment, installation


def table(title: str, columns: list[str], rows: list[list[str]]) -> None:
    print(f"\n## {title}\n")
    for row in [columns, ["---"] * len(columns), *rows]:
        print("|", " | ".join(row), "|", flush=True)


def by_database(title: str, cluster: str, measure: Callable[[Environment], dict[str, str]]) -> None:
    columns = []
    for database in (None, cluster):
        with installation(database) as env:
            columns.append(measure(env))
    rows = [[name, *(figures[name] for figures in columns)] for name in columns[0]]
    table(title, ["", "SQLite", "PostgreSQL"], rows)
