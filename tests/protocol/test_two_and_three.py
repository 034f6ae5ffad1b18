"""The referee and the sealed deck at a table of two, and of three."""

from dataclasses import replace

import msgpack
import pytest

from p2p_spades import deck
from p2p_spades.deck import shares
from p2p_spades.deck.cards import card_point
from p2p_spades.deck.group import multiply, subtract
from p2p_spades.engine import Blind, Card, Phase, Pick, Rules
from p2p_spades.protocol import payloads
from p2p_spades.protocol.audit import audit
from p2p_spades.protocol.claiming import is_sure, proved_cards
from p2p_spades.protocol.codec import Malformed
from p2p_spades.protocol.edition import EDITIONS
from p2p_spades.protocol.entries import Entry, Evidence, read_body
from p2p_spades.protocol.events import Step
from p2p_spades.protocol.evidence import is_authentic, verdict, voters
from p2p_spades.protocol.motions import to_stop, to_take_back
from p2p_spades.protocol.players import bot_for
from p2p_spades.protocol.referee import before_charter
from p2p_spades.protocol.rulings import Foul
from tests.protocol.small_tables import IDENTITIES, Log, charter_body, person, played

both_sizes = pytest.mark.parametrize("players", [2, 3])


def deal_of(log):
    return log.state.dealing.deal


def holder_of(log, seat):
    identity = log.identity(seat)
    secret = identity.hand_secret(log.state.dealing.opened_by, seat)
    return deck.Holder(seat, secret, identity.entropy(log.state.head, seat))


def readable_by(log, seat):
    """The positions that the seat's own secret opens, with every share that the log has."""
    deal, scalar = deal_of(log), holder_of(log, seat).scalar
    published = [share for other in deal.others(seat) for share in deal.seat_shares[other] or ()]
    cards = set(map(card_point, deal.cards))
    return [
        position
        for position, (handle, body) in enumerate(deal.deck)
        for rest in [subtract(body, multiply(scalar, handle))]
        if any(subtract(rest, share) in cards for share in published)
    ]


def consents(log, motion):
    return tuple(log.identity(seat).sign(*motion.paper(seat)) for seat in log.state.rules.seats)


@both_sizes
def test_a_game_is_played_to_its_end_and_its_record_is_valid(players):
    found, hand = audit(played(players).record()), played(players).state.game.hand
    assert (found.reason, found.finished, len(found.scores)) == (None, True, players)
    assert len(hand.plays) == {2: 26, 3: 51}[players]


def test_two_unlock_one_card_at_a_time_and_then_shuffle_their_own():
    dues = [each.due for each in played(2).states[5:-1]]
    dealer = dues[0].seat
    other = 1 - dealer
    turns = [(dealer, Step.TURN_UP), (other, Step.PICK), (dealer, Step.TURN_UP)]
    assert dues[:85] == [
        *[(dealer, Step.KEY), (other, Step.KEY), (dealer, Step.SHUFFLE), (other, Step.CUT)],
        *[*turns, *((1 - seat, step) for seat, step in turns)] * 13,
        *[(other, Step.GATHER), (dealer, Step.GATHER), (other, Step.BID)],
    ]


def test_a_seat_can_read_its_own_pairs_so_far_and_not_yet_the_second_card():
    log = played(2).at(Step.PICK, lambda state: state.game.hand.picks == 2)
    seat = log.state.due.seat
    assert (readable_by(log, seat), readable_by(log, 1 - seat)) == ([0, 1, 4], [2, 3])


@pytest.mark.parametrize("pick", Pick)
def test_the_card_offered_goes_where_it_is_sent_and_the_next_goes_the_other_way(pick):
    log = played(2).at(Step.PICK)
    offered = log.position.offered
    log.write(payloads.Keep(pick is Pick.KEEP))
    later = log.play(until=lambda state: state.due.step is Step.PICK and state.game.hand.picks == 2).position
    assert (len(later.cards), len(later.discards)) == (1, 1)
    assert (later.cards if pick is Pick.KEEP else later.discards) == (offered,)


