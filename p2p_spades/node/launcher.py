"""The ways to come to a table. The command line sets one of these up, and hands it to a front end."""

from p2p_spades.engine import Rules
from p2p_spades.net import Address, Sighting
from p2p_spades.node.plans import CarryingOn, Hosting, Joining, Plan, Resuming, Setup
from p2p_spades.node.saved_evenings import Saved
from p2p_spades.node.saved_games import SavedSeat
from p2p_spades.node.session import Session


class Launcher(Setup):
    def session_for(self, plan: Plan, *, practice: bool = False) -> Session:
        from p2p_spades.node.peer_session import PeerSession  # a home screen must not wait for it

        return PeerSession(self, plan, practice=practice)

    def solo(self, rules: Rules) -> Session:
        return self.session_for(
            Hosting(rules, bots=rules.players - 1, open_door=True, hints=True), practice=True
        )

    def host(self, rules: Rules, *, bots: int = 0, open_door: bool = False, hints: bool = False) -> Session:
        return self.session_for(Hosting(rules, bots, open_door, hints))

    def carry_on(self, saved: SavedSeat, *, bots: int | None = None, open_door: bool = False) -> Session:
        """A new table that goes on from that game's last finished hand, by default with the same bots."""
        return self.session_for(CarryingOn(saved, bots, open_door))

    def join(self, where: Sighting | Address, *, watch: bool = False) -> Session:
        return self.session_for(Joining(where, watch))

    def resume(self, saved: Saved) -> Session:
        return self.session_for(Resuming(saved), practice=saved.practice)
