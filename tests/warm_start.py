"""Starts `noughts` as a fork of a process that has imported the slow libraries already.

Importing them takes most of a command's time, and the tests run hundreds of commands. Each fork is
still a real process, which reads its own environment and sets Django up from nothing.
"""

import multiprocessing
import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import psutil

CONTEXT = multiprocessing.get_context("forkserver")
CONTEXT.set_forkserver_preload(["tests.warm_imports"])


def run_noughts(arguments, env, folder, stdout_file, stderr_file):
    """Runs in the fork, and first makes it look like a process that a shell has started."""
    multiprocessing.set_start_method("fork", force=True)  # The server's workers are then warm too.
    os.environ.clear()
    os.environ.update(env)
    os.chdir(folder)
    sys.argv = ["noughts", *arguments]
    for stream, file in [(sys.stdout, stdout_file), (sys.stderr, stderr_file)]:
        with Path(file).open("a") as output:
            os.dup2(output.fileno(), stream.fileno())

    from noughts_api.cli import main

    main()


class WarmProcess:
    """As much of `psutil.Popen` as the tests use."""

    def __init__(self, arguments, *, env, cwd, stdout_file, stderr_file):
        self.arguments = [str(argument) for argument in arguments]
        details = (self.arguments, env, cwd, stdout_file, stderr_file)
        self.fork = CONTEXT.Process(target=run_noughts, args=details)
        self.fork.start()
        self.pid = self.fork.pid

    def poll(self):
        return self.fork.exitcode

    def wait(self, timeout=None):
        self.fork.join(timeout)
        if self.fork.exitcode is None:
            raise subprocess.TimeoutExpired(self.arguments, timeout)
        return self.fork.exitcode

    def children(self, recursive=False):
        return psutil.Process(self.pid).children(recursive) if self.poll() is None else []

    def send_signal(self, number):
        if self.poll() is None:
            with suppress(ProcessLookupError):
                os.kill(self.pid, number)

    def terminate(self):
        self.fork.terminate()

    def kill(self):
        self.fork.kill()
