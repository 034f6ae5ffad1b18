"""A tournament at the prompt: its news as it comes, and the organiser's menu on any line typed."""

from p2p_spades.app.hall.desk import Desk
from p2p_spades.app.widgets import lines_of
from p2p_spades.protocol.text import tidy
from p2p_spades.table import events as ev
from p2p_spades.ui.plain import descriptions
from p2p_spades.ui.plain.console import LineConsole
from p2p_spades.ui.plain.pages import PagePrompt
from p2p_spades.view import tournament_words as words
from p2p_spades.view.game_text import indented


async def organise(desk: Desk) -> None:
    """The end of the input is not the end of the tournament, as its players have phones."""
    narrator = _Narrator(desk)
    desk.hall.listeners.append(narrator.tell)
    narrator.tell(desk.hall.code)
    narrator.show(*filter(None, [desk.hall.notice]), "Press Enter for the organiser's menu.")
    await desk.hall.until_left(narrator.answer())


class _Narrator:
    def __init__(self, desk: Desk) -> None:
        self._desk, self._console = desk, LineConsole(scripted=False)
        self._told: set[object] = set()

    def show(self, *lines: str) -> None:
        if lines:
            self._console.show("\n".join(lines))

    def tell(self, event: ev.Event | None) -> None:
        if isinstance(event, ev.PhoneCode):
            self._console.paint(descriptions.qr_code(event.url))
            self.show(*descriptions.phone_code(event))
        elif isinstance(event, ev.Notice):
            self.show(event.text)
        news = self._news()
        self.show(*(line for key, line in news.items() if key not in self._told))
        self._told = set(news)

    async def answer(self) -> None:
        stack = self._desk.stack
        prompt = PagePrompt(stack, self.show)
        async for typed in self._console.lines():
            if stack.pages:
                prompt.answer(tidy(typed.text))
            else:
                self.show(
                    *(line.replace("\t", ": ") for each in self._desk.board() for line in lines_of(each))
                )
                self._desk.open_menu()
            await prompt.present()
            if question := prompt.question:
                self._console.ask(question)

    def _news(self) -> dict[object, str]:
        """Each is told once, for as long as it holds."""
        event = self._desk.hall.event
        news: dict[object, str] = {each.name: f"{each.name} has entered." for each in event.entrants}
        for game in event.games:
            teams = words.meeting(event, game.teams)
            news[game] = words.result(event, game) if game.is_over else f"To play: {teams}."
        if event.is_paused:
            news[True] = words.PAUSED
        if champions := words.champions(event):
            rows = map(": ".join, words.standings_rows(event))
            news[None] = "\n".join([champions, *indented(rows)])
        return news
