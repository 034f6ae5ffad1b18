"""The private side of this peer's seats: their cards, and the entries that only they can make."""

from copy import copy
from dataclasses import dataclass

from p2p_spades import deck
from p2p_spades.engine import Blind, Call, Card, Gift, Move, Phase, Pick, Position
from p2p_spades.engine.legality import misdeal_grounds, seeks_the_leader
from p2p_spades.protocol import payloads
from p2p_spades.protocol.claiming import unseen
from p2p_spades.protocol.events import Step
from p2p_spades.protocol.keys import Identity
from p2p_spades.protocol.payloads import Payload
from p2p_spades.protocol.players import Player
from p2p_spades.protocol.presence import ShownHand
from p2p_spades.protocol.referee.complaints import open_inheritance
from p2p_spades.protocol.referee.hands import numbers_in
from p2p_spades.protocol.referee.opening import commitment
from p2p_spades.protocol.state import Sealed, State


@dataclass
class _Held:
    """One seat in one deal. `source` tells that deal, and the way the seat came here, from any other."""

    source: object
    holder: deck.Holder
    positions: dict[Card, int] | None = None
    positions_after: object = None  # the change to the hand that `positions` was read after


class Secrets:
    def __init__(self, identity: Identity) -> None:
        self._identity = identity
        self._held: dict[int, _Held] = {}

    def cards(self, state: State, seat: int) -> tuple[Card, ...] | None:
        """What the seat still holds, once this peer can see it."""
        dealing = state.dealing
        if (
            not dealing
            or not dealing.is_dealt
            or dealing.passing_to == seat
            or not self._held_in(state, seat)
        ):
            return None
        game, _ = state.in_play()
        return game.rules.sort(self._positions(state, seat).keys() - set(game.hand.plays))

    def position(self, state: State, seat: int) -> Position:
        game = state.in_play()[0]
        if game.rules.picks and game.hand.phase is not Phase.BLIND:
            cards, discards = self.drawn(state, seat)
            offered = self._holder(state, seat).offered(state.in_play()[1].deal)
            return Position(game, cards, (), None if offered is None else Card.from_number(offered), discards)
        passed = self.passed(state, seat) if seat in game.hand.exchanged else ()
        return Position(game, self.cards(state, seat) or (), passed)

    def drawn(self, state: State, seat: int) -> tuple[tuple[Card, ...], tuple[Card, ...]]:
        """In the game for two: what the seat holds so far, and what it has discarded, the latest last."""
        game, dealing = state.in_play()
        if not (held := self._held_in(state, seat)):
            return (), ()
        cards = set(map(Card.from_number, held.holder.cards(dealing.deal).values())) - set(game.hand.plays)
        return game.rules.sort(cards), tuple(map(Card.from_number, held.holder.discards(dealing.deal)))

    def passed(self, state: State, seat: int) -> tuple[Card, ...]:
        """What the seat gave to its partner."""
        game, dealing = state.in_play()
        return game.rules.sort(map(Card.from_number, self._holder(state, seat).passed(dealing.deal)))

    def just_received(self, state: State, seat: int, count: int) -> tuple[Card, ...]:
        return state.in_play()[0].rules.sort(list(self._positions(state, seat))[-count:])

    def complaint(self, state: State, seat: int, step: Step) -> Payload | None:
        """Comes before any other entry: a seat must not go on with a secret that it could not pass on."""
        if state.dealing is None:
            return None
        held = self._held_in(state, seat)
        if held is None:
            return payloads.BadSecret(self._identity.box_secret)
        if (
            step in (Step.SHARES, Step.PASS)
            and state.dealing.deal.bad_part_from(seat, held.holder.secret) is not None
        ):
            return payloads.BadPart(held.holder.secret)
        return None

    def unasked(self, state: State, seat: int, step: Step) -> Payload | None:
        """None where there is a choice to make."""
        if not step.is_choice:
            return self.routine(state, seat, step)
        game = state.in_play()[0]
        if step is Step.PLAY and seeks_the_leader(game.rules, game.hand):
            return (
                self.move(state, seat, Call.LACK) if Call.LACK in self.position(state, seat).legal else None
            )
        return None

    def routine(self, state: State, seat: int, step: Step) -> Payload:
        """The entry for a step that is nobody's choice."""
        if step in (Step.SIGN, Step.REVEAL):
            nonce = self._identity.nonce(state.charter_hash, seat)
            if step is Step.REVEAL:
                return payloads.Reveal(nonce)
            return payloads.Sign(commitment(state.table, seat, nonce))
        _, dealing = state.in_play()
        holder, deal, context = self._holder(state, seat), dealing.deal, state.context(seat)
        if (heir := dealing.passing_to) is not None:
            return payloads.Pass(deck.seal(state.players[heir].box, holder.part_of(deal, heir)))
        match step:
            case Step.KEY:
                return payloads.HandKey(holder.key(deal, context))
            case Step.PARTS:
                return payloads.Parts(holder.parts(deal, context))
            case Step.SHARES | Step.TURN_UP:
                return payloads.Shares(holder.shares(deal, context))
            case Step.MIX | Step.GATHER:
                return payloads.Give(holder.gift(deal, context, ()))
            case _:
                return payloads.Shuffle(holder.shuffle(deal, context))

    def move(self, state: State, seat: int, move: Move) -> Payload:
        if isinstance(move, Blind):
            return payloads.BlindAnswer(move is Blind.BLIND)
        if isinstance(move, Pick):
            return payloads.Keep(move is Pick.KEEP)
        game, dealing = state.in_play()
        if isinstance(move, int) and game.hand.phase is Phase.BLIND:
            return payloads.Propose(move)
        holder, deal, context = self._holder(state, seat), dealing.deal, state.context(seat)
        if isinstance(move, Gift):
            return payloads.Give(holder.gift(deal, context, [card.number for card in move.cards]))
        if move is Call.MISDEAL:
            cards, grounds = self.cards(state, seat) or (), misdeal_grounds(game.rules)
            reason = max(grounds, key=lambda reason: grounds[reason].is_true_of(cards))
            return payloads.Misdeal(reason, holder.holding(deal, context, numbers_in(grounds[reason]), 0))
        required = game.requirement(move)
        holding = holder.holding(deal, context, numbers_in(required), required.count) if required else None
        if isinstance(move, int):
            return payloads.Bid(move, holding)
        if isinstance(move, Call):
            assert holding, "a lack always needs a proof"
            return payloads.Lack(holding)
        position = self._positions(state, seat)[move]
        return payloads.Play(position, move.number, holder.opening(deal, context, position), holding)

    def shown_hand(self, state: State, seat: int) -> ShownHand:
        """Never by publishing the hand secret, which would open the parts of the others' too."""
        (game, dealing), cards = state.in_play(), self.cards(state, seat) or ()
        others = frozenset(card.number for card in unseen(game, cards))
        holding = self._holder(state, seat).holding(dealing.deal, state.context(seat), others, 0)
        return ShownHand(state.head, tuple(card.number for card in cards), holding)

    def handover(self, state: State, seat: int, heir: Player) -> Payload:
        if not state.in_play()[1].deal.has_key(seat):
            return payloads.Handover(heir)
        return payloads.Handover(heir, deck.seal(heir.box, self._holder(state, seat).secret))

    def _held_in(self, state: State, seat: int) -> _Held | None:
        """None if what came with the seat is not its secret."""
        _, dealing = state.in_play()
        source = (dealing.opened_by, dealing.inherited.get(seat))
        if seat not in self._held or self._held[seat].source != source:
            if seat in dealing.inherited:
                secret = open_inheritance(dealing, seat, self._identity.box_secret)
            else:
                secret = self._identity.hand_secret(dealing.opened_by, seat)
            if isinstance(secret, Sealed):
                return None
            holder = deck.Holder(seat, secret, self._identity.entropy(state.head, seat))
            self._held[seat] = _Held(source, holder)
        return self._held[seat]

    def _holder(self, state: State, seat: int) -> deck.Holder:
        """For making one entry. Its randomness starts afresh, and so follows from the seed and the parent."""
        held = self._held_in(state, seat)
        assert held, "a seat with a bad secret complains before it does anything else"
        holder = copy(held.holder)
        holder.entropy = self._identity.entropy(state.head, seat)
        return holder

    def _positions(self, state: State, seat: int) -> dict[Card, int]:
        held = self._held_in(state, seat)
        assert held, "only a seat's secret opens its cards"
        deal = state.in_play()[1].deal
        if held.positions is None or held.positions_after != deal.changed_hands[seat]:
            held.positions_after, dealt = deal.changed_hands[seat], held.holder.cards(deal)
            held.positions = {Card.from_number(number): position for position, number in dealt.items()}
        return held.positions
