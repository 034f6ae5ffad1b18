from dataclasses import replace

import pytest

from p2p_spades.protocol.messages import Hello, TurnedAway, read_message, write_message
from p2p_spades.table import choices as ch
from p2p_spades.table import events as ev
from p2p_spades.view import prompts
from tests.simulator.stand_ins import cheap_proofs
from tests.table.room import ONE_HAND, Client, Room


class OldClient(Client):
    """Says hello as the first release does."""

    def send(self, link, data):
        table, message = read_message(data)
        if isinstance(message, Hello):
            data = write_message(table, Hello(message.player, message.to_watch))
        super().send(link, data)


@pytest.fixture
def room():
    with cheap_proofs():
        yield Room()


def test_everybody_is_told_whose_program_costs_the_table_its_take_backs(room):
    ann = room.host(bots=1)
    cy = room.join("Cy", ann)
    assert not prompts.missing(cy.last(ev.Lobby))
    room.join("Bob", ann, kind=OldClient)
    for client in (ann, cy):
        assert "No take-backs: Bob's program is older." in prompts.terms(client.last(ev.Lobby))
        assert prompts.missing(client.last(ev.Seated))
    assert "an older p2p-spades" in ann.choose(ch.AskTakeBack())


def test_an_old_watcher_who_waited_in_the_lobby_is_sent_away_when_a_newer_game_begins(room):
    ann = room.host(bots=2)
    eve = room.join("Eve", ann, to_watch=True, kind=OldClient)
    room.join("Bob", ann)
    eve.receive = lambda link, data: eve.received.append(data)
    room.wait(3)
    assert read_message(eve.received[-1])[1] == TurnedAway(needs=2)
    assert [notice.text[:29] for notice in ann.saw(ev.Notice)] == ["Eve's p2p-spades is too old f"]


@pytest.mark.parametrize("opener", ["Ann", "Cy"])
def test_a_rule_that_lapsed_at_an_older_table_is_kept_for_the_next(room, opener):
    rules = replace(ONE_HAND, take_backs=False)
    ann = room.host(rules=rules, bots=1)
    players = {"Ann": ann, "Cy": room.join("Cy", ann), "Bob": room.join("Bob", ann, kind=OldClient)}
    assert ann.state.charter.terms.rules == ONE_HAND
    for player in players.values():
        player.choose(ch.OfferStop())
    players["Bob"].leave()
    room.wait(1)
    players[opener].choose(ch.Rematch())
    assert players[opener].last(ev.Lobby).rules == rules