def test_a_played_position_does_not_tell_when_its_card_was_drawn():
    before, after = played(2).at(Step.GATHER), played(2).at(Step.BID)
    for seat in range(2):
        drawn, held = (list(holder_of(log, seat).cards(deal_of(log)).values()) for log in (before, after))
        assert sorted(drawn) == sorted(held)
        assert drawn != held
        assert not {each.locked for each in deal_of(after).hand(seat)} & set(deal_of(after).deck)


@pytest.mark.parametrize("position", [1, 4])
def test_a_share_of_any_card_but_the_next_is_a_foul(position):
    log = played(2).at(Step.TURN_UP)
    holder, context = holder_of(log, log.state.due.seat), log.state.context(log.state.due.seat)
    blob = shares.publish(context, holder.scalar, [deal_of(log).deck[position].handle], holder.entropy)
    with pytest.raises(Foul, match="unlocked the other's card wrongly"):
        log.write(payloads.Shares(blob))


def test_the_deck_itself_gives_no_share_before_the_choice():
    log = played(2).at(Step.PICK)
    for seat in range(2):
        with pytest.raises(deck.BadProof, match="no card to turn up"):
            holder_of(log, seat).shares(deal_of(log), log.state.context(seat))


@pytest.mark.parametrize("step", [Step.TURN_UP, Step.GATHER, Step.BID])
def test_a_choice_at_any_other_time_is_a_foul(step):
    with pytest.raises(Foul, match="wrote a draw entry when it was time"):
        played(2).at(step).write(payloads.Keep(True))


@both_sizes
def test_a_card_that_is_in_no_hand_cannot_be_played(players):
    log = played(players).at(Step.PLAY)
    card = min(set(range(52)) - deal_of(played(players)).played_cards)
    with pytest.raises(Foul, match="without holding it"):
        log.write(replace(log.honest_payload(), card=card))


@both_sizes
def test_a_revoke_is_refused_though_some_cards_are_in_no_hand(players):
    whole = played(players)
    following = (state for state in whole.states[:-1] if state.game and state.game.hand.book.cards)
    logs = (whole.at(Step.PLAY, lambda each, state=state: each is state) for state in following)
    log = next(each for each in logs if each.position.legal != each.position.cards)
    stray = next(card for card in log.position.cards if card not in log.position.legal)
    seat = log.state.due.seat
    with pytest.raises(Foul, match="could not prove"):
        log.write(log.secrets(seat).move(log.state, seat, stray))


def test_nobody_gives_a_share_of_the_odd_card_and_nobody_can_play_its_position():
    log = played(3).at(Step.PLAY)
    deal = deal_of(log)
    for seat in range(3):
        assert len(deal.seat_shares[seat]) == 34
        assert multiply(holder_of(log, seat).scalar, deal.deck[51].handle) not in deal.seat_shares[seat]
    with pytest.raises(Foul, match="not dealt to this seat"):
        log.write(replace(log.honest_payload(), position=51))


@pytest.mark.long
def test_a_blind_nil_comes_before_any_card_is_turned_up():
    log = Log(2, blind_nil=200, blind_behind=0).play(until=lambda state: state.due.step is Step.BLIND)
    assert (deal_of(log).turned_up, log.position.legal) == (0, tuple(Blind))
    log.write(payloads.BlindAnswer(True))
    assert audit(log.play().record()).finished


def test_a_seat_is_handed_over_in_mid_draw_with_all_that_it_has_seen():
    log = played(2).at(Step.PICK, lambda state: state.game.hand.picks == 5)
    before, seat = log.position, log.state.due.seat
    log.write(log.secrets(seat).handover(log.state, seat, person("Di")))
    assert log.position == before


