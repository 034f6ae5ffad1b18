"""The file that `.ci/bundle` builds, used as by somebody who has no Python. `.ci/run` says where it is."""

import os
import re
import subprocess
from contextlib import closing, contextmanager

import psutil
import pytest

from tests.ui.web.phone import Phone, launched

FILE = os.environ.get("SPADES_TEST_ONE_FILE", "")

pytestmark = pytest.mark.skipif(not FILE, reason="`.ci/run` builds the one file, and runs these")


@pytest.fixture
def start(tmp_path):
    wine = [os.environ["SPADES_TEST_WINE"]] if FILE.endswith(".exe") else []
    kept = {
        key: value for key, value in os.environ.items() if key.startswith(("P2P_", "WINE", "WAKEPY", "LC_"))
    }
    nothing = {"PATH": str(tmp_path), "HOME": str(tmp_path), "BROWSER": "/bin/true"}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}

    @contextmanager
    def start(*arguments):
        command = [*wine, FILE, *arguments]
        with subprocess.Popen(
            command, env=kept | nothing, cwd=tmp_path, encoding="utf-8", **pipes
        ) as process:
            try:
                yield process
            finally:
                if process.poll() is None:  # it unpacks itself, and runs as its own child
                    for each in psutil.Process(process.pid).children(recursive=True):
                        each.kill()
                    process.kill()

    return start


def link_from(process):
    return next(found[0] for line in process.stdout if (found := re.search(r"http://\S+", line)))


def output_of(started):
    with started as process:
        output, _ = process.communicate()
    assert process.returncode == 0, output
    return output


def play_a_hand(page):
    """Its last card plays itself, and a bot may claim before that."""
    sheet = page.button("Next hand")
    for _ in range(13):
        page.playable.or_(sheet).first.wait_for()
        if not sheet.is_visible():
            page.play_anything()


def test_a_double_click_leads_to_a_hand_and_another_opens_the_same_page(start):
    with start() as program, launched() as chromium:
        link = link_from(program)
        assert link in output_of(start())
        with closing(Phone(chromium, link, "laptop")) as page:
            page.page.get_by_label("Your name").fill("Ann")
            page.press("Go on", "Settings")
            page.page.get_by_label("Pace of the others' moves").select_option(label="no pause")
            page.page.keyboard.press("Escape")
            page.press("Practise", "With nil and bags", "Deal")
            play_a_hand(page)
            page.press("Next hand", "Menu", "Leave the table")
            page.sees(f"{os.path.basename(FILE)} resume 1")  # noqa: PTH119
            page.press("Yes", "Quit")
        assert program.wait() == 0
    assert re.match(r"p2p-spades \d", output_of(start("--version")))
    assert '"valid": true' in output_of(start("verify", "1", "--json"))


def test_a_command_that_starts_workers_runs(start):
    assert "steady" in output_of(start("match", "steady", "easy", "--deals", "4"))


def test_advice_names_the_file(start):
    with start("resume") as process:
        assert f"{os.path.basename(FILE)} games`" in process.communicate()[0]  # noqa: PTH119
