"""An honest player is never blamed. What is unsigned, stale or from elsewhere is dropped; play goes on."""

from dataclasses import replace

import pytest

from p2p_spades.protocol.codec import encode
from p2p_spades.protocol.entries import Entry, Evidence, Vote, ballot_paper, write_body
from p2p_spades.protocol.keys import Tag
from p2p_spades.protocol.messages import Entries, Gossip, Room, SignedPresence, Votes
from p2p_spades.protocol.payloads import Bid, Reseat, Stop
from p2p_spades.protocol.players import bot_for
from p2p_spades.protocol.presence import ChatLine, Consent, Presence
from p2p_spades.protocol.record import write_record
from p2p_spades.table.choices import OfferStop
from p2p_spades.table.events import Invited, Over, Said, Step
from tests.cheating.scenes import audited, cheater_in, plain_game
from tests.sizes import sampled


@pytest.fixture
def scene():
    """An honest seat is due, after the first bid of the game, which is that of another."""
    return plain_game().scene(Step.BID, lambda state: any(state.game.hand.bids), cheat=1)


def by_the_victim(scene, payload, tag=Tag.ENTRY, **changes):
    """Something that the seat that is due has truly signed, though not as an entry of this log."""
    seat = scene.state.due.seat
    body = scene.body(payload, seat=seat, **changes)
    return Entry(body, (scene.at(seat).machine.identity.sign(tag, body),))


def an_honest_vote(scene):
    """A yes that an honest voter might have given on this very turn."""
    state = scene.state
    body, seat = scene.body(Reseat(bot_for(state.due.seat, state.players))), (scene.seat + 1) % 4
    return Vote(body, seat, True, scene.at(seat).machine.identity.sign(*ballot_paper(body, seat, True)))


def by_the_other_three(scene):
    body = scene.body(Bid(14), seat=scene.state.due.seat)
    return Entry(body, scene.yeses(body))


NOT_AN_ENTRY = {
    "voted for by all three others": by_the_other_three,
    "signed by the cheat": lambda scene: scene.sign(Bid(14), seat=scene.state.due.seat),
    "not signed": lambda scene: Entry(scene.body(Bid(14), seat=scene.state.due.seat), (bytes(64),)),
    "under an old signature": lambda scene: replace(
        scene.entries[-1], body=scene.body(Bid(14), seat=(scene.state.due.seat - 1) % 4)
    ),
    "signed as a presence": lambda scene: by_the_victim(scene, Bid(14), Tag.PRESENCE),
    "from another table": lambda scene: by_the_victim(scene, Bid(14), table=bytes(16)),
    "on an unknown parent": lambda scene: by_the_victim(scene, Bid(14), parent=bytes(range(32))),
}

ACCUSATIONS = {
    "an honest entry": lambda scene: Evidence((scene.entries[-1],)),
    "an honest entry twice": lambda scene: Evidence((scene.entries[-1],) * 2),
    "the charter": lambda scene: Evidence((scene.entries[0],)),
    "one seat's entries on two parents": lambda scene: Evidence((scene.entries[1], scene.entries[5])),
    "an entry and a forged rival": lambda scene: Evidence(
        (scene.entries[-1], replace(scene.entries[-1], body=scene.entries[-1].body[:-1] + b"\xc2"))
    ),
    "an entry with its signature tripled": lambda scene: Evidence(
        (replace(scene.entries[-1], signatures=scene.entries[-1].signatures * 3),)
    ),
    "an entry and the cheat's own rival": lambda scene: Evidence(
        (scene.entries[-1], scene.sign(Bid(1), parent=plain_game().states[scene.state.length - 1].head))
    ),
    "a vote twice": lambda scene: Evidence(votes=(an_honest_vote(scene),) * 2),
    "a yes passed off as a no": lambda scene: Evidence(
        votes=(an_honest_vote(scene), replace(an_honest_vote(scene), yes=False))
    ),
    "a yes and the cheat's own no": lambda scene: Evidence(
        votes=(an_honest_vote(scene), scene.cheat.vote(an_honest_vote(scene).body, scene.seat, yes=False))
    ),
    "a vote passed off as an entry": lambda scene: Evidence(
        (Entry(an_honest_vote(scene).body, (an_honest_vote(scene).signature,)),)
    ),
    "nothing at all": lambda scene: Evidence(),
    **{
        f"an entry {how}": lambda scene, make=make: Evidence((make(scene),))
        for how, make in NOT_AN_ENTRY.items()
    },
}


