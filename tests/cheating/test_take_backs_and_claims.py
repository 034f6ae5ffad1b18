from dataclasses import replace

import pytest

from p2p_spades.engine import Suit, card
from p2p_spades.protocol.claiming import is_sure, unseen
from p2p_spades.protocol.entries import read_body
from p2p_spades.protocol.keys import Tag
from p2p_spades.protocol.motions import to_take_back
from p2p_spades.protocol.presence import Consent, ShownHand, TakeBackAnswer, TakeBackRequest
from p2p_spades.protocol.referee import judge
from p2p_spades.protocol.rulings import Foul
from p2p_spades.table import choices as ch
from p2p_spades.table import events as ev
from p2p_spades.table.game.taking_back import LAPSES_AFTER_S
from tests.cheating.forgeries import agreed_take_back
from tests.cheating.scenes import audited, past

GAME = past("take_back")


def at_a_sure_lead(cheat):
    return GAME.scene(ev.Step.PLAY, lambda state: is_sure(state.game, GAME.cards(state)), cheat=cheat)


def test_a_false_consent_gets_no_honest_player_to_write_a_foul():
    scene = GAME.scene(ev.Step.PLAY, lambda state: len(state.game.hand.plays) == 2, cheat=-1)
    request = TakeBackRequest(scene.seat, scene.state.length - 1, 1)
    false = Consent(Tag.TAKE_BACK.value, scene.seat, 1, bytes(64))
    scene.cheat.announce(take_back=TakeBackAnswer(request, True), consents=(false,))
    for client in scene.honest:
        assert client.choose(ch.AnswerTakeBack(True)) is None
    assert scene.state.length == request.index + 1
    scene.assert_nobody_blamed()


def test_a_yes_cannot_be_saved_up_until_more_cards_have_been_seen():
    scene = GAME.scene(ev.Step.PLAY, lambda state: len(state.game.hand.plays) == 2, cheat=-1)
    request = TakeBackRequest(scene.seat, scene.state.length - 1, 1)
    scene.cheat.announce(take_back=TakeBackAnswer(request, True))
    for client in scene.honest:
        assert client.choose(ch.AnswerTakeBack(True)) is None
    scene.room.wait(LAPSES_AFTER_S + 1)
    scene.room.play(until=lambda: len(scene.state.game.hand.plays) == 3)

    head = scene.state.head
    paper = to_take_back(head, request.index).paper(scene.seat)
    own = Consent(Tag.TAKE_BACK.value, scene.seat, 1, scene.cheat.machine.identity.sign(*paper))
    for again in (replace(request, beat=2), request):  # the first makes the second look new
        scene.cheat.announce(take_back=TakeBackAnswer(again, True), consents=(own,))
    assert scene.state.head == head
    assert not any(client.peer.table.roster.mine.consents for client in scene.honest)


def test_nobody_can_ask_for_another_players_move_back():
    scene = GAME.scene(ev.Step.PLAY, lambda state: len(state.game.hand.plays) == 2, cheat=1)
    made = scene.state.dealing.moves[-1]
    scene.cheat.announce(take_back=TakeBackAnswer(TakeBackRequest(made.seat, made.index, 1), True))
    assert not any(client.saw(ev.TakeBackAsked) for client in scene.honest)


def test_four_consents_do_not_overrule_the_house_rule():
    scene = GAME.scene(ev.Step.PLAY)
    state, entry = scene.state, scene.sign(agreed_take_back(scene, scene.state.length - 1))
    assert judge(state, entry, read_body(entry.body)).state.due.step is ev.Step.BID
    terms = replace(state.charter.terms, rules=replace(state.game.rules, take_backs=False))
    with pytest.raises(Foul, match="without take-backs"):
        judge(replace(state, charter=replace(state.charter, terms=terms)), entry, read_body(entry.body))


def test_a_true_claim_is_swept_up_with_nobody_asked_for_a_card():
    scene = at_a_sure_lead(cheat=None)
    claimer = scene.room.to_move
    turn = claimer.turn
    assert "on your own lead" in scene.at(turn.seat + 1).choose(ch.ClaimRest())
    assert claimer.choose(ch.ClaimRest()) is None
    for client in scene.honest:
        assert client.saw(ev.Claimed) == [ev.Claimed(turn.seat, turn.cards)]
        assert len(client.saw(ev.Turn)) == (client is claimer)
    books = claimer.last(ev.HandScored).game.hand.books
    assert books[turn.seat] == turn.game.hand.books[turn.seat] + len(turn.cards)
    assert audited(claimer.peer.record()).finished


def test_a_player_who_was_away_learns_of_the_claim_on_coming_back():
    scene = at_a_sure_lead(cheat=None)
    claimer = scene.room.to_move
    away = scene.at(claimer.turn.seat + 2)
    away.leave()
    claimer.choose(ch.ClaimRest())
    away.resume()
    scene.room.wait(3)
    assert away.saw(ev.Claimed)
    assert away.saw(ev.Over)


def test_only_the_seat_on_lead_can_make_its_claim():
    scene = at_a_sure_lead(cheat=1)
    leader = scene.room.to_move
    scene.cheat.announce(claim=leader.peer.table._secrets.shown_hand(scene.state, leader.turn.seat))
    assert not any(client.saw(ev.Claimed) for client in scene.honest)
    assert leader.choose(ch.ClaimRest()) is None
    assert leader.saw(ev.Claimed)


@pytest.mark.parametrize("lie", ["every spade", "the ace of spades alone", "its own cards"])
def test_a_claim_that_is_not_both_sure_and_proved_is_ignored(lie):
    scene = GAME.scene(ev.Step.PLAY)
    game, spades = scene.state.game, scene.state.game.rules.cards_in(Suit.SPADES)
    shown = {"every spade": spades, "the ace of spades alone": [card("AS")]}.get(lie) or GAME.cards(
        scene.state
    )
    assert is_sure(game, shown) == (lie != "its own cards")
    others = frozenset(each.number for each in unseen(game, shown))
    holding = scene.holder.holding(scene.deal, scene.context, others, 0)
    scene.cheat.announce(claim=ShownHand(scene.state.head, tuple(each.number for each in shown), holding))
    assert not any(client.saw(ev.Claimed | ev.Cheat) for client in scene.honest)
