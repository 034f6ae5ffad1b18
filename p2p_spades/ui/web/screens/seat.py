"""One player's screen, from the door to the result: the questions, the chat and the menu round the table."""

from collections import deque
from collections.abc import Callable, Iterable, Mapping
from functools import partial

from p2p_spades.engine import BASIC
from p2p_spades.protocol.text import MAX_ADDRESS_CHARS, MAX_CHAT_CHARS, check_address
from p2p_spades.store import Home
from p2p_spades.table import choices as ch
from p2p_spades.table import events as ev
from p2p_spades.ui.web.screens import shown
from p2p_spades.ui.web.screens import widgets as w
from p2p_spades.ui.web.screens.base import Panel
from p2p_spades.ui.web.screens.help import first_pages
from p2p_spades.ui.web.screens.lobby import LobbyPart
from p2p_spades.ui.web.screens.preferences import PREFERENCES
from p2p_spades.ui.web.screens.table import TablePart
from p2p_spades.ui.web.screens.view_screen import Showing, ViewScreen
from p2p_spades.view import menus, prompts, words
from p2p_spades.view.forced_cards import ForcedCards
from p2p_spades.view.paces import PACES, pace_words
from p2p_spades.view.questions import Offer, answer, open_question
from p2p_spades.view.snapshot import Json
from p2p_spades.view.view import View

CHAT_LINES = 100


class SeatScreen(ViewScreen):
    """With `pace_s`, which needs a running loop, the last card of a hand plays itself."""

    def __init__(
        self,
        view: View,
        *,
        leave: Callable[[], object] | None = None,
        codes: Mapping[str, Showing] | None = None,
        home: Home | None = None,
        pace_s: float | None = None,
    ) -> None:
        super().__init__(view, leave, codes)
        self._lobby, self._table = LobbyPart(self, view, home), TablePart(self, view)
        self._spoken: deque[Json] = deque(maxlen=6)
        self._events = self._rings = 0
        self._plays_forced_cards = bool(home and home.settings().play_forced_cards)
        self.remember: Callable[..., object] = lambda **_: None  # a guest's settings are not the computer's
        if pace_s is not None:
            view.pace_s = pace_s
            view.forced_cards = ForcedCards(lambda: view.pace_s, lambda: self._plays_forced_cards)

    def show(self, event: ev.Event) -> None:
        view, was_in_lobby = self.view, self.view.lobby is not None
        view.apply(event)
        self._events += 1
        if was_in_lobby != (view.lobby is not None):
            self.close_all()
        if isinstance(event, ev.Refused):
            self.complain(event.reason)
        elif isinstance(event, ev.Cheat) and not view.sitting:  # there is no result sheet to say it
            self.complain(words.sentence(event, [], None) or "")
        if view.replaying:
            return
        self._rings += view.calls_for_attention(event)
        if view.sitting and ev.Nature.SPOKEN in event.nature and (text := view.sitting.say(event)):
            self._spoken.append({"key": str(self._events), "text": text})
        self.changed()

    def content(self) -> Json:
        view = self.view
        if view.lobby:
            content = self._lobby.content(view.lobby, self._code_buttons())
        elif view.sitting:
            content = self._table.content(view.sitting, self._leave)
        else:
            return self._door()
        tools = {"menu": w.tap("Menu", self._open_menu), "chat": w.tap("Chat", self._open_chat)}
        return content | {
            "tools": tools | (self._table.tools(view.sitting) if view.sitting else {}),
            "question": self._question() or content.get("question"),
            "spoken": list(self._spoken),
            "rings": self._rings,
        }

    def _door(self) -> Json:
        view = self.view
        widgets = [w.paragraph((view.door and words.sentence(view.door, [], None)) or "Finding your seat…")]
        if isinstance(view.door, ev.TableFull):
            widgets.append(w.paragraph(f"Playing: {words.listed(view.names)}.", "quiet"))
        widgets += [w.paragraph(remark.text, "quiet") for remark in list(view.talk.remarks)[-1:]]
        widgets += self._offered(menus.menu(view))
        if self._leave:
            widgets.append(w.button("Give up", self._leave))
        return {"screen": "front", "title": "Spades", "widgets": widgets}

    def _question(self) -> Json | None:
        if (question := open_question(self.view)) is None:
            return None

        def reply(offer: Offer | None, tone: w.Tone = "") -> Json:
            is_agreeing = offer is question.yes and isinstance(question.about, ev.Lobby)
            label = "Agree" if is_agreeing else offer.label if offer else "Not now"
            run = partial(answer, self.view, question, offer)
            # Keyed by what is asked, so that a double tap does not answer the next question too.
            return w.button(label, run, tone=tone) | {"act": w.tap(f"{question.text} {label}", run)}

        answers = [reply(question.no)] if question.no or question.can_wait else []
        answers += [reply(question.other)] if question.other else []
        answers += [reply(question.yes, "main")] if question.yes else []
        return {"text": question.text, "answers": answers}

    def _offered(self, offers: Iterable[Offer]) -> list[Json]:
        return [
            w.button(label, self.closing(partial(self.view.choose, choice)), icon="more")
            for label, choice in offers
        ]

    def _open_menu(self) -> None:
        def items() -> list[Json]:
            sitting = self.view.sitting
            return [
                *self._offered(menus.menu(self.view)),
                *(self._table.menu(sitting) if sitting else []),
                *self._code_buttons(),
                *(
                    [self.opener("Type a new address", self._new_address, icon="address")]
                    if self.view.may_have_lost_the_table
                    else []
                ),
                self.opener("This table", self._about, "Its rules, and who is here", "rules"),
                self.opener("How to play", partial(first_pages, self.view.rules or BASIC), icon="help"),
                *self._leave_button(),
                w.heading("Settings"),
                *PREFERENCES,
                w.switch("Forced cards play themselves", self._plays_forced_cards, self._play_forced_cards),
                w.select(
                    "Pace",
                    PACES,
                    pace_words(self.view.pace_s),
                    self._set_pace,
                    "How soon the others' moves are shown.",
                ),
            ]

        self.open(Panel("Menu", items))

    def _play_forced_cards(self, is_on: bool) -> None:
        self._plays_forced_cards = is_on
        self.remember(play_forced_cards=is_on)

    def _set_pace(self, pace_s: float) -> None:
        self.view.pace_s = pace_s
        self.remember(pace=pace_s)

    def _new_address(self) -> list[Json]:
        def take(typed: str) -> None:
            self.view.choose(ch.TryAddress(check_address(typed)))
            self.close_all()

        asked = w.paragraph("Type the address that the host's screen shows now.")
        return [asked, w.field("Address", "Try it", take, MAX_ADDRESS_CHARS)]

    def _about(self) -> list[Json]:
        view = self.view
        table = view.sitting.seated if view.sitting else view.lobby
        terms = prompts.terms(table) if table else []
        return [
            w.heading("Rules"),
            w.bullets(terms),
            *w.sections([("Who is here", prompts.who_is_here(view))]),
        ]

    def _open_chat(self) -> None:
        def say(typed: str) -> None:
            if typed:
                self.view.say(typed)

        def lines() -> list[Json]:
            return [{"kind": "talk", "remarks": shown.remarks(self.view, CHAT_LINES)}]

        self.open(Panel("Chat", lines, lambda: [w.field("Your message", "Send", say, MAX_CHAT_CHARS)]))
