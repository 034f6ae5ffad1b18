"""The prompt as a front end of the flow."""

from __future__ import annotations

import asyncio
import sys
from collections.abc import Callable, Sequence
from contextlib import AsyncExitStack
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING, Any

from p2p_spades.app.background import in_background
from p2p_spades.app.nearby import HEAR_ALL_S
from p2p_spades.app.settings import Device
from p2p_spades.app.stack import Page, Stack
from p2p_spades.app.widgets import Button
from p2p_spades.errors import PROGRAM
from p2p_spades.protocol.text import tidy
from p2p_spades.store.settings import Medium
from p2p_spades.ui.plain.console import Console, LineConsole
from p2p_spades.ui.plain.pages import PagePrompt
from p2p_spades.ui.streams import is_terminal, read_line

if TYPE_CHECKING:
    from p2p_spades.app.hall.desk import Desk
    from p2p_spades.app.visit import Visit

_TYPING = [
    "Play\tType a bid as 4 or pass, and a card as QS, 10h or queen of spades.",
    "Answer\tType yes or no. In a menu, type a line's number or letter.",
    "More\tAt a table, help lists the commands, and menu opens the menu.",
]


def device(*, is_scripted: bool) -> Device:
    return Device(Medium.PLAIN, ("At this prompt", _TYPING), is_scripted)


@dataclass
class Prompt:
    """`commands` are further lines of the home menu, which end it. A terminal `can_edit` its last line."""

    commands: Sequence[Button] = ()
    can_edit: bool = False
    watch: bool = False
    returns_home = False  # so that the last line says how to resume, and a script's spare lines start nothing

    async def present(self, page: Callable[[], Page], stack: Stack, answered: asyncio.Future[Any]) -> None:
        def end_with(command: Button) -> None:
            command.run()
            answered.cancel()

        commands = [replace(each, run=partial(end_with, each)) for each in self.commands]
        if page().field:
            prompt = PagePrompt(stack, _print, page)
        else:
            prompt = PagePrompt(stack, _print, lambda: replace(page(), foot=lambda: commands))
            await asyncio.sleep(HEAR_ALL_S)  # what has been printed cannot be added to
        while not answered.done():
            await prompt.present()
            print(f"{prompt.question}>", end=" " if is_terminal(sys.stdin) else "\n", flush=True)
            if (line := await in_background(read_line)) is None:
                _print(f"`{PROGRAM} --help` lists the commands.")
                answered.cancel()
                return
            prompt.answer(tidy(line))
            if not stack.pages or stack.pages[-1].field:
                await stack.settle()

    async def attend(self, visit: Visit) -> None:
        from p2p_spades.ui.plain.player import play

        console: Console = LineConsole(scripted=visit.preferences.device.is_scripted)
        async with visit.session, AsyncExitStack() as stack:
            if self.can_edit and not visit.view.asks_nothing:
                from p2p_spades.ui.plain.prompt import PromptConsole

                console = await stack.enter_async_context(PromptConsole())
            await play(visit, console, watch=self.watch or not visit.session.has_a_player)

    async def organise(self, desk: Desk) -> None:
        from p2p_spades.ui.plain.hall import organise

        await organise(desk)


def _print(*lines: str) -> None:
    if lines:
        print(*lines, sep="\n", flush=True)
