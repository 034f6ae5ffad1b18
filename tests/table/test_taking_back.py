from dataclasses import replace

import pytest

from p2p_spades.engine import Phase, Rules
from p2p_spades.protocol.audit import trusting
from p2p_spades.table import choices as ch
from p2p_spades.table import events as ev
from p2p_spades.table.game.taking_back import LAPSES_AFTER_S
from p2p_spades.table.me import Automation
from tests.table.room import ONE_HAND

ASK, YES, NO = ch.AskTakeBack(), ch.AnswerTakeBack(True), ch.AnswerTakeBack(False)

pytestmark = pytest.mark.usefixtures("without_real_proofs")


def moved(room, cards=0):
    """The next person moves, once so many cards are down. Returns them, their turn, and the other people."""
    room.play(until=lambda: len(room.to_move.turn.game.hand.plays) >= cards)
    mover = room.to_move
    turn = mover.turn
    mover.choose(ch.Choose(turn.legal[-1]))
    return mover, turn, [client for client in room.clients if client is not mover]


def test_against_bots_every_move_of_the_hand_can_be_taken_back_at_once(room):
    (ann,) = room.seat(people=1)
    room.play(until=lambda: len(ann.turn.cards) == 1)
    *earlier, _ = [turn.position for turn in ann.saw(ev.Turn)]
    assert len(earlier) == 13
    for position in reversed(earlier):
        assert ann.choose(ASK) is None
        assert ann.turn == position
    assert "no bid or card" in ann.choose(ASK)
    assert not ann.saw(ev.TakeBackAsked)
    room.play()
    assert trusting(ann.peer.record()).finished


@pytest.mark.parametrize("cards", [0, 7])
def test_it_takes_every_persons_yes(room, cards):
    room.seat()
    asker, turn, others = moved(room, cards)
    asker.choose(ASK)
    for other in others:
        assert other.last(ev.TakeBackAsked) == ev.TakeBackAsked(turn.seat, turn.legal[-1])
        assert not other.saw(ev.Rewound)
        assert other.choose(YES) is None
    for client in room.clients:
        assert client.saw(ev.Rewound) == [ev.Rewound(turn.seat, turn.game, turn.legal[-1])]
        assert not client.saw(ev.TakeBackEnded)
    assert (room.to_move, asker.turn) == (asker, turn)
    room.play()
    assert len({client.last(ev.Over).head for client in room.clients}) == 1


def test_one_no_ends_it_and_a_yes_does_not_count_for_the_next_asking(room):
    room.seat()
    asker, turn, (first, second, third) = moved(room)
    asker.choose(ASK)
    first.choose(YES)
    second.choose(NO)
    for client in room.clients:
        assert client.last(ev.TakeBackEnded) == ev.TakeBackEnded(turn.seat, second.last(ev.Seated).seat)
        assert not client.peer.table.roster.mine.consents
    assert "Nobody is asking" in third.choose(YES)
    asker.choose(ASK)
    second.choose(YES)
    third.choose(YES)
    assert not asker.saw(ev.Rewound)
    first.choose(YES)
    assert asker.turn == turn


def test_a_yes_outlasts_another_persons_move(room):
    room.seat()
    asker, turn, others = moved(room, cards=4)
    asker.choose(ASK)
    others[0].choose(YES)
    moved(room)
    for other in others[1:]:
        other.choose(YES)
    assert asker.turn == turn


def test_unanswered_it_lapses_and_asking_again_holds_a_bot_no_longer(room):
    room.seat()
    asker, turn, _ = moved(room, cards=4)
    asker.choose(ASK)
    due, head = room.to_move, asker.state.head
    due.choose(ch.Autoplay(True))
    room.wait(LAPSES_AFTER_S - 2)
    assert asker.state.head == head
    roster = asker.peer.table.roster
    again = replace(roster.mine.take_back.request, beat=roster.mine.beat)
    roster.update(take_back=replace(roster.mine.take_back, request=again))
    room.wait(3)
    assert asker.state.head != head
    room.wait(LAPSES_AFTER_S)
    assert {client.last(ev.TakeBackEnded) for client in room.clients} == {ev.TakeBackEnded(turn.seat)}
    assert "Nobody is asking" in due.choose(YES)


def test_of_two_requests_that_cross_the_earlier_move_is_put_to_everybody(room):
    room.seat()
    first, turn, others = moved(room, cards=4)
    second, _, _ = moved(room)
    room.is_paused = lambda: True
    for asker in (second, first):
        asker.choose(ASK)
    room.is_paused = lambda: False
    room.deliver()
    for other in others:
        assert other.choose(YES) is None
    assert first.turn == turn


def test_a_machine_on_auto_agrees_unasked(room):
    ann = room.host(bots=2)
    room.join("Bob", ann, Automation(auto="steady"))
    _, turn, _ = moved(room, cards=5)
    ann.choose(ASK)
    assert ann.turn == turn


def test_a_card_laid_is_a_card_played_where_the_rules_say_so(room):
    (ann,) = room.seat(people=1, rules=replace(ONE_HAND, take_backs=False))
    moved(room)
    assert "a card laid" in ann.choose(ASK)


def test_nothing_is_taken_back_from_the_hand_before(room):
    (ann,) = room.seat(people=1, rules=replace(ONE_HAND, hands=2))
    room.play(until=lambda: ann.turn.game.number == 2)
    assert "no bid or card" in ann.choose(ASK)


def test_a_take_back_survives_a_restart(room):
    (ann,) = room.seat(people=1)
    _, earlier, _ = moved(room, cards=5)
    _, later, _ = moved(room)
    ann.choose(ASK)
    ann.resume()
    assert ann.turn == later
    ann.choose(ASK)
    assert ann.turn == earlier


def test_a_take_back_crosses_a_reseat_and_the_heir_keeps_the_seat(room):
    room.seat()
    asker, turn, others = moved(room, cards=4)
    gone = room.to_move
    seat = gone.turn.seat
    gone.leave()
    room.wait(1)
    assert "somebody is away" in asker.choose(ASK)
    others.remove(gone)
    for voter in (asker, *others):
        voter.choose(ch.VoteReseat(seat))
    room.wait(1)
    assert asker.choose(ASK) is None
    for other in others:
        other.choose(YES)
    assert (asker.turn, asker.state.players[seat].bot) == (turn, True)
    room.play()
    assert trusting(asker.peer.record()).finished


@pytest.mark.parametrize(
    "settings",
    [{"nil": 100, "nil_pass": 2}, {"bidding": "mirror"}, {"first_hand": "bids_itself", "hands": 2}],
    ids=["an exchange of cards", "a mirror bid", "no bid"],
)
def test_going_back_ends_at_the_first_card_where_what_came_before_cannot_be_undone(room, settings):
    (ann,) = room.seat(people=1, rules=Rules.from_settings({"hands": 1} | settings))
    if "nil_pass" in settings:
        ann.choose(ch.Choose(0))
    room.play(until=lambda: ann.turn.game.hand.phase is Phase.PLAYING)
    _, first, _ = moved(room)
    assert ann.choose(ASK) is None
    assert ann.turn == first
    assert "no bid or card" in ann.choose(ASK)
    room.play()
    assert trusting(ann.peer.record()).finished
