"""What goes wrong, and what people get up to. Each is a script that starts at some entry and cleans up after.

Chance alone would hardly ever bring a player back in the few milliseconds for which a ballot is open, so
`race` arranges it, and then holds the ballot open.
"""

from p2p_spades.protocol.entries import Entry, Vote
from p2p_spades.protocol.notes import Owner, read_note
from p2p_spades.table import choices
from tests.simulator import disk_faults
from tests.simulator.clock import Until
from tests.simulator.computer import Fuse
from tests.simulator.network import Weather, both_ways, routes_between


def storm(evening, last_entry):
    """Starts a few faults, often on top of one another, and waits until all have ended."""
    random, inspector, starts = evening.random, evening.inspector, []
    for _ in range(random.choice([1, 2, 2, 3, 3, 4, 6])):
        starts.append(starts[-1] if starts and random.random() < 0.3 else random.randint(1, last_entry))
    if random.random() < 0.2:
        starts.append(last_entry - random.randint(1, 3))
    if random.random() < 0.12:
        _start(
            evening, random.choice([crash_at_the_charter, disk_faults.full_disk, absence, partition, squall])
        )
    for entry in sorted(starts):
        yield Until(lambda entry=entry: inspector.latest and inspector.latest.length >= entry, 8)
        _start_any(evening)
    yield Until(lambda: evening.clock.scripts == 1, float("inf"))


def race(evening):
    """A player goes away, and is back just after the first, second or third yes."""
    random, network, inspector = evening.random, evening.network, evening.inspector
    if not (yield Until(evening.replaceable_player, 3)):
        return
    absent, yeses = evening.replaceable_player(), inspector.yeses
    others = [each for each in evening.computers if each is not absent]
    come_back = _take_away(evening, absent, others)
    for voter in others:
        has_two_votes = len(inspector.latest.seats_of(voter.key)) > 1  # a power cut can keep just one
        if random.random() < (0.5 if has_two_votes else 0.12):
            evening.clock.start(_crash_on_writing(evening, voter, Vote, within_s=6))
    yeses += random.choice([1, 1, 1, 2, 2, 3])
    yield Until(lambda: inspector.yeses >= yeses, 7)
    slow = _some(random, routes_between(others, others), 0.75)
    network.hold(slow)
    unreachable = _some(random, both_ways([absent], others), random.choice([0, 0.3, 0.6]))
    network.cut(unreachable)
    if random.random() < 0.2:
        _start_any(evening)
    come_back()
    yield random.uniform(0, 2.5)
    network.release(slow)
    network.mend(unreachable)


def lost_voter(evening):
    """A voter goes for good with a ballot open, and the player whom it was about comes back."""
    inspector = evening.inspector
    if not (yield Until(evening.replaceable_player, 3)):
        return
    absent, yeses = evening.replaceable_player(), inspector.yeses
    come_back = _take_away(evening, absent, [each for each in evening.computers if each is not absent])
    has_opened = yield Until(lambda: inspector.yeses > yeses, 7)
    voter = evening.computer_to_write(seats_on=evening.random.choice([2, 3]))
    if has_opened and voter and voter is not absent and evening.departed is None:
        evening.departed = voter
        voter.crash(cuts_power=False)
    come_back()


def aftershock(evening):
    """Whoever must write next goes away while a seat is changing hands."""
    inspector = evening.inspector
    evening.clock.start(evening.random.choice([race, departure, change_of_seats])(evening))
    players = inspector.latest and inspector.latest.players
    if (yield Until(lambda: inspector.latest and inspector.latest.players != players, 7)):
        yield evening.random.random() / 40
        _start(evening, evening.random.choice([race, race, crash_of_the_writer, blackout, departure]))


def crash_at_the_charter(evening):
    yield from _crash_on_writing(evening, evening.random.choice(evening.computers), Owner, within_s=3)


def crash(evening):
    yield from _crash_on_writing(evening, evening.random.choice(evening.computers), Entry, within_s=2)


def crash_of_the_writer(evening):
    """What it did send may be late, so that it cannot simply learn its own entry back."""
    if writer := evening.computer_to_write(seats_on=1):
        slow = _some(evening.random, routes_between([writer], evening.computers), 0.9)
        evening.network.hold(slow)
        yield from _crash_on_writing(evening, writer, Entry, within_s=1, only_its_own=True)
        yield evening.random.uniform(0, 2)
        evening.network.release(slow)


def blackout(evening):
    """One computer loses power in the middle of a flush, and all the others with it."""
    random, first = evening.random, evening.random.choice(evening.computers)
    first.fuse = Fuse(lambda _: True, random.randrange(5), cuts_power=True)
    yield Until(lambda: not first.peer, 1)
    evening.tally["blackouts"] += 1
    for computer in evening.computers:
        computer.crash(cuts_power=True)
        evening.clock.start(_back_after(evening, computer, random.uniform(0.1, 2)))


def absence(evening):
    absent = evening.random.choice(evening.computers)
    come_back = _take_away(evening, absent, [each for each in evening.computers if each is not absent])
    yield evening.random.uniform(0.2, 7)
    come_back()


def departure(evening):
    """For good, unless the others cannot go on and ring up."""
    if evening.departed is None and (yield Until(evening.replaceable_player, 3)) and evening.departed is None:
        evening.departed = evening.replaceable_player()
        evening.tally["departures"] += 1
        evening.departed.go_home()


