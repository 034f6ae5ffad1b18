"""If one of these fails, old files or old clients have been broken. Mend the program, never the vectors."""

import base64
import hashlib
import shutil

import msgpack
import pytest

from p2p_spades.engine import Rules
from p2p_spades.node.saved_games import saved_games
from p2p_spades.protocol.claiming import proved_cards
from p2p_spades.protocol.codec import decode
from p2p_spades.protocol.edition import EDITIONS
from p2p_spades.protocol.entries import Entry, Evidence, read_body
from p2p_spades.protocol.keys import Identity
from p2p_spades.protocol.messages import MESSAGES, read_message, write_message
from p2p_spades.protocol.notes import NOTES, read_note
from p2p_spades.protocol.phrase import WORDS
from p2p_spades.protocol.presence import ShownHand
from p2p_spades.protocol.record import write_record
from p2p_spades.protocol.saved import read_journal
from p2p_spades.store import Home, Journal, Settings
from p2p_spades.table.events import Cheat, Dealt
from tests.cheating.scenes import audited, machine_in, past, resumed
from tests.protocol import reference
from tests.protocol.vectors import FOLDERS, VECTORS, entries_of, hashes, listed, messages, record_of, summary
from tests.table.room import Client, Room

HASH_OF_THE_HASHES = "175b436c0706fedd533130da5dfb62fa06e9a9b39b183500c675881f39d333cd"


def test_the_vectors_are_frozen():
    for folder in FOLDERS:
        assert (folder / "SHA256SUMS").read_text() == hashes(folder)
    assert hashlib.sha256(hashes(VECTORS).encode()).hexdigest() == HASH_OF_THE_HASHES


@pytest.mark.parametrize("game", listed("games"))
def test_each_game_reads_as_listed(game):
    expected, audit = listed("games")[game], audited(record_of(game))
    assert audit.reason is None
    assert summary(audit) | {"about": expected["about"]} == expected


@pytest.mark.parametrize("game", listed("games"))
def test_and_so_it_does_to_a_reader_written_from_the_spec(game):
    found = reference.read(record_of(game), WORDS)
    assert len(found) == 5
    assert found.items() <= listed("games")[game].items()


@pytest.mark.parametrize("name", listed("invalid"))
def test_each_invalid_entry_spoils_a_record_and_convicts_its_seat(name):
    vector = listed("invalid")[name]
    before, entry = (
        entries_of(vector["game"])[: vector["index"]],
        decode(Entry, base64.b64decode(vector["entry"])),
    )
    reason = audited(write_record([*before, entry], None)).reason
    assert reason.startswith(f"Entry {vector['index']} is not allowed")
    assert vector["reason"] in reason
    assert audited(write_record(before, Evidence((entry,)))).cheat.seat == vector["seat"]


@pytest.mark.parametrize("name", listed("claims"))
def test_each_claim_stands_or_falls_as_listed(name):
    vector = listed("claims")[name]
    shown = decode(ShownHand, base64.b64decode(vector["claim"]))
    assert bool(proved_cards(past(vector["game"]).states[vector["index"]], shown)) == vector["stands"]


@pytest.mark.parametrize("kind", listed("messages"))
def test_each_message_is_read_and_written_with_the_same_fields(kind):
    data = messages()[kind]
    table, message = read_message(data)
    assert MESSAGES.name_of(message) == kind
    written = msgpack.unpackb(write_message(table, message))["fields"]
    assert msgpack.unpackb(data)["fields"].items() <= written.items()


def notes_of(name):
    return Journal.peek(VECTORS / f"{name}.journal")


def test_the_vectors_have_every_kind_of_entry_message_and_note():
    kinds = {read_body(entry.body).kind for game in listed("games") for entry in entries_of(game)}
    assert kinds == set(EDITIONS[3].kinds.shapes)
    assert set(messages()) == set(MESSAGES.shapes)
    notes = map(
        read_note, [*notes_of("seats"), *notes_of("two_votes"), base64.b64decode(listed("notes")["stamp"])]
    )
    assert set(map(NOTES.name_of, notes)) == set(NOTES.shapes)


def test_secrets_derive_from_a_seed_as_the_spec_says():
    seed = bytes.fromhex(listed("seeds")["Ann"])
    charter, *_, first_reveal = entries_of("plain")[:6]
    purpose = reference.tagged("secret", b"nonce" + charter.hash + b"\x00")
    assert (
        read_body(first_reveal.body).payload["nonce"]
        == hashlib.blake2b(purpose, key=seed, digest_size=32).digest()
    )
    assert read_body(charter.body).payload["players"][0]["key"] == Identity(seed).key


def resumed_from(room, name):
    owner = read_journal(notes_of(name)).owner
    client = Client(room, machine_in(room, owner.name, owner.seed))
    client.journal = notes_of(name)
    room.clients.append(client)
    client.resume()
    return client


def test_a_frozen_journal_resumes_and_its_game_is_played_on():
    room = Room()
    owner = resumed_from(room, "seats")
    entries = entries_of("seats")[:-1]
    assert owner.state.head == entries[-1].hash
    assert owner.saw(Dealt)
    for player in owner.state.players:
        if not player.bot and player.key != owner.machine.key:
            resumed(room, machine_in(room, player.name, bytes.fromhex(listed("seeds")[player.name])), entries)
    room.wait(5)  # until a former player, who might know more, is seen to be away
    room.play(until=lambda: owner.state.length >= len(entries) + 8)
    assert audited(owner.peer.record()).entries >= len(entries) + 8


def test_a_frozen_journal_still_convicts():
    client = resumed_from(Room(), "two_votes")
    assert client.last(Cheat).name == listed("games")["two_votes"]["cheat"]["name"]
    assert client.peer.record() == record_of("two_votes")


def test_frozen_journals_are_listed(tmp_path):
    for name in ("seats", "two_votes"):
        (tmp_path / "games" / name).mkdir(parents=True)
        shutil.copy(VECTORS / f"{name}.journal", tmp_path / "games" / name)
    games = saved_games(Home(tmp_path))
    assert [(game.problem, game.finished, game.hand) for game in games] == [(None, False, 1), (None, True, 1)]
    assert {"Eve", "Bot 1"} < set(games[0].names)


def test_frozen_settings_are_read(tmp_path):
    shutil.copy(VECTORS / "settings.toml", tmp_path)
    assert Home(tmp_path).settings() == Settings(
        name="Zoë",
        bot_level="steady",
        hand_order="rank",
        four_colours=True,
        suit_letters=True,
        bell=True,
        network_notice_shown=True,
        rules=Rules(target=300, spade_lead="broken", nil=100, bag_limit=10, deck="jokers"),
        presets={"Sunday best": Rules(target=None, hands=4, boston=True, teams="cutthroat")},
    )
