"""Each saved game's summary, kept beside its journals.

Going over a game takes a third of a second, and a family has hundreds. The file is only a shortcut: if it is
missing, damaged, of another version or older than a journal, it is made again.
"""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict, replace
from functools import partial

from p2p_spades.engine.refusals import did_you_mean, quote
from p2p_spades.errors import Trouble
from p2p_spades.node import SavedGame
from p2p_spades.node.saved_games import saved_game, saved_games
from p2p_spades.protocol.audit import trusting
from p2p_spades.protocol.evening import Result
from p2p_spades.protocol.text import folded
from p2p_spades.store import GameFolder, Home
from p2p_spades.store.cache import read_cache, write_cache
from p2p_spades.store.disk import explained
from p2p_spades.study.statistics import Summary, as_a_bot, summary_of
from p2p_spades.study.story import Story, story_of
from p2p_spades.study.tally import apart, tonights
from p2p_spades.view.sitting import Sitting
from p2p_spades.view.view import View

_VERSION = 5
_TWO_DAYS_S = 2 * 24 * 3600


def story_of_saved(game: SavedGame) -> Story:
    return story_of(trusting(game.record()))


def sitting_of_saved(game: SavedGame) -> Sitting:
    """As a watcher saw it, for its score sheets and its review."""
    checked, view = trusting(game.record()), View.of_an_onlooker()
    if not checked.valid:
        raise Trouble(f"This game's record is not valid: {checked.reason}")
    for event in checked.events:
        view.apply(event)
    if not (view.sitting and view.sitting.scored):
        raise Trouble("No hand of this game was finished.")
    return view.sitting


def summaries(
    home: Home, progress: Callable[[int, int], None] | None = None, games: Sequence[SavedGame] | None = None
) -> list[Summary]:
    """Of all but those left out. Slow the first time, so a front end runs it off its event loop."""
    found, games = [], saved_games(home) if games is None else games
    spellings = {folded(name): into for name, into in home.settings().spellings.items()}
    for done, game in enumerate(games, 1):
        if game.is_readable and not game.folder.is_left_out:
            with suppress(Trouble):  # abandoned before it began
                found.append(_as_it_counts(game, spellings))
        if progress:
            progress(done, len(games))
    return found


def _as_it_counts(game: SavedGame, spellings: Mapping[str, str]) -> Summary:
    summary = saved_summary(game.folder, partial(_count, game))
    joined = Counter(folded(spellings.get(folded(name), name)) for name in summary.people)

    def spell(name: str) -> str:
        into = spellings.get(folded(name), name)  # unless that would make two who played together one
        return as_a_bot(name) if name in game.never_played else name if joined[folded(into)] > 1 else into

    return replace(summary.renamed(spell), ended=game.ended or summary.opened, is_practice=game.is_practice)


def people_of(home: Home) -> list[str]:
    spelt = {folded(name): name for game in reversed(summaries(home)) for name in game.people}
    return sorted(spelt.values(), key=folded)


def join_names(home: Home, name: str, into: str) -> None:
    people = {folded(each): each for each in people_of(home)}
    for each in (name, into):
        if folded(each) not in people:
            raise Trouble(f"The tally has nobody called {quote(each)}. {did_you_mean(each, people.values())}")
    if folded(name) == folded(into):
        raise Trouble("Those are one name already, as letter case does not matter.")
    for game in summaries(home):
        if {folded(name), folded(into)} <= {*map(folded, game.people)}:
            raise Trouble(f"{name} and {into} both played in game {game.number}, so they are two people.")
    home.spell(people[folded(name)], people[folded(into)])


def tonights_results(home: Home, now: float) -> list[Result]:
    """As the tally has them. Only the games whose files have changed lately are read."""
    with explained("read", home.games_path):
        recent = [each for each in home.games() if each.path.stat().st_mtime > now - _TWO_DAYS_S]
    games, _ = apart(summaries(home, games=[game for game in map(saved_game, recent) if game.is_over]))
    return [game.result for game in tonights(games, now) if game.sides]


def saved_summary(folder: GameFolder, count: Callable[[], Summary]) -> Summary:
    path = folder.path / "figures.json"
    with explained("read", folder.path):
        stamp = [_VERSION, *(each.stat().st_size for each in folder.files)]
    if (kept := read_cache(path)) and kept["stamp"] == stamp:
        summary = Summary.from_json(kept["summary"])
    else:
        summary = count()
        write_cache(path, {"stamp": stamp, "summary": asdict(summary)})
    return replace(summary, number=folder.number, table=folder.table.hex())


def _count(game: SavedGame) -> Summary:
    return summary_of(story_of_saved(game))
