"""From what a player typed after `join`, or from nothing, to the table to knock at."""

import argparse
import asyncio
from collections.abc import Callable, Iterable
from contextlib import suppress

from p2p_spades.app.nearby import CURE_AFTER_S, HEAR_ALL_S, describe_table
from p2p_spades.cli import chosen, terminal
from p2p_spades.cli.exits import WrongUsage, run_async
from p2p_spades.engine.refusals import quote
from p2p_spades.engine.wording import listed
from p2p_spades.errors import PROGRAM, Trouble
from p2p_spades.net import Address, Finder, Sighting, likeliest_cure, one_a_table, resolve
from p2p_spades.net.address import is_numeric
from p2p_spades.protocol.text import folded, tidy

NAME_PATIENCE_S = 10.0


def find_table(args: argparse.Namespace) -> Sighting | Address:
    bind, where = chosen.bind_from(args), tidy(args.where or "")
    if _is_an_address(where):
        try:
            return Address.parse(where.casefold().replace("localhost", "127.0.0.1"))
        except ValueError as error:
            raise WrongUsage(f"{error}.") from None
    found = run_async(_named(where, bind) if where else _any(bind, patient=chosen.person_present(args)))
    return found if isinstance(found, Address) else _choose(found, args)


def _is_an_address(where: str) -> bool:
    host = where.partition(":")[0]
    is_dotted = "." in host and host.replace(".", "").isdecimal()
    return is_dotted or host.casefold() == "localhost" or is_numeric(where.strip("[").partition("]")[0])


def _called(name: str, sightings: Iterable[Sighting]) -> list[Sighting]:
    """By the table's own name, or failing that by a player's."""
    tables, name = one_a_table(sightings), folded(name).removesuffix("'s table")
    return [table for table in tables if folded(table.announcement.name) == name] or [
        table for table in tables if name in map(folded, table.announcement.players)
    ]


async def _hear(
    finder: Finder, wanted: Callable[[], list[Sighting]], seconds: float | None
) -> list[Sighting]:
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            while not wanted():
                await finder.changed()
    return wanted()


async def _any(bind: str | None, *, patient: bool) -> list[Sighting]:
    async with Finder(bind) as finder:
        await asyncio.sleep(HEAR_ALL_S)
        if patient and not finder.sightings:
            terminal.remark(f"Looking for a table. One player opens it with `{PROGRAM} host`.")
        if tables := await _hear(finder, lambda: one_a_table(finder.sightings), CURE_AFTER_S - HEAR_ALL_S):
            return tables
        silence = f"No table was found in {CURE_AFTER_S:g} s. Is one hosted? {likeliest_cure(bind)}"
        if not patient:
            raise Trouble(silence)
        terminal.remark(f"{silence}\nStill looking. Ctrl-C gives up.")
        return await _hear(finder, lambda: one_a_table(finder.sightings), None)


async def _named(name: str, bind: str | None) -> list[Sighting] | Address:
    async with Finder(bind) as finder:
        await asyncio.sleep(HEAR_ALL_S)
        if tables := _called(name, finder.sightings):
            return tables
        with suppress(Trouble):
            return await resolve(name, bind)
        if tables := await _hear(
            finder, lambda: _called(name, finder.sightings), NAME_PATIENCE_S - HEAR_ALL_S
        ):
            return tables
        others = [quote(table.announcement.name) for table in one_a_table(finder.sightings)]
    advice = f"Nearby: {listed(others)}." if others else f"Is it hosted? {likeliest_cure(bind)}"
    raise Trouble(f"No table or machine called {quote(name)} was found in {NAME_PATIENCE_S:g} s. {advice}")


def _choose(tables: list[Sighting], args: argparse.Namespace) -> Sighting:
    if len(tables) == 1:
        return tables[0]
    described = [describe_table(table) for table in tables]
    fitting = [each for each in tables if (each.announcement.stage == "playing") == args.watch]
    if chosen.may_ask(args):
        if (picked := terminal.pick("Which table?", described)) is not None:
            return tables[picked]
    elif len(fitting) == 1:
        return fitting[0]
    raise Trouble(
        "\n  ".join(["Several tables are nearby. Give the name or the address of one:", *described])
    )
