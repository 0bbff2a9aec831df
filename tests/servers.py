"""Real `noughts` processes on loopback, each installation with a database of its own."""

import os
import shutil
import socket
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime, timedelta
from functools import cache
from http.client import HTTPResponse
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp
from uuid import UUID, uuid4

import httpx
import psutil
import psycopg
import pytest
from django.core.files import locks

from tests.client import Client, eventually
from tests.warm_start import WarmProcess

ROOT = Path(__file__).parent.parent
NOUGHTS = Path(sys.executable).with_name("noughts")
POSTGRESQL = os.environ.get("TEST_DATABASE_URL")


def free_port():
    """Returns a port that no other test of this run has been given.

    The system may offer a port again before its first taker has begun to listen on it.
    """
    while True:
        with socket.create_server(("127.0.0.1", 0)) as listener:
            port = listener.getsockname()[1]
        with suppress(FileExistsError):
            Path(os.environ["TEST_RUN_FOLDER"], f"port-{port}").touch(exist_ok=False)
            return port


def new_postgresql_database(cluster, template="template1"):
    name = f"noughts_{uuid4().hex}"
    with psycopg.connect(cluster, autocommit=True) as database:
        database.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
    return f"{cluster.rpartition('/')[0]}/{name}"


@cache
def migrated_installation(postgresql):
    """Migrating takes seconds, so one worker does it, and every installation copies the tables."""
    shared = Path(os.environ["TEST_RUN_FOLDER"])
    tables = shared / ("tables.sql" if postgresql else "tables.sqlite3")
    installation = Installation(Path(mkdtemp(dir=shared)), postgresql)
    with tables.with_name(f"{tables.name}.lock").open("w") as lock:
        locks.lock(lock, locks.LOCK_EX)
        if not tables.exists():
            installation.succeed("migrate")
            if postgresql:
                installation.back_up(tables)
            else:
                shutil.copy(installation.database_file, tables)
        elif postgresql:
            installation.restore(tables)
        else:
            installation.database_file = tables
    return installation


class Installation:
    """With no `program`, it starts `noughts` the quick way, which warm_start.py explains."""

    def __init__(self, folder, postgresql=POSTGRESQL, program=None):
        self.folder, self.program, self.servers = folder, program, []
        self.postgresql = postgresql
        self.database_file = folder / "data" / "noughts.sqlite3"
        ours = ("NOUGHTS_", "DATABASE_URL", "DJANGO_", "PYTHON")
        self.env = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
        self.env["NOUGHTS_DATA_DIR"] = str(folder / "data")
        for limit in ("PLAYER", "ADDRESS", "SIGNUP"):
            self.env[f"NOUGHTS_{limit}_LIMIT"] = "unlimited"
        if postgresql:
            self.env["DATABASE_URL"] = new_postgresql_database(postgresql)
            self.env["NOUGHTS_SECRET_KEY"] = uuid4().hex * 2

    def __enter__(self):
        return self

    def __exit__(self, *error):
        for server in self.servers:
            server.kill()

    def start(self, arguments, env, stdout_file, stderr_file):
        """Returns the process, whose output is added to these files."""
        options = {"env": self.env | env, "cwd": self.folder}
        if self.program is None:
            files = {"stdout_file": stdout_file, "stderr_file": stderr_file}
            return WarmProcess(arguments, **options, **files)
        with stdout_file.open("a") as stdout, stderr_file.open("a") as stderr:
            command = [self.program, *map(str, arguments)]
            return psutil.Popen(command, **options, stdout=stdout, stderr=stderr)

    def run(self, *arguments, **env):
        with TemporaryDirectory() as folder:
            outputs = Path(folder, "stdout"), Path(folder, "stderr")
            process = self.start(arguments, env, *outputs)
            try:
                returncode = process.wait(90)
            finally:
                with suppress(psutil.NoSuchProcess):
                    process.kill()
            printed = [file.read_text() for file in outputs]
        return subprocess.CompletedProcess(arguments, returncode, *printed)

    def succeed(self, *arguments, **env):
        result = self.run(*arguments, **env)
        assert result.returncode == 0, result.stdout + result.stderr
        return result.stdout

    def launch(self, *arguments, port=None, **env):
        port = port or free_port()
        arguments = [argument.format(port=port) for argument in arguments or ["serve"]]
        log = self.folder / f"server-{len(self.servers)}.log"
        log.write_text("")
        process = self.start(arguments, {"PORT": str(port)} | env, log, log)
        self.servers.append(Server(self, process, port, log, is_ours=arguments[0] == "serve"))
        return self.servers[-1]

    def serve(self, *arguments, **options):
        """A running server. To see one migrate an empty database, use `launch().ready()`."""
        if not self.has_tables():
            self.copy_tables()
        return self.launch(*arguments, **options).ready()

    def has_tables(self):
        if not self.postgresql:
            return self.database_file.exists()
        with self.database() as database:
            return database.execute("SELECT FROM pg_tables WHERE schemaname = 'public'").rowcount

    def copy_tables(self):
        """Leaves the database as `migrate` would."""
        migrated = migrated_installation(self.postgresql)
        if self.postgresql:
            template = migrated.env["DATABASE_URL"].rpartition("/")[2]
            self.env["DATABASE_URL"] = new_postgresql_database(self.postgresql, template)
        else:
            self.database_file.parent.mkdir(exist_ok=True)
            shutil.copy(migrated.database_file, self.database_file)

    def back_up(self, file):
        if self.postgresql:
            subprocess.run(["pg_dump", "--file", file, self.env["DATABASE_URL"]], check=True)
        else:
            self.succeed("backup", file)

    def restore(self, file):
        if self.postgresql:
            url = self.env["DATABASE_URL"] = new_postgresql_database(self.postgresql)
            load = ["psql", "--quiet", "--file", file, url]
            subprocess.run(load, check=True, capture_output=True)
        else:
            self.succeed("restore", file)

    @contextmanager
    def database(self):
        if url := self.env.get("DATABASE_URL"):
            connection = psycopg.connect(url, autocommit=True)
        else:
            connection = sqlite3.connect(self.database_file, isolation_level=None)
        with closing(connection):
            yield connection

    def set_deadline(self, game, *, seconds):
        """Moves a running clock, so that no test sits through a turn."""
        due = datetime.now(UTC) + timedelta(seconds=seconds)
        with self.database() as database:
            database.execute("SET TIME ZONE 'UTC'" if "DATABASE_URL" in self.env else "")
            database.execute(
                f"UPDATE games_game SET deadline = '{due:%F %T.%f}' "
                f"WHERE id = '{UUID(game['id']).hex}'"
            )

    @contextmanager
    def writes_blocked(self):
        with self.database() as database:
            on_sqlite = isinstance(database, sqlite3.Connection)
            database.execute(
                "BEGIN IMMEDIATE" if on_sqlite else "BEGIN; LOCK games_game IN SHARE MODE"
            )
            yield


