"""Once the faults stop, people come back, vote and play on, and the game must reach its result."""

from p2p_spades.table import choices
from tests.simulator.clock import Until
from tests.simulator.disk import Disk
from tests.simulator.inspector import Violation
from tests.simulator.network import Weather

# Less than the minute after which a seat can be voted out for stalling, which would hide a hung peer.
STUCK_AFTER_S = 30
RING_UP_AFTER_S = 6
REOPENS_WITHIN_S = 15


def finish(evening, *, by_consent):
    clock, inspector = evening.clock, evening.inspector
    stop_at = clock.now + evening.random.random() / 2
    seen, seen_at = None, clock.now
    while not _has_finished(evening):
        evening.wants_to_stop = by_consent and clock.now >= stop_at
        if inspector.latest is not seen:
            seen, seen_at = inspector.latest, clock.now
        elif clock.now - seen_at > STUCK_AFTER_S:
            raise _stuck(evening)
        if evening.departed and clock.now - seen_at > RING_UP_AFTER_S and _needs_the_departed(evening):
            _check_that_all_are_told(evening)
            evening.tally["departed players rung up"] += 1
            evening.departed = None
        if clock.now - seen_at > RING_UP_AFTER_S:
            _follow_the_table(evening)
        for computer in evening.computers:
            evening.bring_back(computer)
        if clock.now - seen_at > REOPENS_WITHIN_S and _lacks_too_many_keys(evening):
            evening.reopen_table()
        yield 0.25
    inspector.see_finished([each for each in evening.computers if each.table])


def carry_on(evening):
    """Two players go home in the middle of a hand, and the rest go on at a new table."""
    players, state = _seated(evening), evening.inspector.latest
    if evening.departed or len(players) < 3 or not state.game or not state.due:
        return
    gone = evening.random.sample(players, 2)
    evening.wants_to_vote = False
    for computer in gone:
        computer.go_home()
    yield 6
    evening.wants_to_vote = True
    staying = _seated(evening)
    if staying and all(_sees_just_these_away(each, gone) for each in staying):
        evening.tally["games carried on at a new table"] += 1
        yield from _go_to_next_table(evening, staying, choices.CarryOn())
        if evening.random.random() < 0.6:
            yield from _come_back_to_the_old_table(evening, gone[0], old_table=state.table)


def _come_back_to_the_old_table(evening, computer, old_table):
    evening.computers.append(computer)
    evening.is_slow = True
    computer.resume()

    def is_seated():
        table = computer.table
        return table and table.state.table != old_table and table.state.own_seat(computer.key) is not None

    if (yield Until(lambda: is_seated() or evening.inspector.latest.outcome, STUCK_AFTER_S)) and is_seated():
        evening.tally["seats taken back at a new table"] += 1
    elif evening.inspector.latest.outcome:  # the bots were too quick
        computer.leave()
        evening.computers.remove(computer)
    else:
        raise _stuck(evening)
    evening.is_slow = False


def _follow_the_table(evening):
    """If it is back in its lobby everybody is wanted, and a watcher who missed that knocks again."""
    if any(each.peer and not each.table and each.peer.stage.listing for each in evening.computers):
        evening.departed = None
    table = evening.inspector.latest and evening.inspector.latest.table
    for computer in evening.computers:
        if computer.to_watch and computer.table and computer.table.state.table != table:
            computer.leave()
            computer.disk = Disk()


def _check_that_all_are_told(evening):
    """A table that cannot go on says how to: to all, unless it waits only for one who has been asked."""
    people = [each.person for each in _seated(evening)]
    if not (any(each.unheard for each in people) or all(each.is_told_how_to_go_on for each in people)):
        raise Violation("untold", str(_stuck(evening)))


def rematch(evening):
    """Whether there is one."""
    if evening.departed or not (players := _seated(evening)):
        return False
    evening.tally["rematches"] += 1
    evening.network.weather = evening.usual_weather
    yield from _go_to_next_table(evening, players, choices.Rematch())
    evening.network.weather = Weather()
    return True


def _go_to_next_table(evening, players, choice):
    """Often at the same moment, so that several open a table and must settle on one."""
    for computer in evening.computers:
        if computer not in players:
            computer.leave()
    evening.computers, old_table = players, evening.inspector.latest.table
    for computer in players:
        computer.person.choose(choice, evening.random.choice([0.005, 1, 3]) * evening.random.random())

    def are_together():
        tables = {each.table and each.table.roster.table for each in players}
        return len(tables) == 1 and not tables & {None, old_table}

    if not (yield Until(are_together, STUCK_AFTER_S)):
        raise _stuck(evening)


def _seated(evening):
    return [each for each in evening.computers if each.table and each.person.seat is not None]


def _sees_just_these_away(computer, gone):
    person, players = computer.person, computer.table.state.players
    # `CarryOn` leaves out a stalled player too.
    away = {players[seat].key for seat in {*person.away, person.stalled} - {None}}
    return person.sees_no_quorum and not person.over and away == {each.key for each in gone}


def _lacks_too_many_keys(evening):
    """Guests died after accepting, and before their journals began. The table itself gets over one."""
    state, keys = evening.inspector.latest, {each.key for each in evening.computers if each.disk.has_journal}
    return state and not state.game and len({player.key for player in state.players} - keys) > 1


def _needs_the_departed(evening):
    """By what each of the others holds, which may lack the departed's last entry, or a late one."""
    running = [each for each in evening.computers if each.table]
    return any(
        _is_at_a_limit(evening, each.table.state) or (each.may_be_behind and each.person.unheard)
        for each in running
    )


def _is_at_a_limit(evening, state):
    """The limits that the table owns up to. Outside them, the other players must manage by themselves."""
    seats = state.seats_of(evening.departed.key)
    if not seats or not state.due:
        return False
    is_a_voter = state.due.seat not in seats and evening.inspector.yeses_on(state.head)
    return len(seats) > 1 or not state.has_ballots or not state.seats_may_change or is_a_voter


def _has_finished(evening):
    present = [
        each
        for each in evening.computers
        if each is not evening.departed and not _waits_next_door(evening, each)
    ]
    if not all(each.table and each.table.state.outcome for each in present):
        return False
    may_leave = len(present) < len(evening.computers) or all(each.peer.may_leave for each in present)
    return may_leave and len({each.table.state.head for each in present}) == 1


def _waits_next_door(evening, computer):
    """Cut off before the draw, it opened the lobby again. The rest played on, and are invited to it."""
    state, others = evening.inspector.latest, [each for each in evening.computers if each.table]
    is_in_a_lobby = computer.peer and not computer.table and computer.peer.stage.listing
    if not (is_in_a_lobby and state and state.outcome and not state.seats_of(computer.key)):
        return False
    return any(each.person.is_invited for each in others)


def _stuck(evening):
    return Violation("stuck", "; ".join(f"{each.name} {_standing(each)}" for each in evening.computers))


def _standing(computer):
    if not computer.table:
        return "is in a lobby" if computer.peer else "is off"
    state = computer.table.state
    waits = f"waits for seat {state.due.seat} to {state.due.step.value}" if state.due else "has the end"
    return f"{list(state.seats_of(computer.key))} at {state.length} {state.head[:3].hex()} {waits}"
