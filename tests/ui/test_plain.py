"""Ann holds 2♣ 9♣ J♣ 3♦ A♦ 5♥ 8♥ 10♥ Q♥ 2♠ 9♠ K♠ A♠."""

import re
from typing import get_args

import pytest

from p2p_spades.engine import STANDARD, Blind, Rules, card
from p2p_spades.protocol.evening import Rotation
from p2p_spades.store import Home
from p2p_spades.table import choices as ch
from p2p_spades.table import events as ev
from p2p_spades.ui.dialogue import InputEnded
from p2p_spades.ui.plain.console import Typed
from tests.table.seated import BOT, HANDS, STALLED_S
from tests.ui import house_rules
from tests.ui.plain_keyboard import Keyboard


@pytest.fixture
def sit(table):
    opened = []
    yield lambda **options: opened.append(Keyboard(table.session, **options)) or opened[-1]
    for keyboard in opened:
        keyboard.close()


@pytest.fixture
def ann(sit):
    return sit()


@pytest.fixture
def script(sit):
    return sit(scripted=True)


def full_lobby(table):
    table.open()


def lobby_of_three(table):
    table.open(names=("Ann", "Bob", "Cy"))


def knocked(table):
    lobby_of_three(table)
    table.knock("Eve")
    table.knock("Flo")


def proposed(table):
    table.open(me="Bob")
    table.does("Ann", ch.Start())


def too_late(table):
    table.begin(names=("Ann", "Bob", BOT, "Di"), me="Eve")
    table.knock("Eve")


def bidding(table):
    table.begin()


def far_behind(table):
    table.begin(Rules(nil=100, blind_nil=200), scores=(0, 150))


def before_following(table):
    table.reach_play("QD", dealer=1)


def following(table):
    table.reach_play("QD 7D", dealer=1)


def bob_is_slow(table):
    table.begin(dealer=0)
    table.wait(STALLED_S)


def watched(table):
    table.begin(names=("Ann", "Bob", BOT, "Di"), dealer=0)
    table.admit("Eve Marie", to_watch=True)


def bob_is_away(table):
    table.begin(dealer=0)
    table.admit("Eve Marie", to_watch=True)
    table.vanish("Bob")


def bob_is_voted_on(table):
    table.begin(dealer=0)
    table.wait(STALLED_S)
    table.does("Cy", ch.VoteReseat(1))


def two_are_away(table):
    table.begin()
    table.vanish("Bob", "Cy")


def without_hints(table):
    table.open(hints=False)


def with_a_bot(table):
    table.open(names=("Ann", BOT))


def exposed(table):
    table.begin(names=("Ann", "Bob", "Cy", "Di"), dealer=0)
    table.admit("Eve", to_watch=True)
    for name in ("Bob", "Cy", "Eve"):
        table[name].machine.computer.label = b"a" * 16
    table.wait(1)
    table.does("Eve", ch.AskForSeat(3))


def one_in_line(table):
    table.open()
    table.knock("Eve")
    table.does("Eve", ch.WaitInLine())
    table.does("Ann", ch.Admit("Eve"))


def has_an_heir(table):
    one_in_line(table)
    table.wait(1)


def host_is_away(table):
    table.open(me="Bob")
    table.vanish("Ann")


def seat_asked(table):
    watched(table)
    table.does("Eve Marie", ch.AskForSeat(2))


def bob_regrets(table):
    table.begin(dealer=0)
    table.move("4")
    table.does("Bob", ch.AskTakeBack())


def has_bid(table):
    table.begin()
    table.move("4")


def holds_every_spade(table):
    table.reach_play(hands=[" ".join(rank + suit for rank in "23456789TJQKA") for suit in "SHDC"])


def resumed_alone(table):
    table.begin()
    table.vanish("Bob")
    table.restart()
    table.wait(10)


def over(table):
    table.finish()


