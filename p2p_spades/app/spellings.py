"""Two spellings of one person's name, made one in the tally."""

from functools import partial

from p2p_spades.app.stack import Page, Stack
from p2p_spades.app.widgets import Button, Heading, Paragraph, Run, Widget
from p2p_spades.store import Home


def spellings(stack: Stack, home: Home, done: Run) -> Button:
    def people() -> list[str]:
        from p2p_spades.study.saved_figures import people_of

        return people_of(home)

    def join(name: str, into: str) -> None:
        from p2p_spades.study.saved_figures import join_names

        join_names(home, name, into)
        done()

    def part(name: str) -> None:
        home.spell(name, None)
        done()

    def ask_who(name: str, names: list[str]) -> None:
        others = [
            Button(f"Count {name} as {each}", partial(join, name, each)) for each in names if each != name
        ]
        stack.open(Page(f"Who is {name}?", lambda: others))

    def show(names: list[str]) -> list[Widget]:
        joined = home.settings().spellings.items()
        parting = [Button(f"Count {name} apart from {into}", partial(part, name)) for name, into in joined]
        return [
            Paragraph(
                "Choose the spelling that is to go." if names[1:] else "The tally has no two names.", "quiet"
            ),
            *(Button(name, partial(ask_who, name, names)) for name in names if names[1:]),
            *([Heading("Joined")] if parting else []),
            *parting,
        ]

    title = "Join two spellings of a name"
    return Button(title, lambda: stack.open(Page(title, stack.worked_out(people, show))), "people")
