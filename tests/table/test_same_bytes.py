"""A journal that has forgotten a move must be able to make it again."""

from p2p_spades import bots, deck
from p2p_spades.deck import keys
from p2p_spades.deck.group import ORDER, multiply, read_scalar, split
from p2p_spades.protocol.entries import read_body
from p2p_spades.protocol.saved import read_journal
from p2p_spades.table import choices
from p2p_spades.table.me import Me
from p2p_spades.table.peer import Peer
from tests.table.room import OBLIGING


def test_a_journal_that_is_put_back_makes_every_entry_again_byte_for_byte(room):
    (ann,) = room.seat(people=1)
    room.play(until=lambda: ann.state.length > 40)
    first = list(ann.peer.table.ledger.chain.entries)
    assert {"key", "shuffle", "parts", "shares", "bid", "play"} <= {read_body(e.body).kind for e in first}

    backup = read_journal(ann.journal[:2])
    machine = Me(ann.machine.identity, "Ann", OBLIGING, room.random.randbytes, room.now)
    ann.peer, ann.turn = Peer.resume(machine, backup), None
    ann.run(Peer.tick)
    while ann.state.length < len(first):
        ann.choose(choices.Choose(bots.choose("steady", ann.turn)))
    assert ann.peer.table.ledger.chain.entries == first


def test_two_statements_share_no_nonce_though_the_entropy_repeats():
    secret, context = 12345, deck.Context(bytes(16), 1, 0, bytes(32))

    def nonce(box):
        proof = keys.statement(context, multiply(secret), box).prove([secret], bytes)
        challenge, response = map(read_scalar, split(proof))
        return (response - challenge * secret) % ORDER

    assert nonce(b"one") == nonce(b"one") != nonce(b"other")
