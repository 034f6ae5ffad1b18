"""What an entry can say. The names of kinds and fields are the record format: they never change."""

from dataclasses import dataclass
from typing import Annotated

from p2p_spades.engine import Game, Impossible, Rules
from p2p_spades.protocol.codec import (
    Bytes32,
    Count,
    EditionNumber,
    Malformed,
    Number,
    Seat,
    Signature,
    added,
    between,
    sized,
)
from p2p_spades.protocol.evening import Rotation
from p2p_spades.protocol.events import Forfeited
from p2p_spades.protocol.players import Player
from p2p_spades.protocol.text import Name

MAX_HINTED = 12
LAST_SECOND = 2**34  # some time in the 26th century: every platform can still show it as a date


@dataclass(frozen=True)
class Forfeit:
    """The bids of a hand that is counted against the sides of its `leavers`. Both are by seat."""

    leavers: Annotated[tuple[Name | None, ...], sized(2, 4)]
    bids: Annotated[tuple[Annotated[int, between(0, 17)] | None, ...], sized(2, 4)]
    blind: Annotated[tuple[Seat, ...], sized(0, 4)]


@dataclass(frozen=True)
class Carried:
    """Where an earlier game stood at the start of a hand, at a table that goes on from it."""

    hand: Number
    dealer: Seat
    scores: tuple[Number, ...]
    bags: tuple[Number, ...]
    sets: tuple[Number, ...] | None = added(None)
    sets_in_a_row: tuple[Number, ...] | None = added(None)
    forfeit: Forfeit | None = added(None)

    @staticmethod
    def of(game: Game) -> "Carried":
        sets = (game.sets, game.sets_in_a_row) if game.rules.counts_sets else ()
        return Carried(game.number, game.hand.dealer, game.scores, game.bags, *sets)


@dataclass(frozen=True)
class Terms:
    """All that players agree to, apart from who sits where. `name` is the table's, and `level` its bots'."""

    name: Name
    rules: Rules
    level: Name
    hints: bool = False
    carried: Carried | None = None
    edition: EditionNumber = added(1)
    rotation: Annotated[str, sized(1, 20)] = added(Rotation.NEXT.value)
    levels: Annotated[tuple[Name | None, ...], sized(0, 4)] = added(())  # by seat, where a bot has its own
    hinted: Annotated[tuple[Name, ...], sized(0, MAX_HINTED)] = added(())  # who has hints, if not everybody

    def level_at(self, seat: int) -> str:
        return dict(enumerate(self.levels)).get(seat) or self.level

    @property
    def carried_game(self) -> Game | None:
        """As it is taken up, or as it was ended by a forfeit."""
        if counted := self.forfeited:
            return counted.game if counted.sheet.outcome else counted.game.following(counted.sheet)
        return self._start_of_the_hand()

    @property
    def forfeited(self) -> Forfeited | None:
        forfeit, rules = self.carried and self.edition >= 3 and self.carried.forfeit, self.rules
        if not (forfeit and (game := self._start_of_the_hand())):
            return None
        against = {rules.side_of(seat) for seat, name in enumerate(forfeit.leavers) if name}
        if not (
            len(forfeit.leavers) == len(forfeit.bids) == rules.players and 0 < len(against) < len(rules.sides)
        ):
            raise Impossible("A hand can be counted against some of its sides, and not against all.")
        game, sheet = game.forfeited(forfeit.bids, forfeit.blind, against)
        return Forfeited(sheet, game, forfeit.leavers)

    def _start_of_the_hand(self) -> Game | None:
        if not (carried := self.carried):
            return None
        sets = (carried.sets, carried.sets_in_a_row) if self.rules.counts_sets else ()
        return Game.start(self.rules, carried.dealer, carried.hand, carried.scores, carried.bags, *sets)


def _check_terms(terms: Terms) -> None:
    if terms.rules != terms.rules.in_edition(terms.edition):
        raise Malformed(f"a rule that edition {terms.edition} does not have")
    try:
        _ = terms.carried_game
    except Impossible as error:
        raise Malformed(str(error)) from error


PlayableTerms = Annotated[Terms, _check_terms]


