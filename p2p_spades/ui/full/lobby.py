"""Before a game: waiting at a table's door, and the lobby where the host seats everyone."""

from collections.abc import Sequence
from functools import partial

from p2p_spades.engine import SEATS, Rules
from p2p_spades.table import choices as ch
from p2p_spades.table import events as ev
from p2p_spades.ui.full.cards import draw_banner
from p2p_spades.ui.full.rules_form import RulesForm, draw_rules
from p2p_spades.ui.full.session_screen import Outlets, SessionScreen
from p2p_spades.ui.full.toolkit.canvas import Box, wrap
from p2p_spades.ui.full.toolkit.dialogs import DIALOG_WIDTH, Confirm, Pick, Section
from p2p_spades.ui.full.toolkit.shell import Action
from p2p_spades.ui.full.toolkit.widgets import Item, Menu, MenuScreen, WayOutScreen, draw_page
from p2p_spades.view import evening, menus, prompts, words

CHAIR_ROWS = 4


class DoorScreen(MenuScreen, WayOutScreen):
    def __init__(self, outlets: Outlets) -> None:
        self._outlets = outlets
        self._menu = Menu(self._items)

    def actions(self) -> Sequence[Action]:
        return self.with_way_out("Give up", self._outlets.leave)

    def draw(self, box: Box) -> None:
        view = self._outlets.view
        page = draw_page(box, "p2p-spades", self.actions())
        page = page.part((page.width - DIALOG_WIDTH) // 2, draw_banner(page) + 2, DIALOG_WIDTH)
        text = view.door and words.sentence(view.door, [], None)
        y = page.paragraph(0, text or "Finding your seat…", "strong") + 1
        if isinstance(view.door, ev.TableFull):
            y = page.paragraph(y, f"Playing: {words.listed(view.names)}.") + 1
            self._menu.draw(page.part(0, y))
            y += len(self._items()) + 1
        if view.talk.remarks:
            page.paragraph(y, view.talk.remarks[-1].text)

    def _items(self) -> list[Item]:
        view = self._outlets.view
        items = [Item(label, partial(view.choose, choice)) for label, choice in menus.menu(view)]
        return [*items, Item("Give up", self._outlets.leave)] if items else []


class LobbyScreen(SessionScreen):
    def __init__(self, outlets: Outlets, lobby: ev.Lobby) -> None:
        super().__init__(outlets)
        self.lobby = lobby

    def titles(self) -> tuple[str, str]:
        addresses = self.view.addresses
        return (
            f"{self.lobby.table}'s table",
            f"Address: {addresses[0]}" if addresses and self.lobby.hosting else "",
        )

    def draw_stage(self, box: Box) -> None:
        lobby = self.lobby
        felt = box.part(0, 0, box.width * 3 // 5).fill("felt")
        width = min((felt.width - 4) // 2, 26)
        ring = felt.part(0, 0, height=felt.height - 3).middle(
            min(felt.width - 2, 2 * width + 10), 3 * CHAIR_ROWS + 2
        )
        centre, step = (ring.width - width) // 2, (ring.height - CHAIR_ROWS) // 2
        corners = [(centre, 2 * step), (0, step), (centre, 0), (ring.width - width, step)]
        for seat in SEATS:
            self._draw_chair(ring.part(*corners[(seat - (lobby.seat or 0)) % 4], width, CHAIR_ROWS), seat)
        for y, line in enumerate(wrap(self._status(), felt.width - 2)):
            felt.centre(felt.height - 3 + y, line, "gold")
        side = box.part(felt.width, 0).inset(1)
        y = 0
        for line in evening.lobby_lines(lobby):
            y = side.paragraph(y, line, "" if y else "strong")
        draw_rules(side.part(0, y + bool(y)), prompts.terms(lobby))

    def own_actions(self) -> list[Action]:
        phones = Action("P", "Phones", partial(self.view.choose, ch.ShowCode()))
        return [*self._lobby_actions(), *([phones] if self.view.may(ch.ShowCode()) else [])]

    def _lobby_actions(self) -> list[Action]:
        if not self.lobby.hosting:
            return []
        actions = [] if self.lobby.proposed else [Action("Enter", "Start", self._start)]
        if self.view.may(ch.AddBot()):
            actions.append(Action("B", "Bot", partial(self.view.choose, ch.AddBot())))
        return [*actions, Action("S", "Seats", self._pick_seat), Action("H", "Rules", self._change_rules)]

    def own_items(self) -> list[Item]:
        return self.items_for(menus.menu(self.view))

    def own_help(self) -> list[Section]:
        addresses = ("This machine's addresses", list(self.view.addresses))
        return [*self.about_the_table(self.lobby), addresses]

    def _status(self) -> str:
        lobby, status = self.lobby, prompts.lobby_status(self.lobby)
        if lobby.proposed or not self.view.may(ch.Start()):
            return status
        return f"{status} {'S changes the seats' if lobby.missing else 'Press Enter to start'}."

    def _draw_chair(self, box: Box, seat: int) -> None:
        lobby, occupant = self.lobby, self.lobby.occupants[seat]
        relation, standing = prompts.chair(lobby, seat)
        inside = box.frame("gold" if seat == lobby.seat else "chalk")
        box.centre(0, f" {relation} ", "chalk")
        if occupant is None:
            inside.centre(0, "empty", "chalk")
        else:
            inside.centre(0, occupant.shown_name, "strong")
            inside.centre(1, "√ ready" if standing == "ready" else standing, "chalk")
        if lobby.hosting:
            box.on_click(partial(self._arrange, seat))

    def _pick_seat(self) -> None:
        def items() -> list[Item]:
            changes = [
                Item(f"Change {menus.seat_words(self.view, seat)}…", partial(self._arrange, seat))
                for seat in SEATS
                if seat != self.lobby.seat or self.lobby.line.names
            ]
            ways = [
                Item(
                    f"{'√' if way is self.lobby.rotation else ' '} {label}",
                    partial(self.view.choose, choice),
                    evening.ROTATIONS[way][1],
                )
                for way, (label, choice) in menus.rotation_offers(self.view).items()
            ]
            between = [Item("Between games", heading=True), *ways, Item("This game", heading=True)]
            return [
                *(between if ways else []),
                *self.items_for(menus.partner_offers(self.view).values()),
                *changes,
            ]

        self.shell.open(Pick(self.shell, "Seats", items))

    def _arrange(self, seat: int) -> None:
        title = f"Change {menus.seat_words(self.view, seat)}"
        self.shell.open(Pick(self.shell, title, lambda: self.items_for(menus.seat_offers(self.view, seat))))

    def _change_rules(self) -> None:
        def take(rules: Rules, hints: bool) -> None:
            self.view.choose(ch.SetRules(rules, hints))

        self.shell.open(
            RulesForm(
                self.shell,
                self.outlets.preferences,
                "Use these rules",
                take,
                self.lobby.rules,
                self.lobby.hints,
            )
        )

    def _start(self) -> None:
        empty, start = self.lobby.occupants.count(None), self.view.start_with_bots
        if empty:
            text = f"{'One seat is' if empty == 1 else f'{empty} seats are'} still empty."
            self.shell.open(Confirm(self.shell, "Start with bots?", text, "Yes, start with bots", start))
        else:
            start()