WAYS_TO_CHOOSE = [
    (full_lobby, "say  Hello  there", ch.Say("Hello there")),
    (knocked, "yes", ch.Admit("Eve")),
    (knocked, "refuse flo", ch.TurnAway("Flo")),
    (full_lobby, "swap 1 di", ch.Swap(1, 3)),
    (full_lobby, "partner Bob", ch.Swap(1, 2)),
    (lobby_of_three, "bot", ch.AddBot()),
    (full_lobby, "remove 2", ch.Remove(2)),
    (full_lobby, "set standard", ch.SetRules(STANDARD, True)),
    (full_lobby, "set hands = 2 nil=50", ch.SetRules(Rules(target=None, hands=2, nil=50), True)),
    (full_lobby, "hints off", ch.SetRules(Rules(), False)),
    (full_lobby, "START", ch.Start()),
    (has_an_heir, "host eve", ch.PassHosting("Eve")),
    (host_is_away, "host", ch.BeHost()),
    (proposed, "y", ch.Accept()),
    (proposed, "no", ch.Decline()),
    (too_late, "watch", ch.Watch()),
    (too_late, "ask bot", ch.AskForSeat(2)),
    (bidding, "pass", ch.Choose(0)),
    (far_behind, "blind", ch.Choose(Blind.BLIND)),
    (following, "ace of diamonds", ch.Choose(card("AD"))),
    (bidding, "hint", ch.Hint()),
    (watched, "auto on", ch.Autoplay(True)),
    (bob_is_slow, "nudge", ch.Nudge()),
    (bidding, "stop", ch.OfferStop()),
    (bob_is_away, "vote bob", ch.VoteReseat(1)),
    (bob_is_voted_on, "veto bob", ch.KeepWaiting(1)),
    (bob_is_away, "vote 1 for eve", ch.VoteReseat(1, "Eve Marie")),
    (watched, "give eve", ch.HandOver(0, "Eve Marie")),
    (watched, "give 2 to Eve", ch.HandOver(2, "Eve Marie")),
    (one_in_line, "rotate win", ch.Rotate(Rotation.WINNERS)),
    (one_in_line, "seat eve for ann", ch.CallUp("Eve", 0)),
    (too_late, "wait", ch.WaitInLine()),
    (seat_asked, "refuse eve", ch.RefuseSeat("Eve Marie")),
    (bidding, "pause", ch.PauseGame()),
    (has_bid, "undo", ch.AskTakeBack()),
    (bob_regrets, "no", ch.AnswerTakeBack(False)),
    (holds_every_spade, "claim", ch.ClaimRest()),
    (resumed_alone, "anyway", ch.GoOnWithout()),
    (over, "rematch", ch.Rematch()),
    (two_are_away, "continue", ch.CarryOn()),
    (with_a_bot, "level pip easy", ch.SetLevel(1, "easy")),
    (without_hints, "hints on for ann", ch.AllowHints("Ann")),
    (exposed, "allow no", ch.AllowSeat(False)),
]


@pytest.mark.parametrize(("scene", "line", "choice"), WAYS_TO_CHOOSE)
def test_a_typed_line_makes_its_choice_and_the_table_takes_it(ann, table, scene, line, choice):
    scene(table)
    ann.type(line)
    if isinstance(choice, ch.CarryOn):
        assert "This hand is thrown away" in ann.shown
        ann.type("yes")
    assert (table.session.taken, table.session.refused) == ([choice], [])


def test_every_choice_can_be_typed():
    for_the_node = {ch.TryAddress, ch.ShowCode, ch.HideCode}  # which never reach a table
    assert {type(choice) for *_, choice in WAYS_TO_CHOOSE} == set(get_args(ch.Choice)) - for_the_node


def test_the_last_seconds_of_a_turn_are_told_and_then_that_a_bot_has_moved(ann, table):
    table.begin(Rules(turn_seconds=15, minutes=1))
    ann.settle()
    table.wait(16)
    shown = ann.settle().shown
    for words in ("1 minute of play left.", "10 seconds left", "5 seconds left", "Your time ran out"):
        assert shown.count(words) == 1


def test_a_new_address_is_typed(ann, table, monkeypatch):
    bob_is_away(table)
    sent = []
    monkeypatch.setattr(table.me, "choose", sent.append)
    ann.type("address 192.168.1.31")
    assert sent == [ch.TryAddress("192.168.1.31")]


