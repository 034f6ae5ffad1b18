"""Run by test_editions.py, on a copy of the program with a rule `kitty` and a kind `wink`."""

from dataclasses import replace

import msgpack
import pytest

from p2p_spades.engine import BASIC, Rules
from p2p_spades.errors import Trouble
from p2p_spades.node.game_files import GameFiles
from p2p_spades.protocol.audit import audit
from p2p_spades.protocol.codec import Malformed, encode
from p2p_spades.protocol.edition import NEWEST
from p2p_spades.protocol.entries import Entry, Evidence, read_body
from p2p_spades.protocol.keys import Tag
from p2p_spades.protocol.messages import Entries, write_message
from p2p_spades.protocol.payloads import Wink
from p2p_spades.protocol.record import edition_in_header
from p2p_spades.protocol.referee import before_charter
from p2p_spades.store import Home, Journal
from p2p_spades.store.frames import MAGIC
from p2p_spades.table import choices
from p2p_spades.table.events import Step
from p2p_spades.table.me import Automation
from tests.cheating.scenes import plain_game
from tests.protocol.vectors import entries_of
from tests.table.room import ONE_HAND, Room

KITTY = replace(ONE_HAND, kitty=True)


def two_at_a_table(rules=ONE_HAND):
    room = Room()
    ann = room.host("Ann", rules, bots=2)
    return room, ann, room.join("Bob", ann)


def signed_by_the_mover(room, payload, **changes):
    mover = room.to_move
    body = read_body(replace(mover.state, edition=NEWEST).next_body(mover.state.due.seat, payload))
    data = encode(replace(body, **changes))
    return Entry(data, (mover.machine.identity.sign(Tag.ENTRY, data),))


def test_a_later_rule_is_written_only_where_it_is_not_at_its_default():
    assert "kitty" not in BASIC.to_json()
    assert Rules.from_json(BASIC.to_json()) == BASIC
    assert Rules.from_json(KITTY.to_json()) == Rules.from_settings(KITTY.to_settings()) == KITTY


@pytest.mark.parametrize("change", [{"kitty": False}, {"kitty": True}])
def test_an_old_charter_that_names_a_later_rule_is_malformed(change):
    body = read_body(entries_of("plain")[0].body)
    body.payload["terms"]["rules"] |= change
    with pytest.raises(Malformed, match="edition 1"):
        before_charter(body)


def test_a_table_plays_the_newest_edition_and_its_files_say_so(tmp_path):
    (room, ann, bob), edition = two_at_a_table(KITTY), NEWEST.number
    room.play()
    assert ann.state.edition.number == bob.state.edition.number == edition
    record = bob.peer.record()
    assert (audit(record).finished, edition_in_header(record)) == (True, edition)
    files = GameFiles(Home(tmp_path))
    files.begin(0, bob.state.table, bob.machine.key, bob.journal)
    files.close()
    (journal,) = tmp_path.rglob("*.journal")
    assert journal.read_bytes().startswith(MAGIC + edition.to_bytes(2))
    assert Journal.peek(journal) == bob.journal


def test_a_later_kind_is_allowed_in_its_edition():
    room, ann, _ = two_at_a_table()
    wink = signed_by_the_mover(room, Wink(1))
    ann.peer.table.ledger.offer_entry(wink)
    assert ann.state.head == wink.hash


def test_and_is_a_foul_in_an_older_one():
    scene = plain_game().scene(Step.BID, cheat=None)
    room, ann = scene.room, scene.honest[0]
    ann.peer.table.ledger.offer_entry(signed_by_the_mover(room, Wink(1), version=1))
    assert "unknown kind" in ann.peer.table.ledger.convicted.reason


def test_an_entry_of_another_edition_is_dropped_without_blame():
    room, ann, _ = two_at_a_table()
    ledger, head = ann.peer.table.ledger, ann.state.head
    ours, other = (signed_by_the_mover(room, Wink(1), version=each) for each in (NEWEST.number, 1))
    ledger.offer_entry(other)
    for entries in ((other,), (ours, other), (other, ours)):
        ledger.offer_evidence(Evidence(entries))
    assert (ann.state.head, ledger.convicted) == (head, None)


@pytest.mark.parametrize("in_terms_too", [False, True])
def test_a_guest_takes_no_charter_of_another_edition_than_it_accepted(in_terms_too):
    room = Room()
    ann = room.host(bots=2)
    bob = room.join("Bob", ann, Automation())
    room.cut.add(frozenset((ann, bob)))
    bob.choose(choices.Accept())
    _, _, twin = two_at_a_table()  # the same seed, so the same keys and table
    fields = msgpack.unpackb(twin.peer.table.ledger.chain.entries[0].body) | {"version": 1}
    if in_terms_too:
        del fields["payload"]["terms"]["edition"]
    body = msgpack.packb(fields)
    charter = Entry(body, (ann.machine.identity.sign(Tag.ENTRY, body),))
    message = write_message(fields["table"], Entries((charter,), 1))
    if in_terms_too:
        with pytest.raises(Trouble, match="not the one that you were shown"):
            bob.receive(ann.link, message)
    else:
        bob.receive(ann.link, message)
    assert bob.peer.table is None
