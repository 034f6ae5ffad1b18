"""Who is in a tournament, and with whom. Each function gives a new value, or raises `Trouble`."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from p2p_spades.engine import Rules
from p2p_spades.errors import Trouble
from p2p_spades.protocol.text import NICKNAMES, unique_name
from p2p_spades.tournament.event import MAX_PEOPLE, MAX_TEAMS, Entrant, Team, Tournament

_BOTS = (
    "Ada Ben Cal Dot Eli Fay Gil Hal Ivy Jon Kit Lou Mae Ned Ola Pat Quin "
    "Rex Sal Tex Una Val Wes Xan Yul Zed Ace Bea Cam Dex Eve Fox Gem"
)
BOT_NAMES = tuple(f"{name}-bot" for name in _BOTS.split())
_BEGUN = "The tournament has begun, so that cannot change."


def check_rules(rules: Rules) -> Rules:
    if len(rules.sides) != 2:
        raise Trouble("A tournament needs two sides at a table. Play with partners, or two-handed.")
    return rules


def set_up(event: Tournament, **changes: object) -> Tournament:
    if event.has_begun:
        raise Trouble(_BEGUN)
    event = replace(event, **changes)  # type: ignore[arg-type]
    check_rules(event.rules)
    return event


def free_name(event: Tournament, name: str) -> str:
    taken = [each.name for each in event.entrants]
    return unique_name(name, [*taken, *BOT_NAMES, *NICKNAMES, *NICKNAMES.values()])


def enter(event: Tournament, name: str, person: bytes) -> Tournament:
    if len(event.people) >= MAX_PEOPLE:
        raise Trouble(
            f"A tournament has room for {MAX_PEOPLE} people, and this one is full. You can still watch."
        )
    return replace(event, spare=(*event.spare, Entrant(free_name(event, name), person)))


def add_bots(event: Tournament, count: int = 1) -> Tournament:
    for _ in range(count):
        if len(event.entrants) >= event.size * event.team_size:
            raise Trouble(f"All {event.size} teams are full.")
        event = replace(event, spare=(*event.spare, _new_bot(event)))
    return event


def leave(event: Tournament, entrant: Entrant) -> Tournament:
    if entrant not in event.spare:
        raise Trouble(
            f"{entrant.name} is in a team. The organiser can replace a player, or withdraw the team."
        )
    return replace(event, spare=tuple(each for each in event.spare if each != entrant))


def ask_partner(event: Tournament, entrant: Entrant, name: str) -> Tournament:
    """Two who have asked each other are a pair. No name takes the wish back."""
    return replace(
        event, spare=tuple(replace(each, wants=name) if each == entrant else each for each in event.spare)
    )


def pairs(event: Tournament) -> list[tuple[Entrant, Entrant]]:
    spare = event.spare if event.team_size == 2 else ()
    return [
        (first, second)
        for at, first in enumerate(spare)
        for second in spare[at + 1 :]
        if (first.wants, second.wants) == (second.name, first.name)
    ]


def start(event: Tournament, random: Random) -> Tournament:
    """People come before bots, and earlier ones before later. The rest stay spare."""
    if event.has_begun:
        raise Trouble(_BEGUN)
    paired = [each for pair in pairs(event) for each in pair]
    in_order = sorted(event.spare, key=lambda each: (each not in paired, not each.person))
    playing = [*paired, *in_order[len(paired) :]][: event.size * event.team_size]
    if len(playing) <= event.team_size:
        raise Trouble("A tournament needs two teams. Wait for more people, or enter some bots.")
    singles = playing[len(paired) :]
    drawn = sorted(random.sample(singles, len(singles)), key=lambda each: not each.person)
    lined_up, size = [*playing[: len(paired)], *drawn], event.team_size
    teams = [_team(event, lined_up[at : at + size]) for at in range(0, len(lined_up), size)]
    spare = tuple(each for each in event.spare if each.person and each not in playing)
    return replace(event, teams=(*random.sample(teams, len(teams)),), spare=spare)


def late_teams(event: Tournament) -> list[Sequence[Entrant]]:
    """Those that could be admitted now: the pairs, the others two by two, and an odd one with a bot."""
    if not event.has_begun or len(event.teams) >= MAX_TEAMS or any(each.is_over for each in event.games):
        return []
    paired, size = pairs(event), event.team_size
    singles = [each for each in event.spare if not any(each in pair for pair in paired)]
    return [*paired, *(singles[at : at + size] for at in range(0, len(singles), size))]


def admit(event: Tournament, players: Sequence[Entrant]) -> Tournament:
    if [*players] not in map(list, late_teams(event)):
        raise Trouble(f"A late team can come in only before the first result, and up to {MAX_TEAMS} teams.")
    spare = tuple(each for each in event.spare if each not in players)
    return replace(event, teams=(*event.teams, _team(event, players)), spare=spare)


def substitute(event: Tournament, old: Entrant, new: Entrant | None) -> Tournament:
    """With a bot, if nobody is given. A person who is replaced becomes spare, and so can come back."""
    if event.team_of(old) is None or (new and new not in event.spare):
        raise Trouble("Name a player of a team, and somebody who is in none.")
    heir = replace(new, wants="") if new else _new_bot(event)
    teams = [
        replace(team, players=tuple(heir if each == old else each for each in team.players))
        for team in event.teams
    ]
    spare = [*(each for each in event.spare if each != new), *([old] if old.person else [])]
    return replace(event, teams=(*teams,), spare=(*spare,))


def _team(event: Tournament, players: Sequence[Entrant]) -> Team:
    bots = [_new_bot(event)] if len(players) < event.team_size else []
    return Team((*(replace(each, wants="") for each in players), *bots))


def _new_bot(event: Tournament) -> Entrant:
    return Entrant(next(name for name in BOT_NAMES if not event.called(name)))
