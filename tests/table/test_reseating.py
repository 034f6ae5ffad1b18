import pytest

from p2p_spades import bots
from p2p_spades.engine import Rules
from p2p_spades.protocol.audit import audit
from p2p_spades.table import choices
from p2p_spades.table.events import (
    Back,
    CardPlayed,
    Cheat,
    Dealt,
    NoQuorum,
    Over,
    Reseated,
    ReseatVotes,
    Rewound,
    SeatAsked,
    Seated,
    Stalled,
)
from p2p_spades.table.me import Automation

pytestmark = pytest.mark.usefixtures("without_real_proofs")


@pytest.fixture
def mid_hand(room):
    """The player to move, and the other three."""
    clients = room.seat()
    room.play(until=lambda: len(clients[0].saw(CardPlayed)) == 6)
    return room.to_move, [client for client in clients if client is not room.to_move]


def seat_of(client):
    return client.saw(Seated)[0].seat


def vote(voters, seat, to=None):
    for voter in voters:
        assert voter.choose(choices.VoteReseat(seat, to)) is None


def cards_played(client, seat):
    return {event.card for event in client.saw(CardPlayed) if event.seat == seat}


def isolate(room, client):
    room.cut = {frozenset((client, other)) for other in room.clients}


def test_a_player_who_is_here_cannot_be_voted_out(room, mid_hand):
    mover, others = mid_hand
    assert "is here" in others[0].choose(choices.VoteReseat(seat_of(mover)))
    room.wait(61)
    vote(others[:2], seat_of(mover))
    assert len(mover.last(ReseatVotes).voters) == 2
    room.play(until=lambda: not mover.turn)
    assert not mover.last(ReseatVotes).voters
    assert not mover.saw(Reseated)


def test_a_bot_on_the_partners_machine_plays_on_with_the_very_same_cards(room, mid_hand):
    gone, others = mid_hand
    seat = seat_of(gone)
    gone.is_up = False
    room.wait(5)
    vote(others, seat)
    room.play()
    partner = room.clients[(seat + 2) % 4]
    assert others[0].last(Reseated).occupants[seat].runner == partner.machine.name
    assert not partner.saw(Back)
    assert partner.last(ReseatVotes).voters
    assert cards_played(partner, seat) == set(gone.last(Dealt).cards)
    assert audit(partner.peer.record()).finished


def test_the_owner_gets_the_seat_back_on_resuming(room, mid_hand):
    gone, others = mid_hand
    gone.is_up = False
    room.wait(5)
    vote(others, seat_of(gone))
    gone.resume()
    room.wait(2)
    room.play()
    assert [event.yours for event in gone.saw(Reseated)] == [None, seat_of(gone)]
    assert set(gone.last(Dealt).cards) < set(gone.saw(Dealt)[0].cards)
    assert len({client.last(Over) for client in room.clients}) == 1


def test_a_person_on_another_machine_can_take_the_absent_seat(room, mid_hand):
    gone, others = mid_hand
    seat, held = seat_of(gone), gone.turn.cards
    gone.is_up = False
    room.wait(5)
    eve = room.join("Eve", others[0])
    eve.choose(choices.AskForSeat(seat))
    others[0].choose(choices.Admit("Eve"))
    room.wait(2)
    assert others[2].last(SeatAsked) == SeatAsked("Eve", seat)
    vote(others, seat, to="Eve")
    assert eve.turn.cards == held
    room.play()
    assert eve.last(Over) == others[0].last(Over)


def test_a_move_made_too_late_is_taken_back_and_blames_nobody(room, mid_hand):
    late, others = mid_hand
    isolate(room, late)
    room.wait(5)
    late.choose(choices.Choose(bots.choose("steady", late.turn)))
    vote(others, seat_of(late))
    room.cut.clear()
    room.wait(2)
    assert late.saw(Rewound)
    late.resume()
    room.wait(2)
    room.play()
    assert len({client.last(Over) for client in room.clients}) == 1
    assert not any(client.saw(Cheat) for client in room.clients)


