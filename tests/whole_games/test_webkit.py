"""One whole game in WebKitGTK, the nearest thing to an iPhone that runs here."""

import os
import shutil
import subprocess
from contextlib import suppress
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.common import ElementClickInterceptedException, StaleElementReferenceException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.whole_games.pages import play_until
from tests.whole_games.player import PATIENCE_S

PLAYABLE = '[aria-label^="Your "] > button[aria-disabled="false"]'


@pytest.fixture
def webkit(tmp_path):
    driver, xvfb = shutil.which("WebKitWebDriver"), shutil.which("Xvfb")
    if not (driver and xvfb):
        pytest.skip("this game needs WebKitWebDriver and Xvfb")
    command = [xvfb, "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "600x1000x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            own = {"DISPLAY": f":{screen.stdout.readline().strip()}", "HOME": str(tmp_path)}
            own["WEBKIT_DISABLE_COMPOSITING_MODE"] = "1"  # there is no graphics card
            service = webdriver.WebKitGTKService(driver, env=os.environ | own)
            with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as browser:
                browser.set_window_size(450, 850)
                yield browser
        finally:
            screen.terminate()


@pytest.mark.long
def test_a_game_is_played_to_its_result_with_a_reload_on_the_way(party, webkit):
    passing = (StaleElementReferenceException, ElementClickInterceptedException)
    wait = WebDriverWait(webkit, PATIENCE_S, 0.05, passing).until

    def press(label):
        wait(
            lambda _: (
                webkit.find_element(By.XPATH, f"//button[.='{label}'][not(@data-fresh)]").click() is None
            )
        )

    def tap():
        """The first tap on a move raises it, and the next plays it."""
        with suppress(*passing):
            return [move.click() for move in webkit.find_elements(By.CSS_SELECTOR, PLAYABLE)[:1]]

    def shown():
        return webkit.find_element(By.TAG_NAME, "body").text

    computer = party.arrive("phones", "--hands", 1)
    webkit.get(computer.sees("phone_code")["url"])
    wait(lambda _: webkit.find_element(By.TAG_NAME, "input")).send_keys("Ann")
    press("Sit down")
    press("Start with bots")
    press("Yes, start with bots")
    play_until(lambda: len(computer.saw("book")) >= 4, tap, shown)
    webkit.refresh()
    play_until(lambda: len(computer.saw("book")) >= 8, tap, shown)
    assert webkit.execute_script("return document.documentElement.scrollHeight <= innerHeight")
    play_until(lambda: "Before this hand" in shown(), tap, shown)

    verdict = party.verdict_on(Path(computer.sees("over")["record"]).read_bytes())
    assert (verdict["valid"], verdict["finished"]) == (True, True)
