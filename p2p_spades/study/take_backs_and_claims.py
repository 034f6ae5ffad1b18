"""What a hand's bids and cards do not tell: the moves taken back, and where the rest could be claimed.

A claim is not in the record, but the place for it follows from the cards.
"""

from typing import NamedTuple

from p2p_spades.bots.history import moves_so_far, played_by
from p2p_spades.engine import Game, Phase
from p2p_spades.protocol.claiming import is_sure
from p2p_spades.protocol.events import Rewound
from p2p_spades.study.story import Chapter, Story
from p2p_spades.view import sentences


class Footnote(NamedTuple):
    """About the move that is due in `game`."""

    game: Game
    text: str

    @property
    def with_its_place(self) -> str:
        hand = self.game.hand
        place = f"At book {len(hand.finished) + 1}" if hand.phase is Phase.PLAYING else "In the bidding"
        return f"{place}: {self.text}"

    def is_at(self, game: Game) -> bool:
        """By how far the hand has got, as what led there may itself have been taken back."""
        return _progress(self.game) == _progress(game)


def take_backs(story: Story, chapter: Chapter) -> list[Rewound]:
    deal = (chapter.game.number, chapter.game.hand.dealer)
    rewinds = (event for event in story.audit.events if isinstance(event, Rewound))
    return [each for each in rewinds if (each.game.number, each.game.hand.dealer) == deal]


def sure_from(finished: Game) -> Game | None:
    """The first lead from which that seat had to take two or more books, and all that were left."""
    if finished.hand.phase is not Phase.DONE or finished.hand.thrown_in:
        return None
    for game, _ in moves_so_far(finished):
        held = played_by(finished, game.hand.to_move)[len(game.hand.finished) :]
        if len(held) > 1 and is_sure(game, held):
            return game
    return None


def footnotes(story: Story, chapter: Chapter) -> list[Footnote]:
    names = chapter.names
    found = [
        Footnote(each.game, sentences.sentence(each, names, None) or "")
        for each in take_backs(story, chapter)
    ]
    if sure := sure_from(chapter.game):
        found.append(Footnote(sure, f"The rest is surely {names[sure.hand.to_move]}'s."))
    return found


def _progress(game: Game) -> tuple[object, ...]:
    hand = game.hand
    return hand.phase, hand.to_move if hand.phase is Phase.BIDDING else len(hand.plays)
