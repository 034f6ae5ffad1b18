"""Claiming the rest of a hand, and checking another's claim. While one stands, no choice matters."""

from collections.abc import Iterator
from dataclasses import dataclass

from p2p_spades.engine import Card
from p2p_spades.protocol.claiming import is_sure, proved_cards
from p2p_spades.protocol.presence import ShownHand
from p2p_spades.protocol.state import State
from p2p_spades.table.choices import AskTakeBack, Choice, ClaimRest, Response
from p2p_spades.table.events import Claimed
from p2p_spades.table.game.ledger import Committed
from p2p_spades.table.game.part import Part
from p2p_spades.table.game.taking_back import TakingBack
from p2p_spades.table.game.turns import Turns


@dataclass
class Claiming(Part):
    _turns: Turns
    _taking_back: TakingBack

    def __post_init__(self) -> None:
        self._checked: set[bytes] = set()  # heads, as a proof costs more to check than to fake
        self._taken_back_at = 0  # the log's length then
        self._claimed_in: State | None = None

    @property
    def stands(self) -> bool:
        return self._claimed_in is not None and self._leads_here(self._claimed_in)

    def candidates(self) -> Iterator[Choice]:
        yield ClaimRest()

    def consider(self, choice: Choice) -> Response | None:
        match choice:
            case AskTakeBack() if self.stands:
                return "The rest of this hand has been claimed."
            case ClaimRest() if self._taking_back.request:
                return "A take-back has been asked for. That comes first."
            case ClaimRest():
                if (turn := self._turns.persons_position) and is_sure(turn.game, turn.cards):
                    return self._claim
                return "You can claim on your own lead, when no card still out can beat any of yours."
        return None

    def _claim(self) -> None:
        state = self._state
        self._roster.update(claim=self._secrets.shown_hand(state, state.in_play()[0].hand.to_move))

    def notice(self, committed: Committed) -> None:
        length = committed.ruling.state.length  # which falls when a reseat beats an entry
        self._taken_back_at = length if committed.takes_back else min(self._taken_back_at, length)

    def prepare(self) -> None:
        if self.stands:
            return
        for key in dict.fromkeys(player.key for player in self._state.players):
            presence = self._roster.of(key)
            if presence and presence.claim and (cards := self._check(key, presence.claim)):
                self._claimed_in = then = self._ledger.chain.state_at(presence.claim.head)
                assert then, "it was checked there"
                self._me.outbox.show(Claimed(then.in_play()[0].hand.to_move, cards))
                return
        if self._roster.mine.claim:
            self._roster.update(claim=None)

    def _check(self, key: bytes, shown: ShownHand) -> tuple[Card, ...] | None:
        chain = self._ledger.chain
        then = chain.state_at(shown.head)
        if shown.head in self._checked or not (then and then.due and self._leads_here(then)):
            return None
        if then.players[then.due.seat].key != key:
            return None
        self._checked = {shown.head, *filter(chain.is_recent, self._checked)}
        return proved_cards(then, shown)

    def _leads_here(self, then: State) -> bool:
        """Whether the same deal has only gone forward since."""
        now = self._state
        return bool(
            not self._ledger.has_ended
            and then.dealing
            and now.dealing
            and then.dealing.opened_by == now.dealing.opened_by
            and then.length >= self._taken_back_at
            and self._ledger.chain.head_at(then.length) == then.head
        )
