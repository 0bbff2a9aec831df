"""The docs that show Python. What a release showed must run on today's code too."""

from tests.servers import ROOT


def today_and_as_released(name):
    return [ROOT / "docs" / "code" / name, *sorted((ROOT / "tests" / "releases").glob(f"*/{name}"))]


def folder_name(page):
    return page.parent.name