def test_a_take_back_is_asked_and_puts_the_cards_back_in_the_hand(ann, table):
    following(table)
    ann.type("3d")
    table.does("Di", ch.AskTakeBack())
    assert "Di asks to take back 7♦. Agree? Type yes or no." in ann.shown
    assert ann.questions[-1] == "Let Di take it back? yes or no"
    ann.type("yes")
    for name in ("Bob", "Cy"):
        table.does(name, ch.AnswerTakeBack(True))
    assert "Di takes back 7♦.\nYour hand: 2♣ 9♣ J♣ | 3♦ A♦ |" in ann.shown


def test_a_claim_is_offered_and_the_hand_is_swept_up_in_one_line(ann, table):
    holds_every_spade(table)
    assert "The rest of the hand is surely yours. To claim it, type claim." in ann.shown
    ann.type("claim")
    assert "You claim the rest with 2♠ 3♠" in ann.shown
    assert "the book with" not in ann.shown


def test_a_turn_shows_the_book_the_hand_and_the_legal_cards(ann, table):
    following(table)
    assert "On the table: Cy Q♦, Di 7♦. Cy is winning." in ann.shown
    assert "Your hand: 2♣ 9♣ J♣ | 3♦ A♦ | 5♥ 8♥ 10♥ Q♥ | 2♠ 9♠ K♠ A♠\nYou can play: 3♦ A♦\n" in ann.shown
    assert ann.questions[-2:] == ["Your bid", "Your play"]


@pytest.mark.parametrize(
    ("slip", "reason"),
    [
        ("as", "You must follow diamonds: you hold 3♦ A♦."),
        ("kd", "do not hold K♦"),
        ("zz", "Cannot read 'zz'"),
    ],
)
def test_a_slip_gets_its_reason_and_another_try_and_sends_nothing(ann, table, slip, reason):
    following(table)
    assert reason in ann.type(slip, "3d").shown
    assert (table.new_moves(), table.session.refused) == ([card("3D")], [])


def test_on_a_terminal_a_card_typed_early_or_twice_is_never_played(ann, table):
    before_following(table)
    ann.type("ad")
    table.move("7D")
    ann.type(Typed("ad", early=True))
    assert table.new_moves() == []
    ann.type("ad", "3d")
    table.move("2D")
    assert ann.settle().questions[-1] == "Your play"
    assert (table.session.taken, table.session.refused) == ([ch.Choose(card("AD"))], [])


def test_piped_lines_wait_for_their_questions(script, table):
    script.type("yes", "4", "ac")
    proposed(table)
    script.settle()
    table.move("3")
    script.settle()
    table.move("3 3 2C")
    script.settle()
    assert [each.bid for each in table["Cy"].saw(ev.BidMade)] == [3, 4, 3, 3]
    assert table.new_moves() == [card("AC")]


def test_a_script_can_leave_the_game_to_a_bot_and_then_ask_for_a_rematch(script, table):
    table.begin(Rules(hands=1))
    script.type("auto on", "rematch")
    table.room.play()
    script.settle()
    table.wait(1)
    assert table["Bob"].saw(ev.Over | ev.Invited)[1:] == [ev.Invited("Ann")]


def test_a_piped_move_waits_for_the_hint_before_it(script, table, monkeypatch):
    bidding(table)
    asked = []
    monkeypatch.setattr(table.me, "ask", asked.append)  # a bot that takes its time
    assert "Hint:" not in script.type("hint", "7").shown
    assert table.new_moves() == []
    table.me.run(lambda peer: peer.answer(asked.pop(), 5, "Bid 5: {left} bid 1."))
    assert "Hint:" in script.shown
    assert table.new_moves() == [7]


def test_the_rules_and_seats_are_shown_again_with_the_question(ann, table):
    table.open(me="Di")
    ann.settle()
    table.does("Ann", ch.Start())
    assert ann.shown.count("Play to 500.") == ann.shown.count("1  Bob, your partner") == 2
    assert ann.questions == ["Agree? yes or no"]


@pytest.mark.parametrize("order", [1, -1])
def test_the_host_is_given_the_command_for_the_others(ann, table, order):
    for step in [lambda: table.session.show(ev.Listening(("192.168.1.20:47810",))), table.open][::order]:
        step()
    assert ann.shown.count("  p2p-spades join 192.168.1.20:47810\n") == 1


