"""Starting the contenders, each with two workers, and calling them."""

import json
import os
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from dataclasses import dataclass
from http.client import HTTPConnection
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from uuid import uuid4

import psutil
import psycopg

ROOT = Path(__file__).parent.parent
BIN = Path(sys.executable).parent

Environment = dict[str, str]

LAST_RELEASE = "f5b80c7"
LIMITS = [f"NOUGHTS_{name}_LIMIT" for name in ("PLAYER", "ADDRESS", "SIGNUP", "ABORT")]
DEFAULT_LIMITS = dict.fromkeys(LIMITS, "")


class Unavailable(RuntimeError):
    """A 503, after which a client sends its request again."""


@dataclass
class Server:
    process: psutil.Popen
    port: int
    seconds_to_start: float
    scheme: str

    def call(self, method: str, path: str, auth: str = "", **fields: object) -> Any:
        headers = {"Authorization": auth, "Content-Type": "application/json"}
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=30)) as connection:
            connection.request(method, f"/api/v1{path}", json.dumps(fields), headers)
            response = connection.getresponse()
            if response.status >= 300:
                kind = Unavailable if response.status == 503 else RuntimeError
                raise kind(f"{method} {path}: {response.read()!r}")
            return json.loads(response.read() or "null")

    def guest(self) -> str:
        return f"{self.scheme} {self.call('POST', '/players')['token']}"

    @property
    def processes(self) -> list[psutil.Process]:
        return [self.process, *self.process.children(recursive=True)]

    def megabytes(self) -> float:
        """PSS shares out the pages that forked workers have in common; RSS counts them in each."""
        return float(sum(p.memory_full_info().pss for p in self.processes) / 1e6)


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


@contextmanager
def running(command: str, env: Environment, scheme: str = "Bearer") -> Iterator[Server]:
    port = free_port()
    program, *arguments = command.format(port=port).split()
    with TemporaryDirectory() as folder, (Path(folder) / "log").open("w") as log:
        started = time.monotonic()
        process = psutil.Popen(
            [str(BIN / program), *arguments],
            env=os.environ | env,
            cwd=env.get("PYTHONPATH", ROOT),
            stdout=log,
            stderr=log,
        )
        try:
            while not _answers(port):
                if process.poll() is not None or time.monotonic() > started + 60:
                    raise RuntimeError(f"{command} did not start:\n{Path(log.name).read_text()}")
                time.sleep(0.02)
            yield Server(process, port, time.monotonic() - started, scheme)
        finally:
            process.terminate()
            process.wait()


def _answers(port: int) -> bool:
    with suppress(OSError), closing(HTTPConnection("127.0.0.1", port, timeout=30)) as connection:
        connection.request("GET", "/readyz")
        return connection.getresponse().status < 500
    return False


@contextmanager
def postgresql() -> Iterator[str]:
    """A new cluster with its default, durable settings. Gives its URL without a database."""
    script, port = ROOT / ".ci" / "postgres", free_port()
    with TemporaryDirectory() as folder:
        subprocess.run([script, "start", folder, str(port)], check=True)
        try:
            yield f"postgresql://postgres@127.0.0.1:{port}"
        finally:
            subprocess.run([script, "stop", folder], check=True)


@contextmanager
def installation(cluster: str | None) -> Iterator[Environment]:
    """This service's settings for an empty database, with only the rate limits lifted."""
    env = dict.fromkeys(LIMITS, "unlimited")
    env |= {"DATABASE_URL": "", "NOUGHTS_SECRET_KEY": "benchmark"}
    if cluster:
        name = f"noughts_{uuid4().hex}"
        with psycopg.connect(f"{cluster}/postgres", autocommit=True) as database:
            database.execute(f"CREATE DATABASE {name}")
        env["DATABASE_URL"] = f"{cluster}/{name}"
    with TemporaryDirectory() as folder:
        yield env | {"NOUGHTS_DATA_DIR": folder}


def noughts(env: Environment) -> AbstractContextManager[Server]:
    return running("noughts serve --port {port} --workers 2", env)


def manage(env: Environment, *arguments: str) -> str:
    """Runs a `noughts` command, and returns what it printed."""
    command = [str(BIN / "noughts"), *arguments]
    return subprocess.check_output(command, env=os.environ | env, cwd=ROOT, text=True)


@contextmanager
def last_release() -> Iterator[Environment]:
    """The setting that makes Python import the last release's code in place of this one's."""
    with TemporaryDirectory() as folder:
        archive = subprocess.check_output(["git", "archive", LAST_RELEASE], cwd=ROOT)
        subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
        yield {"PYTHONPATH": folder}


@contextmanager
def stock() -> Iterator[Server]:
    with TemporaryDirectory() as folder:
        env = {"STOCK_DATABASE": f"{folder}/stock.sqlite3", "PYTHONPATH": str(ROOT)}
        env["DJANGO_SETTINGS_MODULE"] = "benchmarks.stock.settings"
        manage(env, "migrate", "--run-syncdb")
        command = "gunicorn django.core.wsgi:get_wsgi_application() -w 2 -b 127.0.0.1:{port}"
        with running(command, env, scheme="Token") as server:
            yield server


def floor() -> AbstractContextManager[Server]:
    options = "--interface wsgi --workers 2 --blocking-threads 1 --port {port}"
    return running(f"granian {options} benchmarks.floor:application", {})
