"""What can be done in a lobby, which is mostly the host's: the seats, the rules and the start."""

from collections.abc import Sequence

from p2p_spades.app.rules_form import RulesForm
from p2p_spades.app.tonight import score_terms
from p2p_spades.app.visit import Visit
from p2p_spades.app.widgets import AnyControl, Bullets, Button, Heading, Paragraph, Run, Select, Widget
from p2p_spades.engine import Rules
from p2p_spades.table import choices as ch
from p2p_spades.table import events as ev
from p2p_spades.view import evening, menus, prompts
from p2p_spades.view.questions import Offer


def evening_terms(lobby: ev.Lobby, *, can_rotate: bool = False) -> list[Widget]:
    between = "" if can_rotate else evening.rotation_line(lobby)
    return [
        *(Paragraph(line, "main") for line in evening.unseated_lines(lobby)),
        *([Paragraph(between, "quiet")] if between else []),
        *score_terms(lobby.score),
    ]


def terms(lobby: ev.Lobby, controls: Sequence[Widget] = ()) -> list[Widget]:
    """The evening and the rules, with any `controls` between them."""
    can_rotate = any(isinstance(each, Select) for each in controls)
    return [
        *evening_terms(lobby, can_rotate=can_rotate),
        *controls,
        Heading("Rules"),
        Bullets(prompts.terms(lobby)),
    ]


class LobbyControls:
    def __init__(self, visit: Visit, lobby: ev.Lobby) -> None:
        self._visit, self._view, self._stack, self._lobby = visit, visit.view, visit.stack, lobby

    def controls(self) -> list[AnyControl]:
        """They are in the menu, and on the lobby's own screen: the full screen's has those with a key."""
        rules = Button("Change the rules", self._change_rules, "rules", key="H", short="Rules")
        return [rules] if self._lobby.hosting else []

    def seating(self) -> list[AnyControl]:
        """What a tap on a chair also does."""
        bot = Button("Seat a bot", self._visit.choosing(ch.AddBot()), "bot", key="B", short="Bot")
        seats = Button("Seats", self._stack.opening("Seats", self._seats), "people", key="S")
        passing = Button(
            "Make somebody else the host",
            self._stack.opening("Who is to be the host?", self._heirs),
            "people",
        )
        controls = [
            *([bot] if self._view.may(ch.AddBot()) else []),
            seats,
            *([passing] if self._heirs() else []),
        ]
        return [*controls] if self._lobby.hosting else []

    def start(self) -> Button | None:
        if not self._lobby.hosting or self._lobby.proposed:
            return None
        label = "Start with bots" if None in self._lobby.occupants else "Agree"
        return Button(label, self.begin, is_main=True, key="Enter", short="Start")

    def rotation(self) -> list[Select]:
        """For the host, once there is a line or a game to follow."""
        ways = {label: ch.Rotate(way) for way, (label, _) in evening.ROTATIONS.items()}
        if self._view.lobby is None or not any(map(self._view.may, ways.values())):
            return []
        label, detail = evening.ROTATIONS[self._view.lobby.rotation]
        detail = f"{detail.capitalize()}."
        return [Select("Between games", ways, label, self._view.choose, is_listed=True, detail=detail)]

    def arranging(self, seat: int) -> Run | None:
        """Opens what the host can do with that seat, if anything."""
        if not menus.seat_offers(self._view, seat):
            return None
        title = f"Change {menus.seat_words(self._view, seat)}"
        return self._stack.opening(title, lambda: self._visit.buttons(menus.seat_offers(self._view, seat)))

    def _seats(self) -> list[Widget]:
        view = self._view
        between: list[Widget] = [*self.rotation()]
        return [
            *between,
            *([Heading("This game")] if between else []),
            *self._visit.buttons(menus.partner_offers(view).values()),
            *(
                Button(f"Change {menus.seat_words(view, seat)}…", arrange, id=f"seat {seat}")
                for seat in range(len(view.occupants))
                if (seat != view.seat or (view.lobby and view.lobby.line.names))
                and (arrange := self.arranging(seat))
            ),
        ]

    def _heirs(self) -> list[Button]:
        heirs = [each for each in self._view.offers.choices if isinstance(each, ch.PassHosting)]
        return self._visit.buttons(Offer(f"Make {each.name} the host", each) for each in heirs)

    def _change_rules(self) -> None:
        def take(rules: Rules, hints: bool) -> None:
            self._view.choose(ch.SetRules(rules, hints))

        home, lobby = self._visit.preferences.home, self._lobby
        RulesForm(self._stack, home, "Use these rules", take, lobby.rules, lobby.hints).open()

    def begin(self) -> None:
        if empty := self._lobby.occupants.count(None):
            text = f"{'One seat is' if empty == 1 else f'{empty} seats are'} still empty."
            self._stack.confirm("Start with bots?", text, "Yes, start with bots", self._view.start_with_bots)
        else:
            self._visit.choosing(ch.Start())()
