"""Results as Markdown tables, ready for the docs."""


def table(title: str, columns: list[str], rows: list[list[str]]) -> None:
    print(f"\n## {title}\n")
    for row in [columns, ["---"] * len(columns), *rows]:
        print("|", " | ".join(row), "|", flush=True)
