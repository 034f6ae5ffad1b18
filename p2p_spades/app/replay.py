"""A past game, move by move, with every hand open."""

from functools import partial

from p2p_spades.app.stack import Page, Stack
from p2p_spades.app.widgets import Button, Paragraph, Picture, Select, Widget, prose
from p2p_spades.node import SavedGame
from p2p_spades.study.replay import Replay
from p2p_spades.study.saved_figures import story_of_saved
from p2p_spades.view import game_text, snapshot, words
from p2p_spades.view.sitting import book_on_show


def open_replay(stack: Stack, game: SavedGame) -> None:
    loaded: list[Replay] = []

    def load() -> Replay:
        loaded.append(Replay(story_of_saved(game)))
        return loaded[0]

    body = stack.worked_out(load, _frame)
    stack.open(
        Page(f"Game {game.number}: Replay", body, lambda: _steps(*loaded) if loaded else [], is_tall=True)
    )


def _steps(replay: Replay) -> list[Widget]:
    hands = {str(number): number for number in replay.hands}
    return [
        Select("Hand", hands, str(replay.frame.game.number), replay.go_to_hand, key="G H"),
        Button("Book before", partial(replay.step, -1, "book"), key="Up", short="Book -"),
        Button("Earlier", partial(replay.step, -1), key="Left"),
        Button("Next book", partial(replay.step, 1, "book"), key="Down", short="Book +"),
        Button("Next move", partial(replay.step, 1), is_main=True, key="Right", short="Next"),
    ]


def _frame(replay: Replay) -> list[Widget]:
    (score, *lines), frame = replay.lines(with_holdings=False), replay.frame
    rules = frame.game.rules
    hands = [
        Picture(
            "spread",
            {"label": label, "cards": [snapshot.card(rules, each) for each in held]},
            [words.marking_spades(f"{label}\t{game_text.holding(rules, held) or 'no cards'}", rules)],
        )
        for label, held in frame.holdings
    ]
    book = snapshot.book(rules, book_on_show(frame.game), frame.chapter.names, 0)
    return [
        Paragraph(score, "quiet"),
        *hands,
        *([Picture("cards", {"cards": book})] if book else []),
        *prose(lines),
    ]
