"""What the referee finds in an entry. It is the same for everybody, and is neither sent nor stored.

Each carries the engine's immutable `Game` as it stood just after it, so a front end can show them as slowly
as it likes and never needs to work out a rule.
"""

from dataclasses import dataclass
from enum import Enum

from p2p_spades.engine import Blind, Book, Card, Draw, Game, Move, Outcome, Pick, Rules, ScoreSheet
from p2p_spades.engine.options import NEWEST_EDITION
from p2p_spades.protocol.text import shown_name

# An event declares how screens treat it by its bases.


class Public:
    """A TV is told it just as it is. Any other event is private, or has private parts."""


class OfThePlay:
    """A step of a hand, not worth telling again to somebody who resumes."""


class Paced(OfThePlay):
    """A player's move, shown a pace after the one before."""


class Urgent:
    """It goes ahead of whatever the pace holds back."""


class InSight:
    """The felt or a question shows it, so it would only crowd out the chat."""


class Spoken(InSight):
    """A page also gives it to a screen reader."""


class Step(Enum):
    """What the table waits for."""

    CHARTER = "open the table"
    SIGN = "sign the charter"
    REVEAL = "draw for first dealer"
    KEY = "lock the deck"
    SHUFFLE = "shuffle"
    CUT = "cut"
    BLIND = "say whether to bid blind"
    PARTS = "share out a spare key"
    SHARES = "deal"
    TURN_UP = "turn up a card"
    PICK = "keep or discard"
    GATHER = "gather up the cards drawn"
    BID = "bid"
    GIVE = "pass cards"
    MIX = "take in the cards passed"
    PLAY = "play"
    PASS = "pass on the cards"

    @property
    def is_choice(self) -> bool:
        """Whether a player decides this step; a peer takes the others by itself."""
        return self in (Step.BLIND, Step.PICK, Step.BID, Step.GIVE, Step.PLAY)


@dataclass(frozen=True)
class Occupant:
    """Who is in a seat. `runner` names the person whose peer runs a bot, and is None for a person."""

    name: str
    runner: str | None
    fingerprint: str

    @property
    def shown_name(self) -> str:
        return shown_name(self.name)


@dataclass(frozen=True)
class Seated:
    """The charter is signed. `seat` is None for a watcher."""

    seat: int | None
    occupants: tuple[Occupant, ...]
    rules: Rules
    hints: bool
    edition: int = NEWEST_EDITION
    is_on_one_computer: bool = False  # though it has several people
    hinted: tuple[str, ...] = ()  # those who have hints, where not everybody does


@dataclass(frozen=True)
class Drawn(Public, OfThePlay, InSight):
    """The first dealer is known. A continued game keeps its dealer, and its draw has no rounds."""

    draw: Draw
    phrase: str


@dataclass(frozen=True)
class Awaiting(Public, OfThePlay, InSight):
    """Whose step it is, after every entry. `game` is None before the draw."""

    seat: int
    step: Step
    game: Game | None


@dataclass(frozen=True)
class BlindAnswered(Public, Paced, Spoken):
    seat: int
    answer: Blind
    game: Game


@dataclass(frozen=True)
class BlindProposed(Public, Paced):
    """`seat` would have its team bid this, blind. Its partner answers next."""

    seat: int
    bid: int
    game: Game


@dataclass(frozen=True)
class Picked(Public, OfThePlay, InSight):
    """`seat` has kept or discarded the card that the two-handed draw offered it."""

    seat: int
    pick: Pick
    game: Game


@dataclass(frozen=True)
class BidMade(Public, Paced, Spoken):
    """After its `BlindAnswered`, a blind nil is given as a bid of 0, and a team's blind bid as two halves."""

    seat: int
    bid: int
    game: Game


@dataclass(frozen=True)
class CardsPassed(Paced):
    """`seat` has passed `count` cards to its partner. Only those two are told the `cards`."""

    seat: int
    count: int
    game: Game
    cards: tuple[Card, ...] = ()


@dataclass(frozen=True)
class ThrownIn(Public, OfThePlay):
    """`game.hand.thrown_in` says why, and `game.hand.to_move` who called a misdeal. A new deal follows."""

    game: Game


@dataclass(frozen=True)
class CardPlayed(Public, Paced, Spoken):
    seat: int
    card: Card
    game: Game


@dataclass(frozen=True)
class BookTaken(Public, OfThePlay, Spoken):
    book: Book
    game: Game


@dataclass(frozen=True)
class HandScored(Public, OfThePlay):
    """`game` is the finished hand: the list of these is what a review needs."""

    sheet: ScoreSheet
    game: Game


@dataclass(frozen=True)
class Forfeited(Public, OfThePlay):
    """The hand that the last table broke off counts against its `leavers`, who are named by seat."""

    sheet: ScoreSheet
    game: Game
    leavers: tuple[str | None, ...]


@dataclass(frozen=True)
class Reseated:
    """`seat` has a new occupant. `yours` is this player's seat now. With `redeal` the deal starts again.

    It ends any `Away`, `AutoplayChanged` and `ReseatVotes` for that seat.
    """

    seat: int
    occupants: tuple[Occupant, ...]
    yours: int | None
    redeal: bool


@dataclass(frozen=True)
class Rewound(Public, OfThePlay):
    """The hand is back at `game`, where `seat` is to move.

    Either it has `taken_back` a move, or its latest came too late: the others had given the seat away.
    """

    seat: int
    game: Game
    taken_back: Move | None = None


@dataclass(frozen=True)
class Over(Public, Spoken):
    """`head` is the last entry's hash in hex, and `record` the path of the saved record."""

    outcome: Outcome
    head: str
    record: str = ""


@dataclass(frozen=True)
class Cheat(Public, Spoken):
    """There is signed proof against `name`, and the game stops. `reason` follows the name: "played ...".

    `key` is the culprit's. `seat` is only where it happened, and may be somebody else's by now.
    """

    seat: int
    name: str
    reason: str
    record: str = ""
    key: bytes = b""
    caveat: str = ""  # an innocent way in which this could have come about


GameEvent = (
    Seated | Drawn | Awaiting | BlindAnswered | BlindProposed | Picked | BidMade | CardsPassed | ThrownIn
    | CardPlayed | BookTaken | HandScored | Forfeited | Reseated | Rewound | Over | Cheat
)  # fmt: skip
