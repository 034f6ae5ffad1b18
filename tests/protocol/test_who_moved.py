from p2p_spades.engine import card
from p2p_spades.table import events as ev
from p2p_spades.view.view import View
from tests.view.samples import BOT, PEOPLE, game_after, seated

BID, LED = game_after("3 3 3 3"), game_after("3 3 3 3 2C")


def view_of(seat):
    """Ann bids, and then a bot leads for her."""
    view = View(print)
    stand_in = ev.Reseated(0, (BOT, *PEOPLE[1:]), seat or None, False)
    for event in (seated(seat=seat), ev.BidMade(0, 3, BID), stand_in, ev.CardPlayed(0, card("2C"), LED)):
        view.apply(event)
    return view


def test_a_review_has_ones_own_moves_and_not_those_of_a_stand_in():
    credit = view_of(0).sitting.credit
    assert (credit(game_after(), 3), credit(BID, card("2C"))) == ("Ann", None)


def test_a_stand_in_is_credited_when_it_is_asked_about():
    credit = view_of(None).sitting.who_moved.credit({BOT.name})
    assert (credit(game_after(), 3), credit(BID, card("2C"))) == (None, BOT.name)
