"""How soon a move's event reaches a healthy receiver, and what a backlog costs play."""

import json
import threading
import time
from base64 import b64encode
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from datetime import UTC, datetime
from functools import partial
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import cycle
from secrets import token_hex
from statistics import median, quantiles
from typing import NamedTuple
from uuid import UUID, uuid4

from benchmarks import servers
from benchmarks.fill import insert
from benchmarks.growth import move_probe
from benchmarks.report import by_database, table
from benchmarks.servers import Environment, Server
from benchmarks.throughput import play

MOVES, MOVES_A_SECOND, BACKLOG = 500, 50, 10_000
LONG_BACKLOG = 200_000
PLAYERS, DEVICES, BURST = 100, 3, 2_000

Arrivals = dict[tuple[str, int], float]  # by game and version


class Table(NamedTuple):
    game_id: str
    mover: str


def seat_players(server: Server, games: int) -> list[Table]:
    tables = []
    for _ in range(games):
        mover = server.guest()
        invite = server.call("POST", "/games", mover, mode="remote")["remote"]["invite"]
        game = server.call("POST", "/games/join", server.guest(), invite=invite)
        tables.append(Table(game["id"], mover))
    return tables


@contextmanager
def receiver(arrivals: Arrivals, port: int = 0) -> Iterator[Environment]:
    class Handler(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"

        def do_POST(self) -> None:
            data = json.loads(self.rfile.read(int(self.headers["Content-Length"])))["data"]
            arrivals[data["game_id"], data["version"]] = time.monotonic()
            self.send_response_only(204)
            self.end_headers()

    ThreadingHTTPServer.request_queue_size = 128
    with ThreadingHTTPServer(("127.0.0.1", port), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield settings_for(server.server_port)
        server.shutdown()


def settings_for(port: int) -> Environment:
    return {
        "NOUGHTS_WEBHOOK_URL": f"http://127.0.0.1:{port}/",
        "NOUGHTS_WEBHOOK_SECRET": f"whsec_{b64encode(bytes(32)).decode()}",
    }


def wait_for(condition: Callable[[], bool]) -> None:
    give_up_at = time.monotonic() + 300
    while not condition():
        if time.monotonic() > give_up_at:
            raise RuntimeError("The events did not all arrive.")
        time.sleep(0.02)


def new_player(server: Server, *, devices: int = DEVICES) -> str:
    """Returns the id of a new player, each of whose devices has a push token as long as FCM's."""
    auth = server.guest()
    for _ in range(devices):
        code = server.call("POST", "/link-codes", auth)["code"]
        device = f"Bearer {server.call('POST', '/tokens', link_code=code)['token']}"
        server.call("PATCH", "/tokens/current", device, push_token=token_hex(82), language="fr-CA")
    return UUID(server.call("GET", "/players/me", auth)["id"]).hex


def queue_events(env: Environment, player_ids: list[str], count: int) -> None:
    now = f"{datetime.now(UTC):%F %T}"
    row: dict[str, object] = {"type": "turn.started", "game_id": uuid4().hex}
    row |= {"failures": 0, "last_error": "", "created_at": now, "next_try_at": now}
    own_fields = (
        {"id": uuid4().hex, "player_id": player_id, "version": version}
        for version, player_id in zip(range(count), cycle(player_ids))
    )
    insert(env, "event", (row | fields for fields in own_fields))


def column(env: Environment, seconds: int) -> dict[str, str]:
    arrivals: Arrivals = {}

    def until(count: int) -> None:
        wait_for(lambda: len(arrivals) >= count)

    with receiver(arrivals) as hooks, servers.noughts(env | hooks) as server:
        tables = seat_players(server, MOVES)
        until(MOVES)
        began = time.monotonic()

        def move(number: int, seat: Table) -> float:
            time.sleep(max(0, began + number / MOVES_A_SECOND - time.monotonic()))
            sent = time.monotonic()
            server.call("POST", f"/games/{seat.game_id}/moves", seat.mover, square=4)
            return sent

        with ThreadPoolExecutor(16) as pool:
            sent = list(pool.map(move, range(MOVES), tables))
        until(2 * MOVES)
        delays = [arrivals[seat.game_id, 2] - at for seat, at in zip(tables, sent, strict=True)]

        alone = play(server, seconds)
        queue_events(env, [new_player(server)], BACKLOG)
        began, beside = time.monotonic(), play(server, seconds)
        until(2 * MOVES + BACKLOG)
        return {
            "Move to receiver, p99": f"{1000 * quantiles(delays, n=100)[98]:.0f} ms",
            f"A backlog of {BACKLOG:,} drains in": f"{max(arrivals.values()) - began:.0f} s",
            "Moves a second without it": f"{alone.moves_a_second:.0f}",
            "Moves a second meanwhile": f"{beside.moves_a_second:.0f}",
            "Their p99": f"{beside.p99:.0f} ms",
        }


def beside_a_backlog(env: Environment, runs: int) -> dict[str, str]:
    """The receiver refuses connections with a long queue, and then comes back."""
    arrivals: Arrivals = {}
    port = servers.free_port()
    with servers.noughts(env | settings_for(port)) as server:
        move = move_probe(server, server.guest())
        alone = median(move() for _ in range(50 * runs))
        queue_events(env, [new_player(server)], LONG_BACKLOG)
        time.sleep(5)
        beside = median(move() for _ in range(50 * runs))

        with receiver(arrivals, port):
            came_back = time.monotonic()
            wait_for(lambda: len(arrivals) > 50)
            resumed_after = min(arrivals.values()) - came_back
            delays = []
            for seat in seat_players(server, 20):
                sent = time.monotonic()
                server.call("POST", f"/games/{seat.game_id}/moves", seat.mover, square=4)
                wait_for(partial(arrivals.__contains__, (seat.game_id, 2)))
                delays.append(arrivals[seat.game_id, 2] - sent)
    return {
        f"A move beside a dead receiver and {LONG_BACKLOG:,} events": f"{beside / alone:.2f} times",
        "Sending resumes after": f"{resumed_after:.1f} s",
        "A new event then arrives in, at worst of 20": f"{max(delays):.2f} s",
    }


def events_a_second(env: Environment, player_ids: list[str], arrivals: Arrivals) -> float:
    arrivals.clear()
    queue_events(env, player_ids, BURST)
    wait_for(lambda: len(arrivals) >= BURST)
    return BURST / (max(arrivals.values()) - min(arrivals.values()))


def beside_the_last_release(cluster: str | None, runs: int) -> list[str]:
    """The last release has no devices. The two take turns, since the machine's speed drifts."""
    arrivals: Arrivals = {}
    with ExitStack() as stack:
        start = stack.enter_context
        hooks = start(receiver(arrivals))
        senders = []
        for code, devices in [({}, DEVICES), (start(servers.last_release()), 0)]:
            env = start(servers.installation(cluster)) | hooks | code
            server = start(servers.noughts(env))
            player_ids = [new_player(server, devices=devices) for _ in range(PLAYERS)]
            senders.append(partial(events_a_second, env, player_ids, arrivals))
        turns = [[send() for send in senders] for _ in range(runs)]
    rate = median(ours for ours, _ in turns)
    gain = median(ours / released for ours, released in turns)
    return ["PostgreSQL" if cluster else "SQLite", f"{rate:.0f}", f"{gain:.2f}x"]


def measure(cluster: str, runs: int, seconds: int) -> None:
    rows = [beside_the_last_release(database, runs) for database in (None, cluster)]
    columns = ["", "Events a second", "Against the last release"]
    table(f"Webhooks for {PLAYERS} players, each with {DEVICES} devices", columns, rows)
    by_database("Webhooks", cluster, lambda env: column(env, seconds))
    by_database("After a receiver's outage", cluster, lambda env: beside_a_backlog(env, runs))
