"""Saved games: go on with one, look back at it, or put it aside. And the tally of them all.

Reading a game needs the referee, which is slow to import. So that too is done off the event loop.
"""

from collections.abc import Callable, Sequence
from functools import partial

from p2p_spades.app.launcher import LendingLauncher, Start
from p2p_spades.app.stack import Page, Stack
from p2p_spades.app.widgets import Button, Paragraph, Run, Widget, sections
from p2p_spades.errors import Trouble
from p2p_spades.node import SavedGame, SavedSeat, Session, saved_games
from p2p_spades.store import Home

READING = "Reading what was played…"


def resuming(seat: SavedSeat) -> Start:
    return lambda launcher: launcher.resume(seat)


class PastGames:
    """`going` makes a control's action from the way to a table."""

    def __init__(self, stack: Stack, home: Home, going: Callable[[Start], Run]) -> None:
        self._stack, self._home, self._going = stack, home, going

    def open(self) -> None:
        from p2p_spades.view.saved_games import score_of, state_of
        from p2p_spades.view.words import local_time

        def line(game: SavedGame) -> Widget:
            label = f"Game {game.number} · {local_time(game.opened)} · {state_of(game)}"
            number = str(game.number)
            return Button(
                label, partial(self._open_game, game), detail=score_of(game), id=number, typed=number
            )

        games = [line(game) for game in reversed(saved_games(self._home))]
        none = [Paragraph("No games yet. Every game is saved here.", "quiet")]
        self._stack.open(Page("Past games", lambda: games or none, is_wide=True))

    def open_tally(self) -> None:
        def count() -> list[Widget]:
            from p2p_spades.study.tally_words import tally_of_home

            return sections(tally_of_home(self._home), are_results=True)

        self._read("The tally", count)

    def _open_game(self, game: SavedGame) -> None:
        if game.problem and not game.is_readable:
            raise Trouble(game.problem)

        def resume(seat: SavedSeat, launcher: LendingLauncher) -> Session:
            if game.aside:
                game.folder.bring_back()
            return launcher.resume(seat)

        title, free = f"Game {game.number}", game.free_seats
        items = [
            Button(f"Resume as {seat.name}", self._going(partial(resume, seat)), "resume") for seat in free
        ]
        if free and not free[0].practice:
            carry_on = self._going(lambda launcher: launcher.carry_on(free[0]))
            items.append(Button("Carry on from its last score at a new table", carry_on, "resume"))
        scores = partial(self._read, f"{title}: Scores", partial(_scores, game))
        review = partial(self._read, f"{title}: Review", partial(_review, game))
        items += [
            Button("See the scores, hand by hand", scores, "scores"),
            Button("Replay it, move by move", partial(self._replay, game), "last"),
            Button("Review my bids and plays", review, "hint"),
        ]
        if not game.finished:
            label = "Bring it back" if game.aside else "Put it aside"
            items.append(Button(label, partial(self._shelve, game), "leave"))
        self._stack.open(Page(title, lambda: items))

    def _shelve(self, game: SavedGame) -> None:
        (game.folder.bring_back if game.aside else game.folder.put_aside)()
        self.open()

    def _read(self, title: str, work: Callable[[], Sequence[Widget]]) -> None:
        self._stack.open(Page(title, self._stack.worked_out(READING, work, list)))

    def _replay(self, game: SavedGame) -> None:
        from p2p_spades.app.replay import open_replay

        open_replay(self._stack, game, READING)


def _scores(game: SavedGame) -> list[Widget]:
    from p2p_spades.app.reading import score_sheets
    from p2p_spades.study.saved_figures import sitting_of_saved

    return score_sheets(sitting_of_saved(game))


def _review(game: SavedGame) -> list[Widget]:
    from p2p_spades.app.reading import review
    from p2p_spades.study.saved_figures import sitting_of_saved

    sitting = sitting_of_saved(game)
    return review(sitting, sitting.scored)
