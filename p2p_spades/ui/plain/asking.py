"""What the prompt asks. A question carries its own answers, so a yes cannot go to any other."""

from typing import NamedTuple

from p2p_spades.engine import Phase
from p2p_spades.table import choices as ch
from p2p_spades.ui.plain.conversation import Conversation, NotNow
from p2p_spades.view.view import View

_TURNS = {
    Phase.BLIND: "Blind or look",
    Phase.DRAWING: "Keep or discard",
    Phase.BIDDING: "Your bid",
    Phase.PASSING: "Your pass",
    Phase.PLAYING: "Your play",
}


class Asked(NamedTuple):
    """`about` tells it from another question with the same words. A `no` of None leaves the table."""

    text: str
    about: object
    yes: ch.Choice | None = None
    no: ch.Choice | None = None


def question(context: Conversation) -> Asked | None:
    """A script cannot have foreseen a take-back, so its next line is not taken for the answer."""
    view = context.view
    if view.asks_nothing:
        return None
    if (take_back := _take_back(view)) and not context.console.scripted:
        return take_back
    if view.turn and view.sitting and not view.sitting.on_autoplay:
        return Asked(_TURNS[view.turn.game.hand.phase], view.turn)
    if view.coaching and view.coaching.go_on:
        return Asked(f"{view.coaching.go_on}? yes or no", view.coaching, ch.Accept())
    if view.must_agree and view.lobby:
        return Asked("Agree? yes or no", view.lobby.proposal, ch.Accept(), ch.Decline())
    if view.knocking and view.may(ch.Admit(view.knocking[0])):
        return _knock(view, view.knocking[0])
    if view.ending:
        return Asked(f"Type {'rematch, ' if view.may(ch.Rematch()) else ''}review or quit", view.ending)
    return None


def answer(context: Conversation, yes: bool) -> None:
    """While the prompt asks for something else, a yes or a no counts only if it can mean one thing."""
    view, asked = context.view, question(context)
    if asked is None or asked.yes is None:
        others = [*filter(None, [_take_back(view)]), *(_knock(view, name) for name in view.knocking)]
        if not others:
            raise NotNow("Nothing needs a yes or a no now.")
        if others[1:]:
            raise NotNow(f"Say which. Type admit or refuse, and a name: {', '.join(view.knocking)}.")
        [asked] = others
    if choice := asked.yes if yes else asked.no:
        view.choose(choice)
    else:
        context.visit.end()


def _take_back(view: View) -> Asked | None:
    if not (view.people.take_back and view.may(ch.AnswerTakeBack(True))):
        return None
    text = f"Let {view.names[view.people.take_back.seat]} take it back? yes or no"
    return Asked(text, view.people.take_back, ch.AnswerTakeBack(True), ch.AnswerTakeBack(False))


def _knock(view: View, name: str) -> Asked:
    return Asked(f"Let {name} in? yes or no", view.knocks[name], ch.Admit(name), ch.TurnAway(name))
