"""The rules that a screen starts from. A home that has never chosen any is asked, once."""

from collections.abc import Callable
from functools import partial

from p2p_spades.app.settings import Preferences
from p2p_spades.app.stack import Page, Stack
from p2p_spades.app.widgets import Button, Paragraph, Widget
from p2p_spades.engine import BASIC, STANDARD, Rules

_GAMES = {
    STANDARD: ("With nil and bags", "As most people play, and as the lessons teach"),
    BASIC: ("Without nil or bags", "The simplest game. Extra books do no harm"),
}


def with_usual_rules(stack: Stack, preferences: Preferences, go_on: Callable[[Rules], object]) -> None:
    """A script is asked nothing, and has `basic`."""
    home = preferences.home

    def answer(rules: Rules) -> None:
        home.remember(rules=rules)
        stack.close()
        go_on(rules)

    body: list[Widget] = [
        *(
            Button(label, partial(answer, rules), "rules", detail=detail)
            for rules, (label, detail) in _GAMES.items()
        ),
        Paragraph("This is asked only once. You can change any rule before each game.", "quiet"),
    ]
    if rules := BASIC if preferences.device.is_scripted else home.settings().rules:
        go_on(rules)
    else:
        stack.open(Page("Which Spades do you play?", lambda: body))
