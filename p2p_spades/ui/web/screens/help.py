"""The panels that are only read: how to play, the score sheets and the review."""

from collections.abc import Sequence

from p2p_spades.engine import Rules
from p2p_spades.protocol.events import HandScored
from p2p_spades.ui.web.screens import widgets as w
from p2p_spades.view import scoreboard
from p2p_spades.view.chart import running_score
from p2p_spades.view.how_to_play import how_to_play_sections
from p2p_spades.view.sitting import Sitting
from p2p_spades.view.snapshot import Json
from p2p_spades.view.who_moved import Credit

THINKING = "Thinking over each bid and play…"

_TAPS = [
    "Play\tOne tap raises a card or a bid, and a second plays it.",
    "Wait\tRaise a card before your turn, and you can queue it.",
    "Keys\tThe arrows move along your hand. Enter raises and then plays, and Escape lowers.",
]


def first_pages(rules: Rules) -> list[Json]:
    return w.sections([("On this screen", _TAPS), *how_to_play_sections(rules)])


def score_sheets(sitting: Sitting) -> list[Json]:
    """The latest first."""
    return w.chart(running_score(sitting)) + [
        widget
        for scored in reversed(sitting.scored)
        for widget in (
            w.heading(f"Hand {scored.game.number}"),
            w.sheet(scoreboard.arithmetic(sitting, scored)),
        )
    ]


def review(hands: Sequence[HandScored], credit: Credit, names: Sequence[str]) -> list[str]:
    """Slow: for `worked_out`."""
    from p2p_spades.study.review import review_of  # not before, so that the page is quick to appear

    return review_of(hands, credit, names)
