"""The server's memory through a long spell of mixed play, on SQLite."""

import random
import time
from concurrent.futures import ThreadPoolExecutor

from benchmarks import servers
from benchmarks.report import table
from benchmarks.servers import Server

CLIENTS = 6
SPELLS = 12
READS = ["/games", "/rounds", "/scores", "/inbox", "/changes", "/ratings", "/leaderboards/classic"]
VARIANTS = ["classic", "classic", "five_by_five", "gomoku", "ultimate"]


def play_a_round(server: Server, chance: random.Random) -> int:
    """Two new guests play, or one plays the computer. Returns the number of requests."""
    variant = chance.choice(VARIANTS)
    seats = [server.guest()]
    if chance.random() < 0.3:
        seats.append(server.guest())
        game = server.call("POST", "/games", seats[0], variant=variant, mode="remote")
        server.call("POST", "/games/join", seats[1], invite=game["remote"]["invite"])
    else:
        difficulty = chance.choices(["beginner", "easy", "medium", "hard"], [5, 5, 5, 1])[0]
        game = server.call("POST", "/games", seats[0], variant=variant, difficulty=difficulty)
    path = f"/games/{game['id']}"
    turns = 0
    while not game["ending"]:
        mover = seats[turns % len(seats)]
        squares = server.call("GET", path, mover)["legal_squares"]
        game = server.call("POST", f"{path}/moves", mover, square=chance.choice(squares))
        turns += 1
    for read in READS:
        server.call("GET", read, seats[0])
    return 2 * len(seats) + 2 * turns + len(READS)


def keep_playing(server: Server, seed: int, seconds: int) -> int:
    chance = random.Random(seed)
    until = time.monotonic() + seconds
    requests = 0
    while time.monotonic() < until:
        requests += play_a_round(server, chance)
    return requests


def measure(cluster: str, runs: int, seconds: int) -> None:
    """With the default of 5 seconds, each spell is 5 minutes, and they add up to an hour."""
    spell_seconds = 60 * seconds
    with (
        servers.installation(None) as env,
        servers.noughts(env) as server,
        ThreadPoolExecutor(CLIENTS) as pool,
    ):
        requests = 0
        rows = [["0", "0", f"{server.megabytes():.0f} MB"]]
        for spell in range(1, SPELLS + 1):
            seeds = range(spell * CLIENTS, (spell + 1) * CLIENTS)
            requests += sum(pool.map(lambda seed: keep_playing(server, seed, spell_seconds), seeds))
            minutes = spell * spell_seconds / 60
            rows.append([f"{minutes:g}", f"{requests:,}", f"{server.megabytes():.0f} MB"])
    table("Memory in mixed play", ["Minutes", "Requests", "Memory"], rows)
