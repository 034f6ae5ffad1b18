"""All that follows from the entries so far. It holds no secret, and names the one seat to write next."""

from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import NamedTuple

from p2p_spades import deck
from p2p_spades.engine import Game, Hand, Move, Outcome, Phase, Rules
from p2p_spades.protocol.edition import Edition
from p2p_spades.protocol.entries import NO_PARENT, write_body
from p2p_spades.protocol.evening import is_a_game
from p2p_spades.protocol.events import Cheat, Occupant, Step
from p2p_spades.protocol.payloads import Charter, Payload
from p2p_spades.protocol.players import Player, occupant
from p2p_spades.protocol.standing import Standing

MAX_HANDOVERS_IN_A_ROW = 2

_STEP_IN = {Phase.BIDDING: Step.BID, Phase.PASSING: Step.GIVE, Phase.PLAYING: Step.PLAY}


@cache
def deal_steps(players: int) -> tuple[Step, ...]:
    """Each round of the deal goes clockwise from the dealer. Two players only shuffle, and then draw."""
    shuffling = (*[Step.KEY] * players, Step.SHUFFLE, *[Step.CUT] * (players - 1))
    return shuffling if players == 2 else (*shuffling, *[Step.PARTS] * players, *[Step.SHARES] * players)


class Due(NamedTuple):
    seat: int
    step: Step


@dataclass(frozen=True)
class Sealed:
    """Something that `sender`, in `seat`, sealed to a seat's new holder."""

    seat: int
    sender: Player
    box: bytes


@dataclass(frozen=True)
class MadeMove:
    """A bid or play, with its entry's index, and the game and the deal as they stood before it."""

    index: int
    move: Move
    game: Game
    deal: deck.Deal

    @property
    def seat(self) -> int:
        return self.game.hand.to_move


@dataclass(frozen=True)
class Dealing:
    """One deal. For a seat that changed hands, `inherited` has its whole secret or the parts so far."""

    opened_by: bytes
    deal: deck.Deal
    authors: tuple[Player, ...] = ()
    inherited: dict[int, tuple[Sealed, ...]] = field(default_factory=dict)
    passing_to: int | None = None
    to_mix: int | None = None  # holds cards whose positions would tell how it came by them
    moves: tuple[MadeMove, ...] = ()  # those that a take-back could undo

    @property
    def is_dealt(self) -> bool:
        """Whether every seat can see all of its cards."""
        deal = self.deal
        return (
            deal.turned_up == len(deal.cards)
            if deal.is_drawn
            else len(self.authors) == len(deal_steps(deal.players))
        )

    def latest_move(self, seat: int) -> MadeMove | None:
        return next((made for made in reversed(self.moves) if made.seat == seat), None)

    def author(self, step: Step, seat: int) -> Player:
        players = self.deal.players
        return self.authors[deal_steps(players).index(step) + (seat - self.deal.dealer) % players]


