"""What the table is asking this player. Every answer is one of the table's offers.

Questions are worked out afresh from the view, so one goes away by itself when its reason does.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from p2p_spades.table import choices as ch
from p2p_spades.table import events as ev
from p2p_spades.view import prompts, sentences, words
from p2p_spades.view.coaching import Coaching
from p2p_spades.view.view import View


class Offer(NamedTuple):
    label: str
    choice: ch.Choice


COUNT_IT = Offer("Count this hand against them", ch.CarryOn(forfeit=True))
DEAL_AGAIN = Offer("Deal it again", ch.CarryOn())


@dataclass(frozen=True)
class Question:
    """Without a `yes`, the text says why there is none."""

    about: ev.Event
    text: str
    yes: Offer | None
    no: Offer | None = None
    other: Offer | None = None

    @property
    def can_wait(self) -> bool:
        return self.no is None and not isinstance(self.about, Coaching)


def open_question(view: View) -> Question | None:
    """The most pressing one that has not been left for later."""
    holding = [] if view.asks_nothing else list(_still_holding(view))
    view.put_away.intersection_update(holding)
    asked = (question_about(view, event) for event in holding if event not in view.put_away)
    return next(filter(None, asked), None)


def answer(view: View, question: Question, offer: Offer | None) -> None:
    """With no offer, the question is left for later."""
    if offer:
        view.choose(offer.choice)
    waits_for_the_seats_turn = offer and isinstance(offer.choice, ch.AskForSeat | ch.HandOver)
    if offer is None or waits_for_the_seats_turn:
        view.put_away.add(question.about)


def question_about(view: View, event: ev.Event) -> Question | None:
    """What this player can do about `event`, or why they cannot do the usual thing."""
    text = sentences.sentence(event, view.names, view.seat) or ""

    def ask(
        yes: Offer, no: Offer | None = None, other: Offer | None = None, text: str = text
    ) -> Question | None:
        offered = [offer if offer and view.may(offer.choice) else None for offer in (yes, no, other)]
        reason = None if offered[0] else view.why_not(yes.choice)
        if not (any(offered) or reason):
            return None
        return Question(event, f"{text} {reason}" if reason else text, *offered)

    match event:
        case Coaching(_, go_on):
            return Question(event, text, Offer(go_on, ch.Accept()) if go_on else None)
        case ev.Knock(name):
            return ask(Offer("Let in", ch.Admit(name)), Offer("Turn away", ch.TurnAway(name)))
        case ev.Lobby() if view.must_agree:
            ready = prompts.ready_question(event)
            return ask(Offer("Play", ch.Accept()), Offer("Not yet", ch.Decline()), text=ready)
        case ev.Lobby(host_is_away=True) if view.may(ch.BeHost()):
            return ask(Offer("Be the host", ch.BeHost()), text=f"{event.table}, the host, is away.")
        case ev.Lobby(seat=None) if None in event.occupants and view.may(ch.WaitInLine()):
            return ask(Offer("Sit down", ch.WaitInLine()), text="You are watching, and a seat is free.")
        case ev.Reseated(seat, occupants, None) if occupants[seat].runner:
            watching = "A bot has your seat, and you are watching."
            return ask(Offer("Take it back", ch.AskForSeat(seat)), text=watching)
        case ev.TakeBackAsked():
            return ask(Offer("Agree", ch.AnswerTakeBack(True)), Offer("Refuse", ch.AnswerTakeBack(False)))
        case ev.Turn() if view.may(ch.ClaimRest()):
            return ask(Offer("Claim it", ch.ClaimRest()), text="The rest of the hand is surely yours.")
        case ev.Invited():
            going = Offer("Go there", ch.Rematch() if view.ending else ch.CarryOn())
            return ask(going, other=COUNT_IT if event.without_you else None)
        case ev.Exposing(int()):
            return ask(Offer("Allow it", ch.AllowSeat(True)), Offer("Say no", ch.AllowSeat(False)))
        case _ if view.seat is None:
            return None
        case ev.Paused(seat) if seat != view.seat:
            return ask(Offer("Pause too", ch.PauseGame()))
        case ev.Unheard(names) if names:
            return ask(Offer("Go on without them", ch.GoOnWithout()))
        case ev.CarryOnVotes(_, voters) if view.seat in voters:
            return Question(event, text, None)
        case ev.CarryOnVotes(against, voters) if voters:
            noes = (Offer("Keep waiting", it) for it in view.offers.choices if isinstance(it, ch.KeepWaiting))
            yes, other = Offer("Agree", ch.CarryOn(bool(against))), DEAL_AGAIN if against else COUNT_IT
            return ask(yes, next(noes, None), other)
        case ev.NoQuorum(True):
            return ask(DEAL_AGAIN, other=COUNT_IT, text=_why_stuck(view) or text)
        case ev.ReseatVotes(seat, to, voters) if voters and view.seat not in voters | event.against:
            no = None if to else Offer("Keep waiting", ch.KeepWaiting(seat))
            return ask(Offer("Agree", ch.VoteReseat(seat, to)), no)
        case ev.SeatAsked(returning=True):
            return None
        case ev.SeatAsked(name, seat) if view.may(ch.HandOver(seat, name)):
            return ask(Offer("Hand it over", ch.HandOver(seat, name)), Offer("Say no", ch.RefuseSeat(name)))
        case ev.SeatAsked(name, seat) if view.may(ch.RefuseSeat(name)) and not _has_voted(view, seat):
            return ask(
                Offer("Vote for that", ch.VoteReseat(seat, name)), Offer("Say no", ch.RefuseSeat(name))
            )
        case ev.StopOffers(seats) if seats and view.seat not in seats:
            return ask(
                Offer("Agree to end it", ch.OfferStop()), text=f"{text} It counts as the score stands."
            )
        case ev.Away(seat) if not _has_voted(view, seat):
            return ask(Offer("Vote for a bot", ch.VoteReseat(seat)))
        case ev.Stalled(seat) if seat != view.seat and not _has_voted(view, seat):
            return ask(Offer("Vote for a bot", ch.VoteReseat(seat)), other=Offer("Nudge", ch.Nudge()))
        case ev.AutoplayChanged(view.seat, True, by_vote):
            why = "The others were waiting, and voted for a bot to play for you."
            told = why if by_vote else "A bot is playing for you."
            return ask(Offer("Play for myself", ch.Autoplay(False)), text=told)
    return None


def _still_holding(view: View) -> Iterator[ev.Event]:
    """The events that still hold, the most pressing first."""
    people, sitting = view.people, view.sitting
    if view.coaching:
        yield view.coaching
    if people.take_back:
        yield people.take_back
    yield from (view.knocks[name] for name in view.knocking)
    if next_table := view.lobby or people.invited:
        yield next_table
    if sitting is None or sitting.ending:
        return
    yield from (people.unheard, people.exposing, people.carrying_on)
    if sitting.seat is not None and sitting.seat in people.voted_over:
        yield ev.AutoplayChanged(sitting.seat, on=True, by_vote=True)
    if sitting.former_seat is not None:
        yield ev.Reseated(sitting.former_seat, sitting.occupants, None, redeal=False)
    if people.paused:  # then those who have gone are not missed
        yield ev.Paused(min(people.paused))
    else:
        yield ev.NoQuorum(people.no_quorum)
    yield from people.votes.values()
    yield from people.asked.values()
    yield ev.StopOffers(people.stop_offers)
    if (
        sitting.awaiting
        and sitting.awaiting.seat in people.absent
        and not (people.no_quorum or people.paused)
    ):
        seat = sitting.awaiting.seat
        yield ev.Away(seat) if seat in people.away else ev.Stalled(seat)
    if (people.stop_offers or people.take_back) and not (people.no_quorum or people.paused):
        yield from map(ev.Away, sorted(people.away))  # a bot would answer for them
    if view.turn:
        yield ev.Turn(view.turn)
    if sitting.seat is not None and sitting.seat not in people.voted_over:
        yield ev.AutoplayChanged(sitting.seat, sitting.on_autoplay)


def _why_stuck(view: View) -> str | None:
    people = view.people
    if people.stalled and not people.away:
        return (
            f"{view.names[people.stalled.seat]}'s computer makes no move. Wait, or carry on at a new table."
        )
    why = next(filter(None, (view.why_not(ch.VoteReseat(seat)) for seat in sorted(people.away))), None)
    if not why and len(people.away) == 1:
        why = "The vote has come to nothing. Wait, or carry on at a new table."
    return why and f"{words.away(view.occupants, people.away)} {why}"


def _has_voted(view: View, seat: int) -> bool:
    poll = view.people.votes.get(seat)
    return poll is not None and view.seat in poll.voters | poll.against
