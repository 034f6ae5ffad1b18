"""One session, from the door to leaving: events go in at a person's pace, and choices come out."""

import asyncio
from collections.abc import AsyncGenerator, AsyncIterator, Awaitable, Callable, Iterable, Mapping
from contextlib import AsyncExitStack, aclosing, asynccontextmanager
from functools import partial

from p2p_spades.app.settings import Preferences
from p2p_spades.app.stack import Confirmation, Stack
from p2p_spades.app.widgets import Button, Run, Widgets
from p2p_spades.node import Session
from p2p_spades.protocol.look import Look
from p2p_spades.table import choices as ch
from p2p_spades.table import events as ev
from p2p_spades.view import prompts, words
from p2p_spades.view.coaching import Dismissed
from p2p_spades.view.forced_cards import ForcedCards
from p2p_spades.view.looks import look_written
from p2p_spades.view.pacing import paced
from p2p_spades.view.phone_codes import code_label
from p2p_spades.view.questions import Offer
from p2p_spades.view.view import View


class Visit:
    """A phone's seat replaces `leave`, and a browser the `codes` for phones, which are by their labels.

    `more` are further entries of the menu. `way_back` is for a phone, which has no command to type.
    """

    def __init__(
        self, session: Session, preferences: Preferences, *, asks_nothing: bool = False, way_back: str = ""
    ) -> None:
        self.session, self.preferences, self.way_back = session, preferences, way_back
        self.view = View(session.send, asks_nothing=asks_nothing)
        if not preferences.device.is_scripted:
            self.view.forced_cards = ForcedCards(
                lambda: self.preferences.pace_s, lambda: self.preferences.settings.play_forced_cards
            )
        self.stack = Stack()
        self.leave: Run = self.end
        self.codes: Callable[[], Mapping[str, Run]] = self._offered_codes
        self.more: Widgets = tuple
        self.way_out = "Leave"  # under a result
        self.has_ended = self.caught_a_cheat = self.has_learnt = False
        self._look: Look | None = None
        self._deadline: asyncio.Timeout | None = None

    @property
    def how_to_resume(self) -> str | None:
        """Where there is a game to come back to."""
        sitting = self.view.sitting
        if sitting and not sitting.ending and (sitting.has_played or self.view.lent_to):
            return self.way_back or words.how_to_resume(
                self.session.game_number, self.session.name_to_resume_by
            )
        return None

    def choosing(self, choice: ch.Choice) -> Run:
        return self.stack.closing(self.carefully(choice, partial(self.view.choose, choice)))

    def carefully(self, choice: ch.Choice | None, run: Run) -> Run:
        """It asks first, where that choice gives something up."""
        if isinstance(choice, ch.CarryOn) and (choice.forfeit or not self.view.people.invited):
            text = prompts.giving_up(forfeit=choice.forfeit)
            return partial(self.stack.confirm, "Carry on at a new table?", text, "Yes, carry on", run)
        if isinstance(choice, ch.HandOver) and choice.seat == self.view.seat:
            text = f"{choice.to} will play it from now on, and you will watch."
            return partial(self.stack.confirm, "Hand your seat over?", text, "Yes, hand it over", run)
        return run

    def buttons(self, offers: Iterable[Offer], icon: str = "") -> list[Button]:
        return [Button(label, self.choosing(choice), icon, id=repr(choice)) for label, choice in offers]

    def events(
        self, source: AsyncIterator[ev.Event] | None = None
    ) -> aclosing[AsyncGenerator[ev.Event, None]]:
        return aclosing(paced(source or self.session.events(), lambda: self.preferences.pace_s))

    def take_in(self, event: ev.Event) -> None:
        view, was_in_a_lobby = self.view, self.view.lobby is not None
        view.apply(event)
        self.caught_a_cheat |= isinstance(event, ev.Cheat)
        self.has_learnt |= isinstance(event, Dismissed)
        if was_in_a_lobby != (view.lobby is not None):
            self.stack.close_all()
        if isinstance(event, ev.Over | ev.Cheat):  # what they asked about has gone by
            for page in [each for each in self.stack.pages if isinstance(each, Confirmation)]:
                self.stack.remove(page)
        if isinstance(event, ev.Paused) and view.has_paused:
            self.leave()
        self.dress()

    def dress(self) -> None:
        """Tells the table of this person's look, if it has changed."""
        if (look := look_written(self.preferences.settings.look)) and look != self._look:
            self._look = look
            self.session.dress(look)

    def end(self) -> None:
        if self._deadline and not self.has_ended:
            self._deadline.reschedule(0)  # a deadline of "now" stops all but the goodbye
        self.has_ended = True

    @asynccontextmanager
    async def until_it_ends(self) -> AsyncIterator[None]:
        try:
            async with asyncio.timeout(0 if self.has_ended else None) as self._deadline:
                yield
        except TimeoutError:
            if not self.has_ended:
                raise
        finally:
            self._deadline = None

    async def run(self, follow: Callable[[], Awaitable[None]], show_wait: Callable[[str], object]) -> None:
        """Enters the session for `follow`. The player can give up at any point."""
        async with AsyncExitStack() as entered:
            try:
                async with self.until_it_ends():
                    await entered.enter_async_context(self.session)
                    await follow()
            finally:
                show_wait("Leaving the table…")

    def _offered_codes(self) -> dict[str, Run]:
        codes = [each for each in self.view.offers.choices if isinstance(each, ch.ShowCode)]
        return {code_label(each.name): self.choosing(each) for each in codes}
