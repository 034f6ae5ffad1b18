"""Makes the peer for a plan. This brings in the whole protocol, so it is imported only once one is needed."""

import os
import socket
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from p2p_spades.deck import check_library
from p2p_spades.errors import PROGRAM, Trouble
from p2p_spades.net import Sighting
from p2p_spades.node.game_files import GameFiles
from p2p_spades.node.mending import LOST_SEED
from p2p_spades.node.plans import CarryingOn, Hosting, Joining, Plan, Resuming, Setup
from p2p_spades.node.saved_evenings import SavedEvening
from p2p_spades.node.saved_games import reading
from p2p_spades.protocol.codec import Malformed
from p2p_spades.protocol.entries import read_body
from p2p_spades.protocol.keys import SEED_BYTES, Identity
from p2p_spades.protocol.payloads import Terms
from p2p_spades.protocol.saved import read_journal
from p2p_spades.store import InUse, is_locked
from p2p_spades.table.evening import holders_after, holders_in, kept_after
from p2p_spades.table.events import Notice
from p2p_spades.table.lobby.next_table import carried_on_later
from p2p_spades.table.lobby.seating import Seating
from p2p_spades.table.me import Automation, Me
from p2p_spades.table.peer import Peer


def make_peer(setup: Setup, plan: Plan, files: GameFiles, now: float, *, practice: bool) -> Peer:
    check_library()  # before a charter is signed, not at the first deal
    if not isinstance(plan, Resuming):
        setup.home.check_room()  # before anybody counts on this player
    open_door = setup.open_door or (isinstance(plan, Hosting | CarryingOn) and plan.open_door)
    automation = Automation(setup.auto, setup.accepts_unasked, open_door, practice, setup.is_scripted)
    me = Me(Identity(os.urandom(SEED_BYTES)), setup.name, automation, os.urandom, now)
    me.home, me.lent_to, me.results = _home_mark(setup.home.path), setup.person, setup.results
    me.screen_lag_s = 0 if setup.accepts_unasked else setup.autoplay_delay_s
    if setup.computer:
        me.computer = setup.computer
        if isinstance(plan, Resuming) and not me.computer.keys:
            me.computer.label = plan.saved.computer  # by which its seats are found together again

    def keep_the_evening() -> SavedEvening | None:
        return files.open_evening(me.key) if setup.keeps_an_evening and not practice else None

    match plan:
        case Hosting(rules, bots, _, hints, its_id, seats):
            keep_the_evening()
            seating = Seating(usual=seats, size=rules.players)
            seating.add_person(me.person)
            seating.add_bots(bots)
            return Peer.host(me, Terms(me.name, rules, setup.level, hints), seating, its_id)
        case CarryingOn(saved, bots):
            with reading(saved.path):
                journal = saved.read()
                holders = holders_in(journal.owner.kept_seats)
                for state in journal.states():
                    holders = holders_after(holders, state)
            if state.outcome:
                raise Trouble(f"That game is over. `{PROGRAM} host` starts another.")
            files.follow_on_from(saved.path)
            me.note_evening(kept_seats=kept_after(journal.owner.kept_seats, state.table, holders))
            # The old keys let whoever resumes the old game find this table. A cheat may have exposed them.
            are_sound = journal.owner.seed != LOST_SEED and not (state.cheat or journal.evidence)
            earlier = Identity(journal.owner.seed)
            is_free = not (saved.in_use or is_locked(setup.home.evening_path(earlier.key)))
            if are_sound and is_free and (saved.name, saved.person) == (setup.name, setup.person):
                me.identity = earlier
            keep_the_evening()
            return Peer.host(me, *carried_on_later(state, me.person, bots))
        case Joining(where, watch, seed):
            me.identity = Identity(seed) if seed else me.identity
            keep_the_evening()
            assert isinstance(where, Sighting), "an address is asked for its table first"
            table = where.announcement
            me.note_evening(table=table.table, host=where.key)  # its keys are saved before a host knows them
            return Peer.join(me, where.key, table.table, table.name, to_watch=watch)
        case Resuming(SavedEvening() as evening):
            me.identity, me.name = Identity(evening.kept.seed), evening.name
            me.automation = replace(automation, open_door=evening.kept.open_door)
            if keep_the_evening() != evening:
                raise InUse("Another window has just gone on with that evening. Resume again.")
            with reading(evening.path):
                me.evening = replace(evening.read(), has_left=False)
                if not me.evening.room:
                    raise Malformed("it has no lobby")
            return Peer.resume_lobby(me, me.evening.room)
        case Resuming(saved):
            with reading(saved.path):
                journal = read_journal(notes := files.open(saved.path))
                me.provenance = files.provenance(notes)
                me.identity, me.name = Identity(journal.owner.seed), journal.owner.name
                with suppress(Malformed):
                    kept = keep_the_evening()
                    table_id = read_body(journal.entries[0].body).table
                    if kept and kept.outline.table == table_id:
                        me.evening = kept.read()
                    elif kept and not kept.outline.has_left:
                        files.earlier_table = table_id
                peer = Peer.resume(me, journal)
            if files.damaged_copy:
                me.outbox.show(Notice(_mended(files.damaged_copy)))
            return peer


def _home_mark(home: Path) -> bytes:
    """The same at every start, and different for a copy of this home, here or on another computer."""
    return os.fsencode(f"{socket.gethostname()} {home.resolve()} {home.stat().st_ino}")


def _mended(kept: Path) -> str:
    return f"The saved game was damaged, and goes on from its sound part. The damaged file is kept as {kept}."
