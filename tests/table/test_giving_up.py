"""A hand that cannot go on is counted against those who left it, or dealt again, if all who stayed say so."""

import pytest

from p2p_spades.engine import Rules
from p2p_spades.protocol.audit import trusting
from p2p_spades.study.statistics import summary_of
from p2p_spades.study.story import story_of
from p2p_spades.table import choices as ch
from p2p_spades.table import events as ev
from p2p_spades.table.me import Automation

COUNT, DEAL_AGAIN = ch.CarryOn(forfeit=True), ch.CarryOn()

pytestmark = pytest.mark.usefixtures("without_real_proofs")


def in_play(room, hands=3, people=4, players=4):
    seated = room.seat(
        people, Rules.from_settings({"preset": "standard", "hands": hands, "players": players})
    )
    room.play(until=lambda: seated[0].saw(ev.CardPlayed))
    for each in seated:
        each.machine.automation = Automation()
    return seated


def go(room, *leavers):
    for each in leavers:
        each.is_up = False
    room.wait(5)


def start(room, host, *guests):
    host.choose(ch.Start())
    for each in guests:
        assert each.choose(ch.Accept()) is None
    room.wait(1)


def offered(client):
    return [each for each in client.last(ev.Offers).choices if isinstance(each, ch.CarryOn)]


def test_all_who_stayed_must_choose_the_same_and_the_hand_is_then_counted(room):
    ann, bob, cy, di = in_play(room)
    game = ann.state.game
    go(room, bob, di)
    for each, choice in ((cy, COUNT), (ann, DEAL_AGAIN)):
        assert each.choose(choice) is None
    room.wait(1)
    assert ann.peer.table
    assert ann.last(ev.CarryOnVotes) == ev.CarryOnVotes((1, 3), frozenset({2}), frozenset({0}))
    ann.choose(COUNT)
    room.wait(1)
    assert cy.last(ev.Lobby).forfeited.leavers == (None, "Bob", None, "Di")
    start(room, ann, cy)
    sheet = game.forfeited(game.hand.bids, (), [1])[1]
    assert sheet.scores[0] > 0 > sheet.scores[1]
    assert (cy.state.game.number, cy.state.scores, cy.state.game.hand.dealer) == (
        2,
        sheet.scores,
        (game.hand.dealer + 1) % 4,
    )


@pytest.mark.parametrize(("people", "players"), [(2, 2), (2, 4)])
def test_a_forfeit_that_ends_the_game_has_a_record_and_is_the_leavers_loss(room, people, players):
    ann, bob = in_play(room, 1, people, players)
    go(room, bob)
    assert ann.choose(COUNT) is None
    room.wait(1)
    checked = trusting(ann.peer.record())
    assert (checked.finished, checked.scores) == (True, ann.last(ev.Over).outcome.scores)
    for result in (summary_of(story_of(checked)).result, *ann.machine.results.values()):
        assert (result.people, result.winners) == (("Ann", "Bob"), ("Ann",))


def test_with_somebody_away_from_every_side_it_can_only_be_dealt_again(room):
    ann, bob, cy, di = in_play(room)
    go(room, cy, di)
    assert offered(ann) == [DEAL_AGAIN]
    assert "Every side" in ann.choose(COUNT)
    for each in (ann, bob):
        each.choose(DEAL_AGAIN)
    room.wait(1)
    start(room, ann, bob)
    assert (bob.state.game.number, bob.state.scores, bob.saw(ev.Forfeited)) == (1, (0, 0), [])


def test_a_yes_lapses_when_the_leavers_come_back(room):
    ann, bob, cy, di = in_play(room)
    go(room, bob, di)
    ann.choose(COUNT)
    bob.is_up = di.is_up = True
    room.wait(2)
    assert (offered(cy), cy.last(ev.CarryOnVotes).voters) == ([], frozenset())


@pytest.mark.parametrize("people", [2, 4])
def test_it_is_not_offered_while_somebody_only_thinks_or_a_vote_would_do(room, people):
    seated = in_play(room, people=people)
    other = next(each for each in seated if each is not room.to_move)
    room.wait(200 if people == 2 else 62)
    assert other.saw(ev.Stalled)
    assert offered(other) == []
    go(room, room.to_move)
    assert offered(other) == ([COUNT, DEAL_AGAIN] if people == 2 else [])


