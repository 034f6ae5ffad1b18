"""Journals that are older than the game, and journals that are played twice."""

import pytest

from p2p_spades import bots
from p2p_spades.engine import Rules
from p2p_spades.protocol.chain import RECENT_STATES
from p2p_spades.protocol.keys import Identity
from p2p_spades.protocol.saved import read_journal
from p2p_spades.table import choices
from p2p_spades.table.events import Cheat, Over, Said, Turn, Unheard
from p2p_spades.table.me import Automation, Me, Provenance
from p2p_spades.table.peer import Peer
from p2p_spades.table.people.twin import PlayedElsewhere
from tests.table.room import OBLIGING, Client

A_PERSON = Automation()

pytestmark = pytest.mark.usefixtures("without_real_proofs")


@pytest.fixture
def restored(room):
    """All four are off. The first two have the journals of an earlier turn, which was the first one's."""
    players = room.seat()
    room.play(until=lambda: players[0].state.length > 35 and len(room.to_move.turn.legal) > 1)
    first = room.to_move
    second, *others = (each for each in players if each is not first)
    backups = list(first.journal), list(second.journal)
    later = first.state.length + 10
    room.play(until=lambda: first.state.length >= later)
    for each in players:
        each.is_up = False
    first.journal, second.journal = backups
    return first, second, *others


def resume(room, *clients, automation=OBLIGING):
    for each in clients:
        each.resume(automation)
    room.wait(6)


@pytest.mark.parametrize("automation", [A_PERSON, OBLIGING])
def test_two_restored_players_sign_nothing_until_the_others_are_back(room, restored, automation):
    ann, bo, *others = restored
    resume(room, ann, bo, automation=automation)
    assert not ann.saw(Turn)
    assert set(ann.last(Unheard).names) == {each.machine.name for each in others}
    resume(room, *others)
    assert ann.last(Unheard) == Unheard(())
    room.play()
    assert all(each.saw(Over) for each in restored)


def test_when_every_seat_is_restored_they_wait_for_somebody_who_had_been_voted_out(room):
    ann, bob, cy = room.seat(people=3)
    room.play(until=lambda: room.to_move is cy)
    cy.leave()
    for voter in (ann, bob):
        assert voter.choose(choices.VoteReseat(2)) is None
    backups = list(ann.journal), list(bob.journal)
    resume(room, cy)
    room.play(until=lambda: cy.state.own_seat(cy.machine.key) == 2)
    cy.is_up = False
    ann.journal, bob.journal = backups
    resume(room, ann, bob, automation=A_PERSON)
    assert Unheard(("Cy",)) in (*ann.saw(Unheard), *bob.saw(Unheard))
    resume(room, cy)
    room.play()
    assert all(each.saw(Over) for each in (ann, bob, cy))


def test_a_vote_too_old_to_keep_still_counts_beside_the_echo_of_a_machine_that_is_behind(room):
    ann, bob, cy, di = room.seat(rules=Rules(hands=3))
    room.play(until=lambda: room.to_move is di)
    di.leave()
    forgotten_at = ann.state.length + RECENT_STATES
    for voter in (ann, bob, cy):
        assert voter.choose(choices.VoteReseat(3)) is None
    resume(room, bob)
    room.play(until=lambda: bob.state.length >= forgotten_at)
    resume(room, bob)
    ledger = bob.peer.table.ledger
    assert [ledger.own_votes_at(length) for length in (forgotten_at - 1, forgotten_at)] == [1, 0]


def test_somebody_who_goes_on_anyway_and_plays_the_same_card_is_not_blamed(room, restored):
    ann, bo, *others = restored
    resume(room, ann, bo, automation=A_PERSON)
    assert ann.choose(choices.GoOnWithout()) is None
    assert ann.choose(choices.Choose(bots.choose("steady", ann.turn))) is None
    resume(room, *others)
    room.play()
    assert all(each.saw(Over) for each in restored)


def test_another_card_is_signing_twice_and_the_verdict_says_that_a_backup_looks_the_same(room, restored):
    ann, bo, cy, di = restored
    resume(room, ann, bo, automation=A_PERSON)
    assert ann.choose(choices.GoOnWithout()) is None
    other = next(move for move in ann.turn.legal if move != bots.choose("steady", ann.turn))
    ann.choose(choices.Choose(other))
    resume(room, cy, di)
    assert cy.last(Cheat).key == ann.machine.key
    assert "backup" in cy.last(Cheat).caveat


@pytest.mark.parametrize(("automation", "goes_on"), [(A_PERSON, False), (OBLIGING, True)])
def test_with_one_away_a_program_goes_on_and_a_person_is_asked(room, automation, goes_on):
    players = room.seat()
    due = room.to_move
    away = next(each for each in players if each is not due)
    away.leave()
    resume(room, due, automation=automation)
    assert bool(due.turn) == goes_on
    assert due.saw(Unheard) == ([] if goes_on else [Unheard((away.machine.name,))])


