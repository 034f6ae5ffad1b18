"""Whole games in real browsers."""

import subprocess
import sys
from pathlib import Path

import pytest

from tests.whole_games.last_release import REPOSITORY
from tests.whole_games.party import AUTO
from tests.whole_games.sofa import sofa

pytestmark = [pytest.mark.long, pytest.mark.timeout(600)]


@pytest.fixture
def wheel(tmp_path):
    """The folder into which it is installed, outside the checkout."""
    built, installed = tmp_path / "built", tmp_path / "installed"
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", built], cwd=REPOSITORY, check=True
    )
    install = ["install", "--quiet", "--no-deps", "--no-index", "--target", installed, *built.iterdir()]
    subprocess.run([sys.executable, "-m", "pip", *install], check=True)
    return installed


def test_four_browsers_on_another_host_play_through_a_lock_a_reload_and_a_crash(lan_party, wheel):
    party = lan_party
    party.releases["Ann"] = wheel
    computer = party.arrive("phones", "--hands", 1)
    url = computer.sees("phone_code")["url"]
    assert url.startswith(f"http://{party.hosts.address(0)}:47809/#")
    with sofa(party, machine=1) as family:
        family.sit_down(url, "Ann", "Bo", "Cy", "Di")
        family.agree()
        family.play_until(computer, cards=5)

        locked = family.to_move(computer)
        locked.lock()
        seat = computer.saw("waiting")[-1]["seat"]
        away_at = computer.misses(seat)
        next(each for each in family.phones.values() if each is not locked).sees("Vote for a bot")
        locked.unlock()
        computer.sees("back", away_at, seat=seat)
        family.play_until(computer, cards=10)

        family.to_move(computer).page.reload()
        family.play_until(computer, cards=18)

        computer.kill()
        computer = party.restart(computer, named=False)
        # The seat whose journal is shown may have to hear the last card again from another.
        computer.waits_for(lambda: len(computer.saw("play")) == 18, "the cards played before the crash")
        family.play_until(computer, cards=51)

        over = computer.sees("over")
        for phone in family.phones.values():
            phone.sees("the last hand was played")
        assert (computer.exits(), computer.errors) == (0, "")
    verdict = party.verdict_on(Path(over["record"]).read_bytes())
    assert (verdict["valid"], verdict["finished"], verdict["head"]) == (True, True, over["head"])
    party.check_the_logs()


def test_two_pages_and_two_terminals_share_a_table(party):
    host = party.arrive("host", "--open", "--hands", 1, *AUTO)
    terminal = party.arrive("join", party.address, *AUTO)
    terminal.sees("lobby")
    terminal.send(phones=True)
    with sofa(party) as family:
        family.sit_down(terminal.sees("phone_code")["url"], "Cy", "Di")
        host.sees("lobby", sharing=[[1, 3]])
        family.agree()
        family.play_until(terminal, cards=51)
        over = party.finish()
    verdict = party.verdict_on(Path(over["record"]).read_bytes())
    assert (verdict["valid"], verdict["head"]) == (True, over["head"])
