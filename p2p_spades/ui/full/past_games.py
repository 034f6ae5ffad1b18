"""Saved games: go on with one, look back at it, or put it aside."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING

from p2p_spades.errors import Trouble
from p2p_spades.node import SavedGame, saved_games
from p2p_spades.store import Home
from p2p_spades.table import events as ev
from p2p_spades.ui.full.help import review_pages
from p2p_spades.ui.full.replay import ReplayDialog
from p2p_spades.ui.full.toolkit.canvas import Box
from p2p_spades.ui.full.toolkit.dialogs import Dialog, Message, Pick, Reader, Section
from p2p_spades.ui.full.toolkit.shell import Action, Shell
from p2p_spades.ui.full.toolkit.widgets import Item, Menu, MenuScreen, draw_page
from p2p_spades.ui.streams import in_background
from p2p_spades.view import words
from p2p_spades.view.home import Start, openings_of, score_of, state_of
from p2p_spades.view.sitting import Sitting

if TYPE_CHECKING:
    from p2p_spades.study.replay import Replay


class PastGames(Dialog, MenuScreen):
    floats = False

    def __init__(self, shell: Shell, home: Home, start: Callable[[Start], None]) -> None:
        super().__init__(shell, "Past games")
        self._home = home
        self._start = start
        self._games = saved_games(home)
        self._menu = Menu(self._items)

    def actions(self) -> Sequence[Action]:
        return [
            Action("Enter", "Open", partial(self._menu.press, "Enter")),
            Action("Esc", "Back", self.close),
        ]

    def draw(self, box: Box) -> None:
        page = draw_page(box, self.title, self.actions()).inset(1, 1)
        self._menu.draw(page.middle(100, page.height), 37)

    def _items(self) -> list[Item]:
        def item(game: SavedGame) -> Item:
            label = f"{game.number:>3}  {words.local_time(game.opened)}  {state_of(game)}"
            return Item(label, partial(self._open, game), score_of(game), identity=game.number)

        games = [item(game) for game in reversed(self._games)]
        none = [Item("No games yet. Every game is saved here.")]
        return [*(games or none), Item(""), Item("Go back", self.close)]

    def _open(self, game: SavedGame) -> None:
        if game.problem and not game.is_readable:
            self.shell.open(Message(self.shell, f"Game {game.number}", game.problem))
            return
        offers = list(self._offers(game))
        self.shell.open(Pick(self.shell, f"Game {game.number}", lambda: offers))

    def _offers(self, game: SavedGame) -> Iterator[Item]:
        for opening in openings_of(game):
            yield Item(opening.label, partial(self._start, opening.start))
        yield Item("See the scores, hand by hand", partial(self._read, game, "Scores", self._scores))
        yield Item("Replay it, move by move", partial(self._replay, game))
        yield Item("Review my bids and plays", partial(self._read, game, "Review", self._reviewed))
        if not game.finished:
            yield Item("Bring it back" if game.aside else "Put it aside", partial(self._shelve, game))

    def _replay(self, game: SavedGame) -> None:
        def load() -> "Replay":
            from p2p_spades.study.replay import Replay  # the referee is slow to import
            from p2p_spades.study.saved_figures import story_of_saved

            return Replay(story_of_saved(game))

        async def show() -> None:
            try:
                replay = await in_background(load)
            except Trouble as trouble:
                self.shell.open(Message(self.shell, f"Game {game.number}", str(trouble)))
            else:
                self.shell.open(ReplayDialog(self.shell, f"Game {game.number}: Replay", replay))

        self.shell.spawn(show())

    def _shelve(self, game: SavedGame) -> None:
        try:
            (game.folder.bring_back if game.aside else game.folder.put_aside)()
            self._games = saved_games(self._home)
        except Trouble as trouble:
            self.shell.open(Message(self.shell, "Not saved", str(trouble)))

    def _read(self, game: SavedGame, title: str, tell: Callable[[Sitting], list[Section]]) -> None:
        def work() -> list[Section]:
            from p2p_spades.study.saved_figures import sitting_of_saved  # the referee is slow to import

            try:
                return tell(sitting_of_saved(game))
            except Trouble as trouble:
                return [("Nothing to show", [str(trouble)])]

        reader = Reader(self.shell, f"Game {game.number}: {title}", [("Going over the game…", [])])
        self.shell.open(reader)
        reader.work_out(work)

    def _scores(self, sitting: Sitting) -> list[Section]:
        names = sitting.names

        def lines(scored: ev.HandScored) -> Iterator[str]:
            for side, team in enumerate(words.side_names(scored.game.rules, names)):
                sums = "; ".join(
                    f"{words.line_label(line, names)} {line.points:+}" for line in scored.sheet.lines[side]
                )
                yield f"{team}\t{scored.sheet.scores[side]:>5}   {sums}"

        return [(f"Hand {scored.game.number}", list(lines(scored))) for scored in sitting.scored]

    def _reviewed(self, sitting: Sitting) -> list[Section]:
        return review_pages(sitting.scored, sitting.credit, sitting.names)


def open_tally(shell: Shell, home: Home) -> None:
    def count() -> list[Section]:
        from p2p_spades.study.tally_words import tally_of_home  # the referee is slow to import

        return tally_of_home(home)

    reader = Reader(shell, "The tally", [("Counting…", [])])
    shell.open(reader)
    reader.work_out(count)