@pytest.mark.parametrize(("answer", "bids"), [("no", []), ("yes", [5]), ("4", [4])])
def test_a_team_bid_over_13_asks_first(ann, table, answer, bids):
    table.begin(dealer=1)
    table.move("9 1")
    assert "your team's bid 14" in ann.type("5").shown
    ann.type(answer)
    assert table.new_moves() == bids


@pytest.mark.parametrize(
    ("lines", "played"), [(["queue ad"], [card("AD")]), (["queue ad", "queue"], []), (["queue as"], [])]
)
def test_a_queued_card_is_played_only_if_it_is_legal_and_still_wanted(ann, table, lines, played):
    before_following(table)
    ann.type(*lines)
    table.move("7D")
    is_explained = "The queued A♠ was not played. You must follow diamonds" in ann.shown
    assert (table.new_moves(), is_explained) == (played, lines == ["queue as"])


def test_the_last_book_and_the_score_can_be_called_back(ann, table):
    table.reach_play("2C AC 5C 7C", rules=Rules(hands=1))
    assert "Last book: Ann 2♣, Bob A♣, Cy 5♣, Di 7♣. Bob took it." in ann.type("last").shown
    table.play_out()
    ours = table["Bob"].last(ev.Over).outcome.scores[0]
    sums = [line for line in ann.type("score").shown.splitlines() if "Ann and Cy: 0 " in line]
    assert [line.endswith(f"= {ours}") for line in sums] == [True, True]


def test_the_hands_order_the_bell_and_suit_letters_are_remembered(sit, table):
    table.begin(me="Di", dealer=2, hands=HANDS[::-1])
    first = sit().type("order rank", "bell off", "cards letters")
    assert (first.bells, first.end_input()) == (1, 0)
    table.restart()
    table.wait(2)
    later = sit()
    assert "Your hand: 2C 2S 3D 5H 8H" in later.shown
    assert (later.questions, later.bells) == (["Your bid"], 0)


def test_cards_can_be_read_aloud_but_chat_is_left_as_it_was_said(ann, table):
    ann.type("cards words")
    following(table)
    ann.settle()
    table.does("Bob", ch.Say("nice Q♠"))
    assert "You can play: three of diamonds, ace of diamonds\nBob says: nice Q♠" in ann.shown


def test_rules_saved_in_a_lobby_become_a_preset(ann, table):
    table.open(Rules(boston=True))
    ann.type("save ours")
    assert Home.default().presets() == {"ours": Rules(boston=True)}


def test_after_resuming_history_is_passed_over_and_the_table_is_shown(ann, table):
    table.begin(dealer=1)
    table.move("3")
    table.restart()
    assert "Cy bids" not in ann.shown
    assert "Bids: 3 by Cy.\nYour hand: 2♣" in ann.shown


def test_leaving_a_game_asks_first(ann, table):
    bidding(table)
    assert ann.type("quit", "no").status is None
    assert ann.type("quit", "yes").status == 0


def test_leaving_asks_first_where_it_would_stop_the_phones(ann, table):
    table.begin(me="Eve")
    table.admit("Eve", to_watch=True)
    table.session.show(ev.Offers((ch.ShowCode(), ch.ShowCode("Bob"))))
    assert ann.type("quit").sees("That stops the phones too.").status is None
    assert ann.type("yes").status == 0


def test_the_review_is_of_ones_own_finished_hands(ann, table):
    over(table)
    assert ann.type("review").sees("Looked over 1 for Ann.").shown.count("Looked over") == 1


def cheated(table):
    table.begin(dealer=0)
    table.cheat()


@pytest.mark.parametrize(("scene", "status"), [(over, 0), (cheated, 1)])
def test_a_script_that_ends_with_the_game_gives_its_status(script, table, scene, status):
    scene(table)
    assert script.end_input() == status


def test_a_script_may_have_lines_to_spare(script, table):
    over(table)
    assert script.type("qs").status == 0


def test_a_script_that_ends_before_the_game_is_an_error(script, table):
    bidding(table)
    with pytest.raises(InputEnded):
        script.end_input()


def test_help_lists_what_applies_now(ann, table):
    full_lobby(table)
    assert "partner NAME" in ann.type("help").shown.partition("Before the game")[2]
    table.start()
    before = len(ann.shown)
    assert "partner NAME" not in ann.type("help").shown[before:]


