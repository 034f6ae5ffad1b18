from dataclasses import replace

import pytest

from p2p_spades import bots
from p2p_spades.engine import STANDARD
from p2p_spades.errors import Trouble
from p2p_spades.protocol.players import BOT_LEVELS
from p2p_spades.table import choices
from p2p_spades.table.events import Knock, KnockEnded, Lobby, Notice, Said, Seated, TableFull
from p2p_spades.table.me import Automation
from p2p_spades.table.people.door import MAX_KNOCKS
from tests.simulator.stand_ins import cheap_proofs
from tests.table.room import Client, Room

ASKED = Automation()


def names(client):
    return [each and each.name for each in client.last(Lobby).occupants]


def runners(client):
    return [each and each.runner for each in client.last(Lobby).occupants]


def gather(room, *guests):
    host = room.host(automation=ASKED)
    clients = [room.join(name, host, ASKED) for name in guests]
    for knock in host.saw(Knock):
        assert host.choose(choices.Admit(knock.name)) is None
    return host, *clients


def test_a_guest_sees_nothing_of_the_lobby_until_admitted(room):
    ann = room.host(automation=ASKED)
    bob = room.join("Bob", ann)
    room.wait(20)
    assert [knock.name for knock in ann.saw(Knock)] == ["Bob"]
    assert not bob.saw(Lobby)
    ann.choose(choices.Admit("bob"))
    assert names(bob) == ["Ann", "Bob", None, None]


def test_a_guest_who_is_turned_away_is_told(room):
    ann = room.host(automation=ASKED)
    room.join("Bob", ann)
    with pytest.raises(Trouble, match="turned away"):
        ann.choose(choices.TurnAway("Bob"))


def test_a_knock_ends_when_its_maker_gives_up(room):
    ann = room.host(automation=ASKED)
    room.join("Bob", ann).is_up = False
    room.wait(7)
    assert ann.saw(KnockEnded) == [KnockEnded("Bob")]
    assert "Nobody of that name" in ann.choose(choices.Admit("Bob"))


def test_only_a_few_knocks_wait_at_once(room):
    ann = room.host(automation=ASKED)
    for _ in range(MAX_KNOCKS + 3):
        room.join("Bob", ann)
    assert len({knock.name for knock in ann.saw(Knock)}) == MAX_KNOCKS


def test_a_second_ann_becomes_ann_2_and_nobody_can_pass_for_a_bot(room):
    ann, *_ = gather(room, "ann", "Bot 1")
    assert names(ann) == ["Ann", "ann 2", "Bot 1 2", None]


def test_a_bot_runs_on_its_partners_machine(room):
    ann, bob = gather(room, "Bob")
    ann.choose(choices.AddBot())
    ann.choose(choices.AddBot())
    assert runners(bob) == [None, None, "Ann", "Bob"]


def test_two_partners_run_one_bot_each(room):
    ann, bob = gather(room, "Bob")
    ann.choose(choices.Swap(1, 2))
    ann.choose(choices.AddBot())
    ann.choose(choices.AddBot())
    assert names(bob) == ["Ann", "Bot 1", "Bob", "Bot 2"]
    assert runners(bob) == [None, "Ann", None, "Bob"]


def test_the_game_cannot_start_with_an_empty_seat(room):
    ann, _ = gather(room, "Bob")
    assert "still empty" in ann.choose(choices.Start())


def test_nothing_is_signed_until_everybody_has_accepted(room):
    ann, bob, cy, di = gather(room, "Bob", "Cy", "Di")
    ann.choose(choices.SetRules(STANDARD, hints=True))
    ann.choose(choices.Start())
    bob.choose(choices.Accept())
    cy.choose(choices.Accept())
    assert (di.last(Lobby).rules, di.last(Lobby).accepted) == (STANDARD, {0, 1, 2})
    assert not any(client.journal for client in room.clients)
    di.choose(choices.Accept())
    assert [client.last(Seated).seat for client in room.clients] == [0, 1, 2, 3]
    assert di.last(Seated).hints


