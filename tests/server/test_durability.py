"""Nothing answered is lost, whatever happens to the processes or the disk."""

import os
import re
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path

import httpx
import psutil
import pytest
from django.core.files import locks

from tests.client import at_once, eventually, ok, refused
from tests.servers import NOUGHTS, Installation


def is_gone(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


def test_kill_9_under_load_loses_no_answered_move(installation):
    server = installation.serve()
    players = [server.guest() for _ in range(8)]
    for player in players:
        player.win()
        ok(player.post("/scores/reset"))
    answered = {player: player.create(difficulty="easy") for player in players}

    def keep_playing(player):
        with suppress(httpx.TransportError):
            for _ in range(5000):
                game = answered[player]
                if game["ending"]:
                    answered[player] = ok(player.change(game, "restart"))
                else:
                    answered[player] = player.play(game, game["legal_squares"][0])

    with ThreadPoolExecutor(len(players)) as pool:
        load = pool.map(keep_playing, players)
        eventually(lambda: all(game["round"] > 3 for game in answered.values()))
        server.kill()
        list(load)

    installation.serve(port=server.port)
    for player, last in answered.items():
        game = player.read(last)
        # One more change may have been committed without its answer getting out.
        assert game == last or game["version"] == last["version"] + 1
        winners = [
            row["winner"] for row in player.results("/rounds", game_id=game["id"], limit=100)
        ]
        assert len(winners) == game["round"] - (not game["ending"])
        assert player.tally() == tuple(map(winners.count, ("X", "O", None)))


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("strace") and "CI" not in os.environ, reason="needs strace")
def test_commits_reach_the_disk(tmp_path):
    """Watches the system calls: between each move and the next, the log is synced."""
    script = """if True:
        import os
        from games import lobby, play, players
        player, _ = players.create()
        game = lobby.create(player=player, mode="local")
        for square in range(4):
            os.access("between moves", os.F_OK)
            play.move(game_id=game.id, player=player, square=square)
        os.access("between moves", os.F_OK)"""
    with Installation(tmp_path, postgresql=None) as installation:
        installation.copy_tables()
        installation.program = "strace"
        calls = "trace=access,faccessat,faccessat2,fsync,fdatasync"
        trace = installation.run("-y", "-e", calls, NOUGHTS, "shell", "-c", script).stderr
    moves = trace.split("between moves")[1:-1]
    assert [bool(re.search(r"sync\(\d+<.*-wal>\) += 0", move)) for move in moves] == [True] * 4


def test_a_killed_worker_is_replaced_and_orphans_do_not_linger(installation):
    server = installation.serve("serve", "--workers", "1")
    game = (player := server.guest()).create()
    (first,) = server.workers
    first.kill()
    (second,) = eventually(lambda: [worker for worker in server.workers if worker != first])
    server.ready()
    assert player.read(game) == game

    server.process.kill()
    eventually(lambda: is_gone(second))


def test_blocked_writes_get_503_while_reads_go_on_and_then_service_resumes(installation):
    player = installation.serve("serve", "--workers", "1", NOUGHTS_LOCK_SECONDS="0.5").guest()
    game = player.create()
    with installation.writes_blocked():
        moves = [partial(player.change, game, "moves", square=0)] * 20
        *answers, read = at_once(*moves, partial(player.read, game))
    for answer in answers:
        refused(answer, 503, "unavailable")
        assert answer.headers["Retry-After"] == "1"
    assert read == game
    assert player.play(game, 0)["version"] == 1


def test_a_readiness_check_does_not_wait_for_the_write_lock(sqlite_installation):
    server = sqlite_installation.serve("serve", "--workers", "1")
    with Path(f"{sqlite_installation.database_file}.writer").open("w") as lock:
        locks.lock(lock, locks.LOCK_EX)
        ok(server.get("/readyz"))


def test_a_returning_players_read_does_not_wait_for_the_write_lock(sqlite_installation):
    player = sqlite_installation.serve("serve", "--workers", "1").guest()
    with sqlite_installation.database() as database:
        database.execute("UPDATE games_player SET seen_at = '2000-01-01 00:00:00'")
    with sqlite_installation.writes_blocked():
        # Were each to wait, those behind it would be refused for queueing too long.
        assert at_once(*[player.tally] * 3) == [(0, 0, 0)] * 3


@pytest.mark.skipif(sys.platform != "linux", reason="limits another process's files")
def test_a_disk_that_takes_no_more_gets_503_and_then_service_resumes(sqlite_installation):
    server = sqlite_installation.serve("serve", "--workers", "1")
    game = (player := server.guest()).create()
    log_size = sqlite_installation.database_file.with_suffix(".sqlite3-wal").stat().st_size
    (worker,) = server.workers

    worker.rlimit(psutil.RLIMIT_FSIZE, (log_size, psutil.RLIM_INFINITY))
    refused(player.change(game, "moves", square=0), 503, "unavailable")
    assert player.read(game) == game

    worker.rlimit(psutil.RLIMIT_FSIZE, (psutil.RLIM_INFINITY, psutil.RLIM_INFINITY))
    assert player.play(game, 0)["version"] == 1
