"""Reading what follows a command's word."""

from collections.abc import Sequence

from p2p_spades.engine.refusals import either
from p2p_spades.errors import Trouble
from p2p_spades.protocol.text import NICKNAMES
from p2p_spades.ui.plain.conversation import Conversation


def matching(rest: str, options: Sequence[str]) -> list[str]:
    """In any letter case: the whole word, or failing that its first letters."""
    typed = rest.casefold()
    return [each for each in options if each.casefold() == typed] or [
        each for each in options if typed and each.casefold().startswith(typed)
    ]


def one_of(rest: str, options: Sequence[str], what: str) -> str:
    found = matching(rest, options)
    if len(found) != 1:
        raise Trouble(f"Say which {what}: {either(options)}.")
    return found[0]


def switch(rest: str) -> bool:
    return one_of(rest or "on", ("on", "off"), "way") == "on"


def seat_named(context: Conversation, rest: str) -> int:
    context.at_a_table()
    names = context.view.names
    if matching(rest, list(NICKNAMES)) and not matching(rest, names):  # as entries and scripts know a bot
        names = [each.name if each else "" for each in context.view.occupants]
    numbers = [str(seat) for seat in range(len(names))]
    chosen = one_of(rest, [*numbers, *filter(None, names)], "seat, by number or name")
    return int(chosen) if chosen in numbers else names.index(chosen)


def watcher_named(context: Conversation, rest: str) -> str:
    """A name that is not known here is left for the table to judge."""
    found = matching(rest, context.view.people.watchers)
    return found[0] if len(found) == 1 else rest
