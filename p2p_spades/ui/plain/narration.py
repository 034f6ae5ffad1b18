"""What to print for an event: its sentence, and what can be typed in answer.

Each function is given the view as it stood before the event. History that is given again is passed over, and
the table as it now stands is shown at its end.
"""

from collections.abc import Iterable
from dataclasses import replace

from p2p_spades.engine import Phase
from p2p_spades.engine.refusals import either
from p2p_spades.engine.wording import counted
from p2p_spades.table import choices as ch
from p2p_spades.table import events as ev
from p2p_spades.ui.plain import descriptions
from p2p_spades.ui.plain.commands import COMMANDS
from p2p_spades.view import evening, game_text, prompts, rules_text, sentences, words
from p2p_spades.view.chart import running_score
from p2p_spades.view.coaching import Coaching, Rehearsing
from p2p_spades.view.questions import Question, question_about
from p2p_spades.view.sitting import People, Sitting
from p2p_spades.view.view import View, is_newly_proposed


def tell(event: ev.Event, before: View) -> list[str]:
    if before.replaying and isinstance(event, ev.OfThePlay):
        return []
    if before.sitting and before.sitting.claim and isinstance(event, ev.CardPlayed | ev.BookTaken):
        return []
    match event:
        case ev.Said(name, text):
            return [f"{name} says: {text}"]
        case ev.Listening(addresses) if before.lobby and before.lobby.hosting:
            return _invitation(addresses)
        case ev.Awaiting():
            return _new_deal(event, before)
        case ev.Lobby():
            return _lobby(event, before)
        case Rehearsing(title=title):
            return ["", title]
        case Coaching(text):
            return [text]
        case ev.Seated():
            return _seated(event, before)
        case ev.Away(seat) if before.occupants and _has_paused(before, seat):
            return []
        case ev.NoQuorum(True) if before.people.paused:
            return []
    said = sentences.sentence(event, before.names, before.seat)
    if said and not before.asks_nothing:
        said = _with_answers(said, event, before)
    lines = [said] if said else []
    if isinstance(event, ev.Over | ev.Cheat):
        chart = running_score(before.sitting) if before.sitting and len(before.sitting.scored) > 1 else None
        ran = ["How the score ran:", *game_text.indented(side.words for side in chart.sides)] if chart else []
        return [*ran, *lines, f"The record is at {event.record}"]
    return _around(event, lines, before.sitting) if before.sitting else lines


def _has_paused(view: View, seat: int) -> bool:
    """A bot goes with whoever runs it."""
    occupant = view.occupants[seat]
    return bool(
        occupant and (occupant.runner or occupant.name) in [view.names[at] for at in view.people.paused]
    )


def claim_offer(turn: ev.Turn, view: View) -> list[str]:
    """Given the view once it has the turn."""
    question = question_about(view, turn)
    return [f"{question.text} {_how_to_answer(question, view)}"] if question else []


def _around(event: ev.Event, said: list[str], sitting: Sitting) -> list[str]:
    names = sitting.names
    match event:
        case ev.Drawn(draw, phrase):
            check = f"Check phrase: {phrase}. Everyone at the table should see the same."
            return [*([] if sitting.is_on_one_computer else [check]), *game_text.draw(draw, names), *said]
        case ev.BidMade(_, _, game) if said and game.hand.phase is Phase.PLAYING and game.rules.has_partners:
            totals = [game.tally(side)[1] for side in (0, 1)]
            teams = zip(words.side_names(game.rules, names), totals, strict=True)
            return [*said, " ".join(f"{team} need {counted(total, 'book')}." for team, total in teams), ""]
        case ev.Dealt() if pair := words.latest_pair(event, sitting.dealt):
            return [pair]
        case ev.BookTaken() | ev.Claimed() | ev.ThrownIn():
            return [*said, ""]
        case ev.HandScored():
            return [*descriptions.sheet(event, names), ""]
    return said


def _new_deal(event: ev.Awaiting, before: View) -> list[str]:
    if event.step is not ev.Step.SHUFFLE or event.game is None:
        return []
    shuffles = "You shuffle" if event.seat == before.seat else f"{before.names[event.seat]} shuffles"
    cuts = "and the other cuts" if event.game.rules.players == 2 else "and the others cut"
    return [f"Hand {event.game.number}. {shuffles}, {cuts}."]


def _with_answers(said: str, event: ev.Event, before: View) -> str:
    match event:
        case ev.TableFull(occupants, available):
            asks = [f", or ask {seat} for {occupants[seat].shown_name}'s seat" for seat in available]
            return f"{said} Type watch{''.join(asks)}. To wait in line for the next game, type wait."
        case ev.Reseated(seat) if seat == before.seat and question_about(before, event):
            return f"{said} To have it back, type ask {seat}."
        case ev.AutoplayChanged(before.seat, by_vote=True):
            return f"{said} To play for yourself, type auto off."
        case ev.Reseated() | ev.AutoplayChanged():
            return said
        case ev.Away(seat) if before.why_not(ch.VoteReseat(seat)):
            return said  # the reason comes with the word that there is no quorum
    question = question_about(before, event)
    return f"{question.text} {_how_to_answer(question, before)}".rstrip() if question else said


