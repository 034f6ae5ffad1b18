"""All that a front end is told: the referee's events, and this peer's own.

Nothing here is secret but this player's cards. Names and chat were checked on receipt.
"""

from dataclasses import dataclass

from p2p_spades.engine import Card, Game, Move, Position, Rules
from p2p_spades.engine.options import NEWEST_EDITION
from p2p_spades.protocol.evening import Rotation, Wins
from p2p_spades.protocol.events import *  # noqa: F403 - so that a front end has every event in one place
from p2p_spades.protocol.events import GameEvent, Nature, Occupant, Told
from p2p_spades.table.choices import Choice

# Before the game


@dataclass(frozen=True)
class Listening(Told):
    """Others can connect at these "IP:PORT" addresses, the likeliest first."""

    addresses: tuple[str, ...]


@dataclass(frozen=True)
class Asking(Told):
    """This player has knocked at `table`, and waits to be let in."""

    table: str

    nature = Nature.IN_SIGHT


@dataclass(frozen=True)
class TableFull(Told):
    """The game there has begun. Answer with `Watch`, or with `AskForSeat` for one of `available`."""

    occupants: tuple[Occupant, ...]
    available: tuple[int, ...]

    nature = Nature.IN_SIGHT


@dataclass(frozen=True)
class Knock(Told):
    """Somebody asks to play, or to watch and perhaps to have `seat`. Answer with `Admit` or `TurnAway`."""

    name: str
    fingerprint: str
    to_watch: bool
    seat: int | None = None

    nature = Nature.URGENT | Nature.IN_SIGHT


@dataclass(frozen=True)
class KnockEnded(Told):
    """That knock was answered, or its maker gave up."""

    name: str

    nature = Nature.URGENT


@dataclass(frozen=True)
class InLine(Told):
    """Those who wait for a seat in a later game, the next first. `place` is this player's, from 1."""

    names: tuple[str, ...] = ()
    place: int | None = None


@dataclass(frozen=True)
class Lobby(Told):
    """The whole lobby, again after every change. After a game it means that a new table has opened.

    Once the host says `Start`, `proposed` is true, and each person whose seat is not in `accepted` answers
    with `Accept` or `Decline`. `missing` are the seats of people who are not here. `carried_game` is the
    game as it will be taken up, at a table that goes on from an earlier one. `seat` is None for somebody
    who waits in `line`, or is among the `watchers`. `score` is the evening's.
    """

    table: str
    occupants: tuple[Occupant | None, ...]
    rules: Rules
    hints: bool
    carried_game: Game | None
    seat: int | None
    hosting: bool
    proposed: bool
    accepted: frozenset[int]
    missing: frozenset[int]
    line: InLine = InLine()
    watchers: tuple[str, ...] = ()
    rotation: Rotation = Rotation.NEXT
    score: tuple[Wins, ...] = ()
    sharing: tuple[tuple[int, ...], ...] = ()  # the seats of people who play through one computer
    edition: int = NEWEST_EDITION
    proposal: int = 0  # an answer counts only under the number that it was given for


@dataclass(frozen=True)
class PhoneCode(Told):
    """Show `url` as a QR code, with `address` and `digits` for typing, until `CodeEnded` or another code.

    It lets phones sit down through this computer, or with a `name` moves that one seat to another phone.
    """

    url: str
    address: str
    digits: str
    name: str | None = None

    nature = Nature.URGENT


@dataclass(frozen=True)
class CodeEnded(Told):
    """The code for phones no longer works."""

    nature = Nature.URGENT


# During the game


@dataclass(frozen=True)
class Dealt(Told):
    """This player can see the hand, or passing has changed it. `cards` are those still held."""

    game: Game
    cards: tuple[Card, ...]

    nature = Nature.PLAY


@dataclass(frozen=True)
class CaughtUp(Told):
    """What came before was history, for `resume` or a late watcher: show it without pauses."""

    nature = Nature.PUBLIC


@dataclass(frozen=True)
class Replaying(Told):
    """History follows, up to `CaughtUp`."""

    nature = Nature.PUBLIC


@dataclass(frozen=True)
class Offers(Told):
    """All that the table would take now, moves, chat and rules aside. It comes before the related events.

    `withheld` has the reason against each choice that a player might look for, and cannot make.
    """

    choices: tuple[Choice, ...] = ()
    withheld: tuple[tuple[Choice, str], ...] = ()

    nature = Nature.URGENT


@dataclass(frozen=True)
class Turn(Told):
    """Answer with `Choose`. The turn stays open until `TurnEnded`."""

    position: Position


@dataclass(frozen=True)
class TurnEnded(Told):
    """The open turn was answered, or is no longer this player's to answer."""


