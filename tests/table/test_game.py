import pytest

from p2p_spades import bots
from p2p_spades.engine import Blind, Rules
from p2p_spades.protocol.audit import audit
from p2p_spades.table import choices
from p2p_spades.table.events import (
    AutoplayChanged,
    Away,
    Back,
    BidMade,
    CardPlayed,
    CaughtUp,
    Dealt,
    Drawn,
    HandScored,
    Hinted,
    Lobby,
    NoQuorum,
    Nudged,
    Offers,
    Over,
    Seated,
    Stalled,
    StopOffers,
    Watchers,
)
from p2p_spades.table.me import Automation
from tests.sizes import sampled

TWO_HANDS = Rules.from_settings({"hands": 2})


def test_four_peers_play_to_the_same_end_and_each_record_verifies(room):
    clients = room.seat(rules=TWO_HANDS)
    room.play()
    assert len({client.last(Over) for client in clients}) == 1
    assert len({client.last(Drawn) for client in clients}) == 1
    assert len({client.peer.record() for client in clients}) == 1
    assert audit(clients[0].peer.record()).head == clients[0].last(Over).head
    first, second = clients[0].saw(HandScored)
    assert second.game.hand.dealer == (first.game.hand.dealer + 1) % 4
    assert len({card for client in clients for card in client.last(Dealt).cards}) == 52


def test_an_illegal_choice_gets_its_reason_and_nothing_is_sent(room):
    clients = room.seat()
    room.play(until=lambda: len(clients[0].saw(BidMade)) == 4)
    leader, length = room.to_move, clients[0].state.length
    other = next(client for client in clients if client is not leader)
    assert "do not hold" in leader.choose(choices.Choose(other.last(Dealt).cards[0]))
    assert "not your turn" in other.choose(choices.Choose(other.last(Dealt).cards[0]))
    assert {client.state.length for client in clients} == {length}
    assert leader.turn


def test_a_blind_bid_is_asked_before_anybody_can_see_a_card(room):
    clients = room.seat(people=2, rules=Rules(hands=1, nil=100, blind_nil=200, blind_behind=0))
    assert room.to_move.turn.legal == tuple(Blind)
    assert not any(client.saw(Dealt) for client in clients)
    bidder = room.to_move
    bidder.choose(choices.Choose(Blind.BLIND))
    room.play()
    assert bidder.last(Seated).seat in bidder.last(HandScored).game.hand.blind


def test_the_game_goes_on_over_any_connected_set_of_links(room):
    ann, bob, cy, di = clients = room.seat()
    room.cut = {frozenset(pair) for pair in [(ann, cy), (ann, di), (bob, di)]}
    room.wait(10)
    room.play()
    assert len({client.last(Over) for client in clients}) == 1
    assert not any(client.saw(Away) for client in clients)


def test_stopping_early_takes_all_four_seats(room):
    ann, bob = room.seat(people=2)
    ann.choose(choices.OfferStop())
    assert bob.last(StopOffers).seats == {0, 2}
    ann.choose(choices.OfferStop(on=False))
    bob.choose(choices.OfferStop())
    assert not ann.saw(Over)
    ann.choose(choices.OfferStop())
    assert bob.last(Over).outcome.scores == (0, 0)
    assert not room.to_move
    assert audit(bob.peer.record()).finished


def test_an_offer_to_stop_lapses_with_the_hand(room):
    ann, bob = room.seat(people=2, rules=TWO_HANDS)
    ann.choose(choices.OfferStop())
    room.play(until=lambda: bob.saw(HandScored))
    bob.choose(choices.OfferStop())
    assert bob.last(StopOffers).seats == {1, 3}
    assert not bob.saw(Over)


def test_everybody_sees_who_is_away_and_who_is_back(room):
    ann, bob = room.seat(people=2)
    bob.is_up = False
    room.wait(5)
    assert ann.saw(Away) == [Away(1), Away(3)]
    assert ann.last(NoQuorum).holds
    bob.resume()
    room.wait(1)
    assert ann.saw(Back) == [Back(1), Back(3)]
    assert not ann.last(NoQuorum).holds


