"""What the pages say: `?`, "How to play" and the review."""

from collections.abc import Sequence

from p2p_spades.engine import Rules
from p2p_spades.table import events as ev
from p2p_spades.ui.full.toolkit.dialogs import Section
from p2p_spades.view.how_to_play import how_to_play_sections
from p2p_spades.view.who_moved import Credit

RULES_HEADING = "The rules at this table"
KEYS: Section = (
    "Keys",
    [
        "← →\tRaise a card or a bid. Or type it (QS, 10H, 4, nil), or click it.",
        "Enter\tPlay what is raised. Or click it again.",
        "Space\tWhile you wait, queue the raised card for your next turn.",
        "↓\tLower the raised card, and empty the queue.",
        "P  O  I\tSee the previous book; order the hand by suit or rank; get a hint.",
        "Z\tTake back your last bid or card, if the other people agree.",
        "/\tChat with the whole table.",
        "Y  N  ↑\tAnswer the question under your cards, or choose from a list.",
        "Esc\tThe menu: settings, a bot for you, stopping early, leaving.",
    ],
)

_TOGETHER = [
    "One person chooses Host a table. It appears on the home screen of everyone on the same network, who "
    "choose it to join. Bots fill any empty seats. New to Spades? Choose Learn to play."
]


def first_pages(rules: Rules) -> list[Section]:
    """For the home screen."""
    return [*how_to_play_sections(rules), ("Playing together", _TOGETHER), KEYS]


def review_pages(hands: Sequence[ev.HandScored], credit: Credit, names: Sequence[str]) -> list[Section]:
    """Slow: for `Reader.work_out`."""
    from p2p_spades.study.review import review_of  # not before, so that the home screen is quick to appear

    return [("What could have gone better", review_of(hands, credit, names))]