def test_a_ballot_whose_last_voter_has_gone_is_shown_as_no_quorum(room, mid_hand):
    late, _ = mid_hand
    seat = seat_of(late)
    proposer, second, third = (room.clients[(seat + step) % 4] for step in (1, 2, 3))
    isolate(room, late)
    room.wait(5)
    vote([third, second], seat)
    third.is_up = False
    vote([proposer], seat)
    room.cut.clear()
    late.choose(choices.Choose(bots.choose("steady", late.turn)))
    room.wait(65)
    assert second.last(NoQuorum).holds
    assert not second.saw(Stalled)


def test_leaving_before_the_parts_are_out_starts_the_deal_again(room):
    clients = room.seat(rules=Rules(hands=1, nil=100, blind_nil=200, blind_behind=0))
    gone = room.to_move
    others = [client for client in clients if client is not gone]
    gone.is_up = False
    room.wait(5)
    vote(others, seat_of(gone))
    assert others[0].last(Reseated).redeal
    room.play()
    assert audit(others[0].peer.record()).finished


def test_a_machine_on_auto_joins_a_vote_once_everybody_who_can_be_asked_has(room):
    ann = room.host()
    bob, cy = room.join("Bob", ann), room.join("Cy", ann)
    room.join("Di", ann, Automation(auto="steady"))
    room.play(until=lambda: cy.turn)
    cy.is_up = False
    room.wait(5)
    vote([ann], 2)
    assert ann.last(ReseatVotes).voters == {0}
    vote([bob], 2)
    assert ann.last(Reseated).seat == 2


def test_a_machine_that_runs_two_seats_cannot_be_replaced(room):
    ann, bob = room.seat(people=2)
    bob.is_up = False
    room.wait(5)
    assert "two seats" in ann.choose(choices.VoteReseat(1))


def test_a_player_can_hand_the_seat_to_a_watcher(room):
    ann, bob = room.seat(people=2)
    eve = room.join("Eve", ann, to_watch=True)
    room.wait(2)
    assert "only your own" in bob.choose(choices.HandOver(0, "Eve"))
    assert bob.choose(choices.HandOver(1, "Eve")) is None
    room.play()
    assert bob.last(Reseated).yours is None
    assert cards_played(ann, 1) == set(eve.last(Dealt).cards) == set(bob.last(Dealt).cards)


def test_a_stranger_gets_a_bots_seat_only_if_its_runner_agrees(room):
    ann, bob = room.seat(people=2)
    bob.machine.automation = Automation()
    eve = room.join("Eve", ann)
    eve.choose(choices.AskForSeat(3))
    room.wait(2)
    room.play(until=lambda: len(ann.saw(CardPlayed)) > 8)
    assert not eve.saw(Reseated)
    bob.choose(choices.HandOver(3, bob.last(SeatAsked).name))
    room.play()
    assert eve.last(Reseated).yours == 3


def test_an_open_table_gives_a_bots_seat_away_only_between_hands(room):
    (ann,) = room.seat(people=1, rules=Rules(target=None, hands=2))
    eve = room.join("Eve", ann)
    eve.choose(choices.AskForSeat(1))
    room.wait(2)
    room.play(until=lambda: eve.turn)
    assert [dealt.game.number for dealt in eve.saw(Dealt)] == [2]


def test_a_newcomer_takes_over_a_bot_at_the_next_deal_so_that_no_machine_runs_three_seats(room):
    (ann,) = room.seat(people=1, rules=Rules(target=None, hands=2))
    room.join("Eve", ann, to_watch=True)
    room.wait(2)
    ann.choose(choices.HandOver(1, "Eve"))
    room.play()
    assert [each.runner for each in ann.last(Reseated).occupants] == [None, None, "Ann", "Eve"]
    assert audit(ann.peer.record()).finished
