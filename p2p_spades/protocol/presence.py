"""What a peer says about itself, signed, once a second and whenever it changes.

Each presence replaces the one before, so it needs no acknowledgement, and anybody may pass it on. Apart
from a consent, nothing in it binds anybody.
"""

from dataclasses import dataclass
from typing import Annotated

from p2p_spades.protocol.codec import (
    MAX_ITEMS,
    Bytes32,
    Count,
    Seat,
    Signature,
    TableId,
    added,
    between,
    sized,
)
from p2p_spades.protocol.computers import ComputerLabel
from p2p_spades.protocol.look import Look
from p2p_spades.protocol.players import Player
from p2p_spades.protocol.text import check_chat

MAX_ADDRESSES = 8
MAX_LINES = 4
MAX_WATCHERS = 8

Nonce = Annotated[bytes, sized(8, 8)]
Addresses = Annotated[tuple[Annotated[str, sized(7, 47)], ...], sized(0, MAX_ADDRESSES)]


@dataclass(frozen=True)
class ChatLine:
    """A line of chat, numbered by the beat at which it was said."""

    beat: Count
    text: Annotated[str, check_chat]


@dataclass(frozen=True)
class Answer:
    proposal: Count
    yes: bool


@dataclass(frozen=True)
class Willing:
    """To give `seat` to `player`."""

    seat: Seat
    player: Player


@dataclass(frozen=True)
class Consent:
    """To the motion that is signed under `tag`, during `hand`."""

    tag: Annotated[str, sized(1, 20)]
    seat: Seat
    hand: Count
    signature: Signature


@dataclass(frozen=True)
class TakeBackRequest:
    """`seat` would like the move in entry `index` back. `beat` tells one asking from the next."""

    seat: Seat
    index: Count
    beat: Count


@dataclass(frozen=True)
class TakeBackAnswer:
    """To ask is to say yes to one's own request."""

    request: TakeBackRequest
    yes: bool


@dataclass(frozen=True)
class ShownHand:
    """A claim: all that the seat on lead held at `head`, with the proof that it held no other card."""

    head: Bytes32
    cards: Annotated[tuple[Annotated[int, between(0, 53)], ...], sized(1, 17)]
    holding: Annotated[bytes, sized(0, 640)]


@dataclass(frozen=True)
class Reply:
    """To the watcher `key`, who asks for `seat`."""

    key: Bytes32
    seat: Seat
    yes: bool


@dataclass(frozen=True)
class GivingUp:
    """A yes to leaving this hand for a new table. It counts `against` those seats, if any."""

    against: Annotated[tuple[Seat, ...], sized(0, 3)]
    by_a_person: bool = True  # a program only goes along with one


@dataclass(frozen=True)
class Run:
    """One start of the program. `home` is the same for every start from one home on one computer."""

    home: Nonce
    nonce: Nonce


@dataclass(frozen=True)
class Echo:
    """Shows the run with that nonce that this presence is newer than it. `votes` of its votes are held."""

    nonce: Nonce
    votes: Count


@dataclass(frozen=True)
class Presence:
    table: TableId
    key: Bytes32
    beat: Count
    run: Run
    length: Count = 0
    addresses: Addresses = ()
    lines: Annotated[tuple[ChatLine, ...], sized(0, MAX_LINES)] = ()
    answer: Answer | None = None
    autoplay: bool = False
    nudged_at: Count | None = None  # the length of the log when its maker last nudged
    nudges: Count = 0
    willing: Willing | None = None
    consents: Annotated[tuple[Consent, ...], sized(0, 16)] = ()
    wants: Seat | None = None
    watchers: Annotated[tuple[Player, ...], sized(0, MAX_WATCHERS)] = ()
    ended_at: Bytes32 | None = None  # the last entry's hash, or zeros after a cheat
    leaving: bool = False
    computer: ComputerLabel | None = added(None)
    unattended: bool = added(False)  # its screen is a page that has gone quiet
    place: Count | None = added(None)  # in the line for the next game, the lowest first
    replies: Annotated[tuple[Reply, ...], sized(0, MAX_WATCHERS)] = added(())
    paused: bool = added(False)
    take_back: TakeBackAnswer | None = added(None)
    claim: ShownHand | None = added(None)
    resuming: bool = added(False)  # and signing nothing, until the others have echoed its run
    echoes: Annotated[tuple[Echo, ...], sized(0, MAX_ITEMS)] = added(())
    played_s: Count = added(0)  # under a time limit
    stand_in: bool = added(False)  # its `autoplay` is by the others' vote
    waits_for: Seat | None = added(None)  # a no to a bot there
    giving_up: GivingUp | None = added(None)
    holds_on: bool = added(False)  # a no to that
    promises: Annotated[tuple[Reply, ...], sized(0, 4)] = added(())  # of seats that it will hand over
    allows: Annotated[tuple[Reply, ...], sized(0, MAX_WATCHERS)] = added(())  # changes that expose its hand
    look: Look | None = added(None)

    @property
    def is_asked(self) -> bool:
        """Whether a vote waits for its person."""
        return not (self.autoplay or self.unattended)

    @property
    def is_left_to_a_bot(self) -> bool:
        """A bot plays for a person who is not there, and so answers for them too."""
        return self.autoplay and (self.stand_in or self.unattended)
