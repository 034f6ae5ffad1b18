"""`open`: the home screen in a browser, once for each home. A double-click on the one file runs it."""

import argparse
from contextlib import suppress
from pathlib import Path

from filelock import BaseFileLock, Timeout

from p2p_spades.cli import options
from p2p_spades.cli.front_ends import sit
from p2p_spades.errors import Trouble
from p2p_spades.store import Home
from p2p_spades.store.disk import explained, lock_for, write_atomically
from p2p_spades.ui.own_browser import open_in_a_browser


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "examples:\n  p2p-spades open"
    options.add_network_options(parser)
    parser.set_defaults(run=_run, ui="web", name=None, auto=None, level=None, pace=None)


def _run(args: argparse.Namespace) -> int:
    home = Home.default()
    home.make()
    path, lock = home.link_path, lock_for(home.link_path)

    def leave_the_link(url: str) -> None:
        with suppress(Trouble):  # a full disk is told of when a game needs it
            write_atomically(path, url.encode(), private=True)

    with explained("write", path):
        if not _take(lock):
            return _show_the_one_running(path)
        path.unlink(missing_ok=True)  # an earlier run's
    try:
        return sit(args, None, opened=leave_the_link)
    finally:
        lock.release()


def _take(lock: BaseFileLock) -> bool:
    with suppress(Timeout):
        lock.acquire(0)
    return lock.is_locked


def _show_the_one_running(path: Path) -> int:
    if path.exists():
        url = path.read_text(encoding="utf-8")
        print(f"The game is running already. If no browser opens, go to {url}", flush=True)
        open_in_a_browser(url)
    else:
        print("The game is starting already, and will open in your browser.")
    return 0
