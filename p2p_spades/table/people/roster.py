"""Who belongs at a table, and the latest presence of each. Presences carry the chat too."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from p2p_spades.protocol.codec import Malformed, decode, encode
from p2p_spades.protocol.edition import NEWEST
from p2p_spades.protocol.keys import Tag, fingerprint, is_signed_by, link_of
from p2p_spades.protocol.messages import MAX_GOSSIP, Gossip, SignedPresence
from p2p_spades.protocol.players import Player
from p2p_spades.protocol.presence import MAX_ADDRESSES, MAX_LINES, ChatLine, Presence
from p2p_spades.protocol.text import check_chat, tidy_chat
from p2p_spades.table.events import Dressed, Notice, Said
from p2p_spades.table.me import Me
from p2p_spades.table.people.twin import Twin, are_twins

AWAY_AFTER_S = 3.5
CHAT_REPEATED_FOR_S = 30
MAX_PRESENCES_A_BEAT = 30


@dataclass
class _Member:
    name: str
    heard_at: float
    spoke_at: float  # to this peer, and not through another
    presence: Presence | None = None
    signed: SignedPresence | None = None
    since_my_beat: int = 0
    edition: int = NEWEST.number  # of its program

    def is_here(self, now: float) -> bool:
        return now - self.heard_at <= AWAY_AFTER_S and not (self.presence and self.presence.leaving)


class Roster:
    def __init__(self, me: Me, table: bytes) -> None:
        self._me = me
        self._members: dict[bytes, _Member] = {}
        self._name = me.name
        self._signed: SignedPresence | None = None
        self.table = table
        self._twin = Twin()
        self._clock_behind_ms = 0  # of an earlier run's beats, which this run's go on from
        self.mine = Presence(table, me.key, 0, me.new_run())
        self.links: dict[bytes, bytes] = {}  # each other member's signing key, by its link

    def enrol(self, names: Mapping[bytes, str]) -> None:
        """Set the members, by key. A new one has a moment to be heard before it counts as away."""
        self._name = names.get(self._me.key, self._name)
        others = {key: name for key, name in names.items() if key != self._me.key}
        for key in self._members.keys() - others.keys():
            self._me.directory.addresses.pop(key, None)
            self._me.directory.labels.pop(key, None)
        now = self._me.now
        self._members = {
            key: self._members.get(key) or _Member(name, now, now) for key, name in others.items()
        }
        for key, name in others.items():
            self._members[key].name = name
        self.links = {link_of(key): key for key in others}

    def of(self, key: bytes) -> Presence | None:
        """The presence of a member that is here, this peer included."""
        if key == self._me.key:
            return self.mine
        member = self._members.get(key)
        return member.presence if member and member.is_here(self._me.now) else None

    def by_seat(self, players: Sequence[Player]) -> dict[int, Presence]:
        """Of the seats whose peers are here."""
        return {seat: presence for seat, each in enumerate(players) if (presence := self.of(each.key))}

    def latest(self, key: bytes) -> Presence | None:
        member = self._members.get(key)
        return member.presence if member else None

    @property
    def has_a_twin(self) -> bool:
        return self._twin.may_be_alive(self._me.now)

    def is_away(self, key: bytes) -> bool:
        member = self._members.get(key)
        return key != self._me.key and not (member and member.is_here(self._me.now))

    def is_in_touch(self, key: bytes) -> bool:
        """It is here, and sends to this peer itself."""
        return not self.is_away(key) and self._me.now - self._members[key].spoke_at <= AWAY_AFTER_S

    def is_unattended(self, key: bytes) -> bool:
        """Its peer is here, but its player's page has gone quiet."""
        return (presence := self.of(key)) is not None and presence.unattended

    def has_left(self, key: bytes) -> bool:
        return (presence := self.latest(key)) is not None and presence.leaving

    def will_resume(self, key: bytes) -> bool:
        """It has left, but only for now."""
        return (presence := self.latest(key)) is not None and presence.leaving and presence.paused

    def silent_for_s(self, key: bytes) -> float:
        member = self._members.get(key)
        return self._me.now - member.heard_at if member else float("inf")

    def excuse(self, seconds: float) -> None:
        """This peer was asleep for so long, which is no fault of the others."""
        for key, member in self._members.items():
            if self.silent_for_s(key) - seconds <= AWAY_AFTER_S:
                member.heard_at = self._me.now

    def update(self, **changes: Any) -> None:
        if any(getattr(self.mine, name) != value for name, value in changes.items()):
            self._me.outbox.send(self.links, self.table, Gossip((self._sign(**changes),)))

    def why_not_say(self, typed: str) -> str | None:
        try:
            check_chat(tidy_chat(typed))
        except ValueError as error:
            return str(error)
        # A presence holds few lines, so each stays in it for as long as anybody who is here can be silent.
        lines = self.mine.lines
        if len(lines) == MAX_LINES and self._next_beat() - lines[0].beat <= AWAY_AFTER_S * 1000:
            return "That line was not sent, as it came too soon after the others. Say it again in a moment."
        return None

    def say(self, typed: str) -> None:
        text = tidy_chat(typed)
        self.update(lines=(*self.mine.lines, ChatLine(self._next_beat(), text))[-MAX_LINES:])
        self._me.outbox.show(Said(self._name, text))

    def beat(self, length: int = 0) -> None:
        oldest = self._next_beat() - CHAT_REPEATED_FOR_S * 1000
        self._sign(length=length, lines=tuple(line for line in self.mine.lines if line.beat > oldest))
        for member in self._members.values():
            member.since_my_beat = 0
        self._me.outbox.send(self.links, self.table, self._gossip())

    def greet(self, link: bytes) -> None:
        if link in self.links:
            self._me.outbox.send([link], self.table, self._gossip(also=self.links[link]))

    def hear(self, link: bytes, gossip: Gossip) -> bool:
        """Whether it told anything more than that everybody is still here."""
        if sender := self.links.get(link):
            self._members[sender].spoke_at = self._me.now
        known = {member.signed for member in self._members.values()} | {self._signed}
        is_news = False
        for signed in gossip.presences:
            if signed not in known and (presence := self._checked(link, signed)):
                is_news |= self._take(link, signed, presence)
        return is_news

    def hear_other_edition(self, link: bytes, edition: int) -> None:
        """Nothing that such a member says is taken, so it will soon be away. This says why."""
        member = self._members.get(self.links.get(link, b""))
        if member and member.edition == NEWEST.number:
            member.edition = edition
            age, who = ("an older", member.name) if edition < NEWEST.number else ("a newer", "you")
            told = f"{member.name} has {age} p2p-spades. To play together, {who} must upgrade, then resume."
            self._me.outbox.show(Notice(told))

    def _checked(self, link: bytes, signed: SignedPresence) -> Presence | None:
        """The presence, if it is a member's own and later than any before."""
        try:
            presence = self._me.computer.vouched(signed) or decode(Presence, signed.body)
        except Malformed:
            return None
        key, member = presence.key, self._members.get(presence.key)
        if presence.table != self.table or not (member or key == self._me.key):
            return None
        before = member.presence if member else self.mine
        if not member and presence.run != self.mine.run:
            if self._is_authentic(signed, presence):
                self._twin.hear(self.mine, presence, self._me.now)
        elif before and are_twins(before, presence) and not self.is_away(key):
            return None
        if before and presence.beat <= before.beat:
            if member and link == link_of(key) and self.is_away(key):
                self.greet(link)  # it has restarted with its clock set back, and must learn its last beat
            return None
        if member and member.since_my_beat >= MAX_PRESENCES_A_BEAT:
            return None
        return presence if self._is_authentic(signed, presence) else None

    def _is_authentic(self, signed: SignedPresence, presence: Presence) -> bool:
        computer = self._me.computer
        if computer.vouched(signed):
            return True
        if is_signed := is_signed_by(presence.key, Tag.PRESENCE, signed.body, signed.signature):
            computer.vouch_for(signed, presence)
        return is_signed

    def _take(self, link: bytes, signed: SignedPresence, presence: Presence) -> bool:
        key, outbox = presence.key, self._me.outbox
        if key == self._me.key:  # from before a restart
            self._clock_behind_ms = max(self._clock_behind_ms, presence.beat - int(self._me.now * 1000))
            self.mine, self._signed = replace(self.mine, beat=presence.beat), None
            return False
        member = self._members[key]
        before = member.presence
        is_news = (
            not before
            or self.is_away(key)
            or vars(presence) | {"beat": before.beat, "length": before.length} != vars(before)
        )
        if is_news:
            others = [each for each, its_key in self.links.items() if each != link and its_key != key]
            outbox.send(others, self.table, Gossip((signed,)))
        if presence.look and presence.look != (before and before.look):
            outbox.show(Dressed(fingerprint(key), presence.look))
        heard_up_to = before.beat if before else -1
        outbox.show(*(Said(member.name, line.text) for line in presence.lines if line.beat > heard_up_to))
        member.presence, member.signed, member.heard_at = presence, signed, self._me.now
        member.since_my_beat += 1
        self._me.directory.addresses[key] = presence.addresses
        if presence.computer:
            self._me.directory.labels[key] = presence.computer
        return is_news

    def _gossip(self, also: bytes | None = None) -> Gossip:
        """Those who fell silent are left out, or whoever came later would think them here."""
        others = [
            member.signed
            for key, member in self._members.items()
            if member.signed and (key == also or self.silent_for_s(key) <= AWAY_AFTER_S)
        ]
        return Gossip((self._signed or self._sign(), *others)[:MAX_GOSSIP])

    def _next_beat(self) -> int:
        """Milliseconds, so that a restart needs no counter from the journal."""
        return max(self.mine.beat + 1, int(self._me.now * 1000) + self._clock_behind_ms)

    def _sign(self, **changes: Any) -> SignedPresence:
        addresses = self._me.addresses[:MAX_ADDRESSES]
        changes |= {
            "computer": self._me.computer.label,
            "unattended": self._me.is_unattended,
            "look": self._me.look,
        }
        self.mine = replace(self.mine, beat=self._next_beat(), addresses=addresses, **changes)
        body = encode(self.mine)
        self._signed = SignedPresence(body, self._me.identity.sign(Tag.PRESENCE, body))
        self._me.computer.vouch_for(self._signed, self.mine)
        return self._signed
