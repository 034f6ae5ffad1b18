"""Six people, three at prompts and three on pages, play three games with the winners staying on."""

import json
import re
from collections import Counter

import pytest

from tests.ui.web.bare_page import BarePage, objects_in
from tests.whole_games.pages import play_until
from tests.whole_games.player import run

ANSWERS = {
    "Agree? yes or no>": "yes",
    "Your bid>": "3",
    "Your play>": "auto on",
    "has opened the next table": "rematch",
}


class Family:
    """Everybody agrees to what is asked, plays, and follows the host to the next table."""

    def __init__(self, prompts, pages):
        self._read = dict.fromkeys(prompts, 0)
        self._pages = pages

    def move(self):
        self._type()
        return [page for page in self._pages if self._tap(page)]

    def shown(self):
        return [page.state() for page in self._pages]

    def _type(self):
        for person, read in self._read.items():
            assert not person.has_ended, person
            for line in person.events[read:]:
                self._read[person] += 1
                for answer in (answer for asked, answer in ANSWERS.items() if asked in line["text"]):
                    person.type(answer)

    def _tap(self, page):
        for each in objects_in(page.state()):
            if each.get("label") in ("Agree", "Play", "Go there", "Next hand") and each.get("act"):
                page.act(each["act"])
                return True
        return page.play()


def lines(person, words):
    return [each["text"] for each in person.events if words in each["text"]]


@pytest.mark.long
def test_the_winners_stay_on_and_the_tally_agrees_with_the_records(party):
    ann = party.arrive("host", "--hands", 1, ui="plain")
    address = ann.reads("p2p-spades join")["text"].split()[-1]
    for _ in range(2):
        guest = party.arrive("join", address, ui="plain")
        ann.reads(f"{guest.name} asks to play")
        ann.type("yes")
        guest.reads("This is")
    ann.type("phones")
    url = re.search(r"http://\S+#\S+", ann.reads("/#")["text"])[0]
    pages = []
    for name, sign in (("Di", "Di"), ("Eve", "a seat: Eve"), ("Flo", "Eve, then Flo")):
        pages.append(BarePage(url).sit_down(name))
        ann.reads(sign)
    ann.type("rotate winners")

    family = Family(party.players, pages)
    for game in (1, 2, 3):
        ann.type("start")
        play_until(lambda game=game: len(lines(ann, "The record is at")) >= game, family.move, family.shown)
        before = len(lines(ann, "Tonight:"))
        ann.type("rematch")
        play_until(lambda before=before: len(lines(ann, "Tonight:")) > before, family.move, family.shown)

    games = [json.loads(run(ann.home, "export", number, "--json").stdout) for number in (1, 2, 3)]
    seated = [[seat["name"] for seat in game["seats"]] for game in games]
    winners = [[names[seat] for seat in game["winners"]] for names, game in zip(seated, games, strict=True)]
    everybody = {name for names in seated for name in names}
    assert len(everybody) == 6
    for before, won, after in zip(seated, winners, seated[1:], strict=False):
        assert set(won) | (everybody - set(before)) <= set(after)

    played, won = (Counter(name for names in each for name in names) for each in (seated, winners))
    for person in party.players:
        tally = json.loads(run(person.home, "tally", "--json").stdout)
        assert {each["name"]: (each["games"], each["won"]) for each in tally["people"]} == {
            name: (played[name], won[name]) for name in everybody
        }
    assert all(
        f"{name} won {won[name]} of {played[name]}" in lines(ann, "Tonight:")[-1] for name in everybody
    )
