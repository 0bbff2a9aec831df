"""Shares are served in rotation. These tests go by order and by counts, never by the clock."""

import asyncio
import threading
from ipaddress import ip_network

import pytest
from django.http import HttpResponse, StreamingHttpResponse
from django.urls import path
from django.views.decorators.csrf import csrf_exempt

from games import players
from games.engine.variants.levels import Level
from games.models import Player, Round
from games.players import erasure
from noughts_api import gates, urls
from noughts_api.server import admission
from tests.client import eventually, ok, refused
from tests.front import in_process_front
from tests.spies import between_steps_of_erasure

pytestmark = [pytest.mark.urls(__name__), pytest.mark.django_db(transaction=True)]

served = []
seen_by_middleware = []
go = threading.Event()
stream_closed = threading.Event()


@csrf_exempt
def hold(request, name):
    served.append(name)
    assert go.wait(30)
    return HttpResponse(name)


def search(request, name):
    with gates.SEARCH.turn():
        return hold(request, name)


def document(request, name):
    with gates.DOCUMENTS.turn():
        return hold(request, name)


def endless(request):
    def chunks():
        try:
            while True:
                yield f"{Player.objects.count()}\n"
        finally:
            stream_closed.set()

    return StreamingHttpResponse(chunks())


def watch(get_response):
    def middleware(request):
        Player.objects.exists()  # Django refuses this on the event loop.
        response = get_response(request)
        seen_by_middleware.append((request.path, response.status_code))
        return response

    return middleware


urlpatterns = [
    path("hold/<name>", hold),
    path("admin/hold/<name>", hold),
    path("search/<name>", search),
    path("document/<name>", document),
    path("endless", endless),
    *urls.urlpatterns,
]


@pytest.fixture
def front(settings):
    settings.LOCK_SECONDS = 60
    settings.MIDDLEWARE = [f"{__name__}.watch", *settings.MIDDLEWARE]
    served.clear()
    seen_by_middleware.clear()
    go.clear()
    with in_process_front() as front:
        yield front
        go.set()


def bearer(token):
    return {"Authorization": f"Bearer {token}"}


def new_player():
    return bearer(players.create()[1])


def twenty_tokens():
    identity = players.Identity("hog", ["issuer"])
    return [bearer(players.sign_in(identity=identity)[1]) for _ in range(20)]


def junk_tokens():
    return [bearer(f"nt_junk{number}") for number in range(20)]


@pytest.mark.parametrize("hogs_headers", [twenty_tokens, junk_tokens, lambda: [{}] * 20])
def test_a_hog_has_one_request_in_service_and_players_at_its_address_pass_it(front, hogs_headers):
    flood = [front.send("GET", "/hold/hog", headers=headers) for headers in hogs_headers() * 3]
    front.wait_until_queued(59)
    for _ in range(3):
        ok(front.ask("GET", "/api/v1/scores", headers=new_player()))
    ok(front.ask("GET", "/readyz"))
    ok(front.ask("POST", "/api/v1/players"), 201)
    assert served == ["hog"]
    go.set()
    assert [one.result().status_code for one in flood] == [200] * 60


def test_a_sign_up_does_not_queue_behind_junk_tokens_from_its_address(front):
    for headers in junk_tokens():
        front.send("POST", "/hold/hog", headers=headers)
    front.wait_until_queued(19)
    ok(front.ask("POST", "/api/v1/players"), 201)


