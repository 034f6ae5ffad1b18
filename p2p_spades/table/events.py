"""All that a front end is told: the referee's events, and this peer's own.

Nothing here is secret but this player's cards. Names and chat were checked on receipt.
"""

from dataclasses import dataclass

from p2p_spades.engine import Card, Game, Move, Position, Rules
from p2p_spades.engine.options import NEWEST_EDITION
from p2p_spades.protocol.evening import Rotation, Wins
from p2p_spades.protocol.events import *  # noqa: F403 - so that a front end has every event in one place
from p2p_spades.protocol.events import Forfeited, GameEvent, InSight, Occupant, OfThePlay, Public, Urgent
from p2p_spades.protocol.look import Look
from p2p_spades.table.choices import Choice

# Before the game


@dataclass(frozen=True)
class Listening:
    """Others can connect at these "IP:PORT" addresses, the likeliest first."""

    addresses: tuple[str, ...]


@dataclass(frozen=True)
class Asking(InSight):
    """This player has knocked at `table`, and waits to be let in."""

    table: str


@dataclass(frozen=True)
class TableFull(InSight):
    """The game there has begun. Answer with `Watch`, or with `AskForSeat` for one of `available`."""

    occupants: tuple[Occupant, ...]
    available: tuple[int, ...]


@dataclass(frozen=True)
class Knock(Urgent, InSight):
    """Somebody asks to play, or to watch and perhaps to have `seat`. Answer with `Admit` or `TurnAway`."""

    name: str
    fingerprint: str
    to_watch: bool
    seat: int | None = None


@dataclass(frozen=True)
class KnockEnded(Urgent):
    """That knock was answered, or its maker gave up."""

    name: str


@dataclass(frozen=True)
class InLine:
    """Those who wait for a seat in a later game, the next first. `place` is this player's, from 1."""

    names: tuple[str, ...] = ()
    place: int | None = None


@dataclass(frozen=True)
class Lobby:
    """The whole lobby, again after every change. After a game it means that a new table has opened.

    Once the host says `Start`, `proposed` is true, and each person whose seat is not in `accepted` answers
    with `Accept` or `Decline`. `missing` are the seats of people who are not here. `carried_game` is the
    game as it will be taken up, at a table that goes on from an earlier one. `seat` is None for somebody
    who waits in `line`, or is among the `watchers`. `score` is tonight's, the best first.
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
    score: tuple[tuple[str, Wins], ...] = ()
    sharing: tuple[tuple[int, ...], ...] = ()  # the seats of people who play through one computer
    edition: int = NEWEST_EDITION
    proposal: int = 0  # an answer counts only under the number that it was given for
    host_is_away: bool = False
    levels: tuple[str | None, ...] = (None,) * 4  # of the bots, by seat
    hinted: tuple[str, ...] = ()  # those who have hints, where not everybody does
    forfeited: Forfeited | None = None  # which `carried_game` has taken in

    @property
    def is_on_one_computer(self) -> bool:
        people = tuple(seat for seat, each in enumerate(self.occupants) if each and not each.runner)
        return len(people) == 1 or people in self.sharing


@dataclass(frozen=True)
class PhoneCode(Urgent):
    """Show `url` as a QR code, with `address` and `digits` for typing, until `CodeEnded` or another code.

    It lets phones sit down through this computer, or with a `name` moves that one seat to another phone.
    """

    url: str
    address: str
    digits: str
    name: str | None = None


@dataclass(frozen=True)
class CodeEnded(Urgent):
    """The code for phones no longer works."""


# During the game


@dataclass(frozen=True)
class Dealt(OfThePlay):
    """This player can see the hand, or passing has changed it. `cards` are those still held.

    In the draw for two it comes after each of the player's turns, with their `discards`, the latest last.
    """

    game: Game
    cards: tuple[Card, ...]
    discards: tuple[Card, ...] = ()


@dataclass(frozen=True)
class CaughtUp(Public):
    """What came before was history, for `resume` or a late watcher: show it without pauses."""


@dataclass(frozen=True)
class Replaying(Public):
    """History follows, up to `CaughtUp`."""


@dataclass(frozen=True)
class Offers(Urgent):
    """All that the table would take now, moves, chat and rules aside. It comes before the related events.

    `withheld` has the reason against each choice that a player might look for, and cannot make.
    """

    choices: tuple[Choice, ...] = ()
    withheld: tuple[tuple[Choice, str], ...] = ()


@dataclass(frozen=True)
class Turn:
    """Answer with `Choose`. The turn stays open until `TurnEnded`."""

    position: Position


@dataclass(frozen=True)
class TurnEnded:
    """The open turn was answered, or is no longer this player's to answer."""


@dataclass(frozen=True)
class Hinted:
    """`why` has places for the players' names, as `bots.reasons` says."""

    move: Move
    why: str = ""


@dataclass(frozen=True)
class Refused(Urgent):
    """That choice changed nothing."""

    reason: str


@dataclass(frozen=True)
class Notice:
    """Something to tell the player, which needs no answer."""

    text: str


@dataclass(frozen=True)
class Said(Public, Urgent):
    name: str
    text: str


