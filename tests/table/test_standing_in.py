"""A slow or absent person never stops the others, while that person's program runs."""

import pytest

from p2p_spades.engine import Rules
from p2p_spades.protocol.audit import audit
from p2p_spades.table import choices as ch
from p2p_spades.table import events as ev
from p2p_spades.table.computer import Computer
from p2p_spades.table.game.reseating import A_NO_LASTS_S
from p2p_spades.table.game.standing_in import SILENCE_AGREES_AFTER_S
from p2p_spades.view import questions
from p2p_spades.view.view import View
from tests.table.seated import AWAY_S, STALLED_S
from tests.table.test_shared_computers import on

TWO_HANDS = Rules(target=None, hands=2)

pytestmark = pytest.mark.usefixtures("without_real_proofs")


@pytest.fixture
def four(room):
    """In the middle of a hand, by seat. It is Ann's turn."""
    clients = room.seat()
    room.play(until=lambda: len(clients[0].saw(ev.CardPlayed)) > 4 and clients[0].turn)
    return clients


@pytest.fixture(params=["one computer", "two computers"])
def couple(room, request):
    """Each runs a bot. It is Ann's turn."""
    ours = Computer(b"a" * 16)
    ann = room.host(bots=2, rules=TWO_HANDS, kind=on(ours))
    bob = room.join("Bob", ann, kind=on(ours if request.param == "one computer" else Computer()))
    room.play(until=lambda: len(ann.saw(ev.CardPlayed)) > 4 and ann.turn)
    return ann, bob


def page(client, *, is_there):
    client.run(lambda peer: peer.set_attended(is_there))
    client.room.deliver()


def vote(seat, *voters, to=None):
    for voter in voters:
        assert voter.choose(ch.VoteReseat(seat, to)) is None


def view_of(client):
    view = View(client.choose)
    for event in client.events:
        view.apply(event)
    return view


def question(client):
    return questions.open_question(view_of(client))


def talk(client):
    return " ".join(remark.text for remark in view_of(client).talk.remarks)


def has_a_bot(seat, witness):
    return seat in view_of(witness).people.voted_over


def test_a_couple_are_offered_the_vote_after_a_minute_and_the_game_goes_on(room, couple):
    _, bob = couple
    room.wait(STALLED_S - 2)
    assert "is here" in bob.choose(ch.VoteReseat(0))
    room.wait(2)
    assert question(bob).yes == ("Vote for a bot", ch.VoteReseat(0))
    vote(0, bob)
    assert "The vote has passed: a bot plays for Ann" in talk(bob)
    room.play()
    assert not bob.saw(ev.Reseated)
    assert audit(bob.peer.record()).finished


def test_a_vote_that_passes_is_never_said_to_be_off(room, four):
    room.wait(STALLED_S)
    vote(0, *four[1:])
    room.wait(1)
    for client in four:
        assert "The vote has passed" in talk(client)
        assert "is off" not in talk(client)
        assert client.last(ev.ReseatVotes) == ev.ReseatVotes(0, None, frozenset(), passed=True)


def test_a_slow_person_is_told_and_takes_the_seat_back_with_a_fresh_minute(room, couple):
    ann, bob = couple
    room.wait(STALLED_S)
    vote(0, bob)
    asked = question(ann)
    assert "voted for a bot to play for you" in asked.text
    assert ann.choose(asked.yes.choice) is None
    room.play(until=lambda: ann.turn)
    room.wait(STALLED_S - 2)
    assert ann.turn
    assert not has_a_bot(0, bob)


def test_the_bot_stops_as_soon_as_a_quiet_page_is_back(room, couple):
    ann, bob = couple
    page(ann, is_there=False)
    assert question(bob).yes == ("Vote for a bot", ch.VoteReseat(0))
    vote(0, bob)
    assert has_a_bot(0, bob)
    assert question(bob) is None
    page(ann, is_there=True)
    assert not view_of(bob).people.autoplay | view_of(bob).people.away
    room.play(until=lambda: ann.turn)
    assert question(ann) is None
    assert not bob.saw(ev.Reseated | ev.SeatAsked)


def test_somebody_who_resumes_their_own_seat_is_back(room, four):
    ann, bob, *_ = four
    room.wait(STALLED_S)
    vote(0, *four[1:])
    assert has_a_bot(0, bob)
    ann.resume()
    room.wait(2)
    assert not has_a_bot(0, bob)
    room.play(until=lambda: ann.turn)


def test_a_vote_on_a_quiet_page_outlasts_the_deal_that_its_program_takes_part_in(room):
    ann, bob, cy, di = room.seat(rules=TWO_HANDS)
    room.play(until=lambda: len(ann.saw(ev.CardPlayed)) == 51)
    quiet = next(each for each in (ann, bob, cy, di) if not each.turn)
    seat, (first, *rest) = quiet.last(ev.Seated).seat, [each for each in room.clients if each is not quiet]
    page(quiet, is_there=False)
    vote(seat, first)
    room.play(until=lambda: ann.state.game.number == 2)
    vote(seat, *rest)
    assert has_a_bot(seat, first)


