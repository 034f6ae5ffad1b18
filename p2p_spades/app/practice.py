"""The ways to a practice: a form for its rules, its size and its bots, or straight from the lessons."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from p2p_spades.app.launcher import LendingLauncher, Start
from p2p_spades.app.rules_form import RulesForm
from p2p_spades.app.settings import Preferences
from p2p_spades.app.stack import Stack
from p2p_spades.app.usual_rules import with_usual_rules
from p2p_spades.app.widgets import Button, Select, Widget
from p2p_spades.bots import LEVEL_HELP
from p2p_spades.engine import BASIC, STANDARD, Rules
from p2p_spades.node import Session
from p2p_spades.study.teaching import openings


def offer_what_was_taught(stack: Stack, choose: Callable[[Start], object]) -> None:
    def deal(launcher: LendingLauncher) -> Session:
        return replace(launcher, level=openings.practice_level(launcher.home, launcher.level)).solo(STANDARD)

    text = "A game against the bots, with hints, and with nil and bags as in the lessons."
    stack.confirm("Practise what you have learnt?", text, "Yes, deal", partial(choose, deal))


def learning_entries(
    stack: Stack, preferences: Preferences, choose: Callable[[Start], object]
) -> tuple[Button, Button]:
    """Practice and the lessons, for the computer's home screen and a phone's."""
    practise = partial(_ask_how_to_practise, stack, preferences, choose)
    learn = stack.closing(partial(choose, openings.lessons))
    return (
        Button(
            "Practise", practise, "bot", detail="You and the bots, with hints",
            key="P", typed="2", line="Practise with bots",
        ),
        Button("Learn to play", learn, "hint", detail="Six lessons, in ten minutes", key="L", typed="l"),
    )  # fmt: skip


def _ask_how_to_practise(stack: Stack, preferences: Preferences, choose: Callable[[Start], object]) -> None:
    home = preferences.home
    level = usual = preferences.bot_level

    def choose_level(chosen: str) -> None:
        nonlocal level
        level = chosen

    def more(form: RulesForm) -> list[Widget]:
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

    def open_form(rules: Rules) -> None:
        form: RulesForm = RulesForm(stack, home, "Deal", take, rules, None, lambda: more(form))
        form.open()

    if preferences.device.is_scripted:
        take(BASIC, False)
    else:
        level = openings.practice_level(home, usual)
        with_usual_rules(stack, preferences, open_form)
