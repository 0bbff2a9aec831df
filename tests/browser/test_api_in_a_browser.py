"""Swagger UI, and the API as another site's script calls it."""

import pytest
from playwright.sync_api import expect

from tests.client import ok


@pytest.mark.watches_requests
def test_swagger_ui_draws_the_operations_without_another_host(screen, server):
    paths = ok(server.get("/api/v1/openapi.json"))["paths"]
    screen.page.goto(f"{server.root}/api/v1/docs")
    expect(screen.page.locator(".opblock")).to_have_count(sum(map(len, paths.values())))


def test_a_page_on_another_origin_can_call_the_api(browser, server):
    page = browser.new_page()
    page.goto(f"http://localhost:{server.port}/healthz")
    headers = {"Authorization": server.guest().headers["Authorization"], "Idempotency-Key": "k"}
    location = page.evaluate(
        "([url, headers]) => fetch(url, {method: 'POST', headers})"
        ".then(response => response.headers.get('Location'))",
        [f"{server.root}/api/v1/games", headers | {"X-Client-Version": "7"}],
    )
    page.close()
    assert location.startswith("/api/v1/games/")
