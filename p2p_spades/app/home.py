"""The home screen. Its first control is the likeliest thing to want."""

from collections.abc import Callable
from functools import partial

from p2p_spades.app.hall.ways_in import WaysIn
from p2p_spades.app.help import open_how_to_play
from p2p_spades.app.household.known_phones import known_phones
from p2p_spades.app.launcher import LendingLauncher, Way
from p2p_spades.app.nearby import Nearby, describe_table
from p2p_spades.app.past_games import PastGames, resuming, tally_entry
from p2p_spades.app.practice import learning_entries
from p2p_spades.app.rules_form import RulesForm
from p2p_spades.app.settings import Preferences
from p2p_spades.app.stack import Page, Stack
from p2p_spades.app.usual_rules import with_usual_rules
from p2p_spades.app.widgets import Button, Field, Heading, Paragraph, Run, Widget
from p2p_spades.engine import Rules
from p2p_spades.engine.wording import counted
from p2p_spades.net import Sighting, resolve
from p2p_spades.node import SavedGame, SavedSeat
from p2p_spades.node.saved_evenings import Saved, SavedEvening, broken_off
from p2p_spades.node.saved_games import resumable, seats_named
from p2p_spades.protocol.text import MAX_ADDRESS_CHARS, shown_name
from p2p_spades.study.teaching import openings

LOOKING = "Looking for tables on this network…"


class HomePage:
    """`choose` is given the way to a table, or None to quit."""

    def __init__(
        self,
        stack: Stack,
        launcher: LendingLauncher,
        preferences: Preferences,
        choose: Callable[[Way | None], object],
    ) -> None:
        self._stack, self._launcher, self._preferences, self._choose = stack, launcher, preferences, choose
        self._home = launcher.home
        self._past_games = PastGames(stack, self._home, self._going, self._find_what_is_unfinished)
        self._find_what_is_unfinished()
        self._has_practised = openings.can_deal_again(self._home)
        self._tournaments = WaysIn(stack, preferences, self._going)
        self.nearby = Nearby(self._home)

    def page(self) -> Page:
        def body() -> list[Widget]:
            return [Heading("Tables nearby"), *self._tables(), Heading("Play"), *self._entries()]

        return Page(f"Hello, {self._name}", body, is_wide=True)

    def _find_what_is_unfinished(self) -> None:
        self._unfinished = resumable(self._home)
        self._evening = next(broken_off(self._home), None)

    def _entries(self) -> list[Button]:
        """Scripts rely on what is `typed`. An entry without it is numbered after the tables."""
        stack, past_games = self._stack, self._past_games
        how_to_play = partial(open_how_to_play, stack, self._preferences)
        again = Button(
            "Same cards again", self._going(openings.same_cards), "hint", detail="Your last hand of practice",
            key="A", typed="a", line="Play the last hand of practice again",
        )  # fmt: skip
        return [
            *self._tournaments.resuming,
            *([self._resume_evening(*self._evening)] if self._evening else []),
            *(self._resume(game, seat) for game, seat in self._unfinished[:1]),
            Button(
                "Host a table", self._with_rules(self._host), "people",
                detail="For others on this network to join", key="H", typed="1",
            ),
            Button(
                "Play with phones", self._with_rules(self._phones), "phone",
                detail="One computer is enough", key="F", typed="p",
                line="Play with phones, through this computer",
            ),
            Button(
                "Run a tournament", self._tournaments.open, "cup", detail="Up to 32 people, on their phones",
                key="N", typed="n",
            ),
            *learning_entries(stack, self._preferences, self._choose),
            *([again] if self._has_practised or self._preferences.device.is_scripted else []),
            Button(
                "Join by address", self._ask_address, "address", detail="If a table is not listed",
                key="J", typed="j",
            ),
            Button(
                "Past games", past_games.open, "scores", detail="Resume, replay, review",
                key="G", typed="g",
            ),
            tally_entry(stack, self._home),
            Button(
                "Settings", stack.opening("Settings", self._settings), "rules",
                detail="Your name, the cards, the pace", key="S", typed="s",
            ),
            Button("How to play", how_to_play, "help", key="?", typed="h"),
            Button("Quit", partial(self._choose, None), "leave", key="Q", short="Quit", typed="q"),
        ]  # fmt: skip

    @property
    def _name(self) -> str:
        return self._preferences.settings.name or ""

    def _with_rules(self, go_on: Callable[[Rules], None]) -> Run:
        return partial(with_usual_rules, self._stack, self._preferences, go_on)

    def _going(self, start: Way) -> Run:
        return self._stack.closing(partial(self._choose, start))

    def _tables(self) -> list[Widget]:
        looking: list[Widget] = [Paragraph(text, "quiet") for text in (LOOKING, self.nearby.advice) if text]
        return [*map(self._table, self.nearby.tables)] or looking

    def _table(self, sighting: Sighting) -> Button:
        """Somebody who has a seat at a table goes back to it, and does not knock as a stranger."""
        table = sighting.announcement
        if ours := [seat for game, seat in self._unfinished if game.folder.is_of(table.table)]:
            mine = (seats_named(ours, self._name) or ours)[0]
            verb, state, start = "Back to", f"As {mine.name}", resuming(mine)
        else:
            room = f"{counted(table.free, 'seat')} free" if table.free else "Full, but you can wait in line"
            verb, state = "Join", "Playing" if table.stage == "playing" else room
            start = partial(LendingLauncher.join, where=sighting)
        return Button(
            f"{verb} {table.name}'s table",
            self._going(start),
            "people",
            detail=f"{state} · {', '.join(map(shown_name, table.players))}",
            id=table.table.hex(),
            line=f"{verb} {describe_table(sighting)}",
        )

    def _resume(self, game: SavedGame, seat: SavedSeat) -> Button:
        others = ", ".join(shown_name(name) for name in game.names if name != seat.name)
        detail = f"As {seat.name}, hand {game.hand}, with {others}"
        go = self._going(resuming(seat))
        return Button(f"Resume game {game.number}", go, "resume", detail=detail, key="R", typed="c")

    def _resume_evening(self, evening: SavedEvening, place: Saved) -> Button:
        go = self._going(resuming(place))
        return Button("Resume the evening", go, "resume", detail=evening.words, key="E", typed="e")

    def _host(self, usual: Rules) -> None:
        def take(rules: Rules, hints: bool) -> None:
            self._choose(lambda launcher: launcher.host(rules, hints=hints))

        if self._preferences.device.is_scripted:
            take(usual, False)
        else:
            RulesForm(self._stack, self._home, "Open the table", take, usual, hints=False).open()

    def _phones(self, rules: Rules) -> None:
        """The first phone can change them."""
        self._choose(lambda launcher: launcher.without_a_seat().host(rules))

    def _settings(self) -> list[Widget]:
        return [*self._preferences.controls(), *known_phones(self._stack, self._launcher.household)]

    def _ask_address(self) -> None:
        async def join(typed: str) -> None:
            address = await resolve(typed, self._launcher.bind)
            self._choose(lambda launcher: launcher.join(address))

        body: list[Widget] = [
            Paragraph("Type the address that the host's screen shows."),
            Field("Address", "Join", lambda typed: self._stack.spawn(join(typed)), MAX_ADDRESS_CHARS),
        ]
        self._stack.open(Page("Join by address", lambda: body))
