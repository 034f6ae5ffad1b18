"""Cheats round a reseat, and round the secrets that go with a seat."""

from dataclasses import replace

import msgpack
import pytest

from p2p_spades import deck
from p2p_spades.protocol.codec import encode
from p2p_spades.protocol.entries import MAX_RESEAT_BYTES, Entry
from p2p_spades.protocol.keys import Tag
from p2p_spades.protocol.messages import Gossip, SignedPresence, Votes
from p2p_spades.protocol.payloads import BadSecret, Bid, Handover, Pass, Reseat
from p2p_spades.protocol.presence import Willing
from p2p_spades.table.choices import Choose, HandOver, VoteReseat
from p2p_spades.table.events import Cheat, Dealt, Reseated, Rewound, SeatAsked, Step
from tests.cheating.forgeries import a_bot, is_last_in_round, move, proposal, with_a_bad_part
from tests.cheating.scenes import cheater_in, machine_in, past, plain_game

TWO_WAYS = "voted two ways"
FALSE_SECRET = "passed on a false secret"
PROPOSER, LAST_VOTER = 1, 3


def with_the_due_seat_gone(cheat):
    """The scene, and the player who has left it."""
    scene = plain_game().scene(Step.BID, cheat=cheat)
    absent = scene.at(scene.state.due.seat)
    absent.leave()
    scene.honest.remove(absent)
    return scene, absent


def open_a_ballot(scene):
    """The two honest voters say yes. Returns the body that they signed."""
    seat = scene.state.due.seat
    scene.cheat.announce(willing=Willing(seat, a_bot(scene)))
    for client in scene.honest:
        assert client.choose(VoteReseat(seat)) is None
    (ballot,) = scene.honest[0].peer.table.ledger.ballots.values()
    assert len(ballot.votes) == 2
    return ballot.votes[ballot.proposer].body


def come_back(scene, absent):
    absent.resume()
    scene.honest.append(absent)
    scene.room.wait(2)


def test_yes_to_one_player_and_no_to_another():
    scene, absent = with_the_due_seat_gone(LAST_VOTER)
    body = open_a_ballot(scene)
    scene.keep_the_honest_apart()
    for client, yes in zip(scene.honest, (True, False), strict=True):
        scene.send(Votes((scene.cheat.vote(body, scene.seat, yes=yes),)), to=[client])
    assert [bool(client.saw(Reseated)) for client in scene.honest] == [True, False]
    scene.room.cut.clear()
    come_back(scene, absent)
    scene.assert_convicted(TWO_WAYS)


def test_a_yes_saved_up_until_the_player_has_come_back_and_moved_forks_nothing():
    scene, absent = with_the_due_seat_gone(LAST_VOTER)
    head, voters, body = scene.state.head, list(scene.honest), open_a_ballot(scene)
    come_back(scene, absent)
    assert absent.choose(Choose(3)) is None
    assert [(voter.state.head, voter.turn) for voter in voters] == [(head, None)] * 2
    scene.send(Votes((scene.cheat.vote(body, scene.seat, yes=True),)))
    assert len({client.state.head for client in scene.honest}) == 1
    assert [client for client in scene.honest if client.saw(Rewound)] == [absent]
    assert not any(client.saw(Cheat) for client in scene.honest)


def test_two_proposals_on_one_turn():
    scene = plain_game().scene(Step.BID, cheat=PROPOSER)
    for client, heir in zip(scene.honest, (a_bot(scene), machine_in(scene.room, "Eve").person), strict=False):
        scene.send(Votes((proposal(scene, heir),)), to=[client])
    scene.assert_convicted(TWO_WAYS)


def test_a_lone_proposer_cannot_unseat_a_player_who_is_here():
    scene = plain_game().scene(Step.BID, cheat=PROPOSER)
    players = scene.state.players
    scene.cheat.announce(willing=Willing(scene.state.due.seat, a_bot(scene)))
    scene.send(Votes((proposal(scene, a_bot(scene)),)))
    scene.assert_nobody_blamed()
    assert scene.state.players == players


