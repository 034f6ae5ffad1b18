"""Somebody at a computer, who knows only what the screen has shown since the program started.

So a table that could go on, but does not show how, counts as stuck.
"""

from p2p_spades.protocol.keys import fingerprint
from p2p_spades.table import choices, events
from tests.simulator.inspector import holds_all

# Tried now and then for no reason, as they leave the game as it is.
_IDLE = (choices.Hint, choices.Nudge)


class Person:
    def __init__(self, evening, computer):
        self._evening = evening
        self._computer = computer
        self._fingerprint = fingerprint(computer.key)
        self._lobby = self._turn = self.last_turn_at = None
        self._knocks = []
        self.offers = ()
        self.is_dawdling = False
        self.is_out = False  # of the room, and so doing nothing at all
        self._forget_the_table()

    def _forget_the_table(self):
        self.stalled = None
        self.away = set()
        self._is_voted_over = False
        self._votes = {}
        self._stop_offers = frozenset()
        self.occupants = self.watchers = ()
        self.seat = self.awaited = self.over = None
        self.sees_no_quorum = self.is_invited = False
        self.unheard = ()
        self.throw_ins = 0

    @property
    def seats(self):
        """This person's own, and those of the bots on this computer."""
        return [seat for seat, each in enumerate(self.occupants) if each.fingerprint == self._fingerprint]

    @property
    def is_told_how_to_go_on(self):
        return self.over or (self.sees_no_quorum and choices.CarryOn() in self.offers)

    def choose(self, choice, after_s=0):
        if self.is_out:
            return
        stage = self._computer.peer and self._computer.peer.stage

        def action(peer):
            if isinstance(choice, choices.CarryOn | choices.Rematch) and peer.stage is not stage:
                return  # it was meant for a table that has been left
            self._evening.trace.choice(self._computer, choice)
            self._evening.inspector.see_chosen(self._computer, choice)
            peer.choose(choice)

        self._computer.later(after_s, action)

    def see(self, event):
        match event:
            case events.Awaiting(seat):
                self.awaited, self.stalled, self.over = seat, None, None
            case events.Turn():
                self._turn, self.last_turn_at = event, self._computer.peer.me.now
                self._computer.later(self._evening.thinking_s(), lambda peer: self._move(peer, event))
            case events.TurnEnded():
                self._turn = None
            case events.Lobby():
                self._forget_the_table()
                self._lobby = event
                self._answer_lobby(event)
            case events.Knock(name):
                self.choose(choices.Admit(name), self._evening.thinking_s())
                self._knocks.append(name)
            case events.KnockEnded(name):
                self._knocks.remove(name)
            case events.TableFull():
                self.choose(choices.Watch())
            case events.Seated(seat, occupants):
                self.seat, self.occupants, self._lobby = seat, occupants, None
            case events.Reseated(seat, occupants, yours):
                self.seat, self.occupants = yours, occupants
                self.away.discard(seat)
                self._votes = {vote: voters for vote, voters in self._votes.items() if vote[0] != seat}
            case events.Away(seat):
                self.away.add(seat)
            case events.Back(seat):
                self.away.discard(seat)
            case events.Stalled(seat):
                self.stalled = seat
            case events.ReseatVotes(seat, to, voters):
                self._votes[seat, to] = voters
            case events.AutoplayChanged(self.seat, _, by_vote):
                self._is_voted_over = by_vote
            case events.StopOffers(seats):
                self._stop_offers = seats
            case events.TakeBackAsked():
                answer = choices.AnswerTakeBack(self._evening.random.random() < 0.9)
                self.choose(answer, self._evening.thinking_s())
            case events.Exposing(int()):
                self.choose(choices.AllowSeat(True), self._evening.thinking_s())
            case events.Watchers(names):
                self.watchers = names
            case events.NoQuorum(holds):
                self.sees_no_quorum = holds
            case events.Unheard(names):
                self.unheard = names
            case events.Asking():
                self._forget_the_table()
            case events.Invited():
                self.is_invited = True
            case events.Offers(offered):
                self.offers = offered
            case events.ThrownIn():
                self.throw_ins += 1
            case events.Over():
                self.over = event

    def glance(self):
        """Twice a second: do whatever the screen still asks for."""
        if self._is_voted_over and not self.is_dawdling:
            self.choose(choices.Autoplay(False))
        idle = [choice for choice in self.offers if isinstance(choice, _IDLE)]
        if idle and self._evening.random.random() < 0.05:
            self.choose(self._evening.random.choice(idle))
        if (
            self._evening.regrets
            and choices.AskTakeBack() in self.offers
            and self._evening.random.random() < 0.1
        ):
            self._evening.regrets -= 1
            self.choose(choices.AskTakeBack())
        for name in self._knocks:
            self.choose(choices.Admit(name))
        if self.unheard and not (
            self._computer.may_be_behind and self._unheard_have_the_game() and not self._has_all()
        ):
            self.choose(choices.GoOnWithout())
        if self.is_invited and not self.over and choices.CarryOn() in self.offers:
            self.choose(choices.CarryOn())
        if self._lobby:
            self._answer_lobby(self._lobby)
        elif not self.over and (seats := self.seats):
            if self._evening.wants_to_stop and not self._stop_offers.issuperset(seats):
                self.choose(choices.OfferStop())
            if self._evening.wants_to_vote and (self.away or self.stalled is not None):
                self._consider_voting(seats)

    def _unheard_have_the_game(self):
        """One who fell out at the charter says so across the room, and is not waited for."""
        state = self._computer.table.state
        saved = {each.key for each in self._evening.computers if each.disk.has_journal}
        return state.game or any(each.key in saved for each in state.people if each.name in self.unheard)

    def _has_all(self):
        """Everybody who has a journal is here, and says across the room that it has nothing more."""
        own, others = (
            self._computer.table,
            [each for each in self._evening.computers if each.disk.has_journal],
        )
        return not self._evening.network.copy and all(
            each.table and holds_all(own.ledger, each.table.ledger) for each in others
        )

    def _move(self, peer, turn):
        if turn is not self._turn:
            return
        if self.is_dawdling or self.is_out:
            self._computer.later(0.25, lambda peer: self._move(peer, turn))
            return
        choice = choices.Choose(self._evening.random.choice(turn.position.legal))
        if choices.ClaimRest() in self.offers and not peer.why_not(choices.ClaimRest()):  # brisk offers lag
            choice = choices.ClaimRest()
        self._evening.trace.choice(self._computer, choice)
        peer.choose(choice)

    def _answer_lobby(self, lobby):
        people = sum(bool(each and not each.runner) for each in lobby.occupants)
        expected = sum(not each.to_watch for each in self._evening.computers)
        present = {fingerprint(each.key) for each in self._evening.computers if each.key}
        gone_home = [seat for seat in lobby.missing if lobby.occupants[seat].fingerprint not in present]
        if lobby.hosting and gone_home and choices.Remove(gone_home[0]) in self.offers:
            self.choose(choices.Remove(gone_home[0]))
        elif lobby.hosting and not all(lobby.occupants) and people >= expected and not lobby.missing:
            self.choose(choices.AddBot())  # somebody who knocked twice had taken a bot's seat
        elif lobby.hosting and not lobby.proposed and all(lobby.occupants) and not lobby.missing:
            self.choose(choices.Start(), self._evening.thinking_s())
        elif lobby.proposed and lobby.seat not in lobby.accepted:
            self.choose(choices.Accept(), self._evening.thinking_s())

    def _consider_voting(self, seats):
        """Side with the most voters, so that three who began with different ideas come to agree."""
        random, seat = self._evening.random, self.awaited
        if seat not in self.away and seat != self.stalled:
            if len(self.away) != 1 or random.random() < 0.8:
                return
            (seat,) = self.away  # ahead of that seat's turn
        if seat in seats:
            return
        if choices.KeepWaiting(seat) in self.offers and random.random() < 0.02:
            self.choose(choices.KeepWaiting(seat))
            return
        heirs = [
            each.to for each in self.offers if isinstance(each, choices.VoteReseat) and each.seat == seat
        ]
        if not heirs:
            return
        support = {to: self._votes.get((seat, to), frozenset()) for to in heirs}
        if any(support.values()):
            heir = max(heirs, key=lambda to: (len(support[to]), to or ""))
        else:
            heir = random.choice(heirs)
        if not self._votes.get((seat, heir), frozenset()).issuperset(seats):
            self.choose(choices.VoteReseat(seat, heir), self._evening.thinking_s())
