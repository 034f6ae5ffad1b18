import pytest

from p2p_spades.engine import Blind, Card, Unreadable, card, move_from_json, move_to_json, read_move

EVERY_CARD = [Card.from_number(number) for number in range(54)]


def test_a_cards_number_is_13_times_its_suit_plus_its_rank():
    assert [card(name).number for name in ("2C", "AC", "2D", "TH", "AS", "LJ", "BJ")] == [
        0,
        12,
        13,
        34,
        51,
        52,
        53,
    ]


def test_a_card_is_never_a_bid():
    assert card("5C") != 3
    assert card("5C") not in {3}


@pytest.mark.parametrize("number", [-1, 54, True, "3"])
def test_there_is_no_card_with_another_number(number):
    with pytest.raises(Unreadable):
        Card.from_number(number)


@pytest.mark.parametrize(
    "typed",
    [
        "qs",
        "QS",
        "Q♠",
        "sq",
        "♠Q",
        "Q♤",
        " q  s\r\n",
        "Q♠\ufe0f",
        "ＱＳ",
        "Queen of Spades",
        "play the spade queen.",
    ],
)
def test_the_queen_of_spades_as_people_type_it(typed):
    assert read_move(typed) == card("QS")


@pytest.mark.parametrize(
    ("typed", "move"),
    [
        *[(typed, card("TH")) for typed in ("10h", "th", "h10", "ten of hearts")],
        *[(typed, 4) for typed in ("4", "four", "bid 4")],
        *[(typed, 0) for typed in ("0", "pass", "Nil")],
        ("ten", 10),
        ("deuce of clubs", card("2C")),
        ("Blind nil", Blind.BLIND),
        ("look", Blind.LOOK),
    ],
)
def test_other_moves_as_people_type_them(typed, move):
    assert read_move(typed) == move


def test_every_way_that_a_card_is_shown_can_be_typed_back():
    for each in EVERY_CARD:
        assert read_move(str(each)) == read_move(each.pretty) == read_move(each.words) == each


@pytest.mark.parametrize(
    "typed", ["", "q", "1s", "11h", "qs ks", "18", "-1", "4.5", ".5", "1 2", "9" * 5000, "joker", "\x1b[2J"]
)
def test_anything_else_gets_a_short_printable_refusal(typed):
    with pytest.raises(Unreadable) as refused:
        read_move(typed)
    assert str(refused.value).isprintable()
    assert len(str(refused.value)) < 160


def test_every_move_survives_json():
    for move in [*EVERY_CARD, *range(18), *Blind]:
        assert move_from_json(move_to_json(move)) == move


@pytest.mark.parametrize(
    "value", [True, False, 4.0, "4", 18, -1, None, "qs", "10H", [], ["QS", 4], {}, b"QS"]
)
def test_json_is_read_strictly(value):
    with pytest.raises(Unreadable):
        move_from_json(value)