def test_nor_by_signing_the_other_two_votes_itself():
    scene = plain_game().scene(Step.BID, cheat=PROPOSER)
    players, yes = scene.state.players, proposal(scene, a_bot(scene))
    votes = tuple(scene.cheat.vote(yes.body, seat, yes=True) for seat in range(4))
    scene.send(Votes(votes))
    scene.send(Entry(yes.body, (yes.signature,) * 3))
    scene.assert_nobody_blamed()
    assert scene.state.players == players


def test_a_vote_for_a_bot_is_never_spent_on_the_proposers_friend():
    scene, _ = with_the_due_seat_gone(PROPOSER)
    seat, players = scene.state.due.seat, scene.state.players
    scene.send(Votes((proposal(scene, machine_in(scene.room, "Eve").person),)))
    for client in scene.honest:
        assert "Eve" in client.choose(VoteReseat(seat))
    scene.room.wait(1)
    assert scene.state.players == players


@pytest.mark.parametrize("elsewhere", [{"table": bytes(16)}, {"parent": bytes(32)}, {"index": 0}])
def test_yeses_given_somewhere_else_unseat_nobody_and_blame_nobody(elsewhere):
    scene = plain_game().scene(Step.BID, cheat=PROPOSER)
    players, here = scene.state.players, scene.body(Reseat(a_bot(scene)))
    there = scene.body(Reseat(a_bot(scene)), **elsewhere)
    yeses = scene.yeses(there)
    scene.send(Entry(there, yeses))
    scene.send(Entry(here, yeses))
    scene.assert_nobody_blamed()
    assert scene.state.players == players


def test_three_voters_cannot_spoil_the_fourths_journal_with_a_padded_reseat():
    scene = plain_game().scene(Step.BID, cheat=PROPOSER)
    victim = scene.at(scene.state.due.seat)
    body = scene.body(Reseat(a_bot(scene)), payload={"player": a_bot(scene), "": bytes(MAX_RESEAT_BYTES)})
    scene.send(Entry(body, scene.yeses(body)), to=[victim])
    victim.resume()
    scene.assert_nobody_blamed()


def test_a_seat_that_claims_entries_that_do_not_exist_cannot_make_a_player_look_stalled():
    scene = plain_game().scene(Step.BID, cheat=PROPOSER)
    scene.cheat.claimed_length = 2**53
    victim = scene.at(scene.state.due.seat)
    victim.resume()
    scene.room.wait(35)
    assert victim.choose(Choose(3)) is None


@pytest.mark.parametrize("keeper", [1, 3], ids=["the first to deal", "the third"])
def test_a_bad_part_is_proved_by_its_keeper_before_the_cheat_sees_a_card(keeper):
    scene = plain_game().scene(Step.PARTS, is_last_in_round)
    keeper = (scene.seat + keeper) % 4
    scene.send(scene.sign(with_a_bad_part(scene, keeper)))
    scene.assert_convicted("sent a bad part")
    assert scene.deal.seat_shares[keeper] is None


def test_a_false_secret_at_a_handover():
    scene = plain_game().scene(Step.BID)
    heir = scene.admit_watcher("Eve")
    person = heir.machine.person
    scene.send(scene.sign(Handover(person, deck.seal(person.box, deck.hand_secret(b"other")))))
    scene.honest.append(heir)
    scene.assert_convicted(FALSE_SECRET)
    assert heir.last(Cheat).key == scene.cheat.machine.key  # though the seat is Eve's by now
    scene.room.wait(1)
    assert scene.honest[0].peer.may_leave


def test_a_false_secret_pushed_on_an_honest_players_bot():
    scene = plain_game().scene(Step.BID)
    scene.send(scene.sign(Handover(a_bot(scene), b"not a box")))
    scene.assert_convicted(FALSE_SECRET)


def test_a_false_part_at_a_pass():
    scene, absent = with_the_due_seat_gone(LAST_VOTER)
    heir = a_bot(scene)
    scene.send(Votes((scene.cheat.vote(open_a_ballot(scene), scene.seat, yes=True),)))
    assert scene.state.due == (scene.seat, Step.PASS)
    scene.send(scene.sign(Pass(deck.seal(heir.box, deck.hand_secret(b"other")))))
    come_back(scene, absent)
    scene.assert_convicted(FALSE_SECRET)


