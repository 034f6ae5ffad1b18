"""A tournament on a phone that is at no table: what is next, a partner to pick, and games to watch."""

from functools import partial

from p2p_spades.app.hall import board
from p2p_spades.app.hall.hall import Hall
from p2p_spades.app.hall.organising import Organising
from p2p_spades.app.household.member import Member
from p2p_spades.app.stack import Stack
from p2p_spades.app.widgets import Button, Paragraph, Run, Widget
from p2p_spades.tournament import entries
from p2p_spades.tournament.event import Entrant
from p2p_spades.view import tournament_words as words


class EntrantPages:
    def __init__(self, hall: Hall, member: Member, stack: Stack) -> None:
        self._hall, self._member, self._stack = hall, member, stack

    @property
    def entrant(self) -> Entrant | None:
        return next((each for each in self._hall.placed if each.person in self._member.phone.persons), None)

    def body(self) -> list[Widget]:
        """For somebody who has entered, or below the way in for somebody who has not."""
        hall, entrant = self._hall, self.entrant
        news = words.own_news(hall.event, entrant) if entrant else []
        is_spare = hall.is_open and entrant and entrant in hall.event.spare
        return [
            *board.headline(hall),
            *(Paragraph(line, "main") for line in news),
            *(Organising(hall, self._stack).main() if self._organises else []),
            *self.organising(),
            *(self._partners(entrant) if is_spare and entrant and hall.event.team_size > 1 else []),
            *self.watching(),
            *board.under_the_headline(hall),
            *board.games_and_rules(hall, self._stack),
            *([Button("Take my name off the list", self._leave, "leave")] if is_spare else []),
        ]

    def menu(self) -> list[Button]:
        """For a seat's."""
        show = self._stack.opening(self._hall.event.title, partial(board.board, self._hall))
        return [Button("The tournament", show, "cup"), *self.organising()]

    def organising(self) -> list[Button]:
        def controls() -> list[Widget]:
            return Organising(self._hall, self._stack).controls() if self._organises else []

        return [Button("Organise", self._stack.opening("Organise", controls), "rules")] * self._organises

    def watching(self) -> list[Button]:
        def games() -> list[Widget]:
            return [
                Button(
                    words.meeting(self._hall.event, table.game.teams),
                    self._stack.closing(partial(self._member.watch, table.view)),
                    "tv",
                )
                for table in self._hall.tables
                if table.view.sitting
            ] or [Paragraph("No game is being played just now.", "quiet")]

        return [Button("Watch a game", self._stack.opening("Watch a game", games), "tv")] * bool(
            self._hall.tables
        )

    @property
    def _organises(self) -> bool:
        return self._hall.is_open and self._hall.event.organiser in self._member.phone.persons

    def _partners(self, entrant: Entrant) -> list[Widget]:
        event = self._hall.event
        paired = [each for pair in entries.pairs(event) for each in pair]
        undo = Button("Have my partner drawn instead", self._asking(""))
        if entrant in paired:
            return [Paragraph(f"Your partner is {entrant.wants}.", "good"), undo]
        asking = [
            Button(
                f"Play with {each.name}",
                self._asking(each.name),
                "people",
                is_main=True,
                detail=f"{each.name} has asked you",
            )
            for each in event.spare
            if each.wants == entrant.name
        ]
        asked: list[Widget] = [
            Paragraph(f"You have asked {entrant.wants}, who must say yes on their phone."),
            undo,
        ]
        picking = self._stack.opening("Pick a partner", self._others)
        return [
            *asking,
            *(asked if event.called(entrant.wants) in event.spare else []),
            Button("Pick a partner", picking, "people", detail="Otherwise one is drawn for you"),
        ]

    def _others(self) -> list[Widget]:
        event = self._hall.event
        taken = [self.entrant, *(each for pair in entries.pairs(event) for each in pair)]
        names = sorted(
            (each.name for each in event.spare if each.person and each not in taken), key=str.casefold
        )
        return [Button(f"Ask {name}", self._asking(name)) for name in names] or [
            Paragraph("Nobody else is free yet.", "quiet")
        ]

    def _asking(self, name: str) -> Run:
        def ask() -> None:
            if entrant := self.entrant:
                self._hall.change(entries.ask_partner(self._hall.event, entrant, name))

        return self._stack.closing(ask)

    def _leave(self) -> None:
        if entrant := self.entrant:
            self._hall.change(entries.leave(self._hall.event, entrant))
