"""What the referee answers with."""

from dataclasses import dataclass

from p2p_spades import deck
from p2p_spades.protocol.codec import Unusable
from p2p_spades.protocol.events import GameEvent
from p2p_spades.protocol.state import State


class Foul(Unusable):
    """The entry is not allowed. The message follows its author's name: "played out of turn"."""


@dataclass(frozen=True)
class RequiredProof:
    """A proof that must hold, and what its author did if it does not."""

    proof: deck.Claim
    offence: str


def flaw_in(claim: RequiredProof) -> str | None:
    try:
        claim.proof.check()
    except deck.BadProof:
        return claim.offence
    return None


@dataclass(frozen=True)
class Ruling:
    """`state` and `events` stand only if every claim holds, which is for the caller to check."""

    state: State
    events: tuple[GameEvent, ...] = ()
    claims: tuple[RequiredProof, ...] = ()

    def checked(self) -> "Ruling":
        for claim in self.claims:
            if offence := flaw_in(claim):
                raise Foul(offence)
        return self
