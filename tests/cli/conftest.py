import json
import logging
import os
import shutil
import signal
import socket
import subprocess
import sys
from contextlib import ExitStack
from typing import NamedTuple

import pytest

from p2p_spades.cli import main

PROGRAM = [sys.executable, "-m", "p2p_spades"]
QUICK = ["--hands", "1", "--level", "steady"]


class Ran(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def run(capfd):
    """Runs a command in this process, with no input, which is far quicker than starting another."""
    handlers = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)}
    log_handlers = list(logging.getLogger().handlers)

    def run(*arguments):
        try:
            status = main([str(argument) for argument in arguments])
        except SystemExit as leaving:
            status = leaving.code
        return Ran(status, *capfd.readouterr())

    yield run
    logging.getLogger().handlers[:] = log_handlers
    for number, handler in handlers.items():
        signal.signal(number, handler)


class Process(subprocess.Popen):
    def __init__(self, *arguments, **environment):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        environment = os.environ | {"PYTHONIOENCODING": "utf-8", "PYTHONUNBUFFERED": ""} | environment
        super().__init__([*PROGRAM, *map(str, arguments)], **pipes, encoding="utf-8", env=environment)

    def tell(self, line):
        print(json.dumps(line) if isinstance(line, dict) else line, file=self.stdin, flush=True)

    def line_with(self, *texts):
        for line in self.stdout:
            if any(text in line for text in texts):
                return line
        raise AssertionError(f"It ended before printing {texts}: {self.stderr.read()}")

    def event(self, *kinds):
        return json.loads(self.line_with(*(f'"event": "{kind}"' for kind in kinds)))

    def outcome(self):
        """Waits for it to end by itself, with its input still open."""
        out = "" if self.stdout.closed else self.stdout.read()
        return Ran(self.wait(), out, self.stderr.read())

    def given(self, text):
        out, err = self.communicate(text)
        return Ran(self.returncode, out, err)


@pytest.fixture
def start():
    """Starts real processes, and leaves none running."""
    with ExitStack() as stack:

        def start(*arguments, **environment):
            process = stack.enter_context(Process(*arguments, **environment))
            stack.callback(process.kill)
            return process

        yield start


@pytest.fixture
def silent_port():
    """A port that is ours for both UDP and TCP, and at which nothing answers."""
    for _ in range(20):
        with socket.create_server(("127.0.0.1", 0)) as tcp, socket.socket(type=socket.SOCK_DGRAM) as udp:
            try:
                udp.bind(tcp.getsockname())
            except OSError:
                continue
            yield udp
            return


@pytest.fixture(scope="session")
def played_home(tmp_path_factory):
    home = tmp_path_factory.mktemp("played")
    command = ["solo", "--name", "Ann", "--auto", "--level", "steady", "--rules", "standard", "--hands", 2]
    ran = Process(*command, "--ui", "json", P2P_SPADES_HOME=str(home)).given("")
    assert ran.status == 0, ran.err
    return home, [json.loads(line) for line in ran.out.splitlines()]


class Played(NamedTuple):
    record: str
    events: list

    def of_kind(self, kind):
        return [event for event in self.events if event["event"] == kind]


@pytest.fixture
def played(played_home):
    """This test's home holds game 1: two hands, finished, with Ann in seat 0."""
    home, events = played_home
    shutil.copytree(home, os.environ["P2P_SPADES_HOME"])
    return Played(events[-1]["record"], events)


@pytest.fixture
def imported(run, played, tmp_path, monkeypatch):
    """This test's home holds only that game's record, which cannot tell that it was practice."""
    monkeypatch.setenv("P2P_SPADES_HOME", str(tmp_path / "importer"))
    assert run("import", played.record).status == 0