def test_it_is_offered_once_a_program_that_cannot_be_replaced_has_ignored_the_vote(room):
    seated = in_play(room, people=2)
    stalling = room.to_move
    (other,) = (each for each in seated if each is not stalling)
    stalling.peer.table._parts = ()  # a changed program, which heeds nothing
    room.wait(62)
    assert other.choose(ch.VoteReseat(seated.index(stalling))) is None
    room.wait(30)
    assert offered(other) == []
    room.wait(32)
    assert offered(other) == [COUNT, DEAL_AGAIN]


def test_a_partner_who_is_only_thinking_is_asked_and_keeps_the_seat(room):
    seated = in_play(room)
    slow = seated.index(room.to_move)
    thinker, left, partner, right = (seated[(slow + step) % 4] for step in range(4))
    go(room, left, right)
    room.wait(62)
    partner.choose(DEAL_AGAIN)
    room.wait(1)
    assert partner.last(ev.CarryOnVotes).awaited == {slow}
    thinker.choose(DEAL_AGAIN)
    room.wait(1)
    assert thinker.last(ev.Lobby).seat == slow


def test_a_program_goes_along_with_a_person_and_by_itself_asks_nobody(room):
    ann, bob, cy, di = room.seat(rules=Rules(hands=3))
    cy.machine.automation = Automation()
    go(room, bob, di)
    cy.choose(COUNT)
    room.wait(1)
    assert (cy.last(ev.Lobby).hosting, ann.last(ev.Invited).name) == (True, "Cy")
    assert ann.choose(COUNT) is None
    assert ann.last(ev.Lobby).carried_game.number == 2


@pytest.mark.parametrize("choice", [COUNT, DEAL_AGAIN])
def test_a_leaver_who_carries_on_alone_cannot_stop_the_hand_being_counted(room, choice):
    ann, bob = in_play(room, people=2)
    room.cut = {frozenset((ann, bob))}
    room.wait(5)
    assert bob.choose(choice) is None
    room.cut = set()
    room.wait(5)
    assert ann.last(ev.Invited).without_you
    assert ann.choose(COUNT) is None
    room.wait(5)
    assert (ann.last(ev.Forfeited).leavers[1], ann.state.game.number) == ("Bob", 2)


def test_it_is_offered_when_a_voter_is_silent_who_then_keeps_a_seat(room):
    seated = in_play(room)
    gone = seated.index(room.to_move)
    left, partner, right = (seated[(gone + step) % 4] for step in (1, 2, 3))
    go(room, room.to_move)
    for each in (left, right):
        each.choose(ch.VoteReseat(gone))
    assert offered(left) == []
    room.wait(62)
    for each in (left, right):
        assert each.choose(COUNT) is None
    room.wait(50)
    assert left.peer.table
    room.wait(12)
    assert partner.machine.name in [each.name for each in left.last(ev.Lobby).occupants]
    assert right.last(ev.Lobby).forfeited


def test_one_no_keeps_the_hand(room):
    ann, bob, cy, di = in_play(room)
    go(room, bob, di)
    ann.choose(COUNT)
    assert cy.choose(ch.KeepWaiting(1)) is None
    room.wait(70)
    assert (ann.last(ev.Notice).text, bool(ann.peer.table)) == ("Cy wants to keep waiting.", True)
    assert offered(ann) == [COUNT, DEAL_AGAIN]


def test_it_is_offered_at_a_table_of_three_where_a_bot_is_not_allowed(room):
    seated = in_play(room, people=3, players=3)
    gone, stayed = seated.index(room.to_move), [each for each in seated if each is not room.to_move]
    go(room, room.to_move)
    for each in stayed:
        each.choose(ch.VoteReseat(gone))
    next(each for each in stayed if each.saw(ev.Exposing)).choose(ch.AllowSeat(False))
    room.wait(62)
    assert [offered(each) for each in stayed] == [[COUNT, DEAL_AGAIN]] * 2