@pytest.mark.parametrize("how", NOT_AN_ENTRY)
def test_an_illegal_bid_in_an_honest_players_name_is_dropped(scene, how):
    scene.send(NOT_AN_ENTRY[how](scene))
    scene.assert_nobody_blamed()


@sampled("evidence", ACCUSATIONS, every=3)
def test_a_forged_accusation_convicts_nobody_at_the_table_or_in_a_record(scene, evidence):
    evidence = ACCUSATIONS[evidence](scene)
    assert "evidence proves nothing" in audited(write_record(scene.entries, evidence)).reason
    scene.send(evidence)
    scene.assert_nobody_blamed()


def test_entries_replayed_from_the_hand_before_change_nothing():
    scene = plain_game().scene(Step.BID, lambda state: state.game.number == 2, cheat=1)
    head = scene.state.head
    for entry in scene.entries:
        scene.send(entry)
    scene.send(Entries(tuple(reversed(scene.entries[-64:])), 2**53))
    assert scene.state.head == head
    scene.assert_nobody_blamed()


def test_a_stranger_is_not_heard_even_with_a_true_entry(scene):
    head, entry = scene.state.head, by_the_victim(scene, Bid(3))
    stranger = cheater_in(scene.room, "Eve", scene.state.table)
    stranger.post(Entries((entry,), 0), scene.honest)
    stranger.post(Votes((an_honest_vote(scene),)), scene.honest)
    scene.room.deliver()
    assert (scene.state.head, stranger.received) == (head, [])
    scene.assert_nobody_blamed()


def test_nobody_can_chat_in_anothers_name(scene):
    victim = scene.honest[0].machine
    said = Presence(
        scene.state.table, victim.key, 2**50, victim.new_run(), lines=(ChatLine(2**50, "I cheat"),)
    )
    for presence, signer in ((said, scene.cheat.machine), (replace(said, table=bytes(16)), victim)):
        body = encode(presence)
        scene.send(Gossip((SignedPresence(body, signer.identity.sign(Tag.PRESENCE, body)),)))
    assert not any(client.saw(Said) for client in scene.honest)
    scene.assert_nobody_blamed()


def test_a_false_consent_does_not_trick_an_honest_seat_into_writing_a_stop(scene):
    scene.cheat.announce(
        consents=(Consent(Tag.STOP.value, scene.seat, 1, scene.consent(scene.seat, hand=2)),)
    )
    for client in scene.honest:
        client.choose(OfferStop())
    assert not any(client.saw(Over) for client in scene.honest)
    scene.assert_nobody_blamed()


def consents_given(scene):
    for client in scene.honest:
        client.choose(OfferStop())
    return {
        each.seat: each.signature
        for client in scene.honest
        for each in client.peer.table.roster.mine.consents
    }


def test_a_stop_needs_the_last_consent_too():
    scene = plain_game().scene(Step.BID)
    given = consents_given(scene)
    del given[(scene.seat + 1) % 4]
    stop = Stop(tuple(given.get(seat) or scene.consent(seat) for seat in range(4)))
    scene.assert_refused(stop, "without everybody's consent")


def test_consents_to_stop_cannot_be_saved_for_a_later_hand():
    scene = plain_game().scene(Step.BID, lambda state: state.game.number == 2)
    given = consents_given(plain_game().scene(Step.BID, lambda state: state.due.seat == scene.seat))
    stop = Stop(tuple(given.get(seat) or scene.consent(seat) for seat in range(4)))
    scene.assert_refused(stop, "without everybody's consent")


def test_a_made_up_charter_cannot_turn_the_true_one_into_evidence(scene):
    state = scene.state
    made_up = scene.cheat.signed(
        write_body(state.edition, state.table, 0, bytes(32), scene.seat, state.charter)
    )
    assert scene.seat != state.host
    for accused in ((scene.entries[0],), (scene.entries[0], made_up)):
        assert "evidence proves nothing" in audited(write_record([made_up], Evidence(accused))).reason


def test_a_watcher_cannot_invite_everybody_to_a_table_of_its_own(scene):
    watcher = cheater_in(scene.room, "Eve", bytes(16))
    scene.cheat.announce(watchers=(watcher.machine.person,))
    invitation = Room(1, scene.state.charter.terms, scene.state.players, 0, (), ())
    scene.honest.pop().leave()  # or there would be no cause to move
    scene.room.deliver()
    watcher.post(invitation, scene.honest)
    scene.room.deliver()
    assert not any(client.saw(Invited) for client in scene.honest)
    scene.cheat.post(invitation, scene.honest, table=bytes(16))
    scene.room.deliver()
    assert all(client.saw(Invited) for client in scene.honest)
