from p2p_spades.engine import card
from p2p_spades.table import choices as ch
from p2p_spades.table import events as ev

A_SUIT_EACH = [" ".join(rank + suit for rank in "23456789TJQKA") for suit in "SHDC"]


def test_z_asks_for_a_card_back_and_it_can_be_played_again(ann, table):
    table.reach_play("QD 7D 3D", dealer=1)
    ann.sees("Z  Undo").type("z").sees("You ask to take back 3♦.")
    for name in ("Bob", "Cy", "Di"):
        table.does(name, ch.AnswerTakeBack(True))
    ann.sees("You take back 3♦.", "Diamonds were led").type("3d").sees("Play 3♦?")


def test_anothers_request_is_a_question(ann, table):
    table.reach_play("QD 7D", dealer=1)
    table.does("Di", ch.AskTakeBack())
    ann.sees("Di asks to take back 7♦.", "Y  Agree", "N  Refuse")
    ann.type("n").sees("You say no: Di's move stands.")
    table.tells("Di", ev.TakeBackEnded(3, refused_by=0))


def test_a_sure_hand_is_claimed_with_one_key(ann, table):
    table.reach_play(hands=A_SUIT_EACH)
    ann.sees("The rest of the hand is surely yours.")
    ann.type("y").sees("You claim the rest with 2♠ 3♠", "Next hand")


def test_the_last_card_plays_itself(ann, table):
    table.reach_play(hands=A_SUIT_EACH)
    table.play_out(leaving=4)
    assert table.next_move() == card("2S")
