"""How soon a move's event reaches a healthy receiver, and what a backlog costs play."""

import json
import threading
import time
from base64 import b64encode
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from datetime import UTC, datetime
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from statistics import quantiles
from uuid import uuid4

from benchmarks import servers
from benchmarks.fill import insert
from benchmarks.report import by_database
from benchmarks.servers import Environment
from benchmarks.throughput import play
from benchmarks.waiting import Table, seat_players

MOVES, MOVES_A_SECOND, BACKLOG = 500, 50, 10_000

Arrivals = dict[tuple[str, int], float]  # by game and version


@contextmanager
def receiver(arrivals: Arrivals) -> Iterator[Environment]:
    class Handler(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"

        def do_POST(self) -> None:
            data = json.loads(self.rfile.read(int(self.headers["Content-Length"])))["data"]
            arrivals[data["game_id"], data["version"]] = time.monotonic()
            self.send_response_only(204)
            self.end_headers()

    ThreadingHTTPServer.request_queue_size = 128
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield {
            "NOUGHTS_WEBHOOK_URL": f"http://127.0.0.1:{server.server_port}/",
            "NOUGHTS_WEBHOOK_SECRET": f"whsec_{b64encode(bytes(32)).decode()}",
        }
        server.shutdown()


def column(env: Environment, seconds: int) -> dict[str, str]:
    arrivals: Arrivals = {}

    def until(count: int) -> None:
        give_up = time.monotonic() + 300
        while len(arrivals) < count:
            if time.monotonic() > give_up:
                raise RuntimeError(f"Only {len(arrivals)} of {count} events arrived.")
            time.sleep(0.05)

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

        alone, now = play(server, seconds), f"{datetime.now(UTC):%F %T}"
        player = server.call("GET", "/players/me", server.guest())["id"].replace("-", "")
        row: dict[str, object] = {
            "type": "turn.started",
            "player_id": player,
            "game_id": player,
            "last_error": "",
        }
        row |= {"failures": 0, "created_at": now, "next_try_at": now}
        insert(env, "event", (row | {"id": uuid4().hex, "version": n} for n in range(BACKLOG)))
        began, beside = time.monotonic(), play(server, seconds)
        until(2 * MOVES + BACKLOG)
        return {
            "Move to receiver, p99": f"{1000 * quantiles(delays, n=100)[98]:.0f} ms",
            f"A backlog of {BACKLOG:,} drains in": f"{max(arrivals.values()) - began:.0f} s",
            "Moves a second without it": f"{alone.moves_a_second:.0f}",
            "Moves a second meanwhile": f"{beside.moves_a_second:.0f}",
            "Their p99": f"{beside.p99:.0f} ms",
        }


def measure(cluster: str, runs: int, seconds: int) -> None:
    by_database("Webhooks", cluster, lambda env: column(env, seconds))
