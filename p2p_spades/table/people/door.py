"""Strangers who knock, at a lobby or at a game. However many there are, only a few are remembered."""

from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import partial

from p2p_spades.protocol.keys import fingerprint, link_of
from p2p_spades.protocol.messages import Hello, TurnedAway, Waiting
from p2p_spades.protocol.players import Player, named_apart
from p2p_spades.protocol.text import folded
from p2p_spades.table.choices import Admit, Choice, Response, TurnAway
from p2p_spades.table.events import Knock, KnockEnded
from p2p_spades.table.me import Me

MAX_KNOCKS = 8
MAX_TURNED_AWAY = 64
GIVEN_UP_AFTER_S = 5


@dataclass
class _Knocker:
    hello: Hello  # under a name of its own here
    heard_at: float


def is_own_hello(link: bytes, hello: Hello) -> bool:
    """The CURVE handshake has shown that the sender holds `link`, and so the key behind it."""
    return link_of(hello.player.key) == link and not hello.player.bot


class Door:
    def __init__(self, me: Me, table: bytes) -> None:
        self._me = me
        self._table = table
        self._knockers: dict[bytes, _Knocker] = {}
        self._turned_away: deque[bytes] = deque(maxlen=MAX_TURNED_AWAY)

    def rebuffs(self, link: bytes) -> bool:
        """Whether this stranger was turned away before, in which case it is told so again."""
        if link in self._turned_away:
            self._me.outbox.send([link], self._table, TurnedAway())
        return link in self._turned_away

    def keep_waiting(self, link: bytes) -> None:
        self._me.outbox.send([link], self._table, Waiting())

    def knock(self, link: bytes, hello: Hello, inside: Iterable[Player | None]) -> None:
        self.keep_waiting(link)
        if knocker := self._knockers.get(link):
            knocker.hello = replace(knocker.hello, would_wait=hello.would_wait)
            knocker.heard_at = self._me.now
        elif len(self._knockers) < MAX_KNOCKS:
            waiting = [knocker.hello.player for knocker in self._knockers.values()]
            player = named_apart(hello.player, [*inside, *waiting])
            self._knockers[link] = _Knocker(replace(hello, player=player), self._me.now)
            self._me.outbox.show(Knock(player.name, fingerprint(player.key), hello.to_watch, hello.wants))

    def candidates(self) -> list[Choice]:
        names = [knocker.hello.player.name for knocker in self._knockers.values()]
        return [answer(name) for name in names for answer in (Admit, TurnAway)]

    def consider(self, choice: Admit | TurnAway, admitting: Callable[[Hello], Response]) -> Response:
        for knocker in self._knockers.values():
            if folded((hello := knocker.hello).player.name) == folded(choice.name):
                return (
                    admitting(hello) if isinstance(choice, Admit) else partial(self.turn_away, hello.player)
                )
        return "Nobody of that name is asking to come in."

    def end_knock(self, link: bytes) -> None:
        if knocker := self._knockers.pop(link, None):
            self._me.outbox.show(KnockEnded(knocker.hello.player.name))

    def turn_away(self, player: Player) -> None:
        link = link_of(player.key)
        self.end_knock(link)
        self._turned_away.append(link)
        self.rebuffs(link)

    def beat(self) -> None:
        for link, knocker in list(self._knockers.items()):
            if self._me.now - knocker.heard_at > GIVEN_UP_AFTER_S:
                self.end_knock(link)

    def clear(self, *, closing: bool) -> None:
        if closing:
            self._me.outbox.send(self._knockers, self._table, TurnedAway(closed=True))
        for link in list(self._knockers):
            self.end_knock(link)
