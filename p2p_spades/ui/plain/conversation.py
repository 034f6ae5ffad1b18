"""What a typed line has to work with: the view, the table, the console and the player's settings."""

from p2p_spades.app.seat import SeatPages
from p2p_spades.app.visit import Visit
from p2p_spades.engine import Game
from p2p_spades.errors import Trouble
from p2p_spades.protocol.text import SUIT_LETTERS
from p2p_spades.store import Settings
from p2p_spades.ui.plain.console import Console
from p2p_spades.view.sitting import Sitting
from p2p_spades.view.words import cards_in_words, marking_spades


class NotNow(Trouble):
    """A line that may make sense later. From a script it waits, unless a question is open."""


class Conversation:
    def __init__(self, console: Console, visit: Visit) -> None:
        self.console, self.visit, self.pages = console, visit, SeatPages(visit)
        self.view, self.preferences = visit.view, visit.preferences
        self.hint_due = False

    @property
    def settings(self) -> Settings:
        return self.preferences.settings

    def show(self, *lines: str) -> None:
        """Prints lines that may name cards, in the way that the player has asked for."""
        text = "\n".join(lines)
        if self.view.rules:
            text = marking_spades(text, self.view.rules)
        if self.settings.cards_in_words:
            text = cards_in_words(text)
        elif self.settings.suit_letters:
            text = text.translate(SUIT_LETTERS)
        if lines:
            self.console.show(text)

    def at_a_table(self) -> None:
        if not self.view.names:
            raise NotNow("You are not at a table yet.")

    def sitting(self) -> Sitting:
        if self.view.sitting is None:
            raise NotNow("The game has not begun.")
        return self.view.sitting

    def game(self) -> Game:
        if (game := self.sitting().game) is None:
            raise NotNow("The first hand has not been dealt.")
        return game
