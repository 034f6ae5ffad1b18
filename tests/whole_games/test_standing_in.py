"""A couple and two bots, through real processes: one of the two stops answering."""

import pytest

from tests.ui.web.bare_page import BarePage
from tests.whole_games.pages import play_until
from tests.whole_games.party import at_card

pytestmark = pytest.mark.long


def test_on_one_computer_a_bot_plays_and_answers_for_a_locked_phone_until_it_is_back(party):
    computer = party.arrive("phones", "--hands", 3, "--bots", 2)
    url = computer.sees("phone_code")["url"]
    ann = BarePage(url).sit_down("Ann")
    ann.find(screen="lobby")
    bo = BarePage(url).sit_down("Bo")
    for page in (ann, bo):
        page.press("Agree")
    play_until(lambda: computer.saw("play") and bo.state().get("play"), lambda: ann.play() or bo.play())

    ann.press("Vote for a bot")  # offered once Bo's page has been silent for long enough
    ann.sees("The vote has passed: a bot plays for Bo")
    ann.find(my_turn=True)
    bo.state()
    computer.sees("autoplay", on=False)
    play_until(lambda: bo.state().get("play"), ann.play)

    ann.press("Vote for a bot")
    ann.find(my_turn=True)
    ann.open_menu()
    ann.press("End the game now, if all agree")
    assert computer.sees("over")["reason"] == "stopped"
    assert not computer.saw("reseated")
    party.check_the_logs()


def test_on_two_computers_a_bot_plays_for_a_program_that_has_spent_a_minute(party):
    players = party.seat(people=2)
    slow = party.play_until(at_card(8))
    seat, other = slow.seat, players[1 - slow.seat]
    other.sees("stalled", seat=seat)
    other.send(reseat=seat)
    slow.sees("autoplay", seat=seat, on=True, by_vote=True)
    other.sees("reseat_votes", voters=[], passed=True)
    other.sees("play", since=other.sees("stalled")["at"], seat=seat)
    other.send(stop=True)
    assert slow.sees("over")["reason"] == "stopped"
    assert not other.saw("reseated")