@pytest.mark.parametrize("shown", [None, bytes(32)], ids=["its own key", "a key that opens nothing"])
def test_an_heir_who_calls_a_true_secret_false(shown):
    scene = plain_game().scene(Step.BID, cheat=None)
    scene.seat, state = scene.state.due.seat, scene.state
    scene.cheat = cheater_in(scene.room, "Eve", state.table, state.people)
    giver = scene.at(scene.seat)
    giver.run(lambda peer: peer.table.audience.admit(scene.cheat.machine.person))
    scene.room.wait(1)
    assert giver.choose(HandOver(scene.seat, "Eve")) is None
    scene.assert_refused(
        BadSecret(shown or scene.cheat.machine.identity.box_secret), "made a false accusation"
    )


def with_the_cheats_box(scene, person):
    cheats = scene.cheat.machine.person
    return msgpack.unpackb(encode(person)) | {"box": cheats.box, "box_signature": cheats.box_signature}


def test_a_watcher_vouched_for_with_the_cheats_own_box_still_gets_the_cards_alone():
    scene = plain_game().scene(Step.BID, lambda state: state.due.seat == 1, cheat=-1)
    seat, giver = scene.state.due.seat, scene.at(scene.state.due.seat)
    heir = scene.admit_watcher("Eve")
    mine = replace(
        scene.cheat.roster.mine, beat=2**50, watchers=(with_the_cheats_box(scene, heir.machine.person),)
    )
    body = encode(mine)
    scene.send(Gossip((SignedPresence(body, scene.cheat.machine.identity.sign(Tag.PRESENCE, body)),)))
    cards = giver.last(Dealt).cards
    assert giver.choose(HandOver(seat, "Eve")) is None
    (sealed,) = scene.state.dealing.inherited[seat]
    assert deck.unseal(scene.cheat.machine.identity.box_secret, sealed.box) is None
    assert (heir.last(Dealt).cards, heir.saw(Cheat)) == (cards, [])


def test_a_handover_to_a_watcher_with_a_box_that_is_not_theirs():
    scene = plain_game().scene(Step.BID)
    heir = scene.admit_watcher("Eve")
    scene.honest.append(heir)
    payload = {"player": with_the_cheats_box(scene, heir.machine.person), "sealed": b"box"}
    scene.assert_refused(scene.sign(Bid(0), kind="handover", payload=payload), "cannot be read")


def test_a_namesake_of_the_watcher_whom_a_player_admitted_does_not_get_that_players_cards():
    scene = plain_game().scene(Step.BID, lambda state: state.due.seat == 1, cheat=-1)
    heir, giver = scene.admit_watcher("Eve"), scene.honest[0]
    puppet = cheater_in(scene.room, "Eve", scene.state.table, scene.state.people)
    scene.cheat.announce(watchers=(puppet.machine.person, replace(heir.machine.person, name="Zed")))
    scene.room.wait(1)
    assert giver.choose(HandOver(1, "Eve")) is None
    assert scene.state.players[1].key == heir.machine.key


def test_a_puppet_cannot_get_an_opposing_bots_cards_by_asking_at_an_open_door():
    scene = past("continued").scene(Step.PLAY, lambda state: state.due.seat == 1)
    players, length = scene.state.players, scene.state.length
    puppet = cheater_in(scene.room, "Eve", scene.state.table, scene.state.people)
    scene.cheat.announce(watchers=(puppet.machine.person,))
    puppet.announce(wants=2)
    assert scene.honest[0].saw(SeatAsked)
    scene.send(scene.sign(move(scene, scene.cheat.secrets.position(scene.state, 1).legal[0])))
    assert (scene.state.length, scene.state.players) == (length + 2, players)


def test_an_honest_player_never_signs_a_name_that_a_newer_python_might_refuse():
    scene = plain_game().scene(Step.BID, cheat=None)
    seat, unassigned = scene.state.due.seat, "\U000e0080"
    scene.admit_watcher("Eve" + unassigned)
    assert scene.at(seat).choose(HandOver(seat, "Eve?")) is None
    assert scene.state.players[seat].name == "Eve?"
