"""What the organiser can do, on the computer or on a phone."""

import os
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from random import Random

from p2p_spades.app.hall.hall import Hall
from p2p_spades.app.hall.printing import save_page
from p2p_spades.app.rules_form import RulesForm
from p2p_spades.app.stack import Stack
from p2p_spades.app.widgets import Button, Field, Paragraph, Run, Select, Widget
from p2p_spades.engine import Rules
from p2p_spades.engine.wording import counted, describe, listed
from p2p_spades.protocol.text import MAX_TITLE_CHARS, check_title
from p2p_spades.tournament import entries, running
from p2p_spades.tournament.event import MAX_TEAMS, ROUND_ROBIN, Entrant, Game, Tournament
from p2p_spades.view import tournament_words as words

Change = Callable[[Tournament], Tournament]


def start(event: Tournament) -> Tournament:
    return entries.start(event, Random(os.urandom(16)))


class Organising:
    """A change is made to the tournament as it is at the tap, and not as it was when the page opened."""

    def __init__(self, hall: Hall, stack: Stack) -> None:
        self._hall, self._stack = hall, stack

    @property
    def _event(self) -> Tournament:
        return self._hall.event

    def main(self) -> list[Button]:
        """The one thing that everybody waits for, if there is one."""
        if not self._event.has_begun:
            return [
                Button(
                    "Start the tournament", self._ask_to_start, "resume", is_main=True, key="S", short="Start"
                )
            ]
        go_on = self._doing(partial(replace, is_paused=False))
        return [
            Button("Go on with every game", go_on, "resume", is_main=True, key="S", short="Go on")
        ] * self._event.is_paused

    def controls(self) -> list[Widget]:
        event = self._event
        if self._hall.is_over:
            return [self._printing()]
        return [
            *self.main(),
            *(self._during() if event.has_begun else self._before()),
            Button(f"Name it: {event.title}", self._ask_for_a_title, "rules", id="title"),
            self._listing("Let a phone organise too", "phone", self._organisers),
            Button("Call it off", self._ask_to_call_it_off, "leave"),
        ]

    def _before(self) -> list[Widget]:
        event = self._event

        def setting(key: str) -> Callable[[object], None]:
            return lambda value: self._hall.change(entries.set_up(self._event, **{key: value}))

        def select(label: str, key: str, values: dict[str, object], detail: str = "") -> Select:
            chosen = next((word for word, each in values.items() if each == getattr(event, key)), "")
            return Select(label, values, chosen, setting(key), detail=detail)

        formats: dict[str, object] = {name: each for each, (name, _) in words.FORMATS.items()}
        league = [
            select("Rounds", "rounds", {"all": 0, **{str(count): count for count in range(1, MAX_TEAMS)}}),
            select("Play-off", "play_off", {"none": 0, "the top two": 2, "the top four": 4}),
        ]
        return [
            select("Format", "format", formats, f"{words.FORMATS[event.format][1]}."),
            *(league if event.format == ROUND_ROBIN else []),
            Button(
                "The rules, and a game's length", self._change_rules, "rules", detail=describe(event.rules)[0]
            ),
            Button("Enter a bot", lambda: self._hall.change(entries.add_bots(self._event)), "bot"),
            self._listing("Take somebody off the list", "people", self._removals),
        ]

    def _during(self) -> list[Widget]:
        pausing = Button("Pause everything", self._doing(partial(replace, is_paused=True)), "more")
        late = [
            Button(
                f"Admit {listed(self._names_of(players))}",
                self._doing(partial(entries.admit, players=players)),
                "plus",
            )
            for players in entries.late_teams(self._event)
        ]
        return [
            *([] if self._event.is_paused else [pausing]),
            *late,
            self._listing("Replace a player", "people", self._players),
            self._listing("Award a game", "cup", self._awards),
            self._listing("Withdraw a team", "leave", self._withdrawals),
            self._printing(),
        ]

    def _names_of(self, players: Sequence[Entrant]) -> list[str]:
        return [*(each.name for each in players), *["a bot"] * (self._event.team_size - len(players))]

    def _doing(self, change: Change) -> Run:
        def run() -> None:
            self._hall.change(change(self._event))
            self._stack.close_all()

        return run

    def _once_sure(self, label: str, text: str, change: Change) -> Button:
        return Button(label, partial(self._stack.confirm, f"{label}?", text, "Yes", self._doing(change)))

    def _listing(self, title: str, icon: str, items: Callable[[], Sequence[Widget]]) -> Button:
        body = self._stack.opening(title, lambda: items() or [Paragraph("There is none just now.", "quiet")])
        return Button(title, body, icon)

    def _ask_to_start(self) -> None:
        teams = start(self._event).teams
        left_out = len(self._event.people) - sum(bool(each.person) for team in teams for each in team.players)
        spare = f" There is no room for {left_out} who came last." if left_out else ""
        what = f"{words.format_words(self._event)}, for {counted(len(teams), 'team')}."
        text = f"{what} The first games are dealt at once.{spare}"
        self._stack.confirm("Start the tournament?", text, "Yes, start", self._doing(start))

    def _ask_for_a_title(self) -> None:
        def take(typed: str) -> None:
            self._hall.change(replace(self._event, title=check_title(typed)))

        self._stack.ask("Name the tournament", "", Field("Its name", "Save", take, MAX_TITLE_CHARS))

    def _ask_to_call_it_off(self) -> None:
        def call_off() -> None:
            self._hall.change(replace(self._event, is_closed=True))
            self._hall.leave()

        text = "Every table closes, and it is no longer offered for resuming. Its finished games still count."
        self._stack.confirm("Call the tournament off?", text, "Yes, call it off", call_off)

    def _change_rules(self) -> None:
        def take(rules: Rules, hints: bool) -> None:
            self._hall.change(entries.set_up(self._event, rules=rules, hints=hints))

        home, event = self._hall.launcher.home, self._event
        RulesForm(
            self._stack, home, "Use these rules", take, event.rules, event.hints, is_at_a_table=True
        ).open()

    def _removals(self) -> list[Button]:
        return [
            Button(f"Take {each.name} off", self._doing(partial(entries.leave, entrant=each)))
            for each in self._event.spare
        ]

    def _organisers(self) -> list[Button]:
        members = self._hall.household.members.values()
        here = {each.person: each.phone.name for each in members if each.phone.name and not each.is_quiet}
        labels = {person: f"{name}'s phone" for person, name in here.items()} | {b"": "Only the computer"}
        return [
            Button(label, self._doing(partial(replace, organiser=person)), id=person.hex())
            for person, label in labels.items()
            if person != self._event.organiser
        ]

    def _players(self) -> list[Button]:
        def heirs(old: Entrant) -> list[Button]:
            text = "A game that has begun goes on with the same cards, under the old name."
            return [
                self._once_sure(
                    f"Put {new.name if new else 'a bot'} in for {old.name}",
                    text,
                    partial(entries.substitute, old=old, new=new),
                )
                for new in (*self._event.spare, *[None] * bool(old.person))
            ]

        players = (each for team in self._event.teams if not team.is_withdrawn for each in team.players)
        return [self._listing(f"Replace {each.name}", "", partial(heirs, each)) for each in players]

    def _awards(self) -> list[Button]:
        def giving(game: Game, team: int, other: int) -> Button:
            winners, losers = (words.team_name(self._event, each) for each in (team, other))
            text = f"Their game against {losers} stops. It is marked as awarded, and brings no points."
            return self._once_sure(
                f"Award it to {winners}", text, partial(running.award, game=game, team=team)
            )

        due = [each for each in self._event.games if not each.is_over]
        return [giving(game, *teams) for game in due for teams in (game.teams, game.teams[::-1])]

    def _withdrawals(self) -> list[Button]:
        text = "Their results stand, and the games that they have left are lost. This cannot be undone."
        return [
            self._once_sure(
                f"Withdraw {words.team_name(self._event, at)}", text, partial(running.withdraw, team=at)
            )
            for at, team in enumerate(self._event.teams)
            if not team.is_withdrawn
        ]

    def _printing(self) -> Button:
        def save() -> None:
            path = save_page(self._hall.launcher.home, self._event)
            text = f"It is on the computer, at {path}. Open it in a browser to print it."
            self._stack.opening("A page to print", lambda: [Paragraph(text)])()

        return Button("Save a page to print", save, "scores")
