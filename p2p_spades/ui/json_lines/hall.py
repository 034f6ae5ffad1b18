"""A tournament under `--ui json`. The end of the input is not its end, as its players have phones."""

import asyncio
import json
from collections.abc import AsyncIterator, Callable
from dataclasses import replace
from functools import partial

from p2p_spades.app.background import in_background
from p2p_spades.app.hall.hall import Hall
from p2p_spades.app.hall.organising import start
from p2p_spades.errors import Trouble
from p2p_spades.table import events as ev
from p2p_spades.tournament import entries, running
from p2p_spades.tournament.event import Entrant
from p2p_spades.view.json_events import event_to_json
from p2p_spades.view.snapshot import Json
from p2p_spades.view.tournament_json import entrants_event, result_events, standings_event

_COMMANDS = (
    "A command is one JSON object, with start, add_bot, pause, admit, replace, award, withdraw or phones."
)


async def run(hall: Hall, lines: AsyncIterator[str], write: Callable[[bytes], None]) -> int:
    reporter = _Reporter(hall)
    await hall.until_left(reporter.obey(lines), reporter.write_all(write))
    return 0


class _Reporter:
    def __init__(self, hall: Hall) -> None:
        self._hall = hall
        self._unwritten: asyncio.Queue[Json] = asyncio.Queue()
        self._put = self._unwritten.put_nowait
        self._entrants: Json = {}
        self._told: set[bytes] = set()
        for event in (hall.code, ev.Notice(hall.notice) if hall.notice else None):
            self._tell_of(event)
        if history := result_events(hall.event, hall.launcher.home.path):
            self._told = set(history)
            for line in (event_to_json(ev.Replaying()), *history.values(), event_to_json(ev.CaughtUp())):
                self._put(line)
        self._tell(None)
        if history:
            self._put(standings_event(hall.event))
        hall.listeners.append(self._tell)

    async def write_all(self, write: Callable[[bytes], None]) -> None:
        """Off the loop, so that a program that is slow to read holds no table up."""
        while True:
            line = await self._unwritten.get()
            await in_background(partial(write, json.dumps(line).encode() + b"\n"))
            if line.get("final"):
                return self._hall.leave()

    async def obey(self, lines: AsyncIterator[str]) -> None:
        async for line in lines:
            try:
                self._carry_out(json.loads(line))
            except (ValueError, RecursionError):
                self._tell(ev.Refused(_COMMANDS))
            except Trouble as refusal:
                self._tell(ev.Refused(str(refusal)))

    def _tell_of(self, event: ev.Event | None) -> None:
        if event:
            self._put(event_to_json(event))

    def _tell(self, event: ev.Event | None) -> None:
        tournament = self._hall.event
        self._tell_of(event)
        if (entrants := entrants_event(tournament)) != self._entrants:
            self._entrants = entrants
            self._put(entrants)
        if sum(each.is_over for each in tournament.games) > len(self._told):
            results = result_events(tournament, self._hall.launcher.home.path)
            for line in (
                *(each for table, each in results.items() if table not in self._told),
                standings_event(tournament),
            ):
                self._put(line)
            self._told = set(results)

    def _carry_out(self, command: object) -> None:
        hall, event = self._hall, self._hall.event
        match command:
            case {"start": True}:
                hall.change(start(event))
            case {"add_bot": True} if not event.has_begun:
                hall.change(entries.add_bots(event))
            case {"pause": bool(is_paused)}:
                hall.change(replace(event, is_paused=is_paused))
            case {"admit": str(name)}:
                late = self._called(name)
                hall.change(
                    entries.admit(
                        event, next((each for each in entries.late_teams(event) if late in each), [late])
                    )
                )
            case {"replace": str(name), **rest}:
                heir = self._called(str(rest["to"])) if rest.get("to") else None
                hall.change(entries.substitute(event, self._called(name), heir))
            case {"award": str(name)}:
                team = self._team_of(name)
                if not (due := [each for each in event.games if team in each.teams and not each.is_over]):
                    raise Trouble(f"{name} has no game just now.")
                hall.change(running.award(event, due[0], team))
            case {"withdraw": str(name)}:
                hall.change(running.withdraw(event, self._team_of(name)))
            case {"phones": False}:
                hall.door.hide_code()
            case {"phones": True}:
                hall.door.show_code()
            case {"phones": str(name)} if self._called(name).person:
                hall.door.show_code(self._called(name))
            case _:
                raise Trouble(_COMMANDS)

    def _called(self, name: str) -> Entrant:
        if entrant := self._hall.event.called(name):
            return entrant
        raise Trouble("Nobody of that name is in the tournament.")

    def _team_of(self, name: str) -> int:
        if (team := self._hall.event.team_of(self._called(name))) is None:
            raise Trouble(f"{name} is in no team.")
        return team
