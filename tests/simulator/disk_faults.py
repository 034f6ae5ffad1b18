"""What happens to journals: put back from a backup, damaged, copied, or with no room to grow."""

from copy import deepcopy

from p2p_spades.table.me import Provenance
from tests.simulator.clock import Until
from tests.simulator.computer import Computer
from tests.simulator.inspector import Violation, holds_all
from tests.simulator.network import Weather

COPY_STOPS_WITHIN_S = 10


def restore(evening):
    """One home, or two that share a computer, goes back to how it was a few moves ago."""
    players = [each for each in evening.computers if _is_seated(each)]
    homes = evening.random.sample(players, min(len(players), evening.random.choice([1, 1, 2])))
    backups, known = [deepcopy(each.disk) for each in homes], _people_known_to(homes)
    yield evening.random.uniform(0.05, 0.8)
    if (yield from _once_it_is_safe_to_forget(evening, homes, known)) and all(
        home.disk.name == backup.name for home, backup in zip(homes, backups, strict=True)
    ):
        evening.tally["journals restored"] += len(homes)
        for home, backup in zip(homes, backups, strict=True):
            home.disk = backup
        yield from _resume_with_less(evening, homes, Provenance.COPIED)


def restore_every_seat(evening):
    """As when one computer runs them all. Only the watchers hold the rest, and may have come since."""
    homes = [each for each in evening.computers if _is_seated(each)]
    backups, tables = [deepcopy(each.disk) for each in homes], [each.table for each in homes]
    yield evening.random.uniform(0.05, 3)

    def is_kept():
        watchers = [each for each in evening.computers if each not in homes]
        if not (
            homes and watchers and [each.table for each in homes] == tables and all(map(_is_seated, homes))
        ):
            return False
        return all(
            each.to_watch
            and each.is_awake
            and each.table
            and not _is_seated(each)
            and all(holds_all(each.table.ledger, home.table.ledger) for home in homes)
            for each in watchers
        )

    if (yield Until(is_kept, 1)) and not any(each.may_be_behind for each in evening.computers):
        evening.tally["tables restored but for their watchers"] += 1
        for home, backup in zip(homes, backups, strict=True):
            home.disk = backup
        yield from _resume_with_less(evening, homes, Provenance.COPIED)


def damage(evening):
    home = evening.random.choice(evening.computers)
    if (yield from _once_it_is_safe_to_forget(evening, [home])):
        evening.tally["journals damaged"] += 1
        home.disk.flip_a_bit(evening.random)
        yield from _resume_with_less(evening, [home], Provenance.UNKNOWN)


def full_disk(evening):
    computer = evening.random.choice(evening.computers)
    computer.has_room = False
    yield Until(lambda: not computer.peer, 2)
    yield evening.random.uniform(0, 4)
    computer.has_room = True
    evening.bring_back(computer)


def copy(evening):
    """A home is copied and resumed while the first plays on.

    If the first is lost from sight the copy may rightly take over, and then only luck keeps the two apart.
    So the copy is closed as soon as anything else befalls the table.
    """
    first, network = evening.random.choice(evening.computers), evening.network
    if network.copy or not _is_seated(first) or first.table.roster.mine.resuming:
        return
    players = [each for each in evening.computers if first.table.state.seats_of(each.key)]
    stages = [each.table for each in players]

    def is_disturbed():
        return not all(
            each.is_awake
            and each.table
            and each.table is stage
            and stage.roster.of(first.key)
            and (each is first or stage.roster.silent_for_s(first.key) < 2.5)
            for each, stage in zip(players, stages, strict=True)
        )

    if (
        len(players) < 2
        or len(players) != len({each.key for each in first.table.state.players})
        or is_disturbed()
    ):
        return
    network.copy = second = Computer(evening, f"{first.name}'s copy", first.automation)
    second.disk, second.may_be_behind = deepcopy(first.disk), True
    second.resume()
    was_calm = network.weather == Weather()
    has_ended = yield Until(lambda: not second.peer or is_disturbed(), COPY_STOPS_WITHIN_S)
    if not has_ended and was_calm and network.weather == Weather():
        raise Violation("copy", f"{second.name} never learned that the seat is played elsewhere")
    second.end_process()
    network.copy = None


def _is_seated(computer):
    return computer.is_awake and computer.table and computer.table.state.seats_of(computer.key)


def _people_known_to(homes):
    known = [{person.key for person in each.table.state.people} for each in homes]
    return set.intersection(*known) if known else set()


def _once_it_is_safe_to_forget(evening, homes, known=None):
    """Whether that came: another player holds all that they do, and is one that their journals will name.

    What nobody kept, nobody can give back, and nobody waits for a stranger.
    """

    def is_kept():
        if not homes or not all(map(_is_seated, homes)):
            return False
        keepers = [each for each in evening.computers if _is_seated(each) and each not in homes]
        keepers = [each for each in keepers if known is None or each.key in known]
        return any(
            all(holds_all(keeper.table.ledger, home.table.ledger) for home in homes) for keeper in keepers
        )

    def is_first():
        return not any(each.may_be_behind for each in evening.computers)

    return (yield Until(is_kept, 1)) and is_first()


def _resume_with_less(evening, homes, provenance):
    """Often before the others, who have gone to bed too."""
    others = [each for each in evening.computers if each not in homes] * (evening.random.random() < 0.5)
    for home in homes:
        home.forget(provenance)
    for other in others:
        other.go_home()
    for computer in homes:
        evening.bring_back(computer)
    yield evening.random.uniform(0, 5)
    for other in others:
        evening.bring_back(other)
