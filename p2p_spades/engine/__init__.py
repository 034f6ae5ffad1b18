"""The rules of Spades: pure, immutable, and the same on every peer.

`Game` is what everybody can see, and `Position` adds one seat's cards. Every variant is a value of `Rules`.
These names are for the other packages. Only those listed in docs/python.md are promised to outside programs.
"""

from p2p_spades.engine.draw import Draw, draw_for_dealer
from p2p_spades.engine.endings import Outcome, Reason
from p2p_spades.engine.faces import Card, Suit, card, cards
from p2p_spades.engine.game import Game
from p2p_spades.engine.hand import Book, Hand, Phase, ThrowIn
from p2p_spades.engine.legality import Holding
from p2p_spades.engine.moves import Blind, Call, Gift, Move, Pick, move_from_json, move_to_json, read_move
from p2p_spades.engine.options import Option
from p2p_spades.engine.position import Position
from p2p_spades.engine.refusals import BadRules, IllegalMove, Impossible, Unreadable
from p2p_spades.engine.rules import BASIC, OPTIONS, PRESETS, STANDARD, HandOrder, Rules
from p2p_spades.engine.scoring import Line, ScoreSheet

__all__ = [
    "BASIC",
    "OPTIONS",
    "PRESETS",
    "STANDARD",
    "BadRules",
    "Blind",
    "Book",
    "Call",
    "Card",
    "Draw",
    "Game",
    "Gift",
    "Hand",
    "HandOrder",
    "Holding",
    "IllegalMove",
    "Impossible",
    "Line",
    "Move",
    "Option",
    "Outcome",
    "Phase",
    "Pick",
    "Position",
    "Reason",
    "Rules",
    "ScoreSheet",
    "Suit",
    "ThrowIn",
    "Unreadable",
    "card",
    "cards",
    "draw_for_dealer",
    "move_from_json",
    "move_to_json",
    "read_move",
]
