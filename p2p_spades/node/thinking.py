"""Has a bot answer the peer's request, off the event loop and no sooner than a person could follow."""

import asyncio
import math
import random
from collections import defaultdict, deque
from functools import partial

from p2p_spades import bots
from p2p_spades.engine import Position
from p2p_spades.node.plans import Setup
from p2p_spades.table.bot_requests import BotRequest, Purpose

THOUGHTS_REMEMBERED = 12
STEP_S = 0.005  # far more than a rule of thumb takes, and more than a timer errs by
BOTS_USUAL_THOUGHT_S = 0.25


class Thoughts:
    """How long the latest real choices took. A move that came at once would tell that there was no choice."""

    def __init__(self, usual_s: float) -> None:
        self._usual_s = usual_s
        self._latest_s: deque[float] = deque(maxlen=THOUGHTS_REMEMBERED)

    def note(self, took_s: float) -> None:
        self._latest_s.append(took_s)

    def like_one_s(self) -> float:
        return random.choice(self._latest_s or [self._usual_s]) * random.uniform(0.7, 1.3)


class Thinker:
    """In a `practice` nobody else is there to time a move."""

    def __init__(self, setup: Setup, *, practice: bool) -> None:
        self._setup, self._is_timed = setup, not practice
        self._thoughts: dict[str, Thoughts] = defaultdict(partial(Thoughts, BOTS_USUAL_THOUGHT_S))

    async def think(self, request: BotRequest) -> bots.Advice:
        if request.purpose is Purpose.HINT:
            return await asyncio.to_thread(bots.advice, bots.HINT_LEVEL, request.position)
        level = request.level if request.level in bots.LEVELS else bots.DEFAULT_LEVEL
        clock = asyncio.get_running_loop().time
        began_at = clock()
        move = await asyncio.to_thread(bots.choose, level, request.position)
        seems_s = self._disguised_s(level, request.position, clock() - began_at) if self._is_timed else 0
        await asyncio.sleep(began_at + max(seems_s, self._least_time_s(request.purpose)) - clock())
        return bots.Advice(move, why="")

    def _disguised_s(self, level: str, position: Position, took_s: float) -> float:
        thoughts = self._thoughts[level]
        if len(position.legal) > 1:
            thoughts.note(took_s)
        elif len(position.cards) > 1:  # everybody knows that the last card is forced
            took_s = thoughts.like_one_s()
        return (math.floor(took_s / STEP_S) + 1) * STEP_S

    def _least_time_s(self, purpose: Purpose) -> float:
        setup = self._setup
        is_standing_in = purpose is Purpose.AUTOPLAY and not setup.auto
        return max(setup.bot_delay_s, setup.autoplay_delay_s if is_standing_in else 0)