def test_a_watcher_who_has_no_names_yet_is_told_of_seats_by_number(ann, table):
    table.pause_at(ev.Step.SIGN, 1)
    table.begin(me="Eve")
    table["Bob"].is_up = False
    table.go_on()
    table.does("Cy", ch.Autoplay(True))
    table.admit("Eve", to_watch=True)
    table.vanish("Bob")
    assert "A bot now plays for Seat 2." in ann.shown
    assert "Seat 1 is away" in ann.shown
    table["Bob"].is_up = True
    table.wait(2)
    table.vanish("Bob")
    assert "1  Bob, away" in ann.type("seats").shown


def test_the_last_tables_watchers_are_listed_in_the_next_lobby_with_the_evenings_score(ann, table):
    table.reach_play(rules=Rules(hands=1))
    table.admit("Eve", to_watch=True)
    table.play_out()
    ann.type("rematch")
    table.wait(1)
    for name in ("Bob", "Cy", "Di"):
        table.does(name, ch.Rematch())
    assert "Watching: Eve.\nBetween games: next in line.\nTonight: " in ann.shown
    assert ann.type("start").questions[-1] == "Your bid"


def test_with_two_people_and_two_bots_no_vote_is_suggested_and_the_reason_is_given(ann, table):
    table.begin(names=("Ann", "Bob", BOT, BOT), dealer=0)
    before = len(ann.shown)
    table.vanish("Bob")
    assert "Bob is away" in ann.shown[before:]
    assert "runs two seats" in ann.shown[before:]
    assert not re.search("[Tt]ype vote", ann.shown[before:])


def test_a_vote_for_a_bot_says_how_to_answer_it_and_how_to_undo_it(ann, table):
    bob_is_voted_on(table)
    assert "To agree, type vote 1. To keep waiting, type veto 1." in ann.shown
    table.move("3 3 3")
    table.wait(STALLED_S)
    for name in ("Bob", "Cy", "Di"):
        table.does(name, ch.VoteReseat(0))
    assert "a bot plays for you until you take over again. To play for yourself, type auto off." in ann.shown


def test_a_full_lobby_asks_to_let_in_only_once_there_is_room(ann, table):
    full_lobby(table)
    ann.settle()
    table.knock("Eve")
    assert "All the seats are taken" in ann.shown
    assert "Let Eve in? yes or no" not in ann.questions
    assert ann.type("remove di").questions[-1] == "Let Eve in? yes or no"
    ann.type("yes")
    assert table["Eve"].last(ev.Lobby).seat == 3


def test_while_a_taken_book_is_shown_the_prompt_does_not_wait_for_who_played_last(sit, table):
    table.reach_play("2C AC 5C")
    table.restart()  # history has no pauses
    table.wait(2)
    ann = sit(pace_s=3600)
    assert ann.settle().rests[-1] == "(waiting for Di)"
    table.move("7C")
    assert "Bob takes the book" in ann.shown
    assert ann.rests[-1] != "(waiting for Di)"


def test_cards_are_passed_by_naming_them(ann, table):
    table.begin(house_rules.PASSING)
    table.move("0 3 3 3")
    ann.sees("Type 3 cards to pass").type("as ks").sees("choose 3 cards").type("as ks 3s").sees(
        "do not hold 3♠"
    )
    ann.type("pass ace of spades, ks and 10h").sees("You pass 10♥, K♠ and A♠ to Cy.")


def test_a_misdeal_is_typed(ann, table):
    table.begin(house_rules.MISDEALS, hands=house_rules.ONE_SUIT_EACH)
    ann.sees("type misdeal").type("misdeal").sees("You call a misdeal")


def test_a_blind_team_bid_is_proposed_and_agreed(ann, table):
    table.begin(house_rules.BLIND_TEAM)
    ann.sees("Type 6 to 13, or look.").type("7").sees("You propose")
    table.does("Cy", ch.Choose(Blind.BLIND))
    ann.sees("You and Cy bid 7 blind.")


def test_a_two_that_is_a_spade_is_called_one(ann, table):
    table.begin(house_rules.DEUCE_HIGH, dealer=0)
    table.move("3 3 3 3 2D 5S 7S")
    ann.sees("Bob leads 2♦ (a spade).").sees("On the table: Bob 2♦ (a spade), Cy 5♠")
