"""What a home screen offers to somebody who wants to learn. The tables are imported only once chosen."""

from p2p_spades.bots import DEFAULT_LEVEL
from p2p_spades.errors import PROGRAM, Trouble
from p2p_spades.node import Launcher, SavedGame, Session
from p2p_spades.node.saved_games import MOST_OFFERED, saved_game
from p2p_spades.store import Home

NEWCOMERS_LEVEL = "steady"


def lessons(launcher: Launcher, first: int = 1) -> Session:
    from p2p_spades.study.teaching.tutor import Tutor

    return Tutor(launcher, first)


def same_cards(launcher: Launcher) -> Session:
    from p2p_spades.study.teaching.same_cards import SameCards

    if (game := last_practice(launcher.home)) is None:
        raise Trouble(f"No hand of practice has been finished yet. `{PROGRAM} solo` starts one.")
    return SameCards(launcher, game)


FOR_PEOPLE_ONLY = (lessons, same_cards)


def practice_level(home: Home, usual: str) -> str:
    """Gentler than the usual one for somebody who has neither played here nor chosen a level."""
    is_new = home.settings().bot_level is None and not home.games()
    return NEWCOMERS_LEVEL if is_new and usual == DEFAULT_LEVEL else usual


def can_deal_again(home: Home) -> bool:
    """The record of a game for two does not show the discarded cards."""
    game = last_practice(home)
    return game is not None and len(game.names) > 2


def last_practice(home: Home) -> SavedGame | None:
    """Among the latest few, as the home screen must not wait for every journal to be read."""
    latest = map(saved_game, reversed(home.games()[-MOST_OFFERED:]))
    games = (game for game in latest if any(game.scores))
    return next((game for game in games if any(seat.practice for seat in game.seats)), None)
