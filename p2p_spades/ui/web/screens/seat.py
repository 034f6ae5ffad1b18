"""One player's screen, from the door to the result."""

from functools import partial

from p2p_spades.app.lobby import LobbyControls, terms
from p2p_spades.app.seat import SeatPages
from p2p_spades.app.settings import Device
from p2p_spades.app.stack import Page
from p2p_spades.app.stay import Stay
from p2p_spades.app.visit import Visit
from p2p_spades.app.widgets import Button, Field, Picture, Widget
from p2p_spades.engine import Move
from p2p_spades.protocol.text import MAX_CHAT_CHARS
from p2p_spades.store.settings import Medium
from p2p_spades.table import choices as ch
from p2p_spades.table import events as ev
from p2p_spades.ui.web.screens import felt
from p2p_spades.ui.web.screens.pages import Act, BrowserScreen, front, tap
from p2p_spades.view import prompts, rules_text, snapshot
from p2p_spades.view.questions import open_question
from p2p_spades.view.sitting import Sitting
from p2p_spades.view.snapshot import Json
from p2p_spades.view.talk import REACTIONS

_TAPS = [
    "Play\tOne tap raises a card or a bid, and a second plays it.",
    "Wait\tRaise a card before your turn, and you can queue it.",
    "Keys\tThe arrows move along your hand. Enter raises and then plays, and Escape lowers.",
]
BROWSER = Device(Medium.PAGE, ("On this screen", _TAPS))


class SeatScreen(BrowserScreen):
    def __init__(self, stay: Stay) -> None:
        super().__init__(stay.visit.stack, lambda: stay.visit.preferences)
        self.stay, self.visit, self.view, self._pages = stay, stay.visit, stay.view, SeatPages(stay.visit)
        self._moves = 0  # a turn that is taken back, or refused, comes again under another key

    def content(self) -> Json:
        view = self.view
        if view.lobby:
            content = self._lobby(view.lobby)
        elif view.sitting:
            content = self._table(view.sitting)
        else:
            return front(self._pages.door())
        return content | {
            "question": asked_in(self.visit, self._pages),
            "tools": self._tools(),
            **felt.talk(view, self.settings),
            "rings": self.stay.rings,
        }

    def act(self, body: object) -> bool:
        was_taken = super().act(body)
        self.visit.dress()
        return was_taken

    def _lobby(self, lobby: ev.Lobby) -> Json:
        host = LobbyControls(self.visit, lobby)
        wardrobe = self.stack.opening("My face and colour", self.visit.preferences.wardrobe)
        dressing = Button("Pick my face and colour", wardrobe, "face")
        return {
            "screen": "lobby",
            "title": f"{lobby.table}'s table",
            "chairs": hosts_chairs(self.visit, lobby),
            "status": prompts.lobby_status(lobby),
            "widgets": terms(lobby, [*host.rotation(), *host.controls(), dressing, *self._pages.codes()]),
        }

    def _table(self, sitting: Sitting) -> Json:
        view = self.view
        content = felt.table(view, sitting, self._pages.under_the_sheet(sitting)[::-1])
        held = {str(card): card for card in sitting.held}
        if content["my_turn"] and (turn := view.turn):
            if view.is_passing:
                content["pick"] = Act(
                    "pick", lambda name: view.choose(ch.Choose(held[name])) if name in held else None
                )
            key = f"turn {snapshot.turn_number(turn.game)} after {self._moves}"
            content["play"] = Act(
                key, partial(self._play, view.calls if view.is_passing else turn.legal), is_answered=True
            )
        elif content["is_playing"]:
            content["queue"] = Act("queue", lambda name: setattr(view, "queued", held.get(name)))
        return content

    def _play(self, legal: tuple[Move, ...], named: str) -> None:
        for move in legal:
            if snapshot.move_name(move) == named:
                self._moves += 1
                self.view.put_sheet_away()
                self.view.choose(ch.Choose(move))

    def _tools(self) -> dict[str, Act]:
        view, sitting = self.view, self.view.sitting
        tools = {"menu": self._pages.open_menu, "chat": self._open_chat}
        for name, choice in (("hint", ch.Hint()), ("undo", ch.AskTakeBack())):
            if view.may(choice):
                tools[name] = partial(view.choose, choice)
        if sitting and sitting.last_book and not sitting.ending:
            tools["last"] = partial(self.stack.open, Page("Last book", partial(_last_book, sitting)))
        return {name: tap(name, run) for name, run in tools.items()}

    def _open_chat(self) -> None:
        say = Field(
            "Your message", "Send", lambda typed: self.view.say(typed) if typed else None, MAX_CHAT_CHARS
        )
        reactions = [
            {
                "label": text,
                "picture": picture,
                "act": tap(text, self.stack.closing(partial(self.view.say, text))),
            }
            for text, picture in REACTIONS.items()
        ]

        def body() -> list[Widget]:
            return [
                *self._pages.chat(),
                *([Picture("reactions", {"answers": reactions})] if self.settings.reactions else []),
            ]

        self.stack.open(Page("Chat", body, lambda: [say]))


def hosts_chairs(visit: Visit, lobby: ev.Lobby) -> list[Json]:
    """For anybody else they are only to look at."""
    arranging = [LobbyControls(visit, lobby).arranging(seat) for seat in lobby.rules.seats]
    return [
        snapshot.chair(visit.view, lobby, seat) | {"act": arrange and tap(f"chair {seat}", arrange)}
        for seat, arrange in enumerate(arranging)
    ]


def asked_in(visit: Visit, pages: SeatPages) -> Json | None:
    """The table's question, or else the host's start."""
    view, lobby = visit.view, visit.view.lobby
    if question := open_question(view):
        return {
            "text": question.text,
            "answers": sorted(pages.answers(question), key=lambda each: "UNY".index(each.key)),
            "is_pressing": question.no is not None,
            "points": rules_text.unusual(lobby) or [rules_text.USUAL]
            if lobby and question.about is lobby and view.must_agree
            else [],
        }
    if not (lobby and (start := LobbyControls(visit, lobby).start())):
        return None
    if None in lobby.occupants:
        asked = " ".join([*prompts.sharing(lobby), "Tap a seat to choose partners and bots."])
    else:
        asked = prompts.ready_question(lobby) if view.may(ch.Start()) else ""
    return {"text": asked, "answers": [start]} if asked else None


def _last_book(sitting: Sitting) -> list[Picture]:
    if sitting.last_book is None:
        return []
    cards = snapshot.book(sitting.seated.rules, sitting.last_book, sitting.labels, sitting.viewpoint)
    return [Picture("cards", {"cards": cards})]
