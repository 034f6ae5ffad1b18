"""A front end's seat among real peers in memory, with cheap proofs, and the test's own dealer and deal.

A `Gathering` is driven from the test's thread, and its `session` from the front end's loop. One lock keeps
them apart.
"""

import asyncio
import threading
from collections import deque
from contextlib import contextmanager
from dataclasses import replace
from functools import partial, wraps
from unittest.mock import patch

from p2p_spades.engine import BASIC, cards, draw_for_dealer
from p2p_spades.errors import Trouble
from p2p_spades.protocol.entries import Entry
from p2p_spades.protocol.keys import Tag
from p2p_spades.protocol.messages import Entries, write_message
from p2p_spades.protocol.payloads import Carried, Sign
from p2p_spades.protocol.referee import opening
from p2p_spades.table import choices as ch
from p2p_spades.table import events as ev
from p2p_spades.table.me import Automation
from tests.simulator import open_deck
from tests.table.room import NAMES, Client, Room

PATIENCE_S = 60
AWAY_S, STALLED_S = 5, 61
RECORD = "game.spades"
BOT = None  # in place of a name
HANDS = (
    "2C 9C JC 3D AD 5H 8H TH QH 2S 9S KS AS",
    "3C 4C AC 2D 5D 9D KD 2H 3H KH 3S 4S QS",
    "5C 6C KC 4D 6D TD QD 4H 6H AH 5S 6S JS",
    "7C 8C TC QC 7D 8D JD 7H 9H JH 7S 8S TS",
)
ASKS_FIRST, AGREES = Automation(), Automation(accepts_unasked=True)


@contextmanager
def gathering():
    """Within `cheap_proofs`, whose open deck is what can be stacked."""
    table = Gathering()
    shuffled = open_deck.Deal.dealt_to

    def dealt_to(deal, seat):
        """The test's own deal is for four."""
        return table.dealt_to(seat, deal.changed_hands[seat]) if deal.players == 4 else shuffled(deal, seat)

    with (
        patch.object(opening, "draw_for_dealer", lambda *_: table.draw),
        patch.object(open_deck.Deal, "dealt_to", dealt_to),
    ):
        yield table


class SeatedSession:
    """What `node.Session` is to a front end. `taken` and `refused` are the choices that came through it."""

    has_a_player = True
    game_number = 3
    name_to_resume_by = None

    def __init__(self, changed):
        self.client = None
        self.taken, self.refused = [], []
        self._changed = changed
        self._unread = deque()
        self._wake = lambda: None

    async def __aenter__(self):
        return self

    async def __aexit__(self, *_):
        pass

    async def events(self):
        arrived = asyncio.Event()
        self._wake = partial(asyncio.get_running_loop().call_soon_threadsafe, arrived.set)
        try:
            while True:
                with self._changed:
                    event = self._unread.popleft() if self._unread else None
                    arrived.clear()
                if event is None:
                    await arrived.wait()
                elif isinstance(event, Exception):
                    raise event
                else:
                    yield event
        finally:
            with self._changed:
                self._wake = lambda: None

    def send(self, choice):
        with self._changed:
            (self.refused if self.client.choose(choice) else self.taken).append(choice)
            self._changed.notify_all()

    def dress(self, look):
        with self._changed:
            self.client.dress(look)
            self._changed.notify_all()

    def show(self, event):
        """A test calls this only for what the node says by itself: its addresses, or its failure."""
        with self._changed:
            self._unread.append(event)
            if len(self._unread) == 1:
                self._wake()


class _Guest(Client):
    """Stops at a `Trouble`, such as being turned away, as its own process would."""

    trouble = None

    def run(self, action):
        try:
            super().run(action)
        except Trouble as trouble:
            self.trouble, self.is_up = trouble, False


class _Watched(Client):
    """The machine that the front end runs on."""

    def __init__(self, session, room, machine):
        super().__init__(room, machine)
        self._session, session.client = session, self

    def show(self, event):
        super().show(event)
        self._session.show(replace(event, record=RECORD) if isinstance(event, ev.Over | ev.Cheat) else event)


def _alone(method):
    @wraps(method)
    def locked(self, *arguments, **options):
        with self.changed:
            return method(self, *arguments, **options)

    return locked


