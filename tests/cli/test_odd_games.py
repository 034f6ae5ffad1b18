"""Saved games that are hard to come by: real journals, from peers joined in memory."""

import pytest

from p2p_spades.protocol.entries import Entry
from p2p_spades.protocol.events import Cheat
from p2p_spades.protocol.keys import Tag
from p2p_spades.protocol.messages import Entries, write_message
from p2p_spades.protocol.payloads import Bid
from p2p_spades.store import Home, Journal
from p2p_spades.table.peer import Peer
from tests.table.room import Room


def save(client):
    path = Home.default().journal_path(client.state.charter.opened, client.state.table, client.machine.key)
    Journal.create(path, client.journal).close()


def cheat(bob, ann):
    """Bob signs a bid that no rules allow, and Ann catches him and leaves."""
    state = ann.state
    body = state.next_body(state.own_seat(bob.machine.key), Bid(99))
    entry = Entry(body, (bob.machine.identity.sign(Tag.ENTRY, body),))
    ann.receive(bob.link, write_message(state.table, Entries((entry,), state.length + 1)))
    assert ann.saw(Cheat)
    ann.leave()


@pytest.fixture
def unsigned():
    """Ann and Bob, who accepted the charter and vanished before he signed it."""
    room = Room()
    ann = room.host(bots=2)
    bob = room.client("Bob")
    bob.peer = Peer.join(bob.machine, ann.link, ann.peer.stage.roster.table, "Ann")
    bob.run(Peer.tick)
    while not ann.peer.table:
        sender, _, data = room.in_flight.popleft()
        (ann if sender is bob else bob).receive(sender.link, data)
    bob.is_up = False
    return ann, bob


@pytest.mark.long
def test_after_a_cheat_the_score_can_be_taken_to_a_new_table(start):
    ann, bob = Room().seat(people=2)
    cheat(bob, ann)
    save(ann)
    lobby = start("host", "--continue", 1, "--ui", "json").event("lobby")
    assert lobby["continues"] == {"hand": 1, "scores": [0, 0], "bags": [0, 0]}


def test_a_game_that_reached_its_result_cannot_be_continued(run, played):
    ran = run("host", "--continue", 1)
    assert (ran.status, ran.err) == (1, "Game 1 is over. `p2p-spades host` starts a new one.\n")


@pytest.mark.long
def test_resuming_before_the_charter_was_signed_says_who_is_away(start, unsigned):
    save(unsigned[0])
    assert start("resume").line_with("is away") == "Seat 1 is away. The table will wait.\n"


def test_a_cheat_before_the_charter_was_signed_ends_the_program_as_a_failure(start, unsigned):
    ann, bob = unsigned
    cheat(bob, ann)
    save(ann)
    ran = start("resume", 1, "--auto").given("")
    assert ran.status == 1
    assert "Cheating: Bob" in ran.out
    assert "The record is at" in ran.out


@pytest.mark.parametrize(("ui", "away"), [("json", '"event": "away"'), ("plain", "is away")])
@pytest.mark.long
def test_a_watcher_who_resumes_with_no_input_goes_on_watching(start, ui, away):
    room = Room()
    ann, _ = room.seat(people=2)
    eve = room.join("Eve", ann, to_watch=True)
    room.wait(2)
    save(eve)
    watcher = start("resume", "--ui", ui)
    watcher.stdin.close()
    assert watcher.line_with(away)  # which takes longer than a player with no input is waited for
