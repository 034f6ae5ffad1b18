"""The files of an evening, as they are first released, and what is made of them."""

import pytest

from p2p_spades.node.game_files import GameFiles
from p2p_spades.node.peers import make_peer
from p2p_spades.node.plans import Resuming, Setup
from p2p_spades.node.saved_evenings import KeptEvening, broken_off, saved_evenings, seats_at
from p2p_spades.protocol.codec import decode
from p2p_spades.protocol.keys import Identity
from p2p_spades.store import Home, write_atomically
from p2p_spades.store.phones import Phone, read_phones
from tests.household.family import at_home
from tests.protocol.vectors import VECTORS

PHONES = """{"format": 1, "phones": {"ab": {"address": "10.0.0.2:47809", "person": "cd", "name": "Ann",
"shows_the_table": false, "settings": {"large_cards": true}}}}"""


def test_an_evening_of_the_first_format_is_resumed():
    home, data = Home.default(), (VECTORS / "edition_3" / "lobby.evening").read_bytes()
    write_atomically(home.evening_path(Identity(decode(KeptEvening, data).seed).key), data)
    ((_, saved),), files = broken_off(home), GameFiles(home)
    peer = make_peer(Setup(home, ""), Resuming(saved), files, 0, practice=False)
    files.close()
    peer.stage.act()
    room = peer.stage.room
    assert [each.name for each in (*room.seats, *room.line)] == ["Ann", "Bob", "Cy", "Di", "Eve"]
    assert room.terms.rotation == "winners"


def test_phones_of_the_first_format_are_read(tmp_path):
    (tmp_path / "phones.json").write_text(PHONES)
    ann = Phone("10.0.0.2:47809", "cd", "Ann", settings={"large_cards": True})
    assert read_phones(tmp_path / "phones.json") == {"ab": ann}


@pytest.mark.parametrize(
    "damaged", ["", PHONES[:60], "[]", PHONES.replace("cd", "x"), PHONES.replace("Ann", "")]
)
def test_a_damaged_list_of_phones_lets_nobody_in(tmp_path, damaged):
    (tmp_path / "phones.json").write_text(damaged)
    assert read_phones(tmp_path / "phones.json") == {}


@pytest.mark.parametrize("damaged", [b"", b"\x80", b"\xff" * 40])
def test_a_damaged_evening_is_passed_over(damaged):
    home = Home.default()
    home.evenings_path.mkdir(parents=True)
    home.evening_path(bytes(32)).write_bytes(damaged)
    assert list(broken_off(home)) == []


@at_home
async def test_looking_into_an_earlier_game_does_not_replace_the_evening(family):
    (ann, _), home = await family.sit("Ann", "Bo"), family.computer.home
    await family.start()
    table = saved_evenings(home)[0].outline.table
    await family.finish()
    await family.rematch()
    await family.computer.interrupt()
    before, files = saved_evenings(home), GameFiles(home)
    peer = make_peer(Setup(home, ann.name), Resuming(seats_at(home, table)[0]), files, 0, practice=False)
    files.keep_evening(peer.me)
    files.close()
    assert saved_evenings(home) == before