class Gathering:
    """Ann hosts, and has the front end unless `me` names another. `table["Bob"]` is Bob's `Client`."""

    def __init__(self):
        self.changed = threading.Condition()
        self.session = SeatedSession(self.changed)
        self.room = Room()
        self._clients = {}
        self._me = None
        self._dealer, self._hands, self._players = 3, HANDS, 4
        self._moves_known = 0

    def __getitem__(self, name):
        return self._clients[name]

    @property
    def me(self):
        return self.session.client

    @property
    def game(self):
        return self.me.state.game

    @property
    def draw(self):
        draws = (draw_for_dealer(bytes([seed]), self._players) for seed in range(99))
        return next(draw for draw in draws if draw.dealer == self._dealer)

    def dealt_to(self, seat, after_passing):
        numbers = after_passing or [card.number for card in cards(self._hands[seat])]
        return dict(enumerate(numbers, 13 * seat))

    # Setting the scene

    @_alone
    def open(self, rules=BASIC, names=NAMES, *, me=None, dealer=3, hands=HANDS, scores=None, hints=True):
        """A lobby, with `names` seated in that order."""
        self._me, self._dealer, self._hands = me or names[0], dealer, hands
        self._players = rules.players
        self.room.random.seed(repr((dealer, hands)))  # rulings are remembered by their entries' bytes
        carried = scores and Carried(1, dealer, scores, (0,) * len(scores))
        kind = self._kind(names[0])
        self.host = self.room.host(names[0], rules, 0, ASKS_FIRST, hints, kind, carried)
        self._clients[names[0]] = self.host
        for name in names[1:]:
            if name is BOT:
                self._do(self.host, ch.AddBot())
            else:
                self.admit(name)

    @_alone
    def start(self):
        self._do(self.host, ch.Start())
        if self.me and self.me is not self.host:
            self._do(self.me, ch.Accept())

    @_alone
    def begin(self, *arguments, **options):
        """As far as the first choice."""
        self.open(*arguments, **options)
        self.start()

    @_alone
    def reach_play(self, *plays, **options):
        self.begin(**options)
        self.move("4 3 2 3", *plays)

    @_alone
    def finish(self, **options):
        """A game of one hand."""
        self.reach_play(**{"rules": replace(BASIC, hands=1)} | options)
        self.play_out()

    @_alone
    def pause_at(self, step, seat=None):
        """Nothing more is delivered once the front end's machine, or else the host's, waits for that step."""

        def is_there():
            client = self.me or self.host
            due = client.peer.table and client.state.due
            return due and due.step is step and seat in (None, due.seat)

        self.room.is_paused = is_there

    @_alone
    def go_on(self):
        self.room.is_paused = lambda: False
        self.room.deliver()

    # What people do

    @_alone
    def knock(self, name, *, to_watch=False):
        kind = self._kind(name)
        client = self.room.join(name, self.host, AGREES if kind is _Guest else ASKS_FIRST, to_watch, kind)
        self._clients.setdefault(name, client)

    @_alone
    def admit(self, name, *, to_watch=False):
        self.knock(name, to_watch=to_watch)
        self._do(self.host, ch.Admit(self.host.last(ev.Knock).name))
        if to_watch:
            self.wait(2)

    @_alone
    def does(self, name, *choices):
        for choice in choices:
            self._do(self[name], choice)

    @_alone
    def move(self, *moves):
        """Bids and cards, such as "4 3 AD", each made by whoever is due."""
        for move in " ".join(moves).split():
            self._do(self.room.to_move, ch.Choose(int(move) if move.isdigit() else cards(move)[0]))
        self._moves_known = len(self._my_moves())

    @_alone
    def play_out(self, leaving=0):
        """Each plays the last card that it may, until the hand has `leaving` cards to go."""
        for _ in range(52 - leaving - len(self.game.hand.plays)):
            self.move(str(self.room.to_move.turn.legal[-1]))

    @_alone
    def wait(self, seconds):
        self.room.wait(seconds)

    @_alone
    def vanish(self, *names):
        for name in names:
            self[name].is_up = False
        self.wait(AWAY_S)

    @_alone
    def cut_off(self, name):
        self.room.cut |= {frozenset((self[name], other)) for other in self.room.clients}
        self.wait(AWAY_S)

    @_alone
    def reconnect(self):
        self.room.cut.clear()
        self.wait(2)

    @_alone
    def restart(self):
        """The front end's machine resumes from its journal, and what it had not yet shown is lost."""
        self.session._unread.clear()
        self.me.resume(ASKS_FIRST)
        self.room.deliver()

    @_alone
    def cheat(self):
        """Whoever is due signs two entries for one turn. Returns the verdict."""
        state = self.me.state
        cheat = self[state.players[state.due.seat].name]
        for face in (b"a", b"b"):
            body = state.next_body(state.due.seat, Sign(face * 32))
            entry = Entry(body, (cheat.machine.identity.sign(Tag.ENTRY, body),))
            self.me.receive(cheat.link, write_message(state.table, Entries((entry,), 0)))
        return self.me.last(ev.Cheat)

    # What the others see

    @_alone
    def until(self, condition):
        assert self.changed.wait_for(condition, PATIENCE_S), self.session.refused
        return condition()

    def tells(self, name, event):
        """Waits for that player to have been told so."""
        return self.until(lambda: event in self[name].events)

    @_alone
    def new_moves(self):
        """The front end's bids and cards that have reached another player since the test last moved."""
        return self._my_moves()[self._moves_known :]

    @_alone
    def next_move(self):
        move = self.until(self.new_moves)[0]
        self._moves_known += 1
        return move

    def _my_moves(self):
        seat = self.me and self.me.state.own_seat(self.me.machine.key)
        witness = next((each for each in self.room.clients if each is not self.me and each.is_up), self.me)
        fields = {ev.BlindAnswered: "answer", ev.BidMade: "bid", ev.CardPlayed: "card"}
        moves = [each for each in witness.events if type(each) in fields and each.seat == seat]
        return [getattr(each, fields[type(each)]) for each in moves]

    def _kind(self, name):
        return partial(_Watched, self.session) if name == self._me and not self.me else _Guest

    def _do(self, client, choice):
        assert (refusal := client.choose(choice)) is None, refusal
