"""How answers slow down as history grows tenfold, and how soon a restarted server is ready."""

import time
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from http.cookiejar import CookieJar
from statistics import median
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, OpenerDirector, ProxyHandler, build_opener

from benchmarks import servers
from benchmarks.fill import VETERAN, fill, upgrade
from benchmarks.report import table
from benchmarks.servers import Environment, Server

PLAYERS, ROUNDS = 100_000, 1_000_000
AUTH = f"Bearer {VETERAN}"
ADMIN_PAGES = {
    "the overview": "",
    "rounds": "games/round/",
    "rounds, filtered": "games/round/?result=computer",
    "rounds, searched": "games/round/?q=Guest+77",
    "players": "games/player/",
}

Probe = Callable[[], float]


def timed(call: Callable[[], object]) -> float:
    started = time.perf_counter()
    call()
    return 1000 * (time.perf_counter() - started)


def move_probe(server: Server, auth: str) -> Probe:
    game = server.call("POST", "/games", auth)
    path = f"/games/{game['id']}"

    def move() -> float:
        nonlocal game
        if game["ending"]:
            game = server.call("POST", f"{path}/restart", auth)
        started = time.perf_counter()
        game = server.call("POST", f"{path}/moves", auth, square=game["legal_squares"][0])
        return 1000 * (time.perf_counter() - started)

    return move


def api_probes(server: Server) -> dict[str, Probe]:
    def get(path: str) -> Probe:
        return partial(timed, partial(server.call, "GET", path, AUTH))

    probes = {"A move": move_probe(server, AUTH), "The score": get("/scores")}
    for name in ("games", "rounds"):
        cursors = [server.call("GET", f"/{name}", AUTH)["next_cursor"]]
        while cursors[-1]:
            cursors.append(server.call("GET", f"/{name}?cursor={cursors[-1]}", AUTH)["next_cursor"])
        probes[f"First page of {name}"] = get(f"/{name}")
        probes[f"Last full page of {name}"] = get(f"/{name}?cursor={cursors[-3]}")
    for query in ("status=drawn", "mode=local"):  # the worst case: no game matches
        probes[f"Games, `{query}`"] = get(f"/games?{query}")
    return probes


def admin_root(server: Server) -> str:
    return f"http://127.0.0.1:{server.port}/admin"


def sign_in(server: Server, env: Environment) -> OpenerDirector:
    """Returns a client that is signed in to the admin as a new superuser."""
    account = {"DJANGO_SUPERUSER_PASSWORD": "benchmark"}
    servers.manage(env | account, "createsuperuser", "--noinput", "--username=op", "--email=")
    cookies = CookieJar()
    browser = build_opener(ProxyHandler({}), HTTPCookieProcessor(cookies))
    browser.open(f"{admin_root(server)}/login/")
    form = {
        "username": "op",
        "password": "benchmark",
        "csrfmiddlewaretoken": next(iter(cookies)).value,
    }
    browser.open(f"{admin_root(server)}/login/?next=/admin/", urlencode(form).encode())
    return browser


def admin_probes(server: Server, browser: OpenerDirector) -> dict[str, Probe]:
    def open_list(path: str) -> None:
        if b"games/admin.css" not in browser.open(f"{admin_root(server)}/{path}").read():
            raise RuntimeError(f"The admin did not show {path}.")

    return {
        f"Admin, {name}": partial(timed, partial(open_list, path))
        for name, path in ADMIN_PAGES.items()
    }


def export(server: Server, browser: OpenerDirector) -> str:
    """Downloads every round, and says how many came, how soon, and how far the memory rose."""
    started = time.perf_counter()
    megabytes = [server.megabytes()]
    rounds = 0
    with browser.open(f"{admin_root(server)}/games/round/export/") as file:
        file.readline()  # These are the headings.
        for _ in file:
            if rounds % 5000 == 0:
                megabytes.append(server.megabytes())
            rounds += 1
    seconds = time.perf_counter() - started
    return f"{rounds:,} in {seconds:.0f} s, +{max(megabytes) - megabytes[0]:.0f} MB"


def compare(small: dict[str, Probe], large: dict[str, Probe], repeats: int) -> list[list[str]]:
    rows = []
    for name in small:
        pairs = [(small[name](), large[name]()) for _ in range(repeats)]
        tenth, full = (median(times) for times in zip(*pairs, strict=True))
        rows.append(row(name, tenth, full))
    return rows


def row(name: str, tenth: float, full: float) -> list[str]:
    return [name, f"{tenth:,.0f} ms", f"{full:,.0f} ms"]


def restart_probe(env: Environment) -> dict[str, Probe]:
    def restart() -> float:
        with servers.noughts(env) as server:
            return 1000 * server.seconds_to_start

    return {"Restart, until `/readyz`": restart}


def measure(cluster: str, runs: int, seconds: int) -> None:
    for title, database in [("SQLite", None), ("PostgreSQL", cluster)]:
        with ExitStack() as stack:
            envs = [stack.enter_context(servers.installation(database)) for _ in range(2)]
            for env, share in zip(envs, (10, 1), strict=True):
                fill(env, PLAYERS // share, ROUNDS // share)
            tenth, full = map(upgrade, envs)
            restarts = [row("Upgrade from 1.0.0", tenth, full)]
            restarts += compare(restart_probe(envs[0]), restart_probe(envs[1]), runs)
            small, large = (stack.enter_context(servers.noughts(env)) for env in envs)
            rows = compare(api_probes(small), api_probes(large), 30 * runs)
            in_small, in_large = sign_in(small, envs[0]), sign_in(large, envs[1])
            rows += compare(admin_probes(small, in_small), admin_probes(large, in_large), runs)
            rows.append(["Export CSV", export(small, in_small), export(large, in_large)])
        columns = ["", f"{ROUNDS // 10:,} rounds", f"{ROUNDS:,} rounds"]
        table(f"Growth on {title}", columns, rows + restarts)
