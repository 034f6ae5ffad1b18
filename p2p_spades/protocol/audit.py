"""Judges a record from its first byte, as a peer at that table would have."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from io import BytesIO

from p2p_spades.protocol.chain import Chain
from p2p_spades.protocol.codec import Malformed
from p2p_spades.protocol.entries import Entry, Evidence, read_body
from p2p_spades.protocol.events import Cheat, GameEvent
from p2p_spades.protocol.evidence import is_authentic, verdict
from p2p_spades.protocol.record import BadRecord, Read, open_record
from p2p_spades.protocol.referee import before_charter, judge
from p2p_spades.protocol.rulings import Foul, RequiredProof, flaw_in

Check = Callable[[Sequence[RequiredProof]], Iterable[str | None]]


@dataclass(frozen=True)
class Audit:
    """What a record shows. Where it is not valid, `reason` says why and nothing else is to be trusted."""

    reason: str | None = None
    finished: bool = False
    scores: tuple[int, ...] | None = None
    head: str | None = None
    entries: int = 0
    events: tuple[GameEvent, ...] = ()
    cheat: Cheat | None = None
    opened: int | None = None

    @property
    def valid(self) -> bool:
        return self.reason is None


def audit(data: bytes | Read, check: Check | None = None) -> Audit:
    """Check a record from its first byte. `check` maps `flaw_in` over the claims, keeping their order."""
    reading = _Reading()
    reason = None
    try:
        edition, items = open_record(data if callable(data) else BytesIO(data).read)
        for item in items:
            reading.take(item, edition)
    except BadRecord as error:
        reason = str(error)
    # A false proof comes before whatever stopped the reading, so it is the truer cause.
    flaws = (check or partial(map, flaw_in))([claim for _, claim in reading.claims])
    for (entry, _), flaw in zip(reading.claims, flaws, strict=True):
        if flaw:
            return Audit(f"{entry} {flaw}.")
    return Audit(reason) if reason else reading.result()


def trusting(data: bytes) -> Audit:
    """For a game from this home's own journal, whose proofs were checked as it was played."""
    return audit(data, lambda claims: [None] * len(claims))


class _Reading:
    def __init__(self) -> None:
        self.chain: Chain | None = None
        self.events: list[GameEvent] = []
        self.claims: list[tuple[str, RequiredProof]] = []
        self.convicted: Cheat | None = None

    def take(self, item: Entry | Evidence, edition: int) -> None:
        if self.convicted:
            raise BadRecord("The record goes on after its proof of cheating, so it has been altered.")
        if isinstance(item, Entry):
            self._take_entry(item, edition)
            return
        self.convicted = verdict(item, self.chain.state_before) if self.chain else None
        if not self.convicted:
            raise BadRecord("The record accuses somebody of cheating, but its evidence proves nothing.")
        self.events.append(self.convicted)

    def _take_entry(self, entry: Entry, edition: int) -> None:
        index = self.chain.state.length if self.chain else 0
        try:
            body = read_body(entry.body)
            self.chain = self.chain or Chain(before_charter(body))
        except Malformed as error:
            raise BadRecord(f"Entry {index} cannot be read ({error}), so it has been altered.") from error
        if body.version != edition:
            raise BadRecord(f"Entry {index} is of another edition than the record, so it has been altered.")
        state = self.chain.state
        if (body.table, body.parent) != (state.table, state.head):
            raise BadRecord(
                f"Entry {index} does not follow the one before it, so the record has been altered."
            )
        if not is_authentic(state, entry, body):
            raise BadRecord(f"Entry {index} does not bear its seat's signature, so it has been altered.")
        whose = f"Entry {index} is not allowed: {state.accused(state.signer(body.seat))}"
        try:
            ruling = judge(state, entry, body)
        except Foul as foul:
            raise BadRecord(f"{whose} {foul}.") from foul
        self.chain.extend(entry, ruling.state)
        self.events += ruling.events
        self.claims += ((whose, claim) for claim in ruling.claims)

    def result(self) -> Audit:
        if not self.chain:
            return Audit("The record has no entries.")
        state = self.chain.state
        return Audit(
            finished=state.outcome is not None,
            scores=state.scores,
            head=state.head.hex(),
            entries=state.length,
            events=tuple(self.events),
            cheat=self.convicted or state.cheat,
            opened=state.charter.opened,
        )
