"""What one seat asks for, all sign, and the seat that is due writes in place of its step."""

from collections.abc import Sequence
from typing import NamedTuple

from p2p_spades.protocol.keys import Tag, is_signed_by
from p2p_spades.protocol.players import Player


class Motion(NamedTuple):
    tag: Tag
    subject: bytes

    def paper(self, seat: int) -> tuple[Tag, bytes]:
        """What that seat's consent signs."""
        return self.tag, self.subject + bytes([seat])

    def is_carried(self, players: Sequence[Player], consents: Sequence[bytes]) -> bool:
        return len(consents) == len(players) and all(
            is_signed_by(player.key, *self.paper(seat), consents[seat]) for seat, player in enumerate(players)
        )


def to_stop(charter_hash: bytes, hand: int, *, at_time: bool = False) -> Motion:
    """It names one hand, so that a consent cannot be saved up for a better score."""
    return Motion(Tag.TIME if at_time else Tag.STOP, charter_hash + hand.to_bytes(4, "big"))


def to_take_back(head: bytes, index: int) -> Motion:
    """It names the head, so that a consent cannot be saved up until more cards have been seen."""
    return Motion(Tag.TAKE_BACK, head + index.to_bytes(8, "big"))