def test_busy_shares_are_served_in_rotation(front, monkeypatch):
    front.front.admission.slots[admission.Kind.READ] = asyncio.Semaphore(1)
    requests = []
    for name in "abc":
        headers = new_player()
        requests += [front.send("GET", f"/hold/{name}", headers=headers) for _ in range(4)]
        front.wait_until_queued(len(requests) * 3 // 4)
    go.set()
    assert [one.result().status_code for one in requests] == [200] * 12
    assert "".join(served) == "abc" * 4


def test_addresses_behind_a_trusted_proxy_have_a_share_each(front, settings):
    settings.TRUSTED_PROXIES = [ip_network("127.0.0.1")]
    for address in ["192.0.2.1", "192.0.2.1", "192.0.2.1", "192.0.2.2"]:
        front.send("GET", f"/hold/{address}", headers={"X-Forwarded-For": address})
    eventually(lambda: sorted(served) == ["192.0.2.1", "192.0.2.2"])


def test_junk_tokens_are_looked_up_together_and_a_good_one_only_once(front):
    shares, batches = front.front.admission.shares, []
    identify = shares.identify
    shares.identify = lambda headers: batches.append(len(headers)) or identify(headers)

    async def look_up(headers):
        return await asyncio.gather(*map(shares.look_up_player, headers))

    junk, good = ([one["Authorization"] for one in kind()] for kind in (junk_tokens, twenty_tokens))
    assert front.run(look_up(junk + good)).result() == [None] * 20 + [Player.objects.get().id] * 20
    ok(front.ask("GET", "/api/v1/scores", headers={"Authorization": good[0]}))
    ok(front.ask("GET", "/api/v1/variants", headers={"Authorization": junk[0]}))
    assert batches == [40]


def test_an_erasure_that_outlasts_the_time_limit_is_finished(front, ada, settings, monkeypatch):
    settings.LOCK_SECONDS = 0.5
    for _ in range(3):
        ada.create()
    monkeypatch.setattr(erasure, "BATCH", 1)
    between_steps_of_erasure(monkeypatch, lambda: go.wait(30))
    refused(front.ask("DELETE", "/api/v1/players/me", headers=ada.headers), 503, "unavailable")
    go.set()
    eventually(lambda: not Player.objects.exists())


def test_a_search_waits_behind_one_of_a_hogs_and_frees_its_slot(front, monkeypatch):
    monkeypatch.setattr(gates.SEARCH, "queue_seconds", 60)
    flood = [front.send("GET", "/search/hog", headers=headers) for headers in twenty_tokens()]
    front.wait_until_queued(19)
    for count, name in enumerate("abc", start=2):
        flood.append(front.send("GET", f"/search/{name}", headers=new_player()))
        eventually(lambda count=count: len(gates.SEARCH.queue) == count)
    ok(front.ask("GET", "/api/v1/scores", headers=new_player()))
    go.set()
    assert {one.result().status_code for one in flood} == {200}
    assert served == ["hog", "a", "b", "c", *["hog"] * 19]


def test_guests_at_one_address_search_in_turn_and_another_address_goes_next(front, monkeypatch):
    monkeypatch.setattr(gates.SEARCH, "queue_seconds", 60)
    flood = []
    for number in range(20):
        flood.append(front.send("GET", f"/search/{number}", headers=new_player()))
        eventually(lambda: len(gates.SEARCH.queue) == len(flood))
    # The rest of the gate is kept for other addresses.
    refused(front.ask("GET", "/search/more", headers=new_player()), 503, "unavailable")
    for name in "ab":
        flood.append(
            front.send("GET", f"/search/{name}", headers=new_player(), address="127.0.0.2")
        )
        eventually(lambda: len(gates.SEARCH.queue) == len(flood))
    # Even two addresses cannot fill it.
    response = front.ask("GET", "/search/more", headers=new_player(), address="127.0.0.2")
    refused(response, 503, "unavailable")
    flood.append(front.send("GET", "/search/c", headers=new_player(), address="127.0.0.3"))
    eventually(lambda: len(gates.SEARCH.queue) == len(flood))
    go.set()
    assert {one.result().status_code for one in flood} == {200}
    assert served == ["0", "a", "c", "1", "b", *map(str, range(2, 20))]


def test_another_address_gets_the_next_slot_however_many_guests_are_waiting(front):
    admitting = front.front.admission
    admitting.slots[admission.Kind.READ] = slots = asyncio.Semaphore(1)
    flood = [front.send("GET", "/hold/guest", headers=new_player()) for _ in range(10)]
    eventually(lambda: len(admitting.locks) == 10 and served)
    flood.append(front.send("GET", "/hold/other", headers=new_player(), address="127.0.0.2"))
    eventually(lambda: len(slots._waiters or ()) >= 2 and len(admitting.locks) == 11)
    go.set()
    assert {one.result().status_code for one in flood} == {200}
    assert served.index("other") == admission.SLOTS[admission.Kind.READ]


def test_a_full_gate_refuses_and_nothing_changes(front, monkeypatch):
    monkeypatch.setattr(gates, "SEARCH", gates.Gate(at_once=1, max_threads=1))
    front.send("GET", "/search/first")
    eventually(lambda: served)
    player, body = new_player(), {"variant": "gomoku", "mark": "O"}
    response = front.ask("POST", "/api/v1/games", headers=player, json=body)
    refused(response, 503, "unavailable")
    assert response.headers["Retry-After"] == "1"
    assert ok(front.ask("GET", "/api/v1/games", headers=player))["results"] == []

    game = ok(front.ask("POST", "/api/v1/games", headers=player, json={"variant": "gomoku"}), 201)
    move = front.ask(
        "POST", f"/api/v1/games/{game['id']}/moves", headers=player, json={"square": 0}
    )
    refused(move, 503, "unavailable")
    assert ok(front.ask("GET", "/api/v1/games", headers=player))["results"] == [game]


@pytest.mark.parametrize("document", ["openapi.json", "strategy-maps/O?difficulty=beginner"])
def test_a_flood_of_analysis_queues_on_its_own(front, document):
    player = new_player()
    game = ok(front.ask("POST", "/api/v1/games", headers=player), 201)
    front.send("GET", "/document/slow", address="127.0.0.2")
    eventually(lambda: served)
    callers = [{"address": f"127.0.0.{host}"} for host in range(3, 13)]
    flood = [front.send("GET", f"/api/v1/{document}", **caller) for caller in callers]
    eventually(lambda: len(gates.DOCUMENTS.queue) == 1 + len(flood))
    ok(front.ask("GET", "/healthz"))
    assert ok(front.ask("GET", f"/api/v1/games/{game['id']}", headers=player)) == game
    assert not any(one.done() for one in flood)
    go.set()
    assert {one.result().status_code for one in flood} == {200}


def test_slow_admin_pages_stop_no_read(front):
    for host in range(2, 6):
        front.send("GET", "/admin/hold/export", address=f"127.0.0.{host}")
    eventually(lambda: len(gates.ADMIN.queue) == 4)
    ok(front.ask("GET", "/api/v1/scores", headers=new_player()))
    assert served == ["export"]


def test_middleware_sees_each_request_once_and_may_use_the_database(front, monkeypatch):
    picks, pick = [], Level.reply
    monkeypatch.setattr(Level, "reply", lambda *a, **k: picks.append(1) or pick(*a, **k))
    body = {"variant": "five_by_five", "mark": "O"}
    ok(front.ask("POST", "/api/v1/games", headers=new_player(), json=body), 201)
    ok(front.ask("GET", "/healthz"))
    assert seen_by_middleware == [("/api/v1/games", 201), ("/healthz", 200)]
    assert picks == [1]


def test_overdue_games_are_committed_a_step_at_a_time_and_the_score_is_right(
    front, ada, bob, travel, monkeypatch
):
    for _ in range(25):
        ada.host(bob, 0, 4, turn_seconds=60)
    travel(minutes=2)
    rounds_at_each_move, turn = [], gates.BACKLOG.turn
    bystander = new_player()

    def let_a_bystander_write():
        ok(front.ask("POST", "/api/v1/games", headers=bystander), 201)
        rounds_at_each_move.append(Round.objects.count())
        return turn()

    monkeypatch.setattr(gates.BACKLOG, "turn", let_a_bystander_write)
    assert ok(front.ask("GET", "/api/v1/scores", headers=ada.headers))["losses"] == 25
    assert rounds_at_each_move == list(range(25))


def test_a_stream_is_sent_as_it_is_made_holds_no_slot_and_ends_when_the_client_leaves(front):
    stream_closed.clear()
    chunks, leave, headers = [], asyncio.Event(), new_player()

    async def follow():
        messages = iter([{"type": "http.request"}])

        async def receive():
            return next(messages, None) or await leave.wait()

        async def send(message):
            chunks.append(message.get("body"))

        scope = {"type": "http", "method": "GET", "path": "/endless", "query_string": b""}
        scope["headers"] = [(b"authorization", headers["Authorization"].encode())]
        await front.front(scope, receive, send)

    followers = [front.run(follow()) for _ in range(3)]
    eventually(lambda: chunks.count(None) == 3 and b"1\n" in chunks)
    ok(front.ask("GET", "/api/v1/scores", headers=headers))
    assert not stream_closed.is_set()
    front.loop.call_soon_threadsafe(leave.set)
    assert [one.result(30) for one in followers] == [None] * 3
    assert stream_closed.wait(30)