@dataclass(frozen=True)
class Charter:
    opened: Annotated[int, between(0, LAST_SECOND)]
    terms: PlayableTerms
    players: Annotated[tuple[Player, ...], sized(2, 4)]

    def __post_init__(self) -> None:
        if len(self.players) != self.terms.rules.players:
            raise Malformed(f"{len(self.players)} players under rules for {self.terms.rules.players}")


@dataclass(frozen=True)
class Sign:
    """Agrees to the charter, by building on it, and commits to a nonce for the draw."""

    commitment: Bytes32


@dataclass(frozen=True)
class Reveal:
    nonce: Bytes32


@dataclass(frozen=True)
class Contribution:
    """One seat's share of the work of dealing, which only the deck can read."""

    data: bytes


class HandKey(Contribution):
    pass


class Shuffle(Contribution):
    """The dealer's shuffle, or a cut."""


class Parts(Contribution):
    pass


class Shares(Contribution):
    """For all the other seats' cards, or in the two-handed draw for the next one."""


@dataclass(frozen=True)
class BlindAnswer:
    blind: bool


@dataclass(frozen=True)
class Keep:
    """Whether the writer keeps the card that the two-handed draw offers it."""

    keep: bool


@dataclass(frozen=True)
class Bid:
    bid: Number
    holding: bytes | None = None


@dataclass(frozen=True)
class Play:
    position: Annotated[int, between(0, 51)]
    card: Annotated[int, between(0, 53)]
    opening: bytes
    holding: bytes | None = None


@dataclass(frozen=True)
class Propose:
    """A blind bid for the team, if the partner will agree."""

    bid: Number


@dataclass(frozen=True)
class Misdeal:
    reason: Annotated[str, sized(0, 16)]
    holding: bytes


@dataclass(frozen=True)
class Lack:
    """The writer does not hold the lowest club."""

    holding: bytes


@dataclass(frozen=True)
class Give:
    """The writer's hand shuffled, and as many cards as are due from it locked for its partner."""

    data: bytes


Consents = Annotated[tuple[Signature, ...], sized(2, 4)]


@dataclass(frozen=True)
class Stop:
    consents: Consents
    at_time: object = added(False)  # of any type, as earlier editions must go on ignoring it


@dataclass(frozen=True)
class TakeBack:
    """Undoes the bid or play in entry `index`, and every move since."""

    index: Count
    consents: Consents


@dataclass(frozen=True)
class Handover:
    """`sealed` is the seat's hand secret, once it has one."""

    player: Player
    sealed: bytes | None = None


@dataclass(frozen=True)
class Reseat:
    player: Player


@dataclass(frozen=True)
class Pass:
    """This seat's part of a reseated seat's hand secret, sealed to its new holder."""

    sealed: bytes


@dataclass(frozen=True)
class BadPart:
    """Publishes the writer's hand secret, so that all can see that a part sent to it was bad."""

    secret: Bytes32


@dataclass(frozen=True)
class BadSecret:
    """Publishes the writer's box secret, so that all can see that what it inherited was bad."""

    secret: Bytes32


Payload = (
    Charter | Sign | Reveal | Contribution | BlindAnswer | Keep | Bid | Play | Propose | Misdeal | Lack | Give
    | Stop | TakeBack | Handover | Reseat | Pass | BadPart | BadSecret
)  # fmt: skip

KINDS_BROUGHT_BY_EDITION: dict[int, dict[str, type[Payload]]] = {
    1: {
        "charter": Charter,
        "sign": Sign,
        "reveal": Reveal,
        "key": HandKey,
        "shuffle": Shuffle,
        "blind": BlindAnswer,
        "parts": Parts,
        "shares": Shares,
        "bid": Bid,
        "play": Play,
        "stop": Stop,
        "handover": Handover,
        "reseat": Reseat,
        "pass": Pass,
        "bad_part": BadPart,
        "bad_secret": BadSecret,
    },
    2: {
        "take_back": TakeBack,
        "propose": Propose,
        "misdeal": Misdeal,
        "lack": Lack,
        "give": Give,
    },
    3: {"draw": Keep},
}
