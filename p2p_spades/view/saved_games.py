"""A saved game in a few words, for a list of them."""

from p2p_spades.node import SavedGame
from p2p_spades.protocol.text import shown_name
from p2p_spades.view import game_text, words


def state_of(game: SavedGame) -> str:
    return "over" if game.is_over else "put aside" if game.aside else "unfinished"


def score_of(game: SavedGame) -> str:
    if not game.is_readable:
        return "cannot be read"
    return game_text.by_side(
        (words.listed(shown_name(game.names[seat]) for seat in seats) for seats in game.sides), game.scores
    )
