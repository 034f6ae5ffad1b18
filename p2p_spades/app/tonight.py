"""The evening round a table, for its menu: who waits, tonight's score, and the tally."""

from functools import partial

from p2p_spades.app.past_games import open_tally
from p2p_spades.app.stack import Page, Stack
from p2p_spades.app.widgets import Button, Heading, Paragraph, Term, Widget
from p2p_spades.node import worker
from p2p_spades.protocol.evening import Wins, score_of
from p2p_spades.store import Home
from p2p_spades.view import evening, words
from p2p_spades.view.view import View

Score = tuple[tuple[str, Wins], ...]


def score_terms(score: Score) -> list[Widget]:
    return (
        [Heading("Tonight"), *(Term(*row, is_result=True) for row in evening.score_rows(score))]
        if score
        else []
    )


def evening_entries(stack: Stack, home: Home, view: View) -> list[Button]:
    def count() -> Score:
        from p2p_spades.study.saved_figures import tonights_results

        return view.lobby.score if view.lobby else (*score_of(tonights_results(home, worker.now())).items(),)

    def show(score: Score) -> list[Widget]:
        none = [Paragraph("No game has been played to its end tonight.", "quiet")]
        return [Paragraph(words.line_words(view.line), "main"), *(score_terms(score) or none)]

    def open_tonight() -> None:
        stack.open(Page("The line, and tonight's score", stack.worked_out(count, show)))

    return [
        Button("The line, and tonight's score", open_tonight, "people"),
        Button("The tally", partial(open_tally, stack, home), "cup"),
    ]
