from collections import Counter
from contextlib import ExitStack

from prometheus_client.parser import text_string_to_metric_families

from tests.client import at_once, eventually, ok, refused
from tests.servers import answer_on, raw


def test_without_a_token_there_are_none(anyone):
    assert anyone.get("http://testserver/metrics").status_code == 404


def test_prometheus_may_call_an_instance_by_its_address(anyone, db, settings):
    settings.METRICS_TOKEN, settings.ALLOWED_HOSTS = "secret", ["games.example.com"]
    response = anyone.get(
        "http://127.0.0.7:8000/metrics", headers={"Authorization": "Bearer secret"}
    )
    assert (response.status_code, "noughts_open_waits" in response.text) == (200, True)


def test_they_are_summed_over_the_workers(installation, receiver):
    receiver.status = 500
    server = installation.serve(NOUGHTS_METRICS_TOKEN="secret", **receiver.env)
    refused(server.get("/metrics", headers={"Authorization": "Bearer x"}), 401, "unauthenticated")

    def scrape():
        text = server.get("/metrics", headers={"Authorization": "Bearer secret"}).text
        samples = (one for family in text_string_to_metric_families(text) for one in family.samples)
        return Counter({(one.name, *sorted(one.labels.values())): one.value for one in samples})

    players = [server.guest() for _ in range(8)]
    at_once(*(player.win for player in players))
    game = players[0].host(players[1])
    players[0].get("/games/a-raw-path")
    wait = raw(players[0], f"GET /api/v1/games/{game['id']}/wait?after=1")
    with ExitStack() as stack:
        waits = [stack.enter_context(server.connect(wait)) for _ in range(6)]
        eventually(lambda: scrape()["noughts_open_waits",] == 6)
        players[0].play(game, 0)
        assert [ok(answer_on(one))["version"] for one in waits] == [2] * 6

    counts = scrape()
    assert counts["noughts_requests_total", "200", "makeMove"] == 8 * 4 + 1
    assert counts["noughts_requests_total", "200", "waitForChange"] == 6
    assert counts["noughts_request_duration_seconds_count", "200", "waitForChange"] == 6
    assert counts["noughts_requests_total", "404", "other"] == 1
    assert counts["noughts_rounds_finished_total", "classic", "computer", "line"] == 8
    assert counts["noughts_open_waits",] == 0 < counts["noughts_oldest_webhook_age_seconds",]
    assert not any(text in str(counts) for text in (game["id"], "/"))
