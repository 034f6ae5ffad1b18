"""How protocol/vectors/ was made, and how to add to it: `python -m tests.protocol.make_vectors`.

It makes only what is missing. No run could make a vector again, as sealed boxes have randomness of their own.
"""

import base64
import json
from pathlib import Path
from tempfile import TemporaryDirectory

from p2p_spades import deck
from p2p_spades.engine import Blind, Call, Phase, Rules
from p2p_spades.node.game_files import GameFiles
from p2p_spades.protocol import messages, payloads
from p2p_spades.protocol.audit import audit
from p2p_spades.protocol.claiming import is_sure
from p2p_spades.protocol.codec import encode
from p2p_spades.protocol.entries import Entry
from p2p_spades.protocol.evening import Rotation
from p2p_spades.protocol.keys import Identity
from p2p_spades.protocol.notes import Stamp, write_note
from p2p_spades.store import Home, Journal
from p2p_spades.table.choices import (
    Admit,
    AnswerTakeBack,
    AskTakeBack,
    Choose,
    ClaimRest,
    HandOver,
    OfferStop,
    Rotate,
    Say,
    VoteReseat,
)
from p2p_spades.table.events import Offers, Step
from p2p_spades.table.game.secrets import Secrets
from p2p_spades.table.lobby.seating import Seating
from p2p_spades.table.me import Automation
from p2p_spades.table.peer import Peer
from tests.cheating import forgeries
from tests.cheating.scenes import machine_in, past, plain_game
from tests.protocol.small_tables import Log, person
from tests.protocol.vectors import UNRELEASED, VECTORS, hashes, listed, listed_in, record_of, summary
from tests.table.room import NAMES, Client, Room


def whole_game(**settings):
    room = Room()
    clients = room.seat(4, Rules.from_settings(settings))
    for client in clients:
        add("seeds", client.machine.name, client.machine.identity.seed.hex)
    room.play()
    return clients[0]


def plain():
    """Two hands under the basic rules."""
    return whole_game(hands=2)


def mirror():
    """Mirror bids, each with its proof, with jokers and no partners."""
    return whole_game(hands=1, preset="standard", bidding="mirror", deck="jokers", teams="cutthroat")


def whiz():
    """Whiz bids with the deuces high, after every seat has been offered a blind nil."""
    return whole_game(
        hands=1, preset="standard", bidding="whiz", deck="deuces", blind_nil=200, blind_behind=0
    )


def continued():
    """Two people and two bots play the last hand of an earlier game. One bids blind."""
    room, seating = Room(), Seating()
    host = room.client("Ann")
    seating.add_person(host.machine.person)
    seating.add_bots(2)
    rules = Rules.from_settings({"preset": "standard", "blind_nil": 200, "min_team_bid": 4, "hands": 7})
    terms = payloads.Terms("Ann", rules, "steady", True, payloads.Carried(7, 3, (287, 498), (7, 8)))
    host.peer = Peer.host(host.machine, terms, seating)
    host.run(Peer.tick)
    room.join("Bob", host)
    assert host.choose(Choose(Blind.BLIND)) is None
    room.play()
    return host


def vote_out(scene, absent):
    seat = scene.state.own_seat(absent.machine.key)
    absent.is_up = False
    scene.honest = [client for client in scene.honest if client is not absent]
    scene.room.wait(4)
    for client in scene.honest:
        assert client.choose(VoteReseat(seat)) is None


def seats():
    """In mid-hand, a handover to a watcher, a reseat with its three passes, some more plays, and a stop."""
    scene = plain_game().scene(Step.PLAY, lambda state: len(state.game.hand.plays) == 5, cheat=None)
    for number, client in enumerate(scene.honest):
        client.machine.addresses = (f"192.0.2.{number + 1}:47810",)
    giver = scene.room.to_move
    witness = scene.at(scene.state.due.seat + 2)
    scene.honest.sort(key=lambda client: client is not witness)
    heir = scene.admit_watcher("Eve")
    add("seeds", "Eve", heir.machine.identity.seed.hex)
    assert giver.choose(HandOver(scene.state.due.seat, "Eve")) is None
    scene.honest = [*(client for client in scene.honest if client is not giver), heir]
    scene.room.play(until=lambda: heir.turn is None)
    vote_out(scene, scene.room.to_move)
    scene.room.play(until=lambda: len(scene.state.game.hand.plays) >= 12)
    Journal.create(VECTORS / "seats.journal", scene.honest[0].journal).close()
    for client in scene.honest:
        client.choose(OfferStop())
    return scene.honest[0]


def redeal():
    """Unfinished: a reseat before the parts starts the deal again, and the record ends at a bid."""
    scene = plain_game().scene(Step.KEY, forgeries.is_last_in_round)
    vote_out(scene, scene.cheat)
    return scene.honest[0]


def revoke():
    """Evidence of one entry: a play off suit with a false proof."""
    scene = forgeries.FORGERIES["a_revoke"].scene()
    scene.send(scene.sign(forgeries.a_revoke(scene)))
    return scene.honest[0]