def test_two_quiet_pages_are_voted_on_by_those_who_are_left(room, four):
    ann, bob, cy, di = four
    for seat in (0, 1):
        page(four[seat], is_there=False)
    for seat in (0, 1):
        vote(seat, cy)
        assert not has_a_bot(seat, cy)
        vote(seat, di)
        assert has_a_bot(seat, cy)
    room.play()
    assert ann.last(ev.Over) == bob.last(ev.Over) == cy.last(ev.Over)
    assert not cy.saw(ev.NoQuorum)


def test_a_voter_who_has_left_the_room_too_is_not_waited_for(room, four):
    _, bob, cy, _ = four
    room.wait(STALLED_S)
    vote(0, bob, cy)
    assert "Di has half a minute to say no" in talk(bob)
    room.wait(SILENCE_AGREES_AFTER_S - 1)
    assert not has_a_bot(0, bob)
    room.wait(2)
    assert has_a_bot(0, bob)


def test_a_no_holds_the_vote_for_a_minute_and_then_is_asked_for_again(room, four):
    _, bob, cy, di = four
    room.wait(STALLED_S)
    vote(0, bob, cy)
    assert di.choose(question(di).no.choice) is None
    assert "Di wants to keep waiting" in talk(bob)
    assert question(di) is None
    room.wait(A_NO_LASTS_S + 1)
    assert not has_a_bot(0, bob)
    assert di.choose(question(di).yes.choice) is None
    assert has_a_bot(0, bob)


def test_a_quiet_page_does_not_hold_up_the_ballot_on_a_computer_that_has_gone(room, four):
    ann, bob, cy, di = four
    ann.is_up = False
    page(bob, is_there=False)
    room.wait(AWAY_S)
    vote(0, cy, di)
    assert cy.last(ev.Reseated).seat == 0


def test_the_bot_agrees_to_a_take_back_for_somebody_who_is_away(room, couple):
    ann, bob = couple
    page(ann, is_there=False)
    vote(0, bob)
    assert bob.choose(ch.AskTakeBack()) is None
    assert bob.saw(ev.Rewound)


def test_the_bot_agrees_to_end_the_game_for_somebody_who_is_away(room, couple):
    ann, bob = couple
    room.wait(STALLED_S)
    vote(0, bob)
    assert bob.choose(ch.OfferStop()) is None
    assert ann.last(ev.Over) == bob.last(ev.Over)


def test_whoever_offers_to_end_the_game_is_shown_how_to_do_without_a_quiet_page(room, couple):
    ann, bob = couple
    page(bob, is_there=False)
    ann.choose(ch.OfferStop())
    assert ann.choose(question(ann).yes.choice) is None
    assert ann.saw(ev.Over)


def test_the_bots_word_ends_with_the_offer_and_with_its_persons_return(room, four):
    ann, bob, *_ = four
    page(ann, is_there=False)
    vote(0, *four[1:])
    for on_offer, seats in ((True, {0, 1}), (False, set()), (True, {0, 1})):
        bob.choose(ch.OfferStop(on_offer))
        assert bob.last(ev.StopOffers).seats == seats
    page(ann, is_there=True)
    assert bob.last(ev.StopOffers).seats == {1}


def test_a_bot_that_its_person_chose_answers_for_them_only_once_they_have_gone(room, couple):
    ann, bob = couple
    ann.choose(ch.Autoplay(True))
    bob.choose(ch.OfferStop())
    bob.choose(ch.AskTakeBack())
    room.wait(2)
    assert not bob.saw(ev.Rewound | ev.Over)
    page(ann, is_there=False)
    assert bob.saw(ev.Over)


def test_three_can_give_a_watcher_the_seat_that_a_bot_is_playing(room, four):
    ann, bob, *_ = four
    eve = room.join("Eve", bob, to_watch=True)
    page(ann, is_there=False)
    vote(0, *four[1:])
    room.wait(2)
    assert eve.choose(ch.AskForSeat(0)) is None
    vote(0, *four[1:], to="Eve")
    room.play(until=lambda: eve.turn)
    assert set(eve.turn.cards) < set(ann.saw(ev.Dealt)[0].cards)
    assert not bob.peer.table.ledger.ballots


@pytest.mark.parametrize("how", ["resumes", "is reachable again"])
def test_after_a_ballot_the_seat_comes_back_and_nobody_is_asked(room, four, how):
    ann, *others = four
    room.cut = {frozenset((ann, other)) for other in others}
    room.wait(AWAY_S)
    vote(0, *others)
    room.cut.clear()
    if how == "resumes":
        ann.resume()
    room.wait(3)
    assert [question(client) for client in four] == [None] * 4
    assert "Your seat comes back to you" in talk(ann)
    assert "Ann is back, and takes over" in talk(others[0])
    assert all(other.choose(ch.RefuseSeat("Ann")) for other in others)
    room.play(until=lambda: ann.turn)
    assert ann.last(ev.Reseated).yours == 0


def test_after_going_to_a_table_that_has_begun_nothing_of_the_last_one_is_left(room, four):
    ann, bob, cy, di = four
    for each in (ann, bob):
        each.leave()
    for each in (cy, di):
        each.choose(ch.CarryOn())
    room.wait(1)
    cy.choose(ch.Start())
    ann.resume()
    room.wait(AWAY_S)
    assert view_of(ann).people.away
    assert ann.choose(question(ann).yes.choice) is None
    room.wait(3)
    view = view_of(ann)
    assert view.sitting.occupants == view_of(cy).sitting.occupants
    assert (view.people.away, view.people.invited, question(ann)) == (set(), None, None)
