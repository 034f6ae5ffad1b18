"""A session with no network, no sealed deck and no journal: the engine, and the events that a peer gives."""

import asyncio
from collections.abc import AsyncIterator, Collection
from typing import Self

from p2p_spades import bots
from p2p_spades.engine import Call, Card, Game, IllegalMove, Move, Phase, Position
from p2p_spades.node.plans import Setup
from p2p_spades.node.session import Feed
from p2p_spades.protocol.look import Look
from p2p_spades.protocol.text import NICKNAMES
from p2p_spades.study.moves import event_of
from p2p_spades.table import choices as ch
from p2p_spades.table import events as ev
from p2p_spades.view.coaching import Coaching, Dismissed, Rehearsing

_STEPS = {Phase.BLIND: ev.Step.BLIND, Phase.DRAWING: ev.Step.PICK, Phase.BIDDING: ev.Step.BID}


class OpenTable:
    """A subclass says what happens, in `conduct`, with the steps below."""

    has_a_player, game_number, name_to_resume_by = True, None, None
    game: Game

    def __init__(self, setup: Setup) -> None:
        self._setup = setup
        self._feed = Feed()
        self.show = self._feed.show
        self._choices: asyncio.Queue[ch.Choice] = asyncio.Queue()

    async def conduct(self) -> None:
        raise NotImplementedError

    async def advise(self, position: Position) -> ev.Hinted:
        return ev.Hinted(*await asyncio.to_thread(bots.advice, bots.HINT_LEVEL, position))

    async def __aenter__(self) -> Self:
        self._feed.start(self.conduct())
        return self

    async def __aexit__(self, failure: type[BaseException] | None, *_: object) -> None:
        self._feed.stop()

    async def events(self) -> AsyncIterator[ev.Event]:
        async for event in self._feed.events():
            yield event
            if isinstance(event, Dismissed):
                return

    def send(self, choice: ch.Choice) -> None:
        if isinstance(choice, ch.Say):
            self.show(ev.Said(self._setup.name, choice.text))
        else:
            self._choices.put_nowait(choice)

    def set_attended(self, is_attended: bool) -> None:
        """Nobody else is here to be told."""

    def dress(self, look: Look) -> None:
        self.show(ev.Dressed("", look))

    def sit(self, title: str, seat: int, game: Game) -> None:
        occupants = [
            ev.Occupant(name, self._setup.name, "") for name in list(NICKNAMES)[: game.rules.players - 1]
        ]
        occupants.insert(seat, ev.Occupant(self._setup.name, None, ""))
        self.game = game
        self.show(Rehearsing(seat, tuple(occupants), game.rules, hints=True, title=title))

    def make(self, move: Move) -> None:
        before, game = self.game, self.game.after(move)
        self.game = game
        if not isinstance(move, Call):
            self.show(event_of(before, move, game))
        if isinstance(move, Card) and not game.hand.book.cards:
            self.show(ev.BookTaken(game.hand.finished[-1], game))
        if game.hand.phase is Phase.DONE:
            self.show(ev.ThrownIn(game) if game.hand.thrown_in else ev.HandScored(game.sheet(), game))
        else:
            self._announce_who_is_next()

    async def ask(self, position: Position) -> Move:
        """The player's legal move, which is not yet made."""
        self.show(ev.Offers((ch.Hint(),)))
        self.show(ev.Turn(position))
        while True:
            choice = await self._next_of((ch.Choose, ch.Hint))
            if not isinstance(choice, ch.Choose):
                self.show(await self.advise(position))
                continue
            try:
                position.check(choice.move)
            except IllegalMove as refusal:
                self.show(ev.Refused(str(refusal)))
            else:
                self.show(ev.TurnEnded())
                return choice.move

    async def pause(self, text: str, go_on: str) -> None:
        self.show(ev.Offers((ch.Accept(),)))
        self.show(Coaching(text, go_on))
        await self._next_of((ch.Accept,))
        self.show(ev.Offers())

    async def _next_of(self, kinds: Collection[type]) -> ch.Choice:
        while type(choice := await self._choices.get()) not in kinds:
            self.show(ev.Refused("That is for a real game, or for another moment."))
        return choice

    def _announce_who_is_next(self) -> None:
        hand = self.game.hand
        self.show(ev.Awaiting(hand.to_move, _STEPS.get(hand.phase, ev.Step.PLAY), self.game))