def two_entries():
    """Evidence of two entries: two hand keys on one parent."""
    scene = plain_game().scene(Step.KEY, forgeries.is_last_in_round)
    keys = [scene.sign(payloads.HandKey(scene.holder.key(scene.deal, scene.context))) for _ in range(2)]
    scene.send(messages.Evidence(tuple(keys)))
    return scene.honest[0]


def two_votes():
    """Evidence of two votes: a yes and a no from one seat."""
    scene = plain_game().scene(Step.BID, cheat=1)
    yes = forgeries.proposal(scene, forgeries.a_bot(scene))
    scene.send(messages.Votes((yes, scene.cheat.vote(yes.body, scene.seat, yes=False))))
    scene.honest[0].leave()
    Journal.create(VECTORS / "two_votes.journal", scene.honest[0].journal).close()
    return scene.honest[0]


def bad_part():
    """A keeper's complaint convicts the seat that sealed a bad part."""
    scene = plain_game().scene(Step.PARTS, forgeries.is_last_in_round)
    scene.send(scene.sign(forgeries.with_a_bad_part(scene, (scene.seat + 1) % 4)))
    return scene.honest[0]


def bad_secret():
    """An heir's complaint convicts the seat that handed over a false secret."""
    scene = plain_game().scene(Step.BID)
    heir = forgeries.a_bot(scene)
    scene.send(scene.sign(payloads.Handover(heir, deck.seal(heir.box, deck.hand_secret(b"other")))))
    return scene.honest[0]


def with_a_listed_seed(room, machine):
    return Client(room, machine_in(room, machine.name, bytes.fromhex(listed("seeds")[machine.name])))


def take_back():
    """A bid is taken back, and later a card from the book before. The last books are claimed."""
    for seed in range(50):
        room = Room(seed)
        host = room.host(kind=with_a_listed_seed)
        clients = [host, *(room.join(name, host, kind=with_a_listed_seed) for name in NAMES[1:])]
        for cards_down in (0, 7):
            room.play(until=lambda room=room, down=cards_down: len(room.to_move.turn.game.hand.plays) == down)
            asker = room.to_move
            asker.choose(Choose(asker.turn.legal[-1]))
            if room.to_move is not asker:
                room.to_move.choose(Choose(room.to_move.turn.legal[0]))
            assert asker.choose(AskTakeBack()) is None
            for client in clients:
                client.choose(AnswerTakeBack(True))
        room.play(until=lambda room=room: ClaimRest() in room.to_move.last(Offers).choices)
        if room.to_move and len(room.to_move.turn.cards) > 1:
            room.to_move.choose(ClaimRest())
            return host
    raise AssertionError("no deal gave a claim")


def tables(settings):
    """Four people at their first choice, with one deal after another to choose from."""
    for seed in range(200):
        room = Room(seed)
        host = room.host(rules=Rules.from_settings({"hands": 1} | settings), kind=with_a_listed_seed)
        for name in NAMES[1:]:
            room.join(name, host, kind=with_a_listed_seed)
        yield room, host
    raise AssertionError("no deal would do")


def choose(room, *moves):
    for move in moves:
        assert room.to_move.choose(Choose(move)) is None


def passing():
    """A nil passes two cards. Then a seat lacks the lowest club, and nobody may trump the first book."""
    rules = {"preset": "standard", "nil_pass": 2, "first_lead": "lowest_club", "trump_first_book": False}
    for room, host in tables(rules):
        choose(room, 3, 0, 3, 4)
        room.play(until=lambda host=host: host.state.game.hand.phase is Phase.PLAYING)
        if (hand := host.state.game.hand).first_leader != (hand.dealer + 1) % 4:
            room.play()
            return host
    return None


def thrown_in():
    """Unfinished: a misdeal, and then a hand whose bids are too low. The record ends at a bid."""
    for room, host in tables({"misdeal": "either", "min_table_bid": 11}):
        for _ in range(4):
            if Call.MISDEAL in room.to_move.turn.legal:
                choose(room, Call.MISDEAL, 2, 2, 2, 2)
                return host
            choose(room, 3)
    return None


def blind_team():
    """The tournament preset, where one team agrees to a blind bid, the other does not, and one set loses."""
    room, host = next(
        tables(
            {
                "preset": "tournament",
                "blind_team_bid": 6,
                "blind_behind": 0,
                "sets_lose": 1,
                "take_backs": True,
            }
        )
    )
    choose(room, 10, Blind.BLIND, Blind.LOOK, 6, Blind.LOOK)
    room.play()
    return host


def two_handed():
    """One hand for two, with jokers. Both are offered a blind nil before the draw."""
    return Log(2, deck="jokers", blind_nil=200, blind_behind=0).play()


def three_handed():
    """One hand for three. At the first lead, two of them give the third seat to Di."""
    log = Log(3).play(until=lambda state: state.due.step is Step.PLAY)
    log.take(log.reseat(person("Di")))
    return log.play()


