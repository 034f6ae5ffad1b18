"""What a front end may ask for. `Offers` says which would be taken, and any other is `Refused`."""

from collections.abc import Callable
from dataclasses import dataclass

from p2p_spades.engine import Move, Rules
from p2p_spades.protocol.evening import Rotation

# At any time


@dataclass(frozen=True)
class Say:
    text: str


@dataclass(frozen=True)
class Admit:
    name: str


@dataclass(frozen=True)
class TurnAway:
    name: str


@dataclass(frozen=True)
class ShowCode:
    """Ask for a `PhoneCode`: the table's, or that of the seat lent to `name`. The table never hears of it."""

    name: str | None = None


@dataclass(frozen=True)
class HideCode:
    pass


@dataclass(frozen=True)
class TryAddress:
    """Look for this table at an address that the player typed. Like `Say`, it is never among the offers."""

    address: str


# The host, in the lobby


@dataclass(frozen=True)
class Swap:
    first: int
    second: int


@dataclass(frozen=True)
class AddBot:
    """Seat a bot in `seat`, or in the first empty seat."""

    seat: int | None = None


@dataclass(frozen=True)
class SetLevel:
    """How well the bot in `seat` plays."""

    seat: int
    level: str


@dataclass(frozen=True)
class Remove:
    seat: int


@dataclass(frozen=True)
class SetRules:
    rules: Rules
    hints: bool


@dataclass(frozen=True)
class AllowHints:
    """For one person, such as a child, at a table that otherwise has none."""

    name: str
    on: bool = True


@dataclass(frozen=True)
class Rotate:
    """How the seats change between games. After a game, it seats everybody afresh."""

    rotation: Rotation


@dataclass(frozen=True)
class CallUp:
    """Seat somebody who waits in line. Whoever had the seat goes to the back of the line."""

    name: str
    seat: int


@dataclass(frozen=True)
class Start:
    """Put these rules and seats to the others."""


@dataclass(frozen=True)
class PassHosting:
    name: str


# A guest


@dataclass(frozen=True)
class BeHost:
    """Take the lobby over as it stands, from a host who is away."""


@dataclass(frozen=True)
class Accept:
    """Agree to the proposed rules and seats."""


@dataclass(frozen=True)
class Decline:
    """Send the proposal back to the host, and stay in the lobby."""


@dataclass(frozen=True)
class Watch:
    """Ask to watch a game that has begun."""


@dataclass(frozen=True)
class AskForSeat:
    """Ask for a bot's or an absent player's seat. A seat's former holder gets it back from a bot unasked."""

    seat: int


@dataclass(frozen=True)
class WaitInLine:
    """Wait for a seat in a later game, and watch meanwhile. Off, only watch."""

    on: bool = True


# During the game


@dataclass(frozen=True)
class RefuseSeat:
    """Say no to the watcher who has asked for a seat."""

    name: str


@dataclass(frozen=True)
class PauseGame:
    """Tell the others that the game is to go on another time. Leave once `Paused` has answered."""


@dataclass(frozen=True)
class Choose:
    move: Move


@dataclass(frozen=True)
class Hint:
    """Ask what a bot would do on the open turn; answered with `Hinted`."""


@dataclass(frozen=True)
class Autoplay:
    on: bool


@dataclass(frozen=True)
class Nudge:
    """Remind the player whom the table has waited for."""


@dataclass(frozen=True)
class OfferStop:
    on: bool = True


@dataclass(frozen=True)
class AskTakeBack:
    """Ask to have one's latest bid or card back. Bots agree at once."""


@dataclass(frozen=True)
class AnswerTakeBack:
    yes: bool


@dataclass(frozen=True)
class ClaimRest:
    """Show cards that take every book left, so that the hand plays itself out."""


@dataclass(frozen=True)
class VoteReseat:
    """Be willing to give `seat` to the watcher `to`, or for a bot to play there."""

    seat: int
    to: str | None = None


@dataclass(frozen=True)
class KeepWaiting:
    """Say no, for a minute, to the vote for a bot to play for the person in `seat`."""

    seat: int


@dataclass(frozen=True)
class HandOver:
    """Give a seat that this peer runs to the watcher `to`, when its next turn comes."""

    seat: int
    to: str


@dataclass(frozen=True)
class AllowSeat:
    """Answer `Exposing`."""

    yes: bool


@dataclass(frozen=True)
class GoOnWithout:
    """After a resume: sign again, without having heard from those who are away."""


# On to a new table, with the same people


@dataclass(frozen=True)
class Rematch:
    """After a game: back to the lobby, with the seats kept."""


@dataclass(frozen=True)
class CarryOn:
    """With no quorum: go on with bots. This hand is dealt again, or as a `forfeit` counts against leavers."""

    forfeit: bool = False


Choice = (
    Say | Admit | TurnAway | Swap | AddBot | Remove | SetRules | Start | Accept | Decline | Watch | AskForSeat
    | Choose | Hint | Autoplay | Nudge | OfferStop | VoteReseat | HandOver | Rematch | CarryOn | GoOnWithout
    | AskTakeBack | AnswerTakeBack | ClaimRest | KeepWaiting | AllowSeat
    | Rotate | CallUp | WaitInLine | RefuseSeat | PauseGame
    | ShowCode | HideCode
    | TryAddress | PassHosting | BeHost | SetLevel | AllowHints
)  # fmt: skip
HostsChoice = (
    Admit | TurnAway | Swap | AddBot | Remove | SetRules | Rotate | CallUp | Start | PassHosting | SetLevel
    | AllowHints
)  # fmt: skip

# What the table makes of a choice: the reason against it, or the call that carries it out. Offering a choice
# and making it both ask for this, so one that is offered is never refused.
Response = str | Callable[[], object]
