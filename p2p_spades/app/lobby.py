"""What can be done in a lobby, which is mostly the host's: the seats, the rules and the start."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from p2p_spades.app import rule_names
from p2p_spades.app.rule_names import GAMES
from p2p_spades.app.rules_form import RulesForm, odd_cards
from p2p_spades.app.tonight import score_terms
from p2p_spades.app.visit import Visit
from p2p_spades.app.widgets import AnyControl, Bullets, Button, Heading, Paragraph, Run, Select, Widget
from p2p_spades.engine import Rules
from p2p_spades.table import choices as ch
from p2p_spades.table import events as ev
from p2p_spades.view import evening, menus, rules_text, words
from p2p_spades.view.prompts import has_ways_to_play, people_in
from p2p_spades.view.questions import Offer

HOW_TO_PLAY = "How do you want to play?"


def _evening_terms(lobby: ev.Lobby, *, can_rotate: bool) -> list[Widget]:
    between = "" if can_rotate else evening.rotation_line(lobby)
    return [
        *(Paragraph(line, "main") for line in evening.unseated_lines(lobby)),
        *([Paragraph(between, "quiet")] if between else []),
        *score_terms(lobby.score),
    ]


def terms(lobby: ev.Lobby, controls: Sequence[Widget] = ()) -> list[Widget]:
    """The evening, what is unusual in the rules, any `controls`, and the other rules."""
    can_rotate = any(isinstance(each, Select) for each in controls)
    unusual = rules_text.unusual(lobby)
    first: list[Widget] = [Heading("Unlike the usual rules"), Bullets(unusual), *odd_cards(lobby.rules)]
    return [
        *_evening_terms(lobby, can_rotate=can_rotate),
        *(first if unusual else [Paragraph(rules_text.USUAL, "main")]),
        *controls,
        Heading("The other rules" if unusual else "Rules"),
        Bullets(rules_text.usual(lobby)),
    ]


class LobbyControls:
    def __init__(self, visit: Visit, lobby: ev.Lobby) -> None:
        self._visit, self._view, self._stack, self._lobby = visit, visit.view, visit.stack, lobby

    def controls(self) -> list[AnyControl]:
        """They are in the menu, and on the lobby's own screen: the full screen's has those with a key."""
        rules = Button("Change the rules", self._change_rules, "rules", key="H", short="Rules")
        return [*self._growing(), rules] if self._lobby.hosting else []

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
        with_room = "Start" if has_ways_to_play(self._lobby) else "Start with bots"
        label = with_room if None in self._lobby.occupants else "Agree"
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
        RulesForm(
            self._stack, home, "Use these rules", take, lobby.rules, lobby.hints, is_at_a_table=True
        ).open()

    def _growing(self) -> list[Button]:
        """Back to four seats. If that leaves one empty, the start asks again how to play."""
        lobby = self._lobby
        if lobby.rules.players == 4 or lobby.carried_game:
            return []
        line = enumerate(lobby.line.names[: 4 - lobby.rules.players], 1)
        coming = ["me" if place == lobby.line.place else name for place, name in line]
        label = f"Make room for {words.listed(coming)}" if coming else "Go back to four seats"
        grow = self._visit.choosing(ch.SetRules(replace(lobby.rules, players=4), lobby.hints))
        return [Button(label, grow, "people", key="M", short="More seats")]

    def _ways_to_play(self) -> list[Widget]:
        """For the lobby as it is now, since people may come and go while the host thinks."""
        lobby = self._view.lobby
        if not (lobby and has_ways_to_play(lobby)):
            return [Paragraph("The seats have changed. Go back, and start again.")]

        def way(label: str, detail: str, players: int, apart: int = 0) -> Widget:
            if why_not := rule_names.why_not(lobby.rules.by_key() | {"players": players}):
                return Paragraph(why_not, "quiet")
            start = self._stack.closing(partial(self._start_as, lobby, players, apart))
            return Button(label, start, "people" if players == people else "bot", detail=detail)

        people = len(people_in(lobby))
        ways = [way(*GAMES[people], people)]
        if people == 2 and lobby.rules.players == 3:
            ways.append(way("Three-handed, with a bot", GAMES[3][1], 3))
        if not replace(lobby.rules, players=4).has_partners:
            return [*ways, way("With a bot" if people == 3 else "With two bots", "Four play, each alone", 4)]
        if people == 3:
            return [*ways, way("With a bot", "Two teams. One of you has the bot as a partner", 4)]
        return [
            *ways,
            way("As partners against bots", "You two are a team", 4, apart=2),
            way("Against each other, with a bot each", "Each of you has a bot as a partner", 4, apart=1),
        ]

    def _start_as(self, lobby: ev.Lobby, players: int, apart: int) -> None:
        """Two people are put `apart` by that many seats, unless it is 0."""
        people, choose = list(people_in(lobby)), self._view.choose
        if players != lobby.rules.players:
            choose(ch.SetRules(replace(lobby.rules, players=players), lobby.hints))
        if apart and (people[1] - people[0]) % 2 != apart % 2:
            stays, moves = reversed(people) if people[1] == lobby.seat else people
            choose(ch.Swap(*sorted((moves, (stays + apart) % players))))
        for _ in range(players - sum(each is not None for each in lobby.occupants)):
            choose(ch.AddBot())
        choose(ch.Start())

    def begin(self) -> None:
        if has_ways_to_play(self._lobby):
            self._stack.opening(HOW_TO_PLAY, self._ways_to_play)()
        elif empty := self._lobby.occupants.count(None):
            text = f"{'One seat is' if empty == 1 else f'{empty} seats are'} still empty."
            self._stack.confirm("Start with bots?", text, "Yes, start with bots", self._view.start_with_bots)
        else:
            self._visit.choosing(ch.Start())()
