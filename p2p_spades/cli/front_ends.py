"""Joins a node to the picked front end, and says how to resume however the game is left."""

import argparse
import contextlib
import logging
import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING

from p2p_spades.cli import chosen
from p2p_spades.cli.exits import run_async
from p2p_spades.store import Home
from p2p_spades.ui.streams import input_lines, is_terminal, on_a_terminal, write_output

if TYPE_CHECKING:
    from p2p_spades.app.launcher import LendingLauncher, Way
    from p2p_spades.app.widgets import Button
    from p2p_spades.node import Session
    from p2p_spades.tournament.event import Tournament

_log = logging.getLogger(__name__)


def sit(
    args: argparse.Namespace,
    start: "Way | None",
    *,
    name: str | None = None,
    watch: bool = False,
    commands: Sequence["Button"] = (),
    opened: Callable[[str], None] = lambda _: None,
) -> int:
    """Plays, and returns the exit status. Without `start`, opens the home screen.

    `opened` is given the link of `--ui web`.
    """
    home, ui = Home.default(), chosen.ui_from(args)
    name = name or chosen.known_name(args, home)
    launcher = _launcher(args, home, name or chosen.login_name(), ui)
    can_ask = ui == "web" or chosen.person_present(args)
    ask_name = name is None and launcher.takes_a_seat and can_ask
    _log.info("sitting down with --ui %s, --bind %s and --port %s", ui, launcher.bind, launcher.port)
    if args.auto and sys.platform != "win32":
        signal.signal(signal.SIGTTIN, signal.SIG_IGN)  # as a background job, play on without input

    if ui == "full":
        from p2p_spades.ui import full

        return run_async(full.run(launcher, start, ask_name=ask_name))
    if ui == "json":
        assert start, "a program has no home screen"
        if not callable(start):
            return run_async(_json_tournament(launcher, start))
        from p2p_spades.app.leaving import advice_after

        session = start(launcher)
        with _advising(partial(advice_after, home, session), aloud=False):
            return run_async(_json(launcher, session, watch))
    if ui == "web":
        from p2p_spades.ui.web.program import WebProgram

        def tell_of(url: str) -> None:
            opened(url)
            print(f"The game is in your browser. If none opens, go to {url}")
            print("Keep this running. Ctrl-C ends it.", flush=True)

        web = WebProgram(launcher, offline="bind" not in args)
        flow, playing = web.flow, web.run(start, tell_of, ask_name=ask_name)
    else:
        from p2p_spades.app.flow import Flow
        from p2p_spades.ui.plain import program

        flow = Flow(launcher, program.device(is_scripted=not is_terminal(sys.stdin)))
        prompt = program.Prompt(commands, can_edit=on_a_terminal() and not chosen.is_dumb(), watch=watch)
        playing = flow.run(prompt, start, ask_name=ask_name)

    with _advising(flow.advice, aloud=True):
        return run_async(playing)


@contextlib.contextmanager
def _advising(advise: Callable[[], str], *, aloud: bool) -> Iterator[None]:
    try:
        yield
    except BaseException as error:
        if advice := advise():
            error.add_note(advice)
        raise
    if aloud and (advice := advise()):
        print(advice)


def _launcher(args: argparse.Namespace, home: Home, name: str, ui: str) -> "LendingLauncher":
    from p2p_spades.app.household.household import Household
    from p2p_spades.app.launcher import LendingLauncher
    from p2p_spades.ui.web import serve

    level, pace_s = chosen.level_from(args, home), chosen.pace_from(args)
    networked = "bind" in args
    return LendingLauncher(
        home,
        name,
        bind=chosen.bind_from(args) if networked else None,
        port=args.port if networked else None,
        auto=level if args.auto is True else args.auto,
        level=level,
        accepts_unasked=ui == "json",
        is_scripted=ui == "plain" and not is_terminal(sys.stdin),
        bot_delay_s=pace_s if ui == "json" or args.auto else 0,
        autoplay_delay_s=4 * pace_s,  # about as long as a book takes to show
        pace_s=pace_s,
        takes_a_seat=not getattr(args, "seatless", False),
        household=Household(home, serve),
    )


async def _json(launcher: "LendingLauncher", session: "Session", watch: bool) -> int:
    from p2p_spades.ui import json_lines

    async with session:
        needs_input = session.has_a_player and not (launcher.auto or watch)
        return await json_lines.run(
            session, input_lines(), write_output, pace_s=launcher.pace_s, needs_input=needs_input
        )


async def _json_tournament(launcher: "LendingLauncher", event: "Tournament") -> int:
    from p2p_spades.app.hall.hall import Hall
    from p2p_spades.ui.json_lines.hall import run

    async with Hall(launcher, event) as hall:
        with _advising(lambda: hall.advice, aloud=False):
            return await run(hall, input_lines(), write_output)
