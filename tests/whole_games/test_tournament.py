"""Real computers that run tournaments, of bots and of real pages."""

from collections import Counter
from pathlib import Path

import pytest

from tests.ui.web.bare_page import BarePage
from tests.whole_games.sofa import sofa

pytestmark = pytest.mark.long

NAMES = ("Ann", "Bo", "Cy", "Dan", "Eve", "Flo", "Gus", "Hal", "Ida", "Jo", "Kim", "Lou")
# A finger in the page itself, as twelve are too slow from outside. It bids 3, and plays its first card.
_PLAY_ON = """() => setInterval(() => {
    const free = '.my-turn [data-move][aria-disabled="false"]';
    const move = document.querySelector(`${free}[data-move="3"]`) || document.querySelector(free);
    if (move) [move, move].forEach((each) => each.click());
}, 50)"""


def check_the_standings(party, computer):
    """Against every record, each verified from its first byte. Gives them."""
    final, won, points = computer.sees("standings", final=True)["teams"], Counter(), Counter()
    assert (computer.exits(), computer.errors) == (0, "")
    for result in computer.saw("result"):
        verdict = party.verdict_on(Path(result["record"]).read_bytes())
        assert (verdict["valid"], verdict["finished"], verdict["scores"]) == (True, True, result["scores"])
        for names, score in zip(result["teams"], verdict["scores"], strict=True):
            won[*names] += score > min(verdict["scores"])
            points[*names] += score
    assert {(*each["names"],): (each["won"], each["points_for"]) for each in final} == {
        team: (won[team], points[team]) for team in points
    }
    return final


def test_bots_play_a_round_robin_with_no_input(party):
    computer = party.arrive("tournament", "--teams", 3, "--bots", 6, "--open", "--hands", 1)
    final = check_the_standings(party, computer)
    assert sorted(each["round"] for each in computer.saw("result")) == [1, 2, 3]
    assert len({name for team in final for name in team["names"]}) == 6


def test_a_program_organises_and_a_33rd_person_is_told_that_it_is_full(party):
    computer = party.arrive("tournament", "--format", "knockout")
    url = computer.sees("phone_code")["url"]
    *_, last = (BarePage(url).sit_down(f"Player {number}") for number in range(33))
    last.sees("room for 32 people, and this one is full")
    computer.send(pause=True)
    computer.send(start=True)
    first, *others = computer.waits_for(lambda: computer.saw("tournament")[-1]["teams"], "the teams")
    computer.send(award="Nobody")
    computer.sees("refused")
    for team in others:
        computer.send(withdraw=team[0])
    assert computer.sees("standings", final=True)["teams"][0]["names"] == first
    assert [(each["awarded"], each["record"]) for each in computer.saw("result")] == [(True, None)] * 15
    assert computer.exits() == 0


@pytest.mark.timeout(900)
def test_twelve_pages_and_a_tv_play_a_double_knock_out_through_a_crash(party):
    with sofa(party) as family:
        computer = party.arrive(
            "tournament", "--format", "double_knockout", "--teams", 6, "--open", "--hands", 1
        )
        url = computer.sees("phone_code")["url"]
        (tv := family.open_page(url, "laptop")).press("Show the table")
        phones = [family.open_page(url, "small") for _ in NAMES]
        for phone, name in zip(phones, NAMES, strict=True):
            phone.page.get_by_label("Your name").fill(name)
            phone.press("Enter the tournament")
            phone.page.evaluate(_PLAY_ON)
        computer.sees("result", round=1)
        tv.sees("book 4")
        before = computer.saw("result")
        computer.kill()
        tv.sees("Looking for the computer")

        computer = party.restart(computer, named=False)
        for results in range(len(before), 10):
            computer.waits_for(lambda so_far=results: computer.saw("result")[so_far:], "another result")
        champions, *rest = check_the_standings(party, computer)
        assert [each["lost"] for each in rest] == [2] * 5
        assert {each["record"] for each in before} < {each["record"] for each in computer.saw("result")}
        for page in (tv, *phones):
            page.sees(f"{' and '.join(champions['names'])} are the champions!")
