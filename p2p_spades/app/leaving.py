"""What a terminal is told once a table has been left, however that came about."""

from contextlib import suppress

from p2p_spades.app.household.session import LendingSession
from p2p_spades.node import Session
from p2p_spades.node.saved_evenings import broken_off
from p2p_spades.node.saved_games import saved_game
from p2p_spades.store import Home
from p2p_spades.view.words import EVENING_IS_SAVED, how_to_resume


def advice_after(home: Home, session: Session) -> str:
    """How to go on, or nothing if there is nothing to go on with. It goes by what is on the disk."""
    number = session.game_number
    with suppress(Exception):  # whatever is being reported matters more
        if number is None or any(saved_game(each).is_over for each in home.games() if each.number == number):
            return EVENING_IS_SAVED if _has_an_evening(home, session) else ""
    return how_to_resume(number, session.name_to_resume_by)


def _has_an_evening(home: Home, session: Session) -> bool:
    computer = session.launcher.computer if isinstance(session, LendingSession) else None
    return computer is not None and any(evening.computer == computer.label for evening, _ in broken_off(home))