def watched_and_restored(room, *, eve_comes_first):
    """Ann's computer runs every seat. Eve, who has gone, holds entries that Ann's journal has lost."""
    (ann,) = room.seat(people=1)
    backup = list(ann.journal)
    eve = room.join("Eve", ann, to_watch=True)
    room.wait(2)
    backup = list(ann.journal) if eve_comes_first else backup
    room.play(until=lambda: ann.state.length > 35)
    room.wait(1)
    ann.journal, eve.is_up = backup, False
    return ann, eve


@pytest.mark.parametrize("automation", [A_PERSON, OBLIGING])
@pytest.mark.parametrize(
    ("provenance", "eve_comes_first", "names"),
    [
        (Provenance.UNKNOWN, True, ("Eve",)),
        (Provenance.COPIED, True, ("Eve", "anybody who came later")),
        (Provenance.COPIED, False, ("anybody who came later",)),
    ],
)
def test_a_restored_computer_waits_for_a_watcher(room, automation, provenance, eve_comes_first, names):
    ann, eve = watched_and_restored(room, eve_comes_first=eve_comes_first)
    ann.resume(automation, provenance)
    room.wait(6)
    assert (ann.turn, ann.last(Unheard).names) == (None, names)
    eve.resume()
    room.wait(6)
    ann.choose(choices.Admit("Eve"))
    room.wait(3)
    assert ann.state.length == eve.state.length > 35
    assert (ann.choose(choices.GoOnWithout()) is None) == (provenance is Provenance.COPIED)
    room.play()
    assert (ann.last(Over), ann.saw(Cheat)) == (eve.last(Over), [])


def test_a_new_watcher_cannot_vouch_for_a_copy(room):
    ann, _ = watched_and_restored(room, eve_comes_first=False)
    ann.resume(OBLIGING, Provenance.COPIED)
    room.join("Fay", ann, to_watch=True)
    room.wait(6)
    assert (ann.turn, ann.last(Unheard).names) == (None, ("anybody who came later",))


def test_a_journal_that_is_as_it_was_left_waits_for_no_watcher(room):
    (ann,) = room.seat(people=1)
    room.join("Eve", ann, to_watch=True).is_up = False
    ann.resume(A_PERSON, Provenance.AS_LEFT)
    assert ann.turn


def test_solo_never_waits(room):
    (ann,) = room.seat(people=1)
    ann.resume(A_PERSON)
    assert ann.turn


def copy_of(room, client):
    saved = read_journal(client.journal)
    machine = Me(Identity(saved.owner.seed), "Ann", OBLIGING, room.random.randbytes, room.now)
    machine.home = b"another computer"
    room.clients.append(copy := Client(room, machine))
    copy.peer = Peer.resume(machine, saved)
    return copy


def test_a_copy_stops_before_it_signs_and_the_game_goes_on(room):
    players = room.seat()
    copy = copy_of(room, room.to_move)
    with pytest.raises(PlayedElsewhere, match="being played elsewhere"):
        room.wait(6)
    assert not copy.saw(Turn)
    copy.is_up = False
    room.play()
    assert all(each.saw(Over) for each in players)


def test_a_copy_stops_though_the_first_has_resumed_with_its_clock_set_back(room):
    first, *_ = room.seat()
    first.leave()
    first.clock_error_s = -3600
    resume(room, first)
    copy_of(room, first)
    with pytest.raises(PlayedElsewhere):
        room.wait(6)


def test_a_game_can_move_to_another_computer(room):
    room.seat()
    first = room.to_move
    first.is_up = False
    moved = copy_of(room, first)
    room.wait(7)
    assert room.to_move is moved


def test_each_quick_line_of_chat_is_either_heard_or_refused(room):
    ann, bob, *_ = room.seat()
    sent = []
    for number in range(100):
        room.cut = {frozenset((bob, each)) for each in room.clients} if 20 < number < 45 else set()
        if ann.choose(choices.Say(str(number))) is None:
            sent.append(Said("Ann", str(number)))
        room.wait(0.5 * (number % 10 == 0))
    room.wait(2)
    assert len(sent) > 4
    assert ann.saw(Said) == bob.saw(Said) == sent


def test_unseen_marks_are_tidied_out_of_chat(room):
    ann, bob, *_ = room.seat()
    scotland = "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"
    assert ann.choose(choices.Say(f"\u200fשלום well\u200b done {scotland}")) is None
    assert bob.last(Said).text == "שלום well done 🏴"
