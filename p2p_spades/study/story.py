"""A valid record's events, gathered hand by hand for whatever tells of the game afterwards."""

from dataclasses import dataclass
from typing import NamedTuple

from p2p_spades.bots.history import played_by
from p2p_spades.engine import Card, Game
from p2p_spades.errors import Trouble
from p2p_spades.protocol.audit import Audit
from p2p_spades.table import events as ev
from p2p_spades.view import sentences, words


class Chapter(NamedTuple):
    """One hand as far as it went, with who sat where at its end."""

    game: Game
    occupants: tuple[ev.Occupant, ...]

    @property
    def names(self) -> list[str]:
        return [occupant.shown_name for occupant in self.occupants]

    @property
    def dealt(self) -> list[tuple[Card, ...]] | None:
        """By seat. A record shows a card only once it is played, so an unfinished hand stays closed.

        Where cards were passed, these are the hands after that.
        """
        if not self.game.hand.is_played_out:
            return None
        return [self.game.rules.sort(played_by(self.game, seat)) for seat in self.game.rules.seats]


class SeatChange(NamedTuple):
    hand: int
    seat: int
    before: ev.Occupant
    after: ev.Occupant

    @property
    def words(self) -> str:
        return f"{words.occupant_words(self.after)} took {self.before.shown_name}'s seat"


@dataclass(frozen=True)
class Story:
    audit: Audit
    seated: ev.Seated
    drawn: ev.Drawn | None
    chapters: tuple[Chapter, ...]
    reseats: tuple[SeatChange, ...]
    occupants: tuple[ev.Occupant, ...]  # at the end
    over: ev.Over | None
    forfeited: ev.Forfeited | None = None

    @property
    def names(self) -> list[str]:
        return [occupant.shown_name for occupant in self.occupants]

    @property
    def finished_hands(self) -> list[Chapter]:
        return [chapter for chapter in self.chapters if chapter.game.hand.is_played_out]

    @property
    def ending(self) -> str:
        if ended := self.audit.cheat or self.over:
            return sentences.sentence(ended, self.names, None) or ""
        where = f"in hand {self.chapters[-1].game.number}" if self.chapters else "before the first deal"
        return f"The game is unfinished: the record ends {where}."


def has_story(audit: Audit) -> bool:
    return any(isinstance(event, ev.Seated) for event in audit.events)


def story_of(audit: Audit) -> Story:
    if audit.reason:
        raise Trouble(audit.reason)
    if not has_story(audit):
        raise Trouble("This record ends before everybody had signed the charter, so it holds no game.")
    seated = next(event for event in audit.events if isinstance(event, ev.Seated))
    occupants, drawn, over, forfeited = seated.occupants, None, None, None
    chapters: dict[tuple[int, int], Chapter] = {}  # by the hand's number, and how many were thrown in before
    thrown_in, number = 0, 1
    reseats = []
    for event in audit.events:
        match event:
            case ev.Drawn():
                drawn = event
            case ev.Forfeited():
                forfeited = event
            case ev.Over():
                over = event
            case ev.Reseated(seat, after):
                reseats.append(SeatChange(number, seat, occupants[seat], after[seat]))
                occupants = after
            case ev.Awaiting(game=game) | ev.HandScored(game=game) if game:
                number = game.number
                chapters[number, thrown_in] = Chapter(game, occupants)
            case ev.ThrownIn(game):
                chapters[number, thrown_in] = Chapter(game, occupants)
                thrown_in += 1
    return Story(audit, seated, drawn, tuple(chapters.values()), tuple(reseats), occupants, over, forfeited)