@dataclass(frozen=True)
class Dressed(Public, Urgent, InSight):
    """The person with that key has picked a face and a colour."""

    fingerprint: str
    look: Look


@dataclass(frozen=True)
class Away(Public):
    seat: int


@dataclass(frozen=True)
class Back(Public):
    seat: int


@dataclass(frozen=True)
class Stalled(Public, InSight):
    """`seat` has spent a minute on one turn. Until it moves, the others may `Nudge` it or `VoteReseat`."""

    seat: int


@dataclass(frozen=True)
class TurnClock(Public, Urgent, InSight):
    """The person in `seat` has so many seconds left for the turn that is due. At 0 a bot makes the move."""

    seat: int
    left_s: int


@dataclass(frozen=True)
class GameClock(Public, Urgent):
    """At 0 the hand in progress is the last, unless it leaves a level score that must be played off."""

    minutes_left: int


@dataclass(frozen=True)
class Nudged(Urgent):
    by: str


@dataclass(frozen=True)
class AutoplayChanged(Public):
    """A bot now plays, or no longer plays, for the person in `seat`: by their own wish, or `by_vote`."""

    seat: int
    on: bool
    by_vote: bool = False


@dataclass(frozen=True)
class ReseatVotes(Public):
    """The seats willing to give `seat` to the watcher `to`, or to have a bot play there if that is None.

    Three are needed, unless a bot can play on that person's own program. Then `awaited` are the people who
    have yet to answer, and `against` those who would keep waiting. With no voters, the vote has `passed` in
    that way, or else has lapsed.
    """

    seat: int
    to: str | None
    voters: frozenset[int]
    awaited: frozenset[int] | None = None
    against: frozenset[int] = frozenset()
    passed: bool = False


@dataclass(frozen=True)
class StopOffers(Public):
    """The seats that offer to stop now. All are needed; offers lapse when the hand ends."""

    seats: frozenset[int]


@dataclass(frozen=True)
class TakeBackAsked(Public):
    """Answer with `AnswerTakeBack`. It is open until `Rewound` or `TakeBackEnded`."""

    seat: int
    move: Move


@dataclass(frozen=True)
class TakeBackEnded(Public):
    """The move of `seat` stands. Unless it was `refused_by` a seat, the request lapsed."""

    seat: int
    refused_by: int | None = None


@dataclass(frozen=True)
class Claimed(Public):
    """`seat` has proved that `cards` take the rest. The hand is played out with no more `Turn`."""

    seat: int
    cards: tuple[Card, ...]


@dataclass(frozen=True)
class Watchers(Public):
    names: tuple[str, ...]


@dataclass(frozen=True)
class SeatAsked(InSight):
    """A watcher would like `seat`. Its peer may `HandOver`; if that is away, the rest may `VoteReseat`.

    One who is `returning` to their own seat gets it from its bot, and nobody is asked.
    """

    name: str
    seat: int
    returning: bool = False


@dataclass(frozen=True)
class SeatAnswered:
    """The player `by` has answered the watcher `name`. `to_you` says that this player is that watcher."""

    name: str
    seat: int
    by: str
    yes: bool
    to_you: bool


@dataclass(frozen=True)
class Paused(Public):
    """The person in `seat` leaves the game until later. It holds until that seat is `Back`."""

    seat: int


@dataclass(frozen=True)
class NoQuorum(Public, InSight):
    """Whether so many seats are away that the rest can only wait, leave, or `CarryOn` at a new table."""

    holds: bool


@dataclass(frozen=True)
class CarryOnVotes(InSight):
    """The seats that would carry on at a new table, with this hand counted `against` those or dealt again."""

    against: tuple[int, ...] = ()
    voters: frozenset[int] = frozenset()
    awaited: frozenset[int] = frozenset()


@dataclass(frozen=True)
class Exposing(InSight):
    """If `heir`, or a bot, took `seat`, the computer of `owner` would run every seat but this player's.

    Answer with `AllowSeat`. With no seat, the question is over.
    """

    seat: int | None = None
    heir: str | None = None
    owner: str = ""


@dataclass(frozen=True)
class Unheard(InSight):
    """After a resume, this seat signs nothing until these people are back, or its player says `GoOnWithout`.

    With no names, that wait is over.
    """

    names: tuple[str, ...] = ()
    is_a_copy: bool = False  # the journal is known to be one


@dataclass(frozen=True)
class Invited(InSight):
    """`name` has opened the next table: `Rematch` or `CarryOn` goes there."""

    name: str
    without_you: bool = False  # no place is kept there for this player


Event = (
    GameEvent | Listening | Asking | TableFull | Knock | KnockEnded | Lobby | PhoneCode | CodeEnded
    | Dealt | Replaying | CaughtUp | Offers | Turn | TurnEnded | Hinted | Refused | Notice | Said
    | Away | Back | Stalled | Nudged | AutoplayChanged | ReseatVotes | StopOffers | Watchers | SeatAsked
    | NoQuorum | Unheard | Invited | TakeBackAsked | TakeBackEnded | Claimed | InLine | SeatAnswered | Paused
    | TurnClock | GameClock | CarryOnVotes | Exposing | Dressed
)  # fmt: skip