def test_a_machine_that_slept_does_not_think_the_others_away(room):
    ann, bob = room.seat(people=2)
    bob.is_up = False
    room.wait(60)
    bob.is_up = True
    room.wait(2)
    assert not bob.saw(Away)
    assert ann.saw(Back)


def test_a_player_whose_clock_went_back_is_heard_again(room):
    ann, bob = room.seat(people=2)
    bob.is_up = False
    room.wait(5)
    bob.clock_error_s = -3600
    bob.resume()
    room.wait(2)
    assert ann.saw(Back)


def test_a_resumed_player_has_the_same_cards_and_signs_nothing_alone(room):
    ann, bob = room.seat(people=2)
    room.play(until=lambda: len(ann.saw(CardPlayed)) > 8)
    mover = room.to_move
    other = bob if mover is ann else ann
    before = mover.turn, mover.saw(Dealt), mover.saw(CardPlayed)
    ann.is_up = bob.is_up = False
    mover.resume()
    room.wait(5)
    assert mover.saw(CaughtUp)
    assert not mover.turn
    other.resume()
    room.wait(1)
    assert (mover.turn, mover.saw(Dealt), mover.saw(CardPlayed)) == before


def test_a_journal_from_a_backup_catches_up_instead_of_signing_twice(room):
    ann, bob = room.seat(people=2)
    room.play(until=lambda: bob.turn)
    backup = list(bob.journal)
    room.play(until=lambda: len(ann.saw(CardPlayed)) > 8)
    room.wait(1)
    bob.journal = backup
    bob.resume()
    room.wait(2)
    room.play()
    assert ann.last(Over) == bob.last(Over)


def test_after_a_minute_the_others_may_nudge(room):
    ann, bob = room.seat(people=2)
    slow = room.to_move
    other = bob if slow is ann else ann
    assert "minute" in other.choose(choices.Nudge())
    room.wait(61)
    assert other.saw(Stalled) == [Stalled(slow.last(Seated).seat)]
    other.choose(choices.Nudge())
    other.choose(choices.Nudge())
    assert slow.saw(Nudged) == [Nudged(other.machine.name)]


@sampled("people", [4, 2], every=2)
def test_the_offers_shown_are_true_after_every_move_even_of_a_player_who_was_waited_for(room, people):
    clients = room.seat(people, hints=True)
    clients.append(room.join("Eve", clients[0], to_watch=True))

    def has_played(cards):
        assert [each.last(Offers) for each in clients] == [each.peer.offers for each in clients]
        return len(clients[0].saw(CardPlayed)) >= cards

    room.play(until=lambda: has_played(5))
    room.wait(61)
    assert any(choices.Nudge() in each.last(Offers).choices for each in clients)
    room.play(until=lambda: has_played(52))


def test_a_message_is_not_old_news_until_its_entry_has_been_taken(room):
    clients = room.seat()
    mover = room.to_move
    behind, other = [each for each in clients if each is not mover][:2]
    room.cut = {frozenset((behind, each)) for each in clients}
    before = behind.peer.old_news
    room.play(until=lambda: len(other.saw(BidMade)) == 1)
    copy = other.peer.old_news
    behind.receive(room.client("Stranger").link, copy)
    assert behind.peer.old_news == before != copy
    behind.receive(other.link, copy)
    assert (behind.peer.old_news, len(behind.saw(BidMade))) == (copy, 1)


def test_a_bot_plays_for_me_until_i_say_otherwise(room):
    ann, bob = room.seat(people=2)
    ann.choose(choices.Autoplay(on=True))
    assert bob.last(AutoplayChanged) == AutoplayChanged(0, on=True)
    room.play(until=lambda: len(ann.saw(CardPlayed)) > 8)
    assert room.to_move is bob
    ann.choose(choices.Autoplay(on=False))
    room.play(until=lambda: ann.turn)
    assert ann.turn