class Server:
    def __init__(self, installation, process, port, log_file, *, is_ours):
        self.installation, self.process, self.is_ours = installation, process, is_ours
        self.port, self.root, self.log_file = port, f"http://127.0.0.1:{port}", log_file

    def ready(self, announced=False):
        def answers():
            if self.process.poll() is not None:
                pytest.fail(f"The server stopped:\n{self.log}")
            with suppress(httpx.TransportError):
                has_started = announced or not self.is_ours or "Data in" in self.log
                return has_started and self.get("/healthz").status_code == 200

        eventually(answers, 60)
        return self

    @property
    def log(self):
        return self.log_file.read_text()

    @property
    def workers(self):
        workers = []
        for child in self.process.children():
            with suppress(psutil.NoSuchProcess):
                workers += [] if "resource_tracker" in str(child.cmdline()) else [child]
        return workers

    def client(self, **options):
        return Client(self.root, **options)

    def guest(self, **fields):
        return self.client().sign_up(**fields)

    def get(self, path, **options):
        with self.client() as client:
            return client.get(self.root + path, **options)

    def connect(self, request):
        """A raw connection on which these bytes have been sent."""
        connection = socket.create_connection(("127.0.0.1", self.port), timeout=30)
        connection.sendall(request)
        return connection

    def kill(self):
        with suppress(psutil.NoSuchProcess):
            for process in [self.process, *self.process.children(recursive=True)]:
                with suppress(psutil.NoSuchProcess):
                    process.kill()
            self.process.wait()


def raw(client, line, *headers, body=b""):
    """A request as bytes, with the client's token."""
    lines = [f"{line} HTTP/1.1", "Host: localhost", *headers]
    lines.append(f"Authorization: {client.headers['Authorization']}")
    return "\r\n".join([*lines, "", ""]).encode() + body


def answer_on(connection):
    response = HTTPResponse(connection)
    response.begin()
    return httpx.Response(response.status, headers=response.getheaders(), content=response.read())


def only_line(result):
    assert result.returncode != 0
    (line,) = (result.stdout + result.stderr).splitlines()
    return line