@dataclass(frozen=True)
class State:
    """`people` is every person who has ever had a seat here. Before entry 0, the charter is only proposed."""

    edition: Edition
    table: bytes
    charter: Charter
    host: int
    players: tuple[Player, ...]
    people: tuple[Player, ...]
    length: int = 0
    head: bytes = NO_PARENT
    charter_hash: bytes = NO_PARENT
    handovers_in_a_row: int = 0
    commitments: tuple[bytes, ...] = ()
    nonces: tuple[bytes, ...] = ()
    game: Game | None = None
    dealing: Dealing | None = None
    outcome: Outcome | None = None
    cheat: Cheat | None = None

    @property
    def rules(self) -> Rules:
        return self.charter.terms.rules

    @cached_property
    def due(self) -> Due | None:
        """Who writes next, and what; None once the game has ended."""
        if self.outcome or self.cheat:
            return None
        if self.length == 0:
            return Due(self.host, Step.CHARTER)
        if len(self.commitments) < self.rules.players:
            return Due(len(self.commitments), Step.SIGN)
        if self.game is None or self.dealing is None:
            return Due(len(self.nonces), Step.REVEAL)
        return self._due_in_hand(self.game.hand, self.dealing)

    def _due_in_hand(self, hand: Hand, dealing: Dealing) -> Due:
        rules, steps, done = self.rules, deal_steps(self.rules.players), len(dealing.authors)
        if (heir := dealing.passing_to) is not None:
            return Due(rules.left_of(heir, 1 + len(dealing.inherited[heir])), Step.PASS)
        if dealing.is_dealt:
            if dealing.to_mix is not None:
                return Due(dealing.to_mix, Step.GATHER if rules.picks else Step.MIX)
            return Due(hand.to_move, _STEP_IN[hand.phase])
        if hand.phase is Phase.BLIND and Step.CUT not in steps[done:]:
            return Due(hand.to_move, Step.BLIND)
        if done < len(steps):
            return Due(rules.left_of(hand.dealer, done), steps[done])
        if dealing.deal.offered_to(hand.to_move) is not None:
            return Due(hand.to_move, Step.PICK)
        # The dealer unlocks the first pair, which is the other's, and so on in turn.
        return Due(rules.left_of(hand.dealer, dealing.deal.turned_up // 2), Step.TURN_UP)

    @property
    def seats_may_change(self) -> bool:
        """Not before the draw; and not while a secret is being passed, as its heir could not pass one on."""
        return self.due is not None and self.dealing is not None and self.dealing.passing_to is None

    @property
    def is_between_hands(self) -> bool:
        """Nothing of the next deal has been written."""
        return self.dealing is not None and not self.dealing.authors

    @property
    def has_a_scored_hand(self) -> bool:
        """Played out, or forfeited at the table before."""
        return is_a_game(self.game) or self.charter.terms.forfeited is not None

    @property
    def has_ballots(self) -> bool:
        """Of two players, neither keeps a part of the other's secret, so neither can give its seat away."""
        return self.rules.players > 2

    @property
    def may_hand_over(self) -> bool:
        """A seat that could go on handing itself over would never have to move, nor ever look stalled."""
        return self.seats_may_change and self.handovers_in_a_row < MAX_HANDOVERS_IN_A_ROW

    @property
    def occupants(self) -> tuple[Occupant, ...]:
        return tuple(occupant(player, self.people) for player in self.players)

    @property
    def scores(self) -> tuple[int, ...]:
        terms = self.charter.terms
        latest = self.outcome or self.game or terms.carried_game
        return latest.scores if latest else (0,) * len(terms.rules.sides)

    def standing(self, key: bytes, name: str, *, finished: bool, practice: bool) -> Standing:
        """For the journal of `key`, whose owner is `name` unless the table has called them something else."""
        terms = self.charter.terms
        return Standing(
            name=next((person.name for person in self.people if person.key == key), name),
            opened=self.charter.opened,
            names=tuple(player.name for player in self.players),
            sides=terms.rules.sides,
            scores=self.scores,
            hand=game.number if (game := self.game or terms.carried_game) else 1,
            finished=finished,
            practice=practice,
        )

    def signer(self, seat: int) -> Player:
        """Whose key speaks for `seat`. Only the host's can sign a charter, whatever seat that gives it."""
        return self.players[seat if self.length else self.host]

    def has_seat(self, seat: int) -> bool:
        """An entry can name a seat that a smaller table lacks. On entry 0 the seat is not read."""
        return seat in self.rules.seats or not self.length

    def accused(self, player: Player) -> str:
        """A bot's offence is that of the person whose peer runs it."""
        runner = occupant(player, self.people).runner
        return f"{runner} (as {player.name})" if runner else player.name

    def convict(self, seat: int, player: Player, reason: str, caveat: str = "") -> Cheat:
        """For what `player` did in `seat`."""
        return Cheat(seat, self.accused(player), reason, key=player.key, caveat=caveat)

    def seats_of(self, key: bytes) -> tuple[int, ...]:
        return self._seats_by_key.get(key, ())

    @cached_property
    def _seats_by_key(self) -> dict[bytes, tuple[int, ...]]:
        keys = [player.key for player in self.players]
        return {key: tuple(seat for seat in self.rules.seats if keys[seat] == key) for key in keys}

    def own_seat(self, key: bytes) -> int | None:
        """The seat in which that key's person sits."""
        for seat in self.seats_of(key):
            if not self.players[seat].bot:
                return seat
        return None

    def in_play(self) -> tuple[Game, Dealing]:
        assert self.game, "only after the draw"
        assert self.dealing, "only after the draw"
        return self.game, self.dealing

    def next_body(self, seat: int, payload: Payload) -> bytes:
        return write_body(self.edition, self.table, self.length, self.head, seat, payload)

    def context(self, seat: int) -> deck.Context:
        """What binds a proof to the next entry, and to nothing else."""
        return deck.Context(self.table, self.in_play()[0].number, seat, self.head)