def test_hints_are_given_only_where_the_charter_allows(room):
    (ann,) = room.seat(people=1)
    assert "without hints" in ann.choose(choices.Hint())
    (ann,) = room.seat(people=1, hints=True)
    ann.choose(choices.Hint())
    assert ann.last(Hinted).move == bots.choose("steady", ann.turn)


def test_a_late_watcher_verifies_the_whole_game_and_sees_no_hand(room):
    ann, bob = room.seat(people=2)
    room.play(until=lambda: len(ann.saw(CardPlayed)) > 8)
    eve = room.join("Eve", ann, to_watch=True)
    room.wait(2)
    assert bob.last(Watchers).names == ("Eve",)
    room.play()
    assert eve.last(Seated).seat is None
    assert eve.saw(CardPlayed) == ann.saw(CardPlayed)
    assert eve.last(Over) == ann.last(Over)
    assert not eve.saw(Dealt)


def test_a_watcher_knocks_again_if_whoever_admitted_it_never_comes_back(room):
    ann, bob = room.seat(people=2)
    room.join("Eve", ann, to_watch=True)
    room.wait(2)
    ann.is_up = False
    bob.resume()
    room.wait(7)
    assert bob.last(Watchers).names == ("Eve",)


def test_a_watcher_who_leaves_and_comes_anew_has_their_name_again_but_a_namesake_has_another(room):
    ann, bob = room.seat(people=2)
    eve = room.join("Eve", ann, to_watch=True)
    room.wait(2)
    eve.leave()
    for names in (("Eve",), ("Eve", "Eve 2")):
        room.join("Eve", ann, to_watch=True)
        room.wait(2)
        assert ann.last(Watchers).names == bob.last(Watchers).names == names


def test_a_watcher_can_be_admitted_after_the_end(room):
    (ann,) = room.seat(people=1)
    ann.machine.automation = Automation()
    eve = room.join("Eve", ann, to_watch=True)
    ann.choose(choices.OfferStop())
    assert ann.choose(choices.Admit("Eve")) is None
    room.wait(2)
    assert eve.last(Over) == ann.last(Over)


def test_nobody_may_leave_until_the_others_have_the_last_entry(room):
    ann, bob = room.seat(people=2)
    room.play(until=lambda: len(ann.saw(CardPlayed)) == 51)
    last = room.to_move or ann
    room.cut.add(frozenset((ann, bob)))
    room.play()
    assert not last.peer.may_leave
    room.cut.clear()
    room.wait(2)
    assert ann.peer.may_leave
    assert bob.peer.may_leave


def test_a_rematch_keeps_the_seats_even_when_both_ask_at_once(room):
    ann, bob = room.seat(people=2)
    room.play()
    ann.run(lambda peer: peer.choose(choices.Rematch()))
    bob.choose(choices.Rematch())
    room.wait(2)
    (host,) = [client for client in (ann, bob) if client.last(Lobby).hosting]
    assert host.last(Lobby).occupants == ann.last(Seated).occupants
    assert not host.last(Lobby).missing
    host.choose(choices.Start())
    assert len(ann.saw(Drawn)) == len(bob.saw(Drawn)) == 2


@pytest.mark.long
def test_with_no_quorum_the_rest_carry_on_from_the_last_score(room):
    ann, bob, cy, di = room.seat(rules=TWO_HANDS)
    assert "still going" in ann.choose(choices.CarryOn())
    room.play(until=lambda: ann.saw(HandScored))
    game = ann.state.game
    ann.is_up = di.is_up = False
    room.wait(5)
    cy.choose(choices.CarryOn())
    bob.choose(choices.CarryOn())
    room.wait(1)
    cy.choose(choices.Start())
    assert [each.name for each in bob.last(Seated).occupants] == ["Bot 1", "Bob", "Cy", "Bot 2"]
    resumed = bob.state.game
    assert (resumed.number, resumed.scores, resumed.hand.dealer) == (2, game.scores, game.hand.dealer)
    room.play()
    assert audit(bob.peer.record()).scores == cy.last(Over).outcome.scores
