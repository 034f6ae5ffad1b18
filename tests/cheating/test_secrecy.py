"""A peer's whole view is its journal and every byte that was sent to it."""

import base64
import json
import os
import random
import subprocess
import sys
from functools import cache
from itertools import combinations

import pytest

from p2p_spades import deck
from p2p_spades.deck.cards import card_point
from p2p_spades.deck.group import multiply, read_scalar, subtract, to_scalar, total, write_scalar
from p2p_spades.engine import Card
from p2p_spades.protocol.keys import Identity
from p2p_spades.protocol.saved import read_journal
from p2p_spades.store import Journal
from p2p_spades.table.choices import VoteReseat
from p2p_spades.table.events import Dealt, Step
from tests.cheating.scenes import plain_game, states_of
from tests.table.room import Room


class Remembering(random.Random):
    def __init__(self):
        super().__init__(0)
        self.drawn = []

    def randbytes(self, n):
        self.drawn.append(super().randbytes(n))
        return self.drawn[-1]


@cache
def shared_room():
    room = Room()
    room.random = Remembering()
    room.seat()
    room.wait(1)
    return room


def view_of(client):
    return b"".join([*client.journal, *dict.fromkeys(client.received)])


def secrets_of(identity, dealing, seats):
    """Those that never leave the machine, and for each seat its hand secret and the parts that it keeps."""
    found = [identity.seed, bytes(identity._signer), identity.link_secret, identity.box_secret]
    for seat in seats:
        secret = identity.hand_secret(dealing.opened_by, seat)
        found += [
            secret,
            *(dealing.deal.parts_of(owner).open(seat, secret) for owner in range(4) if owner != seat),
        ]
    return found


def cards_opened_by(*clients):
    """Every card that the seeds in these journals open, by any sum of what they can unseal for each lock."""
    saved = [read_journal(client.journal) for client in clients]
    state = saved[0].final_state()
    dealing, deal = state.dealing, state.dealing.deal
    known = {seat: set() for seat in range(4)}
    for identity in (Identity(each.owner.seed) for each in saved):
        keys = [identity.box_secret, *(identity.hand_secret(dealing.opened_by, seat) for seat in range(4))]
        for seat in range(4):
            blob = deal.parts_of(seat).blob
            boxes = [blob[start + 32 : start + 113] for start in range(0, len(blob), 113)]
            boxes += [sealed.box for sealed in dealing.inherited.get(seat, ())]
            unsealed = {content[-32:] for box in boxes for key in keys if (content := deck.unseal(key, box))}
            known[seat] |= {*unsealed, keys[1 + seat]}

    names, opened = {card_point(number): Card.from_number(number) for number in deal.cards}, set()
    for seat in range(4):
        scalars = [read_scalar(each) for each in known[seat]]
        sums = {sum(some) for size in range(4) for some in combinations(scalars, size)}
        for position in deal.positions_of(seat):
            (handle, body), shares = deal.dealt(seat, position)
            held = subtract(body, total(shares))
            opened |= {names.get(subtract(held, multiply(each, handle))) for each in sums}
    return opened - {None}


def hand_of(client):
    return set(client.last(Dealt).cards)


@pytest.mark.parametrize("seat", range(4))
def test_a_view_opens_its_own_13_cards_and_no_others(seat):
    client = shared_room().clients[seat]
    assert len(hand_of(client)) == 13
    assert cards_opened_by(client) == hand_of(client)


def test_two_views_open_two_hands_and_three_open_all_four():
    ann, bob, cy, _ = shared_room().clients
    assert cards_opened_by(ann, cy) == hand_of(ann) | hand_of(cy)
    assert len(cards_opened_by(ann, bob, cy)) == 52


def test_a_reseat_opens_the_absent_hand_to_its_heir_alone():
    room = plain_game().scene(Step.BID, cheat=None).room
    absent = room.to_move
    seat, voters = absent.state.due.seat, [client for client in room.clients if client is not absent]
    absent.leave()
    for voter in voters:
        assert voter.choose(VoteReseat(seat)) is None
    for voter in voters:
        inherits = voter is room.clients[(seat + 2) % 4]
        assert cards_opened_by(voter) == hand_of(voter) | (hand_of(absent) if inherits else set())


def test_no_view_or_record_holds_a_secret_a_random_number_or_a_last_share_in_the_clear():
    room = shared_room()
    dealing = room.clients[0].state.dealing
    secrets = {write_scalar(to_scalar(drawn)) for drawn in room.random.drawn if len(drawn) == 64}
    secrets |= {drawn[:32] for drawn in room.random.drawn if len(drawn) >= 32}
    secrets |= set(map(card_point, dealing.deal.cards))
    for seat, client in enumerate(room.clients):
        secrets |= set(secrets_of(client.machine.identity, dealing, [seat]))
        scalar = read_scalar(client.machine.identity.hand_secret(dealing.opened_by, seat))
        secrets |= {multiply(scalar, dealing.deal.deck[at].handle) for at in dealing.deal.positions_of(seat)}

    def found_in(data):
        return secrets.intersection(data[start : start + 32] for start in range(len(data)))

    for client in room.clients:
        assert found_in(view_of(client)) == {client.machine.identity.seed}
        assert found_in(client.peer.record()) == set()


def spellings(secret):
    numbers = [str(int.from_bytes(secret, order)) for order in ("little", "big")]
    texts = [secret.hex(), secret.hex().upper(), repr(secret)[2:-1], str(list(secret))[1:-1], *numbers]
    return [secret, base64.b64encode(secret)[:-2], *(text.encode() for text in texts)]


def test_a_real_game_leaves_its_secrets_in_the_journal_and_nowhere_else(tmp_path):
    everything_logged = "import logging, sys; from p2p_spades.cli import main; {}; sys.exit(main())".format(
        "logging.getLogger('p2p_spades.node').setLevel('DEBUG')"
    )
    arguments = [
        "solo",
        "--auto",
        "steady",
        "--level",
        "steady",
        "--ui",
        "json",
        "--hands",
        "1",
        "--name",
        "Ann",
    ]
    game = subprocess.run(
        [sys.executable, "-c", everything_logged, *arguments],
        env=os.environ | {"P2P_SPADES_HOME": str(tmp_path)},
        input=b"",
        capture_output=True,
        check=True,
    )
    files = {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()}
    (journal,) = (path for path in files if path.suffix == ".journal")
    assert {".log", ".spades"} <= {path.suffix for path, data in files.items() if data}
    saved = read_journal(Journal.peek(journal))
    identity, dealing = Identity(saved.owner.seed), states_of(saved.entries)[-1].dealing
    written = [
        spelling for secret in secrets_of(identity, dealing, range(4)) for spelling in spellings(secret)
    ]
    places = files | {"stdout": game.stdout, "stderr": game.stderr}
    assert [place for place, data in places.items() if any(each in data for each in written)] == [journal]

    # Nor does an event name a bot's card before it is played.
    own = deck.Holder(0, identity.hand_secret(dealing.opened_by, 0), None).cards(dealing.deal).values()
    hidden = {f'"{Card.from_number(number)}"' for number in dealing.deal.cards if number not in own}
    for line in game.stdout.decode().splitlines():
        event = json.loads(line)
        if event["event"] == "play":
            hidden.discard(json.dumps(event["card"]))
        if event["event"] != "draw":
            assert not any(card in line for card in hidden), line
    assert not hidden
