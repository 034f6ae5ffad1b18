"""Standard streams as Windows has them. `.ci/windows` runs them under Wine."""

import subprocess
import sys

import pytest

from p2p_spades.view.words import how_to_resume
from tests.cli.conftest import PROGRAM, QUICK

pytestmark = pytest.mark.skipif(
    sys.platform != "win32", reason="other systems' streams have none of these faults"
)


@pytest.mark.parametrize(("ui", "sign"), [("json", '"event": "play"'), ("plain", " plays ")])
def test_the_default_bot_moves_while_input_is_open(start, ui, sign):
    assert start("solo", "--name", "Ann", "--auto", "--hands", 1, "--ui", ui).line_with(sign)


def test_nul_is_not_taken_for_a_terminal():
    nul = {"stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL}
    ran = subprocess.run([*PROGRAM, "solo", "--auto", *QUICK], **nul, stderr=subprocess.PIPE)
    assert (ran.returncode, ran.stderr) == (0, b"")


def test_piped_output_is_utf8(start):
    player = start("solo", "--name", "Zoë 山", "--ui", "plain", *QUICK, PYTHONUTF8="", PYTHONIOENCODING="")
    assert "Zoë 山" in player.line_with("'s table")
    player.tell("say café 😀")
    assert "Zoë 山 says: café 😀" in player.line_with("caf")


@pytest.mark.parametrize("ui", ["json", "plain"])
def test_a_closed_pipe_is_called_that(start, ui):
    player = start("solo", "--auto", "--level", "steady", "--ui", ui)
    player.stdout.readline()
    player.stdout.close()
    assert player.outcome().err.startswith("The output was closed.")


@pytest.mark.parametrize("name", ["Mary Ann", "Tom&Jerry", "O'Neil <3", "Ann"])
def test_cmd_reads_the_printed_name_as_it_was(name):
    options = how_to_resume(3, name).partition("resume 3")[2]
    echo = f'{sys.executable} -c "import sys; print(*sys.argv[1:], sep=chr(10))"'
    assert subprocess.check_output(echo + options, shell=True, text=True).splitlines() == ["--name", name]


def test_a_name_that_a_shell_would_act_on_is_left_out():
    assert how_to_resume(3, "%PATH%").endswith("p2p-spades resume 3")
