import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.screen import Screen

expect.set_options(timeout=20_000)


@pytest.fixture(scope="session")
def browser():
    # The headless shell has no window to draw, so it opens a page much sooner than all of Chromium.
    program = os.environ.get("CHROMIUM") or shutil.which("chromium-headless-shell")
    assert program, "Install chromium-headless-shell, or name another Chromium in CHROMIUM."
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def visit(browser, server):
    """Opens the page as a new visitor. No test may end with a script error or a foreign request."""
    screens = []
    # The server is shared, and an earlier test's search would be matched with this one's.
    with server.installation.database() as database:
        database.execute("DELETE FROM games_game WHERE lapses_at IS NOT NULL")

    def open_page(url=server.root, *, watches_requests=False, **options):
        page = browser.new_context(**options).new_page()
        screens.append(Screen(page, url, watches_requests=watches_requests))
        return screens[-1]

    yield open_page
    for screen in screens:
        screen.page.context.close()
        assert screen.faults == []


@pytest.fixture
def screen(visit, request):
    return visit(watches_requests=bool(request.node.get_closest_marker("watches_requests")))


@pytest.fixture
def phone(visit):
    return visit(viewport={"width": 360, "height": 640}, has_touch=True)


@pytest.fixture
def screenshot(request):
    """Saves a picture for a person to look at, if SCREENSHOTS names a folder.

    They are not taken otherwise, since Chromium can refuse one of a page that has only just loaded.
    """
    folder = os.environ.get("SCREENSHOTS")

    def save(page, name, **options):
        if folder:
            page.screenshot(path=Path(folder, request.node.name, f"{name}.png"), **options)

    return save
