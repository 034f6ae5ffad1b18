"""The last hand of a practice game, dealt again: the same cards, seats, dealer and score."""

import asyncio

from p2p_spades import bots
from p2p_spades.bots.history import played_by
from p2p_spades.bots.open_cards import OpenCards
from p2p_spades.engine import Call, Card, Game, Phase
from p2p_spades.errors import Trouble
from p2p_spades.node import SavedGame
from p2p_spades.node.plans import Setup
from p2p_spades.protocol.audit import trusting
from p2p_spades.study.teaching.open_table import OpenTable
from p2p_spades.table import events as ev


class SameCards(OpenTable):
    def __init__(self, setup: Setup, saved: SavedGame) -> None:
        super().__init__(setup)
        self._saved = saved

    async def conduct(self) -> None:
        first_time, seat = await asyncio.to_thread(self._last_hand)
        side = first_time.rules.side_of(seat)
        while True:
            self.sit(
                f"Hand {first_time.number} of game {self._saved.number}, again", seat, first_time.redealt()
            )
            await self._play(seat, OpenCards(played_by(first_time, each) for each in first_time.rules.seats))
            now, then = (game.sheet().points[side] for game in (self.game, first_time))
            await self.pause(f"Your side scored {now} this time, and {then} in the game.", "Deal them again")

    def _last_hand(self) -> tuple[Game, int]:
        """A record does not show which cards were passed, so a hand with an exchange is passed over."""
        events = trusting(self._saved.record()).events
        hands = [each.game for each in events if isinstance(each, ev.HandScored)]
        if hands and hands[0].rules.picks:
            raise Trouble(
                "A two-handed game cannot be dealt again: its record does not show the discarded cards."
            )
        for game in reversed(hands):
            if game.hand.is_played_out and not game.hand.exchanged:
                return game, self._saved.names.index(self._saved.seats[0].name)
        raise Trouble(f"Game {self._saved.number} has no hand that can be dealt again.")

    async def _play(self, seat: int, cards: OpenCards) -> None:
        shown: set[Card] = set()
        while (hand := self.game.hand).phase is not Phase.DONE:
            if hand.phase is not Phase.BLIND and not hand.plays and shown != cards.held[seat]:
                shown = set(cards.held[seat])
                self.show(ev.Dealt(self.game, self.game.rules.sort(shown)))
            position = cards.position(self.game)
            if position.seat == seat and Call.LACK not in position.legal:
                move = await self.ask(position)
            else:
                move = await asyncio.to_thread(bots.choose, self._setup.level, position)
            cards.make(self.game, move)
            self.make(move)
