"""A yes counts for one proposal, so whoever gave it is asked again about the next, however alike they are."""

from p2p_spades.table import choices as ch
from p2p_spades.view.questions import answer, open_question
from p2p_spades.view.view import View


def is_asked_after_agreeing(table, change):
    """Bob has the view. Cy has yet to agree when `change` happens."""
    view, bob = View(table["Bob"].choose), table["Bob"]

    def question():
        while bob.events:
            view.apply(bob.events.pop(0))
        return open_question(view)

    asked = question()
    answer(view, asked, asked.yes)
    assert question() is None
    change()
    return question() is not None


def test_when_the_calling_off_of_a_start_was_not_heard(table):
    table.open(me="Bob")
    table["Cy"].is_up = False
    table.does("Ann", ch.Start())

    def ann_starts_again():
        table.room.cut = {frozenset((table["Ann"], table["Bob"]))}
        table.does("Ann", ch.Decline(), ch.Start())
        table.reconnect()

    assert is_asked_after_agreeing(table, ann_starts_again)


def test_not_when_somebody_goes_missing(table):
    table.open(me="Bob")
    table["Cy"].is_up = False
    table.does("Ann", ch.Start())
    assert not is_asked_after_agreeing(table, lambda: table.vanish("Cy"))