def forfeit():
    """Bob left after Ann bid nil and he bid 5. That hand counts against him, and the next is the last."""
    room, seating = Room(), Seating()
    host = room.client("Ann")
    seating.add_person(host.machine.person)
    seating.add_bots(3)
    counted = payloads.Forfeit((None, "Bob", None, None), (0, 5, None, None), ())
    carried = payloads.Carried(1, 3, (0, 0), (0, 0), forfeit=counted)
    rules = Rules.from_settings({"preset": "standard", "hands": 2})
    host.peer = Peer.host(host.machine, payloads.Terms("Ann", rules, "steady", False, carried), seating)
    host.run(Peer.tick)
    room.play()
    return host


def claim(*, stands):
    """At the first lead of that game where a claim would stand; or at its first lead, where none would."""
    game = past("take_back")
    state = game.find(Step.PLAY, lambda state: is_sure(state.game, game.cards(state)) == stands)
    secrets = Secrets(Identity(game.seeds[state.players[state.due.seat].name]))
    shown = base64.b64encode(encode(secrets.shown_hand(state, state.due.seat))).decode()
    return {"game": game.name, "index": state.length, "claim": shown, "stands": stands}


GAMES = (
    plain,
    mirror,
    whiz,
    continued,
    seats,
    redeal,
    revoke,
    two_entries,
    two_votes,
    bad_part,
    bad_secret,
    take_back,
    passing,
    thrown_in,
    blind_team,
    two_handed,
    three_handed,
    forfeit,
)


def game(play):
    played = play()
    record = played.record() if isinstance(played, Log) else played.peer.record()
    (UNRELEASED / f"{play.__name__}.spades").write_bytes(record)
    return {"about": play.__doc__} | summary(audit(record_of(play.__name__)))


def invalid(forgery):
    scene = forgery.scene()
    entry = forgery.forge(scene)
    entry = entry if isinstance(entry, Entry) else scene.sign(entry)
    place = {"game": forgery.game, "index": scene.state.length, "seat": scene.seat}
    return place | {"reason": forgery.reason, "entry": base64.b64encode(encode(entry)).decode()}


def one_of_each_message():
    """At the plain game's table, before its first bid."""
    scene = plain_game().scene(Step.BID, cheat=1)
    state, speaker = scene.state, scene.honest[0]
    for choice in (Say("Good luck"), OfferStop()):
        speaker.choose(choice)
    heard = {type(message): message for _, message in map(messages.read_message, scene.cheat.received)}
    yes = forgeries.proposal(scene, forgeries.a_bot(scene))
    return [
        messages.Hello(state.players[1], to_watch=False),
        messages.Waiting(),
        messages.TurnedAway(),
        messages.Underway(state.players, (2,)),
        messages.Room(9, state.charter.terms, state.players, 1, (0,), ()),
        heard[messages.Gossip],
        heard[messages.Status],
        messages.Entries(tuple(scene.entries[:2]), state.length),
        messages.Votes((yes,)),
        messages.Evidence(votes=(yes, scene.cheat.vote(yes.body, scene.seat, yes=False))),
    ]


def add(name, key, make):
    if key not in listed(name):
        table = listed_in(UNRELEASED, name) | {key: make()}
        (UNRELEASED / f"{name}.json").write_bytes(json.dumps(table, indent=1).encode() + b"\n")
        listed.cache_clear()


def write_a_lobby(path):
    """As its host keeps it, with one in line."""
    room = Room()
    ann = room.host(automation=Automation())
    for name in (*NAMES[1:], "Eve"):
        room.join(name, ann, Automation())
        ann.choose(Admit(name))
    ann.choose(Rotate(Rotation.WINNERS))
    with TemporaryDirectory() as folder:
        files = GameFiles(Home(Path(folder)))
        files.open_evening(ann.machine.key)
        files.keep_evening(ann.machine)
        files.close()
        path.write_bytes(Home(Path(folder)).evening_path(ann.machine.key).read_bytes())


def main():
    UNRELEASED.mkdir(exist_ok=True)
    for play in GAMES:
        add("games", play.__name__, lambda play=play: game(play))
    for name, forgery in forgeries.FORGERIES.items():
        add("invalid", name, lambda forgery=forgery: invalid(forgery))
    add("claims", "sure", lambda: claim(stands=True))
    add("claims", "true_but_not_sure", lambda: claim(stands=False))
    for message in one_of_each_message():
        data = messages.write_message(plain_game().states[0].table, message)
        add("messages", messages.MESSAGES.name_of(message), base64.b64encode(data).decode)
    add("notes", "stamp", base64.b64encode(write_note(Stamp("1234567", 1_800_000_000_000))).decode)
    if not (UNRELEASED / "lobby.evening").exists():
        write_a_lobby(UNRELEASED / "lobby.evening")
    for lock in VECTORS.glob("*.lock"):
        lock.unlink()
    (UNRELEASED / "SHA256SUMS").write_bytes(hashes(UNRELEASED).encode())


if __name__ == "__main__":
    main()
