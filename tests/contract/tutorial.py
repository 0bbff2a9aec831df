"""Reads the tutorial's blocks of code, and types its sessions into real terminals."""

import os
import re
import signal
import subprocess
from contextlib import suppress
from typing import NamedTuple

from tests.client import eventually
from tests.servers import ROOT

PAGE = ROOT / "docs" / "apps" / "tutorial.md"
# The tutorial shows an example of each of these, and the reader gets another.
VARIES = re.compile(r"\w{4}-\w{4}-\w{4}|whsec_[\w+/=]+")


class Block(NamedTuple):
    language: str
    terminal: str
    text: str


def blocks_of(page):
    found = re.findall(r"^```(\w+) ?(\w*)\n(.*?)^```", page, re.DOTALL | re.MULTILINE)
    return [Block(*one) for one in found]


def save(block, folder):
    """Saves a block of TypeScript under the name on its first line."""
    name = re.match(r"// (\w+\.ts)\n", block.text)[1]
    (folder / name).write_text(block.text)


class Terminal:
    """Runs one command at a time. `real_values` maps the tutorial's examples to this run's own."""

    def __init__(self, screen, env, real_values):
        self.screen = screen
        self.env = env
        self.real_values = real_values
        self.process = None
        self.lines_read = 0

    def follow(self, session, folder):
        for line in session.splitlines():
            if line.startswith("$ "):
                self.start(self.with_real_values(line[2:]), folder)
            elif line.startswith("> "):
                self.process.stdin.write(self.with_real_values(line[2:]) + "\n")
            elif line == "^C":
                self.check_nothing_else_happened()
                self.stop()
            else:
                self.expect(line)

    def with_real_values(self, text):
        return VARIES.sub(lambda shown: self.real_values[shown[0]], text)

    def start(self, command, folder):
        if self.process:
            self.process.wait(120)
            self.check_nothing_else_happened()
            self.stop()
        self.lines_read = 0
        with self.screen.open("w") as output:
            self.process = subprocess.Popen(
                command,
                shell=True,
                cwd=folder,
                env=self.env,
                text=True,
                bufsize=1,
                stdin=subprocess.PIPE,
                stdout=output,
                stderr=output,
                start_new_session=True,
            )

    def printed(self):
        return self.screen.read_text().split("\n")[:-1]

    def expect(self, shown):
        """The next line must be just the one that the tutorial shows."""
        eventually(lambda: len(self.printed()) > self.lines_read, 60)
        real = self.printed()[self.lines_read]
        self.lines_read += 1
        assert VARIES.sub("*", real) == VARIES.sub("*", shown), self.screen.read_text()
        self.real_values.update(zip(VARIES.findall(shown), VARIES.findall(real), strict=True))

    def check_nothing_else_happened(self):
        """The command has not failed, and has printed no line that the tutorial leaves out."""
        if self.process:
            # An app that is meant to keep running gets a moment in which to crash or print more.
            with suppress(subprocess.TimeoutExpired):
                self.process.wait(1)
            assert self.process.poll() in (None, 0), self.screen.read_text()
            assert self.printed()[self.lines_read :] == [], self.screen.read_text()

    def stop(self):
        if self.process:
            with suppress(ProcessLookupError):
                os.killpg(self.process.pid, signal.SIGKILL)
            self.process.communicate()
            self.process = None
