"""The one prover and the one verifier: knowledge of scalars that satisfy linear equations between points.

Each proof of the deal only writes down its equations. The challenge hashes those very equations, so no part
of a statement can be forgotten. A proof is the challenge and one response for each unknown.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from p2p_spades.deck.claims import BadProof
from p2p_spades.deck.group import (
    SIZE,
    Entropy,
    Point,
    combine_each,
    read_scalar,
    split,
    to_scalar,
    write_scalar,
)
from p2p_spades.deck.hashing import digest

Terms = Sequence[tuple[int, Point]]


@dataclass(frozen=True)
class Equation:
    """The sum of scalar * point over `known` equals the sum of unknowns[index] * point over `hidden`."""

    known: Terms
    hidden: Terms

    def commitment_terms(self, responses: Sequence[int], challenge: int) -> Terms:
        hidden = [(responses[index], point) for index, point in self.hidden]
        known = [(-challenge * scalar, point) for scalar, point in self.known] if challenge else []
        return hidden + known


@dataclass(frozen=True)
class Statement:
    binding: bytes
    unknowns: int
    equations: Sequence[Equation]

    def challenge(self, commitments: Sequence[Point]) -> int:
        fields: list[bytes] = []
        for equation, commitment in zip(self.equations, commitments, strict=True):
            fields += [_encode(equation.known), _encode(equation.hidden), commitment]
        return to_scalar(digest("challenge", self.binding, *fields))

    def prove(self, witness: Sequence[int], entropy: Entropy) -> bytes:
        # Entropy may repeat, as a seat derives it. One nonce under two challenges would give a secret away,
        # so the nonces hang on all that the challenge does.
        stated = self.challenge([b""] * len(self.equations))
        seed = digest("nonces", entropy(64), *map(write_scalar, [stated, *witness]))
        nonces = [to_scalar(digest("nonce", seed, index)) for index in range(self.unknowns)]
        challenge = self.challenge(self._commitments(nonces, 0))
        responses = [nonce + challenge * value for nonce, value in zip(nonces, witness, strict=True)]
        return b"".join(map(write_scalar, [challenge, *responses]))

    def verify(self, proof: bytes, otherwise: str) -> None:
        if len(proof) != proof_size(self.unknowns):
            raise BadProof(otherwise)
        challenge, *responses = map(read_scalar, split(proof))
        if challenge != self.challenge(self._commitments(responses, challenge)):
            raise BadProof(otherwise)

    def _commitments(self, responses: Sequence[int], challenge: int) -> list[Point]:
        return combine_each(equation.commitment_terms(responses, challenge) for equation in self.equations)


def proof_size(unknowns: int) -> int:
    return SIZE * (1 + unknowns)


def weights(binding: bytes, count: int) -> list[int]:
    """Scalars that fold many equations into one. Sound only if `binding` covers all that they multiply."""
    return [to_scalar(digest("weight", binding, index)) for index in range(count)]


def _encode(terms: Terms) -> bytes:
    return b"".join(write_scalar(number) + point for number, point in terms)
