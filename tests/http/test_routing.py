import pytest
from django.conf import settings as django_settings

from tests.client import faults, ok, refused
from tests.servers import answer_on


@pytest.fixture(scope="module")
def player(server):
    return server.guest()


def test_a_trailing_slash_makes_no_difference(player):
    game = ok(player.post("/games/", json={"mode": "local"}), 201)
    assert ok(player.post(f"/games/{game['id']}/moves/", data={"square": 4}))["turn"] == "O"
    assert player.get("/docs/").status_code == 200


def test_an_id_may_be_in_capitals(player):
    game = player.create()
    assert ok(player.get(f"/games/{game['id'].upper()}")) == game


@pytest.mark.parametrize(
    "path", ["/api", "/api/v1/", "/api/v2/games", "/api/v1/games/7", "/api/v1/%00", "/api/v1/%ff"]
)
def test_an_unknown_path_is_a_problem_document(server, path):
    refused(server.get(path), 404, "not_found")


def test_a_path_without_the_prefix_points_to_the_api(server):
    response = server.get("/games")
    assert (response.status_code, "/api/v1" in response.text) == (404, True)


@pytest.mark.parametrize("path", ["/scores", "/docs", "/openapi.json"])
@pytest.mark.parametrize("method", ["PUT", "TRACE", "PURGE"])
def test_a_wrong_method_says_which_would_work(server, method, path):
    response = server.client().request(method, path)
    assert "GET" in refused(response, 405, "method_not_allowed")["detail"]
    assert response.headers["Allow"] == "GET, HEAD, OPTIONS"


@pytest.mark.parametrize("accept", ["text/html,*/*;q=0.8", "application/xml", "", "nonsense"])
def test_any_accept_header_gets_json(player, accept):
    response = player.get("/scores", headers={"Accept": accept})
    assert (response.status_code, response.headers["Content-Type"]) == (200, "application/json")


@pytest.mark.parametrize("path", ["/scores", "/docs", "/openapi.json", "/strategy-maps/X"])
def test_head_and_options_are_answered(player, path):
    assert (player.head(path).status_code, player.options(path).status_code) == (200, 204)


def test_no_cookie_opens_the_api_or_changes_its_answer(ada, anyone, admin_client):
    name = django_settings.SESSION_COOKIE_NAME
    cookie = {"Cookie": f"{name}={admin_client.cookies[name].value}"}
    refused(anyone.get("/scores", headers=cookie), 401, "unauthenticated")
    response = ada.post("/games", headers=cookie)
    assert response.status_code == 201
    assert "cookie" not in str(response.headers).lower()


def test_hosts_can_be_narrowed_without_failing_health_checks(anyone, settings):
    settings.ALLOWED_HOSTS = ["games.example.com"]
    assert list(faults(anyone.get("/difficulties"))) == ["Host"]
    ok(anyone.get("/difficulties", headers={"Host": "games.example.com"}))
    ok(anyone.get("http://testserver/healthz"))


@pytest.mark.parametrize("allowed", ["*", "noughts_api"])
@pytest.mark.parametrize("path", ["/api/v1/difficulties", "/"])
def test_a_host_may_have_an_underscore_as_containers_do(anyone, settings, allowed, path):
    def status(host):
        return anyone.get(f"http://testserver{path}", headers={"Host": host}).status_code

    settings.ALLOWED_HOSTS = [allowed]
    assert status("Noughts_API:8000") == 200
    assert status("another_name") == (200 if allowed == "*" else 400)
    assert status("noughts_api/elsewhere") == 400


@pytest.mark.parametrize("headers", [b"", b"Host:\r\n"])
def test_a_request_may_name_no_host(server, headers):
    with server.connect(b"GET /api/v1/difficulties HTTP/1.0\r\n%s\r\n" % headers) as connection:
        ok(answer_on(connection))
