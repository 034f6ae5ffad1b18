"""When the game ended here, and whom it counts for."""

from p2p_spades.protocol.evening import SHORT_ID_BYTES, Result
from p2p_spades.protocol.events import BidMade, CardPlayed
from p2p_spades.protocol.players import Player
from p2p_spades.protocol.standing import Standing
from p2p_spades.protocol.who_moved import WhoMoved
from p2p_spades.table.game.ledger import Committed
from p2p_spades.table.game.part import Part


class Finishing(Part):
    def __post_init__(self) -> None:
        self._who_moved = WhoMoved()
        self.ended = 0  # unless the journal says when
        self.in_person: list[str] = []
        self.by_bots: list[str] = []
        self._history = 0  # the entries that were made before this run

    def restore(self, standing: Standing, entries: int) -> None:
        self.ended = (standing.ended or standing.opened) if standing.finished else 0
        self.in_person, self.by_bots, self._history = [*standing.in_person], [*standing.by_bots], entries

    def notice(self, committed: Committed) -> None:
        state = committed.ruling.state
        for event in committed.ruling.events:
            self._who_moved.note(event)
            if isinstance(event, BidMade | CardPlayed) and state.length > self._history:
                self._note_the_mover(state.players[event.seat])
        if state.outcome and state.has_a_scored_hand and not self._me.automation.practice:
            idle = self._me.computer.idle_at(state.table, self.by_bots, self.in_person)
            mostly = enumerate(self._who_moved.mostly())
            people = {seat: each.name for seat, each in mostly if not (each.runner or each.name in idle)}
            winners = [name for seat, name in people.items() if seat in state.outcome.winners]
            table = state.table[:SHORT_ID_BYTES]
            self._me.results[table] = Result(table, self.end(), (*people.values(),), (*winners,))

    def _note_the_mover(self, player: Player) -> None:
        """The log cannot tell a person's move from that of their own bot. Their presence does."""
        if not player.bot and (presence := self._roster.of(player.key)):
            names = self.by_bots if presence.autoplay else self.in_person
            if player.name not in names:
                names.append(player.name)

    def end(self) -> int:
        self.ended = self.ended or max(int(self._me.now), 1)
        return self.ended
