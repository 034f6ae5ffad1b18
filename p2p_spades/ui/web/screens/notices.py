"""What a browser shows while it has no seat: the way in, or a few words on why there is none."""

from collections.abc import Callable

from p2p_spades.app.settings import name_field
from p2p_spades.app.stack import Page
from p2p_spades.app.widgets import Button, Paragraph, Run, Widget
from p2p_spades.ui.web.screens.pages import FrontScreen

TRUST = (
    "Your seat runs on the computer that showed the code. Its owner could see your hand, "
    "and so could somebody who listens in on this Wi-Fi."
)


def entry(sit: Callable[[str], object], watch: Run) -> FrontScreen:
    body: list[Widget] = [
        name_field("Your name", "Sit down", sit),
        Button("Show the table", watch, "tv", detail="For a TV or a tablet: no hands"),
        Paragraph(TRUST, "quiet"),
    ]
    return FrontScreen(lambda: Page("Spades", lambda: body))


def notice(title: str, text: str, *buttons: Button) -> FrontScreen:
    return FrontScreen(lambda: Page(title, lambda: [Paragraph(text), *buttons]))