@dataclass(frozen=True)
class Hinted(Told):
    """`why` has places for the players' names, as `bots.reasons` says."""

    move: Move
    why: str = ""


@dataclass(frozen=True)
class Refused(Told):
    """That choice changed nothing."""

    reason: str

    nature = Nature.URGENT


@dataclass(frozen=True)
class Notice(Told):
    """Something to tell the player, which needs no answer."""

    text: str


@dataclass(frozen=True)
class Said(Told):
    name: str
    text: str

    nature = Nature.PUBLIC | Nature.URGENT


@dataclass(frozen=True)
class Away(Told):
    seat: int

    nature = Nature.PUBLIC


@dataclass(frozen=True)
class Back(Told):
    seat: int

    nature = Nature.PUBLIC


@dataclass(frozen=True)
class Stalled(Told):
    """`seat` has spent a minute on one turn. Until it moves, the others may `Nudge` it or `VoteReseat`."""

    seat: int

    nature = Nature.PUBLIC | Nature.IN_SIGHT


@dataclass(frozen=True)
class Nudged(Told):
    by: str

    nature = Nature.URGENT


@dataclass(frozen=True)
class AutoplayChanged(Told):
    """A bot now plays, or no longer plays, for the person in `seat`."""

    seat: int
    on: bool

    nature = Nature.PUBLIC


@dataclass(frozen=True)
class ReseatVotes(Told):
    """The seats willing to give `seat` to the watcher `to`, or to a bot if that is None. Three are needed.

    With no voters, that vote has lapsed.
    """

    seat: int
    to: str | None
    voters: frozenset[int]

    nature = Nature.PUBLIC


@dataclass(frozen=True)
class StopOffers(Told):
    """The seats that offer to stop now. All four are needed; offers lapse when the hand ends."""

    seats: frozenset[int]

    nature = Nature.PUBLIC


@dataclass(frozen=True)
class TakeBackAsked(Told):
    """Answer with `AnswerTakeBack`. It is open until `Rewound` or `TakeBackEnded`."""

    seat: int
    move: Move

    nature = Nature.PUBLIC


@dataclass(frozen=True)
class TakeBackEnded(Told):
    """The move of `seat` stands. Unless it was `refused_by` a seat, the request lapsed."""

    seat: int
    refused_by: int | None = None

    nature = Nature.PUBLIC


@dataclass(frozen=True)
class Claimed(Told):
    """`seat` has proved that `cards` take the rest. The hand is played out with no more `Turn`."""

    seat: int
    cards: tuple[Card, ...]

    nature = Nature.PUBLIC


@dataclass(frozen=True)
class Watchers(Told):
    names: tuple[str, ...]

    nature = Nature.PUBLIC


@dataclass(frozen=True)
class SeatAsked(Told):
    """A watcher would like `seat`. Its peer may `HandOver`; if that is away, the rest may `VoteReseat`."""

    name: str
    seat: int

    nature = Nature.IN_SIGHT


@dataclass(frozen=True)
class SeatAnswered(Told):
    """The player `by` has answered the watcher `name`. `to_you` says that this player is that watcher."""

    name: str
    seat: int
    by: str
    yes: bool
    to_you: bool


@dataclass(frozen=True)
class Paused(Told):
    """The person in `seat` leaves the game until later. It holds until that seat is `Back`."""

    seat: int

    nature = Nature.PUBLIC


@dataclass(frozen=True)
class NoQuorum(Told):
    """Whether so many seats are away that the rest can only wait, leave, or `CarryOn` at a new table."""

    holds: bool

    nature = Nature.PUBLIC | Nature.IN_SIGHT


@dataclass(frozen=True)
class Unheard(Told):
    """After a resume, this seat signs nothing until these people are back, or its player says `GoOnWithout`.

    With no names, that wait is over.
    """

    names: tuple[str, ...]

    nature = Nature.IN_SIGHT


@dataclass(frozen=True)
class Invited(Told):
    """`name` has opened the next table: `Rematch` or `CarryOn` goes there."""

    name: str

    nature = Nature.IN_SIGHT


Event = (
    GameEvent | Listening | Asking | TableFull | Knock | KnockEnded | Lobby | PhoneCode | CodeEnded
    | Dealt | Replaying | CaughtUp | Offers | Turn | TurnEnded | Hinted | Refused | Notice | Said
    | Away | Back | Stalled | Nudged | AutoplayChanged | ReseatVotes | StopOffers | Watchers | SeatAsked
    | NoQuorum | Unheard | Invited | TakeBackAsked | TakeBackEnded | Claimed | InLine | SeatAnswered | Paused
)  # fmt: skip
