"""`--ui json`: one event a line out, one command a line in. docs/json.md is the contract."""

import json
from collections.abc import AsyncIterator, Callable
from typing import TYPE_CHECKING

from p2p_spades.app.background import in_background
from p2p_spades.errors import Trouble
from p2p_spades.table import events as ev
from p2p_spades.table.choices import Choose
from p2p_spades.ui.dialogue import QUIET_S, QUIET_WHEN_ASKED_S, InputEnded, converse
from p2p_spades.ui.streams import LINE_TOO_LONG, Overlong, has_room_for
from p2p_spades.view.json_commands import read_command
from p2p_spades.view.json_events import event_to_json

if TYPE_CHECKING:
    from p2p_spades.node import Session


async def run(
    session: "Session",
    lines: AsyncIterator[str],
    write: Callable[[bytes], None],
    *,
    pace_s: float,
    needs_input: bool,
) -> int:
    """Returns the exit status. `needs_input` is false for a watcher, and where a bot makes the choices."""
    return await converse(_OutsideProgram(session, write, pace_s, needs_input), session.events(), lines)


class _OutsideProgram:
    def __init__(
        self, session: "Session", write: Callable[[bytes], None], pace_s: float, needs_input: bool
    ) -> None:
        self._session, self._write, self._pace_s, self._needs_input = session, write, pace_s, needs_input
        # The table runs ahead of what has been written, and a choice must never answer a turn not yet seen.
        self._asked = False
        self._offered = b""
        self._seat: int | None = None
        self.wants_line = True
        self.status: int | None = None

    def patience_s(self, input_ended: bool) -> float | None:
        if not (input_ended and self._needs_input):
            return None
        return QUIET_WHEN_ASKED_S if self._asked else QUIET_S + self._pace_s

    def give_up(self) -> None:
        raise InputEnded

    async def on_event(self, event: ev.Event) -> None:
        line = json.dumps(event_to_json(event)).encode() + b"\n"
        if isinstance(event, ev.Offers):
            if line == self._offered:  # only a reason has changed, or a choice that has no command
                return
            self._offered = line
        if has_room_for(line):
            self._write(line)
        else:  # off the loop, so that a program that is slow to read does not make this player look away
            await in_background(lambda: self._write(line))
        match event:
            case ev.Seated(seat=seat) | ev.Reseated(yours=seat):
                self._seat = seat
                self._needs_input &= seat is not None or isinstance(event, ev.Reseated)
            case ev.Paused(seat) if seat == self._seat:
                self.status = 0
            case ev.Turn():
                self._asked = self._needs_input = True
            case ev.TurnEnded():
                self._asked, self.wants_line = False, True
            case ev.Refused():
                self.wants_line = True
            case ev.Over():
                self.status = 0
            case ev.Cheat():
                self.status = 1

    async def on_line(self, line: str) -> None:
        try:
            if isinstance(line, Overlong):
                raise Trouble(LINE_TOO_LONG)
            choice = read_command(line)
        except Trouble as refusal:
            await self.on_event(ev.Refused(str(refusal)))
            return
        if isinstance(choice, Choose) and not self._asked:
            await self.on_event(ev.Refused("It is not your turn."))
        else:
            self.wants_line = not isinstance(choice, Choose)  # until the table has taken or refused it
            self._session.send(choice)
