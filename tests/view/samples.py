"""Games and events, for the tests of what turns them into words, JSON and pauses."""

from p2p_spades.engine import BASIC, Game, Position, cards
from p2p_spades.table import events as ev

NAMES = ("Ann", "Bob", "Cy", "Di")
PEOPLE = tuple(ev.Occupant(name, None, f"{name.lower()}-key") for name in NAMES)
BOT = ev.Occupant("Robin", "Ann", "robin-key")
HELD = cards("2C 9C JC 3D AD 5H 8H QH 2S 7S 9S KS AS")


def game_after(moves="", rules=BASIC, dealer=3):
    """Ann, in seat 0, moves first unless `dealer` says otherwise."""
    game = Game.start(rules, dealer)
    for move in moves.split():
        game = game.after(int(move) if move.isdigit() else cards(move)[0])
    return game


def finished_hand(rules=BASIC, bids="3 3 3 3"):
    """Ann is dealt all the clubs, Bob the diamonds and Cy the hearts, and Di takes every book with spades."""
    game = game_after(bids, rules)
    for rank in "23456789TJQKA":
        for _ in range(4):
            game = game.after(cards(rank + "CDHS"[game.hand.to_move])[0])
    return game


def turn(moves="", rules=BASIC, dealer=3, held=HELD):
    return ev.Turn(Position(game_after(moves, rules, dealer), held))


def seated(rules=BASIC, seat=0):
    return ev.Seated(seat, PEOPLE, rules, False)


def lobby(occupants=PEOPLE, *, seat=0, proposed=False, rules=BASIC):
    accepted = frozenset({0} if proposed else ())
    return ev.Lobby("Ann", occupants, rules, False, None, seat, seat == 0, proposed, accepted, frozenset())