def test_a_change_withdraws_the_proposal_and_its_acceptances(room):
    ann, bob, *_ = gather(room, "Bob", "Cy", "Di")
    ann.choose(choices.Start())
    bob.choose(choices.Accept())
    ann.choose(choices.SetRules(replace(STANDARD, target=100), hints=False))
    assert not bob.last(Lobby).proposed
    ann.choose(choices.Start())
    assert bob.last(Lobby).accepted == {0}


def test_declining_sends_the_proposal_back(room):
    ann, bob, *_ = gather(room, "Bob", "Cy", "Di")
    ann.choose(choices.Start())
    bob.choose(choices.Decline())
    assert not ann.last(Lobby).proposed
    assert "Bob said not yet" in ann.last(Notice).text


def test_a_guest_who_leaves_frees_the_seat(room):
    ann, bob = gather(room, "Bob")
    bob.leave()
    assert names(ann) == ["Ann", None, None, None]


def test_a_guest_who_drops_out_is_seated_again_unasked(room):
    ann, bob = gather(room, "Bob")
    room.cut.add(frozenset((ann, bob)))
    room.wait(5)
    assert ann.last(Lobby).missing == {1}
    room.wait(15)
    assert names(ann) == ["Ann", None, None, None]
    room.cut.clear()
    room.wait(2)
    assert names(ann) == ["Ann", "Bob", None, None]
    assert len(ann.saw(Knock)) == 1


def test_a_guest_who_is_admitted_after_giving_up_does_not_keep_the_seat(room):
    ann = room.host(automation=ASKED)
    room.join("Bob", ann).is_up = False
    ann.choose(choices.Admit("Bob"))
    room.wait(20)
    assert names(ann) == ["Ann", None, None, None]


def test_a_program_is_told_when_the_host_closes_the_table(room):
    ann = room.host()
    room.join("Bob", ann)
    with pytest.raises(Trouble, match="closed the table"):
        ann.leave()


def test_a_knock_that_nobody_hears_ends_in_advice(room):
    ann = room.host()
    ann.is_up = False
    room.join("Bob", ann)
    with pytest.raises(Trouble, match="doctor"):
        room.wait(12)


def test_chat_reaches_everybody_once(room):
    clients = gather(room, "Bob", "Cy")
    clients[1].choose(choices.Say("  shall   we? "))
    room.wait(3)
    assert [client.saw(Said) for client in clients] == [[Said("Bob", "shall we?")]] * 3


def test_chat_with_an_escape_in_it_is_refused(room):
    ann, bob = gather(room, "Bob")
    assert "control" in bob.choose(choices.Say("\x1b[2J"))
    assert not ann.saw(Said)


def test_a_latecomer_is_offered_the_bots_seats(room):
    ann, _ = room.seat(people=2)
    assert room.join("Eve", ann).last(TableFull).available == (2, 3)


def test_each_bot_has_the_level_that_the_host_gave_it_through_a_swap_and_a_rematch():
    asked = {}

    class Noting(Client):
        def ask(self, question):
            asked[question.position.seat] = question.level
            super().ask(question)

    with cheap_proofs():
        room = Room()
        ann = room.host(bots=3, automation=Automation(), kind=Noting)
        assert "bot's seat" in ann.choose(choices.SetLevel(0, "easy"))
        for choice in (
            choices.SetLevel(1, "expert"),
            choices.SetLevel(3, "easy"),
            choices.Swap(1, 2),
            choices.Start(),
        ):
            assert ann.choose(choice) is None
        room.play()
        assert asked == {1: "steady", 2: "expert", 3: "easy"}
        ann.choose(choices.Rematch())
        assert ann.last(Lobby).levels == (None, "steady", "expert", "easy")


def test_the_levels_on_offer_are_the_bots_own():
    assert BOT_LEVELS == bots.LEVELS


def test_a_bot_keeps_its_name_while_others_come_and_go():
    ann = Room().host(automation=Automation())
    for choice in (choices.AddBot(2), choices.AddBot(1), choices.Swap(2, 3), choices.Remove(1)):
        assert ann.choose(choice) is None
    assert [each and each.name for each in ann.last(Lobby).occupants] == ["Ann", None, None, "Bot 1"]
    ann.choose(choices.AddBot())
    assert [each and each.name for each in ann.last(Lobby).occupants] == ["Ann", "Bot 2", None, "Bot 1"]
