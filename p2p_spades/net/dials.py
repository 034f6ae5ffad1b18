"""Keeps one connection of our own alive to each computer that runs a kept peer.

TCP backs off for many seconds after an outage, and some failures stop a DEALER for good. So as soon as a ping
goes unanswered, fresh DEALERs race the old one to every address that its peers might have, and the first to
hear from a peer's key wins. A false address can lose that race, but it cannot end a connection.
"""

import time
from collections.abc import Callable, Mapping
from contextlib import suppress

import zmq

from p2p_spades.net.address import Address
from p2p_spades.net.dial import STALL_S, Dial, Dialler
from p2p_spades.net.line import Line
from p2p_spades.net.whereabouts import Whereabouts
from p2p_spades.net.wire import PONG, SILENCE_S

QUIET_S = 0.75  # Ping a computer that has said nothing, by any route, for so long.
CHECK_S = 2.75  # Ping regardless, since it may be talking by the other route.


class Dials:
    def __init__(
        self,
        dialler: Dialler,
        kept: Mapping[bytes, Whereabouts],
        on_frame: Callable[[Line, bytes, bool], None],
    ) -> None:
        """`on_frame` gets the line, the frame, and whether the route or a peer on it has come up."""
        self.live: list[Dial] = []  # those that have been answered
        self._dialler = dialler
        self._kept = kept
        self._on_frame = on_frame
        self._attempts: dict[tuple[Address, bytes], Dial] = {}

    def tend(self, now: float) -> None:
        self.live = [dial for dial in self.live if self._tend_dial(dial, now)]
        self._attempts = {to: dial for to, dial in self._attempts.items() if self._tend_dial(dial, now)}
        self.review()

    def review(self) -> None:
        """Close what no kept peer needs, and race for each that has no sound dial."""
        needed: list[Dial] = []
        covered: set[bytes] = set()
        for dial in sorted(self.live, key=lambda dial: dial.stalled):
            if keys := dial.line.held(self._kept) - covered:
                needed.append(dial)
                covered |= keys
            else:
                dial.close(linger=not dial.stalled)
        self.live = needed
        self._race([dial for dial in needed if not dial.stalled])

    def _race(self, sound: list[Dial]) -> None:
        now = time.monotonic()
        known = {dial.address for dial in sound}  # such a computer says for itself whom it runs
        wanted = [
            (address, key)
            for key, peer in self._kept.items()
            if not any(dial.line.holds(key) for dial in sound)
            for address in peer.candidates(now)
            if address not in known and self._dialler.may_dial(address)
        ]
        for to in self._attempts.keys() - wanted:
            self._attempts.pop(to).close()
        # One at a time, since the first that is answered will do for every peer at its address.
        busy = {dial.address for dial in self._attempts.values() if now - dial.heard_at < STALL_S}
        for address, key in wanted:
            if (address, key) not in self._attempts and address not in busy:
                busy.add(address)
                with suppress(zmq.ZMQError):  # Out of sockets for now: the next tick tries again.
                    self._attempts[address, key] = Dial(
                        self._dialler, self._kept[key].keeper, key, address, self._hear, self.review
                    )

    def _tend_dial(self, dial: Dial, now: float) -> bool:
        """Ping when it is due. Returns False, having closed the dial, after too long a silence."""
        if now - dial.heard_at >= SILENCE_S:
            dial.close()
            return False
        is_quiet = all(now - self._kept[key].heard_at >= QUIET_S for key in dial.line.held(self._kept))
        if (is_quiet or now - dial.heard_at >= CHECK_S) and now - dial.pinged_at >= QUIET_S:
            dial.ping()
        return True

    def _hear(self, dial: Dial, frame: bytes, had_stalled: bool) -> None:
        if is_new := dial not in self.live:
            self.live.append(self._attempts.pop((dial.address, dial.line.other)))
        if is_news := frame.startswith(PONG) and dial.line.hear_roll_call(frame[1:]):
            dial.ping()  # with the proofs that its challenge asks for
        if came_up := is_new or had_stalled or is_news:
            for key in dial.line.held(self._kept):
                self._kept[key].answered_at = dial.address
            self.review()
        self._on_frame(dial.line, frame, came_up)
