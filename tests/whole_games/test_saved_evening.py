"""Real programs that stop in a lobby or at a result, and come back."""

import json

import pytest

from p2p_spades.store import Home
from tests.ui.web.bare_page import BarePage, request
from tests.whole_games.last_release import COMMITS, unpack_last_release
from tests.whole_games.party import AUTO
from tests.whole_games.player import run
from tests.whole_games.test_phones import finish

pytestmark = pytest.mark.long


@pytest.mark.parametrize("shares_a_home", [False, True])
def test_terminals_that_are_killed_in_a_lobby_resume_it_and_play(party, shares_a_home):
    party.shares_a_home = shares_a_home
    ann = party.arrive("host", "--hands", 1)
    bob = party.arrive("join", party.address)
    ann.send(admit=ann.sees("knock")["name"])
    for command in ({"add_bot": 2}, {"add_bot": 3}, {"swap": [1, 2]}, {"rotation": "winners"}):
        ann.send(**command)
    names = bob.sees("lobby", rotation="winners")["names"]
    for player in (ann, bob):
        player.kill()
    bob, ann = (party.restart(player) for player in (bob, ann))
    for player in (ann, bob):
        player.sees("lobby", names=names, rotation="winners", missing=[])
    ann.send(start=True)
    party.finish()
    assert "no unfinished game" in run(ann.home, "resume", "--ui", "json").stderr


def test_a_lobby_that_nobody_came_to_does_not_come_before_an_unfinished_game(party):
    (ann,) = party.seat(people=1)
    cards = ann.cards
    ann.kill()
    ann = party.restart(ann, "host")
    ann.sees("lobby")
    ann.kill()
    assert party.restart(ann).cards == cards


def test_a_guest_at_a_prompt_takes_over_from_a_host_who_was_killed_and_who_then_joins_again(party):
    ann = party.arrive("host", "--open", "--hands", 1)
    bob = party.arrive("join", party.address, ui="plain")
    bob.reads("Waiting for the host")
    ann.kill()
    bob.reads("type host to be the host")
    bob.type("host")
    address = bob.reads("p2p-spades join")["text"].split()[-1]
    ann = party.restart(ann, "join", address, *AUTO)
    assert ann.sees("lobby")["names"] == [ann.name, bob.name, None, None]


def test_phones_carry_on_when_the_computer_is_killed_in_a_lobby_and_come_to_its_next_table(party):
    computer = party.arrive("phones", "--hands", 1, "--bots", 2)
    url = computer.sees("phone_code")["url"]
    ann = BarePage(url).sit_down("Ann")
    ann.find(screen="lobby")
    bo = BarePage(url).sit_down("Bo")
    bo.find(screen="lobby")
    names = computer.sees("lobby", sharing=[[0, 2]])["names"]
    computer.kill()
    computer = party.restart(computer, named=False)
    computer.sees("lobby", names=names, missing=[], hosting=True)
    computer.send(start=True)
    bo.press("Agree")
    finish(party, computer, [ann, bo])
    assert "no unfinished game" in run(computer.home, "resume", "--ui", "json").stderr

    computer = party.restart(computer, "host", "--hands", 1)
    computer.sees("offers")
    bo.press("Sit down")
    bo.sees(" of 1")
    computer.sees("lobby", names=[computer.name, None, "Bo", None])


def test_an_interrupted_computer_tells_its_phones_and_keeps_the_lobby(party):
    computer = party.arrive("phones")
    ann = BarePage(computer.sees("phone_code")["url"]).sit_down("Ann")
    ann.find(screen="lobby")
    computer.process.terminate()
    assert ann.last_state()["is_parting"]
    assert computer.exits() == 130
    assert "p2p-spades resume" in computer.errors
    party.restart(computer, named=False).sees("lobby", table="Ann")
    ann.find(screen="lobby")


class PageOfEdition2(BarePage):
    """That release's link was not sealed."""

    token = ""

    def ask(self, body):
        headers = {"Authorization": f"Bearer {self.token}"}
        if "after" in body:
            return json.loads(request(self.address, f"/state?after={body['after']}", None, headers).body)
        answer = request(self.address, "/act" if "act" in body else "/enter", json.dumps(body), headers)
        self.token = json.loads(answer.body).get("token", self.token)
        return {} if answer.status == 200 else answer


@pytest.mark.parametrize("command", ["phones", "host"])
def test_a_phones_game_that_edition_2_left_unfinished_resumes_whole(party, tmp_path_factory, command):
    party.releases["Ann"] = unpack_last_release(tmp_path_factory.mktemp("release"), COMMITS[2])
    auto = AUTO if command == "host" else ()
    computer = party.arrive(command, "--hands", 1, "--open", "--bots", 2 - bool(auto), *auto)
    if auto:
        computer.sees("lobby")
        computer.send(phones=True)
    url = computer.sees("phone_code")["url"]
    phones = {}
    for name in ("Eve", "Flo"):
        phones[name] = PageOfEdition2(url).sit_down(name)
        phones[name].find(screen="lobby")
    for phone in list(phones.values())[0 if auto else 1 :]:
        phone.press("Agree")
    hands = {name: phone.cards for name, phone in phones.items()}
    computer.kill()
    assert len(list(Home(computer.home).games_path.glob("*/*.loan"))) == 2

    party.releases = {}
    computer = party.restart(computer, "resume", *auto, named=False)
    computer.waits_for(
        lambda: [each for each in computer.saw("notice") if "No phone can" in each["text"]], "advice"
    )
    for name in phones:
        computer.send(phones=name)
        phones[name] = BarePage(computer.sees("phone_code", name=name)["url"])
        phones[name].press(f"Yes, I am {name}")
        assert phones[name].cards == hands[name]
    computer.kill()
    computer = party.restart(computer, "resume", *auto, named=False)
    computer.sees("caught_up")
    finish(party, computer, [*phones.values()])
