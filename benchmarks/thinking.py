"""What players of `hard` in the big games cost a player of classic."""

import time
from concurrent.futures import ThreadPoolExecutor
from statistics import quantiles

from benchmarks import servers
from benchmarks.report import by_database
from benchmarks.servers import Environment, Server

THINKERS = ["gomoku", "ultimate"] * 4


def keep_playing(server: Server, variant: str, until: float) -> list[float | None]:
    """The milliseconds that each move took, or None where it was refused."""
    auth, times = server.guest(), list[float | None]()
    game = server.call("POST", "/games", auth, variant=variant)
    while (began := time.monotonic()) < until:
        if not (squares := game["legal_squares"]):
            game = server.call("POST", f"/games/{game['id']}/restart", auth)
            continue
        try:
            square = squares[len(squares) // 2]
            game = server.call("POST", f"/games/{game['id']}/moves", auth, square=square)
            times.append(1000 * (time.monotonic() - began))
        except RuntimeError:
            times.append(None)
    return times


def column(env: Environment, seconds: int) -> dict[str, str]:
    with servers.noughts(env) as server, ThreadPoolExecutor(len(THINKERS)) as pool:
        until = time.monotonic() + 3 * seconds
        others = pool.map(lambda variant: keep_playing(server, variant, until), THINKERS)
        classic, hard = keep_playing(server, "classic", until), [t for one in others for t in one]
    return {
        "A classic move, p95": f"{quantiles(filter(None, classic), n=20)[18]:.0f} ms",
        "Their own moves, p95": f"{quantiles(filter(None, hard), n=20)[18]:.0f} ms",
        "Refused": f"{(classic + hard).count(None)} of {len(classic + hard)}",
    }


def measure(cluster: str, runs: int, seconds: int) -> None:
    by_database(
        f"With {len(THINKERS)} clients playing `hard`", cluster, lambda e: column(e, seconds)
    )
