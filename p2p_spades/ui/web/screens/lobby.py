"""The lobby: four chairs, the terms, and what the host can do about either."""

from collections.abc import Sequence
from functools import partial

from p2p_spades.engine import SEATS, Rules
from p2p_spades.store import Home
from p2p_spades.table import choices as ch
from p2p_spades.table import events as ev
from p2p_spades.ui.web.screens import shown
from p2p_spades.ui.web.screens import widgets as w
from p2p_spades.ui.web.screens.base import BrowserScreen, Panel
from p2p_spades.ui.web.screens.rules_form import RulesPanel
from p2p_spades.view import evening, menus, prompts, snapshot
from p2p_spades.view.questions import Offer
from p2p_spades.view.snapshot import Json
from p2p_spades.view.view import View


class LobbyPart:
    def __init__(self, screen: BrowserScreen, view: View, home: Home | None) -> None:
        self._screen, self._view, self._home = screen, view, home

    def content(self, lobby: ev.Lobby, codes: Sequence[Json]) -> Json:
        widgets = list(codes)
        if lobby.hosting:
            widgets.append(w.button("Change the rules", partial(self._change_rules, lobby), icon="rules"))
        return {
            "screen": "lobby",
            "title": f"{lobby.table}'s table",
            "chairs": [snapshot.chair(lobby, seat) | {"act": self._chair_act(seat)} for seat in SEATS],
            "status": prompts.lobby_status(lobby),
            "widgets": shown.terms(lobby, widgets, self._rotation(lobby)),
            "question": self._starting(lobby),
            "remarks": shown.remarks(self._view, shown.LATEST_REMARKS),
        }

    def _rotation(self, lobby: ev.Lobby) -> Json | None:
        ways = dict(menus.rotation_offers(self._view).values())
        label, detail = evening.ROTATIONS[lobby.rotation]
        return (
            w.select("Between games", ways, label, self._view.choose, f"{detail.capitalize()}.")
            if ways
            else None
        )

    def _starting(self, lobby: ev.Lobby) -> Json | None:
        if not lobby.hosting or lobby.proposed:
            return None
        if None in lobby.occupants:
            start = w.button("Start with bots", self._view.start_with_bots, tone="main")
            asked = " ".join([*prompts.sharing(lobby), "Tap a seat to choose partners and bots."])
        elif self._view.may(ch.Start()):
            start = w.button("Agree", partial(self._view.choose, ch.Start()), tone="main")
            asked = prompts.ready_question(lobby)
        else:
            return None
        return {"text": asked, "answers": [start]}

    def _seat_offers(self, seat: int) -> list[Offer]:
        partner = menus.partner_offers(self._view).get(seat)
        others = menus.seat_offers(self._view, seat)
        return [partner, *(each for each in others if each.choice != partner.choice)] if partner else others

    def _chair_act(self, seat: int) -> w.Act | None:
        screen = self._screen

        def items() -> list[Json]:
            return [
                w.button(label, screen.closing(partial(self._view.choose, choice)))
                for label, choice in self._seat_offers(seat)
            ]

        if not self._seat_offers(seat):
            return None
        title = f"Change {menus.seat_words(self._view, seat)}"
        return w.tap(f"chair {seat}", partial(screen.open, Panel(title, items)))

    def _change_rules(self, lobby: ev.Lobby) -> None:
        def take(rules: Rules, hints: bool) -> None:
            self._view.choose(ch.SetRules(rules, hints))

        RulesPanel(self._screen, self._home, "Use these rules", take, lobby.rules, lobby.hints).open()
