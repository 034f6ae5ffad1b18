"""Programs of other editions have no place at a table, and games of older ones are played out."""

from dataclasses import replace

import pytest

from p2p_spades.protocol.codec import decode, encode
from p2p_spades.protocol.edition import NEWEST
from p2p_spades.protocol.messages import Envelope, Room, read_message, write_message
from p2p_spades.protocol.upgrading import advice_to_upgrade
from p2p_spades.table import choices as ch
from p2p_spades.table import events as ev
from tests.cheating.scenes import past, plain_game
from tests.sizes import sampled

OLDER, NEWER = NEWEST.number - 1, NEWEST.number + 1


def give_another_program(client, edition):
    send = client.send
    client.send = lambda link, data: send(link, encode(replace(decode(Envelope, data), edition=edition)))


@pytest.mark.parametrize(("edition", "who"), [(OLDER, "Bob"), (NEWER, "you")])
def test_a_player_of_another_edition_is_away_until_the_one_who_must_has_upgraded(room, edition, who):
    ann, bob, *_ = room.seat()
    give_another_program(bob, edition)
    room.wait(5)
    (notice,) = ann.saw(ev.Notice)
    assert notice.text.startswith("Bob has")
    assert f"{who} must upgrade" in notice.text
    assert ann.saw(ev.Away) == [ev.Away(1)]
    advice = write_message(ann.state.table, advice_to_upgrade(ann.machine.identity, ann.state.table))
    assert (advice in bob.received) == (edition == OLDER)

    del bob.send
    bob.resume()
    room.wait(2)
    room.play()
    assert ann.last(ev.Over).head == bob.last(ev.Over).head


def test_the_advice_to_upgrade_cannot_be_passed_on_to_make_its_signer_seem_gone(room):
    ann, bob, cy, _ = room.seat()
    advice = advice_to_upgrade(ann.machine.identity, ann.state.table)
    cy.receive(bob.link, write_message(ann.state.table, advice))
    room.wait(5)
    assert cy.saw(ev.Away | ev.Said) == []


def test_a_guest_ignores_a_lobby_of_an_edition_that_it_does_not_have(room):
    ann = room.host()
    bob = room.join("Bob", ann)
    table, shown = next(each for each in map(read_message, bob.received) if isinstance(each[1], Room))
    unknown = replace(shown, serial=99, terms=replace(shown.terms, edition=NEWER))
    bob.receive(ann.link, write_message(table, unknown))
    assert bob.last(ev.Lobby).edition == NEWEST.number


def test_a_game_of_edition_1_still_has_no_take_backs():
    scene = plain_game().scene(ev.Step.PLAY, lambda state: state.game.hand.plays, cheat=None)
    refusal = scene.at(scene.state.due.seat - 1).choose(ch.AskTakeBack())
    assert refusal == "This game has no take-backs: it was begun in an edition from before they were added."


@pytest.mark.parametrize(("game", "edition"), [("plain", 1), ("take_back", 2)])
@sampled("going_on", [ch.Rematch(), ch.CarryOn()], every=2)
def test_the_table_after_an_older_game_has_the_newest_edition(game, edition, going_on):
    scene = past(game).scene(ev.Step.PLAY, cheat=None)
    assert scene.state.edition.number == edition
    here = scene.honest if going_on == ch.Rematch() else scene.honest[:2]
    for client in scene.honest:
        client.is_up = client in here
    scene.room.wait(5)
    for choice in (ch.OfferStop(), going_on):
        for client in here:
            assert client.choose(choice) is None
    assert here[0].choose(ch.Start()) is None
    assert [client.state.edition for client in here] == [NEWEST] * len(here)
