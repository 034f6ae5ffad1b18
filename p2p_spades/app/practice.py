"""The form before a practice: the rules, the size of the game, and how well the bots play."""

from collections.abc import Callable

from p2p_spades.app.launcher import LendingLauncher, Start
from p2p_spades.app.rules_form import RulesForm
from p2p_spades.app.settings import Preferences
from p2p_spades.app.stack import Stack
from p2p_spades.app.widgets import Select, Widget
from p2p_spades.bots import LEVEL_HELP
from p2p_spades.engine import BASIC, Rules
from p2p_spades.study.teaching import openings


def ask_how_to_practise(
    stack: Stack, launcher: LendingLauncher, preferences: Preferences, choose: Callable[[Start], object]
) -> None:
    home = launcher.home
    level = usual = preferences.settings.bot_level or launcher.level

    def choose_level(chosen: str) -> None:
        nonlocal level
        level = chosen

    def more() -> list[Widget]:
        return [
            Select(
                "Bots", {each: each for each in LEVEL_HELP}, level, choose_level, detail=LEVEL_HELP[level]
            ),
            form.game(),
        ]

    def take(rules: Rules, _: bool) -> None:
        try:
            if level != usual:
                preferences.change(bot_level=level)
        finally:  # it holds even where it cannot be saved
            choose(lambda launcher: launcher.solo(rules))

    if preferences.device.is_scripted:
        take(BASIC, False)
    else:
        level = openings.practice_level(home, usual)
        form = RulesForm(stack, home, "Deal", take, home.settings().rules or BASIC, None, more)
        form.open()
