"""The host's choices on the computer's own screen, while a seat that it has lent hosts the lobby."""

from collections.abc import Callable
from dataclasses import replace

from p2p_spades.node import Session
from p2p_spades.table import choices as ch
from p2p_spades.table import events as ev


class HostDesk:
    """`show` tells the computer's screen, and `changed` is called when what `dressed` gives has."""

    def __init__(self, show: Callable[[ev.Event], None], changed: Callable[[], None]) -> None:
        self._show, self._changed = show, changed
        self._host: Session | None = None
        self._offers: dict[Session, ev.Offers] = {}
        self._knocking: set[str] = set()
        self._asked_last = False

    def overhear(self, seat: Session, event: ev.Event) -> None:
        match event:
            case ev.Offers():
                self._offers[seat] = event
                if seat is self._host:
                    self._changed()
            case ev.Lobby(hosting=True):
                self._asked_last = False
                self._follow(seat)
            case ev.Lobby() | ev.Seated() if seat is self._host:
                self._follow(None)
            case ev.Knock(name) | ev.KnockEnded(name) if seat is self._host:
                (self._knocking.add if isinstance(event, ev.Knock) else self._knocking.discard)(name)
                self._show(event)
            case ev.Refused() if seat is self._host and self._asked_last:
                self._show(event)

    def lose(self, seat: Session) -> None:
        self._offers.pop(seat, None)
        if seat is self._host:
            self._follow(None)

    def takes(self, choice: ch.Choice) -> bool:
        """And passes it on."""
        if not (self._host and isinstance(choice, ch.HostsChoice)):
            return False
        self._asked_last = True
        self._host.send(choice)
        return True

    def dressed(self, event: ev.Event) -> ev.Event:
        if self._host and isinstance(event, ev.Lobby):
            return replace(event, hosting=True)
        if self._host and isinstance(event, ev.Offers) and (its := self._offers.get(self._host)):
            choices = [each for each in its.choices if isinstance(each, ch.HostsChoice)]
            withheld = [each for each in its.withheld if isinstance(each[0], ch.HostsChoice)]
            return ev.Offers((*event.choices, *choices), (*event.withheld, *withheld))
        return event

    def _follow(self, host: Session | None) -> None:
        if host is not self._host:
            self._host = host
            while self._knocking:
                self._show(ev.KnockEnded(self._knocking.pop()))
            self._changed()
