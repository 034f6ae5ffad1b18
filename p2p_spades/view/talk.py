"""The lines of talk beside the table: the chat, and what the table has to tell."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field
from secrets import token_hex

from p2p_spades.table import events as ev
from p2p_spades.view import game_text, rules_text, scoreboard, sentences, words
from p2p_spades.view.moments import moments
from p2p_spades.view.sitting import People, Sitting

REMEMBERED_LINES = 500
# Lines of chat that a page shows with a picture. None could tell a partner of a hand.
REACTIONS = {
    "Nice one!": "thumb", "Ha ha!": "laugh", "Wow!": "wow", "Thank you": "heart",
    "Good luck": "clover", "Good game": "cup", "What a game!": "flame", "Back soon": "clock",
}  # fmt: skip


@dataclass(frozen=True)
class Remark:
    """A line of chat, or with no speaker a line from the table itself. One that `is_history` is no news."""

    speaker: str | None
    text: str
    key: str = field(default_factory=lambda: token_hex(8))  # for a page, which outlives a restart
    is_history: bool = False


class Talk:
    def __init__(self) -> None:
        self.remarks: deque[Remark] = deque(maxlen=REMEMBERED_LINES)
        self.spoken: deque[Remark] = deque(maxlen=6)  # the play, for the ear. It tells nothing private
        self._is_replaying = False

    def compare_terms(self, before: ev.Lobby | None, after: ev.Lobby) -> None:
        if before and not after.hosting:
            self.tell(rules_text.change(before, after))

    def tell(self, text: str | None) -> None:
        if text:
            self.remarks.append(Remark(None, text, is_history=self._is_replaying))

    def hear(
        self,
        event: ev.Event,
        occupants: Sequence[ev.Occupant | None],
        you: int | None,
        people: People,
        sitting: Sitting | None,
    ) -> None:
        """All but `event` are as they were before it."""
        names = [each.shown_name if each else "" for each in occupants]
        if sitting and not self._is_replaying:
            self.spoken.extend(Remark(None, line) for line in _for_the_ear(event, sitting))
        if isinstance(event, ev.Replaying | ev.CaughtUp):
            self._is_replaying = isinstance(event, ev.Replaying)
        elif isinstance(event, ev.Said):
            self.remarks.append(Remark(event.name, event.text))
        elif isinstance(event, ev.Seated) or (isinstance(event, ev.Lobby | ev.Asking) and sitting):
            self.remarks = deque((remark for remark in self.remarks if remark.speaker), REMEMBERED_LINES)
        elif isinstance(event, ev.Drawn):
            for line in game_text.draw(event.draw, names):
                self.tell(line)
            check = "" if sitting and sitting.is_on_one_computer else f" Check phrase: {event.phrase}"
            self.tell(f"{sentences.sentence(event, names, you)}{check}")
        elif _is_news(event, occupants, people, sitting=sitting):
            self.tell(sentences.sentence(event, names, you))


def _for_the_ear(event: ev.Event, sitting: Sitting) -> list[str]:
    if isinstance(event, ev.HandScored):
        scores = [f"{name}: {event.sheet.scores[side]}." for side, name in scoreboard.sides(sitting)]
        return [" ".join([*(f"{each.text.rstrip('!')}." for each in moments(sitting, event)), *scores])]
    return (
        [words.cards_in_words(said)] if isinstance(event, ev.Spoken) and (said := sitting.say(event)) else []
    )


def _is_news(
    event: ev.Event, occupants: Sequence[ev.Occupant | None], people: People, *, sitting: Sitting | None
) -> bool:
    """A bot comes and goes with its runner, and the tidying up after a vote needs no telling."""
    if isinstance(event, ev.Away | ev.Back):
        bots = [seat for seat, each in enumerate(occupants) if each and each.runner]
        return (
            event.seat not in bots
            and (isinstance(event, ev.Back) or event.seat not in people.paused)
            and (isinstance(event, ev.Away) or event.seat in people.absent)
        )
    if sitting is None:
        return isinstance(event, ev.Notice | ev.Refused | ev.Stalled | ev.Cheat)
    if isinstance(event, ev.InLine | ev.Watchers):  # only a newcomer, or it would hide who has just sat down
        known = people.line.names if isinstance(event, ev.InLine) else people.watchers
        return bool({*event.names}.difference(known, (each.name for each in sitting.seated.occupants)))
    if isinstance(event, ev.ReseatVotes):
        return event.seat in people.absent | people.voted_over
    return not isinstance(event, ev.InSight) or (isinstance(event, ev.SeatAsked) and event.returning)
