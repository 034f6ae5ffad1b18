"""A card that must be played plays itself: the last of a hand always, and any other if the player wishes.

A card that came at once would tell the table that there was no choice. So it waits about as long as this
player has lately taken over real ones. Everybody knows that the last card is forced, so that needs no cover.
No card plays itself while a take-back is being asked for, since it might end the hand, and the request too.
"""

import asyncio
from collections.abc import Callable

from p2p_spades.engine import Phase, Position
from p2p_spades.node.thinking import Thoughts
from p2p_spades.table import events as ev

LAST_CARD_SEEN_S = 0.5
USUAL_THOUGHT_S = 2.0  # until this player has been timed
LONGEST_THOUGHT_S = 8.0


class ForcedCards:
    """Both settings may change during a game, so they are asked for each time."""

    def __init__(self, pace_s: Callable[[], float], is_wanted: Callable[[], bool]) -> None:
        self._pace_s = pace_s
        self._is_wanted = is_wanted
        self._thoughts = Thoughts(USUAL_THOUGHT_S)
        self._thinking_since_s: float | None = None
        self._is_taken_back = False
        self._forced: Position | None = None
        self._timer: asyncio.TimerHandle | None = None

    @property
    def is_playing(self) -> bool:
        return self._forced is not None

    def heed(self, event: ev.Event, play: Callable[[Position], None], *, must_wait: bool) -> None:
        match event:
            case ev.Rewound():  # its player may want to go further back
                self._is_taken_back, self._forced = True, None
            case ev.CardPlayed():
                self._is_taken_back = False
            case ev.Turn(position) if position.game.hand.phase is Phase.PLAYING:
                self._begin(position)
            case ev.TurnEnded():
                self._end()
        if self._forced and not must_wait:
            loop = asyncio.get_running_loop()
            self._timer = self._timer or loop.call_later(self.pause_s(self._forced), play, self._forced)
        else:
            self._stop_timer()

    def pause_s(self, position: Position) -> float:
        if len(position.cards) == 1:
            return max(self._pace_s(), LAST_CARD_SEEN_S)
        return self._thoughts.like_one_s()

    def _begin(self, position: Position) -> None:
        self._stop_timer()
        self._forced = None
        if len(position.legal) > 1:
            self._thinking_since_s = asyncio.get_running_loop().time()
        elif not self._is_taken_back and (len(position.cards) == 1 or self._is_wanted()):
            self._forced = position

    def _end(self) -> None:
        if self._thinking_since_s is not None:
            thought_s = asyncio.get_running_loop().time() - self._thinking_since_s
            self._thoughts.note(min(thought_s, LONGEST_THOUGHT_S))
        self._forced = self._thinking_since_s = None

    def _stop_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = None
