"""Moves a second, side by side with the last release, with a stock service and with the floor."""

import os
import subprocess
from contextlib import ExitStack
from pathlib import Path
from statistics import median
from typing import NamedTuple

from benchmarks import servers
from benchmarks.clocks import Clocks
from benchmarks.report import table
from benchmarks.servers import Server

CONNECTIONS = 32
DATABASES = ("SQLite", "PostgreSQL")
WITH_KEYS = "with keys"


class Run(NamedTuple):
    moves_a_second: float
    p50: float
    p99: float
    errors: float


def play(server: Server, seconds: int, *, sends_keys: bool = False) -> Run:
    seats = []
    for _ in range(CONNECTIONS):
        auth = server.guest()
        seats += [auth, server.call("POST", "/games", auth)["id"]]
    options = f"-t{CONNECTIONS} -c{CONNECTIONS} -d{seconds}s --timeout 30s".split()
    script, url = Path(__file__).with_name("play.lua"), f"http://127.0.0.1:{server.port}"
    env = os.environ | ({"SEND_KEYS": "yes"} if sends_keys else {})
    command = ["wrk", *options, "-s", str(script), url, "--", *seats]
    output = subprocess.check_output(command, env=env, text=True)
    return Run(*map(float, output.splitlines()[-1].split()))


def gain(turns: list[dict[str, Run]], name: str, *, against: str) -> float:
    """Compares two contenders within each turn, since the machine's speed drifts between turns."""
    ratios = []
    for turn in turns:
        ratios.append(turn[name].moves_a_second / turn[against].moves_a_second)
    return median(ratios)


def measure(cluster: str, runs: int, seconds: int) -> None:
    with ExitStack() as stack:
        start = stack.enter_context
        release = start(servers.last_release())
        contenders = {}
        for name, database in [("SQLite", None), ("PostgreSQL", cluster)]:
            env = start(servers.installation(database))
            contenders[f"Noughts, {name}"] = start(servers.noughts(env))
            contenders[f"Noughts, {name}, {WITH_KEYS}"] = contenders[f"Noughts, {name}"]
            env = start(servers.installation(database)) | release
            contenders[f"The last release, {name}"] = start(servers.noughts(env))
        contenders["Stock"] = start(servers.stock())
        contenders["Floor"] = start(servers.floor())
        for server in contenders.values():
            play(server, 2)  # to warm up
        clocks = {name: Clocks(contenders[f"Noughts, {name}"]) for name in DATABASES}
        # In turns, so that a noisy minute falls on everyone.
        turns = [
            {
                name: play(server, seconds, sends_keys=name.endswith(WITH_KEYS))
                for name, server in contenders.items()
            }
            for _ in range(runs)
        ]
        verdicts = {name: clocks[name].verdict() for name in DATABASES}
        speed = {name: median(turn[name].moves_a_second for turn in turns) for name in contenders}
        rows = [
            [
                name,
                f"{speed[name]:,.0f}",
                f"{speed[name] / speed['Stock']:.1f}x",
                f"{speed[name] / speed['Floor']:.0%}",
                f"{median(turn[name].p50 for turn in turns):.0f} ms",
                f"{median(turn[name].p99 for turn in turns):.0f} ms",
                f"{sum(turn[name].errors for turn in turns):.0f}",
                f"{server.megabytes():.0f} MB",
            ]
            for name, server in contenders.items()
        ]
    columns = ["", "Moves a second", "Of stock", "Of floor", "p50", "p99", "Errors", "Memory"]
    table("Throughput", columns, rows)
    gains = []
    for kind in DATABASES:
        ours = f"Noughts, {kind}"
        of_release = gain(turns, ours, against=f"The last release, {kind}")
        with_keys = gain(turns, f"{ours}, {WITH_KEYS}", against=ours)
        gains.append([kind, f"{of_release:.2f}x", f"{with_keys:.2f}x", verdicts[kind]])
    columns = ["", "Against the last release", "With keys, against none", "Clocks"]
    table("Within each turn", columns, gains)
