"""How to play, under the rules in force and on the screen in hand."""

from p2p_spades.app.settings import Preferences
from p2p_spades.app.stack import Page, Stack
from p2p_spades.app.widgets import sections
from p2p_spades.engine import BASIC, Rules
from p2p_spades.view.how_to_play import how_to_play

_TOGETHER = (
    "One person chooses Host a table. It appears on the home screen of everyone on the same network, who "
    "choose it to join. Bots fill any empty seats. New to Spades? Choose Learn to play."
)


def open_how_to_play(stack: Stack, preferences: Preferences, rules: Rules | None = None) -> None:
    """With no table's `rules`, under those that this home usually plays."""
    rules = rules or preferences.home.settings().rules or BASIC
    body = sections([*how_to_play(rules), preferences.device.guide, ("Playing together", [_TOGETHER])])
    stack.open(Page("How to play", lambda: body))
