"""A host only proposes. It cannot change what was shown, nor fix the deal with any number of seats."""

from dataclasses import replace

import pytest

from p2p_spades.deck import shuffle
from p2p_spades.deck.cards import card_point, face_up
from p2p_spades.deck.group import multiply, random_scalars, read_scalar, subtract, total
from p2p_spades.engine import BASIC, STANDARD
from p2p_spades.errors import Trouble
from p2p_spades.protocol import messages, payloads
from p2p_spades.protocol.edition import EDITIONS
from p2p_spades.protocol.entries import NO_PARENT, write_body
from p2p_spades.protocol.messages import Entries
from p2p_spades.protocol.payloads import Charter, Terms
from p2p_spades.table.events import Cheat, Dealt, Lobby, Step
from p2p_spades.table.peer import Peer
from tests.cheating.scenes import assert_convicted, cheater_in, states_of
from tests.table.room import NAMES, Room

TABLE = bytes(range(16))


class Lobbyist:
    """A changed host in seat 0, and guests who accept whatever they are shown."""

    def __init__(self, guests=3):
        self.room = Room()
        self.host = cheater_in(self.room, NAMES[0], TABLE)
        self.guests = [self.room.client(name) for name in NAMES[1 : 1 + guests]]
        self.players = tuple(client.machine.person for client in (self.host, *self.guests))
        for guest in self.guests:
            guest.peer = Peer.join(guest.machine, self.host.link, TABLE, NAMES[0])

    def show(self, rules, to, serial=1):
        self.host.post(messages.Room(serial, Terms(NAMES[0], rules, "steady"), self.players, 1, (), ()), to)
        self.room.deliver()

    def send_charter(self, rules, to, **changes):
        charter = replace(Charter(0, Terms(NAMES[0], rules, "steady"), self.players), **changes)
        self.host.post(
            Entries((self.host.signed(write_body(EDITIONS[1], TABLE, 0, NO_PARENT, 0, charter)),), 1), to
        )

    def assert_nothing_signed(self, reason):
        with pytest.raises(Trouble, match=reason):
            self.room.deliver()
        assert not any(guest.journal for guest in self.guests)


def test_different_rules_for_different_players():
    lobby = Lobbyist()
    faces = {BASIC: lobby.guests[:2], STANDARD: lobby.guests[2:]}
    for rules, guests in faces.items():
        lobby.show(rules, guests)
    assert [guest.last(Lobby).rules for guest in lobby.guests] == [BASIC, BASIC, STANDARD]
    for rules, guests in faces.items():
        lobby.send_charter(rules, guests)
    lobby.room.deliver()
    lobby.room.wait(1)
    assert_convicted(lobby.guests, 0, NAMES[0], "signed two different charters")


def test_a_charter_with_other_rules_than_were_shown():
    lobby = Lobbyist()
    lobby.show(BASIC, lobby.guests)
    lobby.send_charter(STANDARD, lobby.guests)
    lobby.assert_nothing_signed("not the one that you were shown")


def test_a_charter_with_other_partners_than_were_shown():
    lobby = Lobbyist()
    lobby.show(BASIC, lobby.guests)
    lobby.send_charter(BASIC, lobby.guests, players=tuple(lobby.players[seat] for seat in (0, 2, 1, 3)))
    lobby.assert_nothing_signed("not the one that you were shown")


def test_rules_changed_under_a_proposal_that_was_accepted():
    lobby = Lobbyist()
    lobby.show(BASIC, lobby.guests)
    with pytest.raises(Trouble, match="changed the rules or seats without saying so"):
        lobby.show(STANDARD, lobby.guests, serial=2)


def test_a_host_that_openly_runs_three_seats():
    lobby = Lobbyist(guests=1)
    lobby.players += tuple(replace(lobby.players[0], name=f"Bot {number}", bot=True) for number in (1, 2))
    lobby.show(BASIC, lobby.guests)
    lobby.send_charter(BASIC, lobby.guests)
    lobby.assert_nothing_signed("three seats")


def test_a_table_id_used_again_does_not_tell_the_host_a_players_nonce():
    commitments = set()
    for opened in (1, 2):
        lobby = Lobbyist()
        lobby.show(BASIC, lobby.guests)
        lobby.send_charter(BASIC, lobby.guests, opened=opened)
        lobby.room.deliver()
        sign = write_body(EDITIONS[1], TABLE, 1, lobby.guests[0].state.head, 0, payloads.Sign(bytes(32)))
        lobby.host.post(Entries((lobby.host.signed(sign),), 2), lobby.guests)
        lobby.room.deliver()
        commitments.update(lobby.guests[0].state.commitments[1:])
    assert len(commitments) == 6


class Rigged:
    """A host with three seats under three keys. Its own shuffles leave every card where it was."""

    def __init__(self, guests_luck):
        lobby = self.lobby = Lobbyist(guests=1)
        (self.guest,) = lobby.guests
        self.guest.machine.identity.entropy = lambda *_: Room(guests_luck).random.randbytes
        self.seats = {0: lobby.host} | {seat: cheater_in(lobby.room, NAMES[seat], TABLE) for seat in (2, 3)}
        lobby.players += (self.seats[2].machine.person, self.seats[3].machine.person)
        lobby.show(BASIC, lobby.guests)
        lobby.send_charter(BASIC, lobby.guests)
        lobby.room.deliver()

    def secret(self, seat):
        return self.seats[seat].machine.identity.hand_secret(self.guest.state.dealing.opened_by, seat)

    def write(self, payload):
        state = self.guest.state
        puppet = self.seats[state.due.seat]
        entry = puppet.signed(state.next_body(state.due.seat, payload))
        puppet.post(Entries((entry,), 0), [self.guest])
        self.lobby.room.deliver()

    def deal(self):
        while (state := self.guest.state).due.step is not Step.BID:
            assert not self.guest.saw(Cheat)
            seat, step = state.due
            if step in (Step.SHUFFLE, Step.CUT):
                self.write(payloads.Shuffle(self._unshuffled(state.dealing.deal, state.context(seat))))
            else:
                self.write(self.seats[seat].secrets.routine(state, seat, step))

    def _unshuffled(self, deal, context):
        key, old, entropy = (
            total(deal.hand_keys()),
            deal.deck or face_up(deal.cards),
            self.lobby.room.random.randbytes,
        )
        blinds = random_scalars(len(old), entropy)
        new = [shuffle.relock(card, key, blind) for card, blind in zip(old, blinds, strict=True)]
        return shuffle.prove(context, key, old, new, range(len(old)), blinds, entropy)


def test_a_host_with_three_keys_cannot_choose_the_deal():
    hands = []
    for table in (Rigged(guests_luck=1), Rigged(guests_luck=2)):
        table.deal()
        hands.append([card.number for card in table.guest.last(Dealt).cards])
        assert hands[-1] != list(table.guest.state.dealing.deal.positions_of(1))

        # Its secrets open nothing while it can still move a card, as no part is out before the last cut.
        states = states_of(table.guest.peer.table.ledger.chain.entries)
        cut = next(state.dealing.deal for state in states if state.due.step is Step.PARTS)
        three = sum(read_scalar(table.secret(seat)) for seat in table.seats)
        opened = {subtract(card.body, multiply(three, card.handle)) for card in cut.deck}
        assert not cut.has_parts(1)
        assert opened.isdisjoint(map(card_point, cut.cards))
    assert hands[0] != hands[1]
