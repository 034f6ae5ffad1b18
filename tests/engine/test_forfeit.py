"""A hand that is counted against those who left it."""

import pytest

from p2p_spades.engine import Game, Rules
from p2p_spades.engine.endings import Reason


def counted(bids, against, blind=(), start=(), **settings):
    game = Game.start(Rules.from_settings({"preset": "standard"} | settings), 0, *start)
    return game.forfeited(bids, blind, against)[1]


@pytest.mark.parametrize(
    ("bids", "against", "options", "points"),
    [
        ((4, 3, 2, 5), [1], {}, (60, -80)),
        ((4, None, None, None), [1], {}, (70, -60)),
        ((0, 0, 4, 5), [1], {}, (140, -150)),
        ((0, 0, 4, 5), [0], {"failed_nil": "help"}, (-140, 150)),
        ((3, 0, 3, 0), [1], {}, (60, -200)),
        ((3, 0, 3, 4), [1], {"blind": [1], "blind_nil": 200}, (60, -240)),
        ((None,) * 4, [0], {"first_hand": "bids_itself"}, (-60, 60)),
        ((4, 2, None, 0), [1, 3], {"teams": "cutthroat"}, (40, -20, 30, -100)),
        ((7, None), [1], {"players": 2}, (70, -30)),
        ((7, 5, None), [0], {"players": 3}, (-70, 50, 30)),
    ],
)
def test_the_leavers_are_set_and_the_rest_make_exactly_their_bids(bids, against, options, points):
    assert counted(bids, against, **options).points == points


def test_it_adds_no_bag_and_is_no_boston():
    sheet = counted((7, 3, 6, 3), [1], start=(2, (50, 50), (9, 9)), boston=True)
    assert (sheet.bags, sheet.outcome) == ((9, 9), None)


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"start": (5, (450, 300))}, Reason.TARGET),
        ({"hands": 1}, Reason.HANDS),
        ({"sets_lose": 1}, Reason.SETS),
    ],
)
def test_it_may_end_the_game(options, reason):
    outcome = counted((3, 3, 3, 3), [1], **options).outcome
    assert (outcome.winners, outcome.reason) == ((0, 2), reason)
