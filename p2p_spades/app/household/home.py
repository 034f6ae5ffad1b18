"""A phone's home: its page while it has no seat, and the same entries in its menus."""

from collections.abc import Callable
from functools import partial

from p2p_spades.app.hall.entrant import EntrantPages
from p2p_spades.app.help import open_how_to_play
from p2p_spades.app.household.member import Member
from p2p_spades.app.launcher import Start
from p2p_spades.app.past_games import OwnPastGames, tally_entry
from p2p_spades.app.practice import learning_entries
from p2p_spades.app.settings import name_field
from p2p_spades.app.stack import Page, Stack
from p2p_spades.app.widgets import Button, Field, Heading, Paragraph, Run, Widget
from p2p_spades.errors import Trouble
from p2p_spades.protocol.text import folded, unique_name
from p2p_spades.table import events as ev
from p2p_spades.view import phone_codes
from p2p_spades.view.view import View

TRUST = "Your seat runs on the computer that showed the code. Its owner could see your hand."
NO_TABLE = "No table is open. Open or resume one on the computer, and it will be here."


def _while_away(view: View) -> str:
    if view.ending:
        return "The game is over."
    if view.sitting and (seat := view.sitting.former_seat) is not None:
        return f"{view.names[seat]} has your seat now. The game goes on, and you can watch."
    if view.seat is None:
        return "The others have gone on, and you have no seat just now."
    return (
        "The game is saved, and your seat is kept."
        if view.sitting
        else "Your seat is kept for the next game."
    )


class PhoneHome:
    """`take_digits` enters by a code that is shown now, or raises `Trouble`."""

    def __init__(self, member: Member, take_digits: Callable[[str], object]) -> None:
        self._member, self._household, self._take_digits = member, member.household, take_digits

    def page(self) -> Page:
        member, name = self._member, self._member.phone.name
        if hall := self._household.hall:
            return Page(hall.event.title, self._body)
        if member.seat:
            return Page(
                "The game is paused" if member.seat.view.people.paused else "You are away", self._body
            )
        return Page(f"Hello, {name}" if name else "Spades", self._body)

    def way_to_the_table(self, stack: Stack) -> list[Button]:
        """For a menu over anything but the seat itself."""
        member = self._member
        if member.seat:
            return [self.back_to_the_seat()]
        sit = self._sit_down if member.phone.name else member.go_to_its_seat
        home = Button("Home", stack.closing(member.go_to_its_seat), "back")
        may_come = self._has_a_table and not member.place
        return [Button(self._way_in, stack.closing(sit), "people"), home] if may_come else [home]

    def back_to_the_seat(self) -> Button:
        seat = self._member.seat
        label = "Go to the table" if seat and seat.view.seat is None else "Back to my seat"
        return Button(label, self._member.go_to_its_seat, "resume", is_main=True)

    def entries(self, stack: Stack) -> list[Button]:
        member = self._member

        def going(start: Start) -> Run:
            return stack.closing(partial(member.take_up, start))

        show = Button(
            "Show the table",
            stack.closing(member.show_the_table),
            "tv",
            detail="For a TV or a tablet: no hands",
        )
        own = []
        if name := member.phone.name:
            games = OwnPastGames(stack, self._household.home, going, name, member.phone.persons)
            practise, learn = learning_entries(stack, member.preferences, member.take_up)
            own = [Button("My past games", games.open, "scores", detail="Replay and review"), learn, practise]
        return [*([] if member.phone.shows_the_table and not member.pastime else [show]), *own]

    def digits(self, stack: Stack) -> Button:
        field = Field("The six digits", "Go on", self._take_digits, most=12, is_digits=True)
        text = "They are beside a code, on the computer's screen or on a phone."
        return Button("Type six digits", partial(stack.ask, "Type six digits", text, field), "phone")

    @property
    def _has_a_table(self) -> bool:
        lender = self._household.lender
        return bool(lender and lender.takes_newcomers)

    @property
    def _way_in(self) -> str:
        return "Enter the tournament" if self._household.hall else "Sit down"

    def _body(self) -> list[Widget]:
        member, stack, home = self._member, self._member.stack, self._household.home
        news = _while_away(member.seat.view) if member.seat else member.news or self._household.news
        view, hall = self._household.public_view, self._household.hall
        if self._has_a_table and view.people.paused and view.sitting and not (member.seat or view.ending):
            news = view.sitting.say(ev.Paused(min(view.people.paused)))
        rules = hall.event.rules if hall else view.rules
        how_to_play = partial(open_how_to_play, stack, member.preferences, rules)
        return [
            *([Paragraph(news)] if news else []),
            *self._coming_to_the_table(),
            *(EntrantPages(hall, member, stack).body() if hall else []),
            *self.entries(stack),
            tally_entry(stack, home),
            Button("Settings", stack.opening("Settings", self._settings), "rules"),
            Button("How to play", how_to_play, "help"),
            self.digits(stack),
        ]

    def _coming_to_the_table(self) -> list[Widget]:
        member, view = self._member, self._household.public_view
        if member.seat:
            return [self.back_to_the_seat()]
        if member.place or (self._household.hall and not self._has_a_table):
            return []
        if not self._has_a_table:
            asking = [] if member.phone.name else [name_field("Your name", "Go on", member.name_itself)]
            return [Paragraph(NO_TABLE, "quiet"), *asking]
        if not member.phone.name:
            return [name_field("Your name", self._way_in, self._sit_down)]
        if self._household.hall:
            return [Button(self._way_in, self._sit_down, "people", is_main=True)]
        if view.lobby and any(view.lobby.occupants):
            detail = f"At {view.lobby.table}'s table"
        else:
            detail = "Watch, wait in line, or ask for a seat" if view.sitting else "You will be the host"
        return [Button("Sit down", self._sit_down, "people", is_main=True, detail=detail)]

    def _settings(self) -> list[Widget]:
        """One person has one name at a table."""
        member = self._member
        name = name_field("My name", "Save", member.name_itself, member.phone.name or "")
        return [
            *([] if member.place else [name]),
            *member.preferences.controls(at_a_table=True),
            Paragraph(TRUST, "quiet"),
        ]

    def _sit_down(self, name: str | None = None) -> None:
        member, lender = self._member, self._household.lender
        if not (lender and self._has_a_table):
            raise Trouble(NO_TABLE)
        name = name or member.phone.name or ""
        member.go_to_its_seat()
        if member.place:
            return
        names = [each.name for each in lender.placed]
        if namesake := next((each for each in names if folded(each) == folded(name)), None):
            self._ask_who(namesake, unique_name(name, names))
        else:
            member.name_itself(name)
            lender.sit(member.phone.persons, name)
            member.news = ""

    def _ask_who(self, name: str, another: str) -> None:
        stack = self._member.stack
        body: list[Widget] = [
            Heading(f"If you are that {name}"),
            Paragraph(phone_codes.how_to_get_a_seat_back(name, is_a_tournament=bool(self._household.hall))),
            self.digits(stack),
            Heading("If you are somebody else"),
            Button(f"{self._way_in} as {another}", partial(self._sit_down, another), "people"),
        ]
        stack.open(
            Page(
                f"{name} is {'in the tournament' if self._household.hall else 'at the table'} already",
                lambda: body,
            )
        )
