"""Each saved game's summary, kept beside its journals.

Going over a game takes a third of a second, and a family has hundreds. The file is only a shortcut: if it is
missing, damaged, of another version or older than a journal, it is made again.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import asdict, replace
from functools import partial

from p2p_spades.errors import Trouble
from p2p_spades.node import SavedGame
from p2p_spades.node.saved_games import saved_game
from p2p_spades.protocol.audit import trusting
from p2p_spades.protocol.evening import Result
from p2p_spades.store import GameFolder, Home
from p2p_spades.store.cache import read_cache, write_cache
from p2p_spades.store.disk import explained
from p2p_spades.study.statistics import Summary, summary_of
from p2p_spades.study.story import Story, story_of
from p2p_spades.study.tally import tonights
from p2p_spades.view.sitting import Sitting
from p2p_spades.view.view import View

_VERSION = 3
_TWO_DAYS_S = 2 * 24 * 3600


def story_of_saved(game: SavedGame) -> Story:
    return story_of(trusting(game.record()))


def sitting_of_saved(game: SavedGame) -> Sitting:
    """As a watcher saw it, for its score sheets and its review."""
    checked, view = trusting(game.record()), View(lambda _: None)
    if not checked.valid:
        raise Trouble(f"This game's record is not valid: {checked.reason}")
    for event in checked.events:
        view.apply(event)
    if not (view.sitting and view.sitting.scored):
        raise Trouble("No hand of this game was finished.")
    return view.sitting


def summaries(
    games: Sequence[SavedGame], progress: Callable[[int, int], None] | None = None
) -> list[Summary]:
    """Slow the first time, so a front end runs it off its event loop."""
    found = []
    for done, game in enumerate(games, 1):
        if game.is_readable:
            with suppress(Trouble):  # abandoned before it began
                summary = saved_summary(game.folder, partial(_count, game))
                found.append(replace(summary, ended=game.ended or summary.opened))
        if progress:
            progress(done, len(games))
    return found


def tonights_results(home: Home, now: float) -> list[Result]:
    """As the tally has them. Only the games whose files have changed lately are read."""
    with explained("read", home.games_path):
        recent = [each for each in home.games() if each.path.stat().st_mtime > now - _TWO_DAYS_S]
    games = summaries([game for game in map(saved_game, recent) if game.is_over])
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
