"""When the game ended here, and whom it counts for."""

from p2p_spades.protocol.evening import SHORT_ID_BYTES, Result, is_a_game
from p2p_spades.protocol.who_moved import WhoMoved
from p2p_spades.table.game.ledger import Committed
from p2p_spades.table.game.part import Part


class Finishing(Part):
    def __post_init__(self) -> None:
        self._who_moved = WhoMoved()
        self.ended = 0  # unless the journal says when

    def notice(self, committed: Committed) -> None:
        state = committed.ruling.state
        for event in committed.ruling.events:
            self._who_moved.note(event)
        if state.outcome and is_a_game(state.game):
            people = {
                seat: each.name for seat, each in enumerate(self._who_moved.mostly()) if not each.runner
            }
            winners = [name for seat, name in people.items() if seat in state.outcome.winners]
            table = state.table[:SHORT_ID_BYTES]
            self._me.results[table] = Result(table, self.end(), (*people.values(),), (*winners,))

    def end(self) -> int:
        self.ended = self.ended or max(int(self._me.now), 1)
        return self.ended