def partition(evening):
    random, computers = evening.random, evening.computers
    if random.random() < 0.5:
        routes = _some(random, routes_between(computers, computers), 0.5)
    else:
        some = _some(random, computers, 0.5)
        routes = random.choice([routes_between, both_ways])(
            some, [each for each in computers if each not in some]
        )
    evening.trace.say("net", "cuts " + " ".join(f"{one.name}>{other.name}" for one, other in routes))
    evening.tally["partitions"] += bool(routes)
    evening.network.cut(routes)
    yield random.uniform(0.5, 6)
    evening.trace.say("net", "mends them")
    evening.network.mend(routes)


def squall(evening):
    random, network = evening.random, evening.network
    network.weather = Weather(random.uniform(0.2, 0.6), 0.1, 0.3, random.uniform(0.1, 6))
    evening.trace.say("net", str(network.weather))
    yield random.uniform(1, 5)
    network.weather = evening.usual_weather


def dawdle(evening):
    """Somebody sits on a turn for over a minute, and moves just as the others vote."""
    computer = evening.computer_to_write()
    if not (computer and computer.is_awake):
        return
    person = computer.person
    person.is_dawdling = True
    if (yield Until(lambda: any(each.person.stalled is not None for each in evening.awake), 65)):
        yield evening.random.choice([0, 0.5, 2, 4])
    person.is_dawdling = False


def flat_phones(evening):
    """Pages go quiet, though their programs run. Those who are left may vote for bots."""
    random = evening.random
    people = {each: each.person for each in _some(random, evening.awake, 0.4)}

    def attend(*, is_there):
        for computer, person in people.items():
            if computer.peer and computer.person is person:  # or else that program has ended
                evening.trace.say(computer.name, "is back at the page" if is_there else "leaves the page")
                person.is_out = not is_there
                computer.later(0, lambda peer: peer.set_attended(is_there))

    attend(is_there=False)
    yield random.uniform(0.5, 7)
    attend(is_there=True)


def change_of_seats(evening):
    """A player offers a seat to a watcher, or a watcher asks for one."""
    random = evening.random
    if (yield Until(lambda: any(each.is_awake and each.person.watchers for each in evening.computers), 2)):
        for person in _some(random, [each.person for each in evening.computers if each.is_awake], 0.4):
            if person.seats and person.watchers:
                person.choose(choices.HandOver(random.choice(person.seats), random.choice(person.watchers)))
            elif person.seat is None:
                person.choose(choices.AskForSeat(random.randrange(4)))


def fidget(evening):
    random = evening.random
    for _ in range(3):
        if (computer := random.choice(evening.computers)).is_awake:
            on = random.random() < 0.7
            whims = [
                choices.Autoplay(on),
                choices.OfferStop(on),
                choices.Hint(),
                choices.Nudge(),
                choices.Say("Hi"),
            ]
            computer.person.choose(random.choice(whims))
        yield random.random() / 2


WEIGHTS = {
    race: 30,
    aftershock: 8,
    crash: 6,
    crash_of_the_writer: 16,
    blackout: 4,
    absence: 7,
    departure: 4,
    partition: 8,
    squall: 4,
    dawdle: 1,
    flat_phones: 12,
    change_of_seats: 14,
    fidget: 6,
    lost_voter: 4,
    disk_faults.restore: 14,
    disk_faults.restore_every_seat: 8,
    disk_faults.damage: 6,
    disk_faults.copy: 6,
    disk_faults.full_disk: 4,
}


def _start_any(evening):
    _start(evening, *evening.random.choices(list(WEIGHTS), WEIGHTS.values()))


def _start(evening, fault):
    evening.trace.say("fault", fault.__name__.replace("_", " "))
    evening.clock.start(fault(evening))


def _take_away(evening, absent, others):
    """In one of the ways in which people vanish. Returns the way back."""
    network, random = evening.network, evening.random
    way = random.choice(["crash", "leave", "sleep", "cut off", "unheard", "stalled"])
    evening.trace.say(absent.name, f"goes away: {way}")
    if way == "sleep":
        absent.sleep()
        return absent.wake
    if way == "leave":
        absent.leave()
        return lambda: evening.bring_back(absent)
    if way == "crash":
        absent.crash(cuts_power=random.random() < 0.5)
        return lambda: evening.bring_back(absent)
    routes = routes_between([absent], others) if way == "unheard" else both_ways([absent], others)
    block, unblock = (network.hold, network.release) if way == "stalled" else (network.cut, network.mend)
    block(routes)

    def come_back():
        evening.trace.say(absent.name, "is reachable again")
        unblock(routes)

    return come_back


def _crash_on_writing(evening, computer, kind, *, within_s, only_its_own=False):
    def lit_by(data):
        note = read_note(data)
        return isinstance(note, kind) and not (only_its_own and evening.inspector.knows(note))

    random = evening.random
    computer.fuse = Fuse(lit_by, random.choice([0, 1, 1, 1, 2, 2, 3, 4, 5]), cuts_power=random.random() < 0.8)
    yield Until(lambda: not computer.peer, within_s)
    computer.fuse = None
    yield from _back_after(evening, computer, random.choice([0.05, 0.5, 2, 5]) * random.random())


def _back_after(evening, computer, seconds):
    yield seconds
    evening.bring_back(computer)


def _some(random, things, chance):
    return [thing for thing in things if random.random() < chance]
