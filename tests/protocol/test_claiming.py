import random

import pytest

from p2p_spades.engine import BASIC, Game, Phase, Position, Rules, Suit
from p2p_spades.protocol.claiming import is_sure
from tests.sizes import sampled


@pytest.mark.parametrize(
    ("settings", "sure"),
    [
        ({}, True),
        ({"first_lead": "lowest_club"}, False),
        ({"first_hand": "bids_itself"}, True),
        ({"first_hand": "bids_itself", "misdeal": "no_spades"}, False),
    ],
)
def test_thirteen_spades_are_sure_only_if_the_first_book_is_theirs_to_lead_and_must_be_played(settings, sure):
    game = Game.start(Rules.from_settings(settings), 0)
    while game.hand.phase is Phase.BIDDING:
        game = game.after(3)
    assert is_sure(game, game.rules.cards_in(Suit.SPADES)) == sure


@sampled(
    "settings",
    [
        {},
        {"preset": "standard", "deck": "deuces"},
        {"teams": "cutthroat", "spade_lead": "always"},
        {"top_spades": "BJ LJ 2D 2S", "first_lead": "lowest_club", "trump_first_book": False},
    ],
    every=4,
)
def test_a_sure_hand_takes_every_book_however_anybody_plays(settings):
    rules, dice, claims = Rules.from_settings(settings) if settings else BASIC, random.Random(1), 0
    for _ in range(60):
        deck = dice.sample(list(rules.cards), 52)
        game, claimer = Game.start(rules, 0), None
        while game.hand.phase is not Phase.DONE:
            seat = game.hand.to_move
            held = [card for card in deck[seat::4] if card not in game.hand.plays]
            if not game.hand.book.cards and claimer is not None:
                assert seat == claimer
            elif is_sure(game, held):
                claimer, claims = seat, claims + (len(held) > 1)
            game = game.after(dice.choice(Position(game, held).legal))
        assert claimer in (None, game.hand.finished[-1].winner)
    assert claims
