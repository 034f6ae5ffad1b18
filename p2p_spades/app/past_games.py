"""Saved games: go on with one, look back at it, or put it aside. And the tally of them all.

Reading a game needs the referee, which is slow to import. So that too is done off the event loop.
"""

from collections.abc import Callable, Collection, Sequence
from functools import partial

from p2p_spades.app.launcher import LendingLauncher, Start
from p2p_spades.app.spellings import spellings
from p2p_spades.app.stack import Page, Stack
from p2p_spades.app.widgets import Button, Paragraph, Run, Widget, sections
from p2p_spades.errors import Trouble
from p2p_spades.node import SavedGame, SavedSeat, Session, saved_games
from p2p_spades.node.saved_evenings import Saved
from p2p_spades.protocol.text import folded
from p2p_spades.store import Home


def resuming(saved: Saved) -> Start:
    return lambda launcher: launcher.resume(saved)


def open_tally(stack: Stack, home: Home) -> None:
    def count() -> list[Widget]:
        from p2p_spades.study.tally_words import tally_of_home

        return sections(tally_of_home(home), are_results=True)

    stack.open(Page("The tally", stack.worked_out(count, list)))


def tally_entry(stack: Stack, home: Home) -> Button:
    """For the computer's home screen and a phone's."""
    show = partial(open_tally, stack, home)
    return Button("The tally", show, "cup", detail="Who has won what", key="T", typed="t")


class PastGames:
    """`going` makes a control's action from the way to a table.

    `shelved` is run once a game has been put aside, or brought back.
    """

    def __init__(
        self, stack: Stack, home: Home, going: Callable[[Start], Run], shelved: Run = lambda: None
    ) -> None:
        self._stack, self._home, self._going, self._shelved = stack, home, going, shelved

    def open(self) -> None:
        games = self._lines(saved_games(self._home))
        joining = [spellings(self._stack, self._home, self._show_the_tally)] if games[1:] else []
        self._stack.open(Page("Past games", lambda: [*games, *joining], is_wide=True))

    def _show_the_tally(self) -> None:
        self._stack.close_all()
        open_tally(self._stack, self._home)

    def _lines(self, games: Sequence[SavedGame]) -> list[Widget]:
        from p2p_spades.view.saved_games import score_of, state_of
        from p2p_spades.view.words import local_time

        def line(game: SavedGame) -> Widget:
            label = f"Game {game.number} · {local_time(game.opened)} · {state_of(game)}"
            number = str(game.number)
            return Button(
                label, partial(self._open_game, game), detail=score_of(game), id=number, typed=number
            )

        return [*map(line, reversed(games))] or [
            Paragraph("No games yet. Every game is saved here.", "quiet")
        ]

    def _open_game(self, game: SavedGame) -> None:
        if game.problem and not game.is_readable:
            raise Trouble(game.problem)
        items = self._items(game)
        self._stack.open(Page(f"Game {game.number}", lambda: items))

    def _items(self, game: SavedGame) -> list[Widget]:
        free = game.free_seats
        items: list[Widget] = [self._resume(game, seat) for seat in free]
        if free and not free[0].practice:
            carry_on = self._going(lambda launcher: launcher.carry_on(free[0]))
            items.append(Button("Carry on from its last score at a new table", carry_on, "resume"))
        items += self._looking_back(game, game.own_names)
        if not game.finished:
            label = "Bring it back" if game.aside else "Put it aside"
            items.append(Button(label, partial(self._shelve, game), "leave"))
        label = "Count it in the tally again" if game.folder.is_left_out else "Leave it out of the tally"
        return [*items, Button(label, partial(self._count_or_not, game), "cup")]

    def _count_or_not(self, game: SavedGame) -> None:
        game.folder.leave_out(is_out=not game.folder.is_left_out)
        self.open()

    def _resume(self, game: SavedGame, seat: SavedSeat) -> Button:
        def resume(launcher: LendingLauncher) -> Session:
            if game.aside:
                game.folder.bring_back()
            return launcher.resume(seat)

        return Button(f"Resume as {seat.name}", self._going(resume), "resume")

    def _looking_back(self, game: SavedGame, own_names: Collection[str]) -> list[Widget]:
        scores = partial(self._read, f"Game {game.number}: Scores", partial(_scores, game))
        review = partial(self._read, f"Game {game.number}: Review", partial(_review, game, own_names))
        return [
            Button("See the scores, hand by hand", scores, "scores"),
            Button("Replay it, move by move", partial(self._replay, game), "last"),
            Button(
                f"Review {'my' if {*own_names} & {*game.names} else 'the'} bids and plays", review, "hint"
            ),
        ]

    def _shelve(self, game: SavedGame) -> None:
        (game.folder.bring_back if game.aside else game.folder.put_aside)()
        self._shelved()
        self.open()

    def _read(self, title: str, work: Callable[[], Sequence[Widget]]) -> None:
        self._stack.open(Page(title, self._stack.worked_out(work, list)))

    def _replay(self, game: SavedGame) -> None:
        from p2p_spades.app.replay import open_replay

        open_replay(self._stack, game)


class OwnPastGames(PastGames):
    """Of one person with a phone. Only the computer resumes a table, and none is replayed in mid-game."""

    def __init__(
        self, stack: Stack, home: Home, going: Callable[[Start], Run], name: str, persons: Collection[bytes]
    ) -> None:
        super().__init__(stack, home, going)
        self._name, self._persons = name, persons

    def open(self) -> None:
        def find() -> list[SavedGame]:
            return [game for game in saved_games(self._home) if self._names_in(game)]

        self._stack.open(Page("My past games", self._stack.worked_out(find, self._lines), is_wide=True))

    def _names_in(self, game: SavedGame) -> set[str]:
        """A finished game is public, so a name will do."""
        own = {seat.name for seat in game.seats if seat.person in self._persons}
        return own or {name for name in game.names if folded(name) == folded(self._name)}

    def _items(self, game: SavedGame) -> list[Widget]:
        scores, *rest = self._looking_back(game, self._names_in(game))
        practice = [seat for seat in game.free_seats if seat.practice and seat.person in self._persons]
        if not (game.is_over or practice):
            return [
                Paragraph("This game is not over. Your seat comes back when the computer resumes it."),
                scores,
            ]
        return [*(self._resume(game, seat) for seat in practice), scores, *rest]


def _scores(game: SavedGame) -> list[Widget]:
    from p2p_spades.app.reading import score_sheets
    from p2p_spades.study.saved_figures import sitting_of_saved

    return score_sheets(sitting_of_saved(game))


def _review(game: SavedGame, own_names: Collection[str]) -> list[Widget]:
    from p2p_spades.app.reading import review
    from p2p_spades.study.saved_figures import sitting_of_saved

    sitting = sitting_of_saved(game)
    sitting.own_names = {*own_names}
    return review(sitting, sitting.scored)
