"""The line and the rotation in the lobby, the chart, pausing, the pace, and the tally and replay at home."""

from p2p_spades.engine import Rules
from p2p_spades.protocol.audit import trusting
from p2p_spades.study.importing import import_record
from p2p_spades.table import choices as ch
from p2p_spades.table import events as ev
from tests.ui.full.terminal import ENTER, RIGHT, UP

TWO_HANDS = Rules(target=None, hands=2, nil=100)


def test_a_host_who_has_sat_longest_makes_way_and_can_choose_otherwise(ann, table):
    table.open(Rules(target=None, hands=1))
    table.knock("Eve")
    table.does("Eve", ch.WaitInLine())
    table.wait(1)
    ann.sees("Eve asks to play", "Let in").type("y").sees("Waiting for a seat: Eve.")
    table.start()
    table.wait(3)
    table.move(*"3333")
    table.play_out()
    ann.sees("Rematch").type("r").sees("You are next in line", "Ann: won 1 of 1")
    ann.type("s").sees("The same again")
    ann.click("The same again").sees("Waiting for a seat: Eve.", "the same")


def test_the_result_has_a_chart_and_the_game_is_then_in_the_tally_and_can_be_replayed(
    ann, table, sit, home_of
):
    table.begin(TWO_HANDS)
    for bids in ("3333", "0452"):
        table.move(*bids)
        table.play_out()
    ann.sees("the last hand was played", "● You and Cy", "○ Bob and Di")

    record = table.me.peer.record()
    import_record(home_of("Bob"), record, trusting(record))
    bob = sit("Bob").sees("Past games")
    bob.type("g").sees("· over").type(ENTER).click("Replay it").sees("The cards are dealt.")
    bob.type(RIGHT).sees("Ann bids").type("gh").sees("Hand 2, dealt by")
    bob.type(ENTER).no_longer_sees("Game 1: Replay").escape("Replay it").type(UP, ENTER).sees("Tables nearby")
    bob.type("t").sees(": 1 game", "Ann and Cy", "head to head")


def test_pausing_tells_the_others_and_says_how_to_resume(ann, table):
    table.begin()
    ann.menu("Pause until later")
    assert ann.ends() == 0
    assert "p2p-spades resume" in ann.afterwards
    assert table["Bob"].saw(ev.Paused) == [ev.Paused(0)]


def test_a_pause_is_asked_about_in_place_of_a_vote(ann, table):
    table.begin(dealer=0)
    table.does("Bob", ch.PauseGame())
    table.vanish("Bob")
    ann.sees(" away ", "Bob has paused the game", "Pause too")
    assert "Vote" not in ann.text


def test_the_pace_is_changed_in_the_menu_and_remembered(ann, table, home_of):
    table.begin()
    ann.menu("Pace of the others").sees("quick")
    assert home_of("Ann").settings().pace == 0.35