def test_one_of_two_cannot_give_the_others_seat_away():
    log = played(2).at(Step.BID)
    assert voters(log.state) == ()
    with pytest.raises(Foul, match="without a vote"):
        log.write(payloads.Reseat(person("Di")), seat=1 - log.state.due.seat)


def test_two_of_three_give_the_third_seat_away_and_pass_on_its_cards():
    log = played(3).at(Step.PLAY)
    before, reseat = log.position, log.reseat(person("Di"))
    for signatures in (reseat.signatures[:1], reseat.signatures[::-1], (*reseat.signatures, bytes(64))):
        assert not is_authentic(log.state, Entry(reseat.body, signatures), read_body(reseat.body))
    log.take(reseat)
    log.play(until=lambda state: state.due.step is Step.PLAY)
    assert [read_body(each.body).kind for each in log.entries[-3:]] == ["reseat", "pass", "pass"]
    assert log.position == before


@both_sizes
def test_a_stop_and_a_take_back_need_exactly_every_seats_consent(players):
    log = played(players).at(Step.PLAY)
    index = log.state.length - 1
    log.write(payloads.TakeBack(index, consents(log, to_take_back(log.state.head, index))))
    assert log.state.game.hand.phase is Phase.BIDDING
    given = consents(log, to_stop(log.state.charter_hash, 1))
    for wrong in (given[:-1], (*given, given[0])):
        with pytest.raises(Foul):
            log.write(payloads.Stop(wrong))
    log.write(payloads.Stop(given))
    assert log.state.outcome


def test_a_turn_of_the_draw_cannot_be_taken_back():
    log = played(2).at(Step.TURN_UP, lambda state: state.game.hand.picks)
    index = log.state.length - 1
    with pytest.raises(Foul, match="cannot be taken back"):
        log.write(payloads.TakeBack(index, consents(log, to_take_back(log.state.head, index))))


@both_sizes
def test_a_claim_stands_only_if_no_unplayed_card_could_beat_it(players):
    whole = played(players)
    for state in whole.states[-1 - 3 * players : -1 : players]:
        log = whole.at(Step.PLAY, lambda each, state=state: each is state)
        shown, cards = log.secrets(state.due.seat).shown_hand(state, state.due.seat), log.position.cards
        assert proved_cards(state, shown) == (cards if is_sure(state.game, cards) else None)
        best = sorted(set(range(52)) - deal_of(log).played_cards)[-len(cards) :]
        if set(map(Card.from_number, best)) != set(cards):
            assert proved_cards(state, replace(shown, cards=tuple(best))) is None


@both_sizes
def test_an_entry_from_a_seat_that_the_table_lacks_blames_nobody(players):
    log = played(players).at(Step.BID)
    entry = log.signed(log.state.next_body(3, payloads.Bid(4)))
    assert not is_authentic(log.state, entry, read_body(entry.body))
    assert verdict(Evidence((entry,)), lambda _: log.state) is None


def test_a_charter_has_as_many_players_as_its_rules_and_the_host_is_one_of_them():
    three = [person(name) for name in list(IDENTITIES)[:3]]
    with pytest.raises(Malformed, match="host has no seat"):
        before_charter(read_body(charter_body(three, Rules(players=3), host=3)))
    fields = msgpack.unpackb(charter_body(three, Rules(players=3)))
    del fields["payload"]["terms"]["rules"]["players"]
    with pytest.raises(Malformed, match="3 players under rules for 4"):
        before_charter(read_body(msgpack.packb(fields)))


@pytest.mark.parametrize("edition", [1, 2])
def test_the_older_editions_seat_only_four(edition):
    with pytest.raises(Malformed, match=f"edition {edition}"):
        before_charter(
            read_body(charter_body(map(person, ("Ann", "Bob")), Rules(players=2), EDITIONS[edition]))
        )


@both_sizes
def test_a_bot_is_found_for_the_last_seat(players):
    seats = [*map(person, list(IDENTITIES)[: players - 1]), None]
    assert bot_for(players - 1, seats).key in {each.key for each in seats[:-1]}