def _how_to_answer(question: Question, view: View) -> str:
    if isinstance(question.about, ev.TakeBackAsked):
        return "Agree? Type yes or no."
    if isinstance(question.about, ev.Knock) and question.yes and not view.knocks:
        return "Let them in? Type yes or no."
    if isinstance(question.about, ev.Knock):  # a bare yes or no may be about somebody else
        admit = f"To let them in, type admit {question.about.name}. " if question.yes else ""
        return f"{admit}To turn them away, type refuse {question.about.name}."
    offers = filter(None, (question.yes, question.no, question.other))
    return " ".join(f"To {label[0].lower()}{label[1:]}, type {_typed(choice)}." for label, choice in offers)


def _typed(choice: ch.Choice) -> str:
    match choice:
        case ch.VoteReseat(seat, to):
            return f"vote {seat} for {to}" if to else f"vote {seat}"
        case ch.CarryOn(forfeit=True):
            return "forfeit"
        case ch.AllowSeat(yes=False):
            return "allow no"
        case ch.KeepWaiting(seat):
            return f"veto {seat}"
        case ch.RefuseSeat(name):
            return f"refuse {name}"
        case ch.HandOver(seat, to):
            return f"give {seat} to {to}"
    return next(word for word, command in COMMANDS.items() if command.makes is type(choice))


def _invitation(addresses: tuple[str, ...]) -> list[str]:
    if not addresses:
        return []
    others = f" (or at {either(addresses[1:])})" if addresses[1:] else ""
    return [f"The others can join with this command{others}:", f"  p2p-spades join {addresses[0]}"]


def _lobby(lobby: ev.Lobby, earlier: View) -> list[str]:
    before, view = earlier.lobby, replace(earlier, lobby=lobby, sitting=None, people=People())
    newly_proposed = is_newly_proposed(lobby, before)
    in_full = before is None or (newly_proposed and not lobby.hosting)
    lines = [] if before else [f"This is {lobby.table}'s table."]
    if in_full or (before and rules_text.terms(before) != rules_text.terms(lobby)):
        lines += descriptions.rules(lobby)
    if (
        before is None
        or in_full
        or (_seating(before.occupants), before.levels) != (_seating(lobby.occupants), lobby.levels)
    ):
        lines += descriptions.seats(view)
    else:
        lines += [
            f"{view.names[seat]} is {'not ' if seat in lobby.missing else ''}here."
            for seat in sorted((before.missing ^ lobby.missing) - {lobby.seat})
        ]
    lines += [line for line in prompts.sharing(lobby) if not (before and line in prompts.sharing(before))]
    told = evening.lobby_lines(before) if before else []
    lines += [line for line in evening.lobby_lines(lobby) if line not in told]
    if before and before.proposed and not lobby.proposed:
        lines.append("The start is called off.")
    if lobby.hosting and not (before and before.hosting):
        lines += _invitation(view.addresses)
    if not view.asks_nothing and (
        lines or newly_proposed or (before and before.host_is_away != lobby.host_is_away)
    ):
        lines.append(_next_step(lobby))
    return lines


def _seating(occupants: Iterable[ev.Occupant | None]) -> list[str | None]:
    """As it is shown, so without the keys, which change from table to table."""
    return [words.occupant_words(each) if each else None for each in occupants]


def _next_step(lobby: ev.Lobby) -> str:
    if lobby.proposed and lobby.seat not in (None, *lobby.accepted):
        return "Play with these rules and seats? Type yes or no."
    status = prompts.lobby_status(lobby)
    if lobby.host_is_away:
        return f"{status} Wait, or type host to be the host."
    if lobby.proposed or not lobby.hosting:
        return status
    if None in lobby.occupants:
        return f"{status} Type bot to seat a bot, or help."
    if lobby.missing:
        return f"{status} To free one, type remove and its number."
    if evening.rotation_line(lobby):
        return f"{status} Type start, or rotate to choose how the seats change."
    return f"{status} Type start, or partner NAME to choose your partner first."


def _seated(seated: ev.Seated, before: View) -> list[str]:
    """What the lobby has just shown is not shown again."""
    lobby, lines = before.lobby, []
    if lobby is None or (lobby.rules, lobby.hints) != (seated.rules, seated.hints):
        lines += descriptions.rules(seated)
    if lobby is None or _seating(lobby.occupants) != _seating(seated.occupants):
        lines += descriptions.seats(
            replace(before, lobby=None, sitting=Sitting(seated.seat, seated.occupants, seated))
        )
    begins = "You are watching." if seated.seat is None else "Everybody has agreed, and the game begins."
    return [*lines, begins + ("" if before.asks_nothing else " Type help at any time."), ""]
