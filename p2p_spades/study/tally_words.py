"""The tally as sections of text, for every front end. A tab in a line starts its second column."""

from collections.abc import Iterable, Iterator, Sequence

from p2p_spades.engine.wording import counted
from p2p_spades.errors import Trouble
from p2p_spades.node import worker
from p2p_spades.protocol.evening import Wins
from p2p_spades.store import Home
from p2p_spades.study.saved_figures import summaries
from p2p_spades.study.statistics import Figures, Summary, shown
from p2p_spades.study.tally import Tally, apart, tally_of, tonights
from p2p_spades.view import words

NOTHING_YET = "No game at a table has been played to its end yet."


def tally_of_home(home: Home) -> list[tuple[str, list[str]]]:
    """Slow the first time, so a front end runs it off its event loop."""
    try:
        return tally_sections(summaries(home), worker.now())
    except Trouble as trouble:
        return [("The games cannot be read", [str(trouble)])]


def tally_sections(games: Sequence[Summary], now: float) -> list[tuple[str, list[str]]]:
    """Each is a heading and its lines."""
    at_a_table, practice = apart(games)
    ever, tonight, practised = map(tally_of, (at_a_table, tonights(at_a_table, now), practice))
    beside = [next(_sections("Practice, which does not count", practised))] if practised.games else []
    if not ever.games:
        return [("The tally", [NOTHING_YET]), *beside]
    if tonight == ever:
        return [*_sections("Tonight, and all time", ever), *beside]
    return [*(_sections("Tonight", tonight) if tonight.games else ()), *_sections("All time", ever), *beside]


def _sections(period: str, tally: Tally) -> Iterator[tuple[str, list[str]]]:
    people = [
        f"{name}\t{_record(results)}{_nils(tally.figures.get(name))}"
        for name, results in tally.people.items()
    ]
    partnerships = [f"{_names(names)}\t{_record(results)}" for names, results in tally.partnerships.items()]
    meetings = [
        f"{first} against {second}\t{first} won {won}, {second} won {lost}"
        for (first, second), (_, won, lost) in tally.head_to_head.items()
    ]
    hands = [
        f"{_names(hand.names)}\t{hand.points} points, in hand {hand.number} of game {game.number}"
        for game, hand in tally.best_hands
    ]
    yield f"{period}: {counted(tally.games, 'game')}", people
    parts = {"partnerships": partnerships, "head to head": meetings, "best hands": hands}
    yield from ((f"{period}: {part}", lines) for part, lines in parts.items() if lines)


def _names(names: Iterable[str]) -> str:
    return words.listed(map(shown, names))


def _record(results: Wins) -> str:
    parts = [f"won {results.won} of {results.games}"]
    if results.streak > 1:
        parts.append(f"the last {results.streak} in a row")
    if results.longest_streak > max(results.streak, 1):
        parts.append(f"once {results.longest_streak} in a row")
    return ", ".join(parts)


def _nils(figures: Figures | None) -> str:
    return f"; made {figures.nils_made} of {counted(figures.nils, 'nil')}" if figures and figures.nils else ""
