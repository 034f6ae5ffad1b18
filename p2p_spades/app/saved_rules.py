"""The rules that are saved under names: saving them, renaming them and deleting them."""

from functools import partial

from p2p_spades.app.stack import Page, Stack
from p2p_spades.app.widgets import Bullets, Button, Field, Paragraph, Run, Widget
from p2p_spades.engine import Rules
from p2p_spades.engine.wording import describe
from p2p_spades.store import Home
from p2p_spades.store.home import LONGEST_PRESET_NAME


def save_rules(
    stack: Stack, home: Home, name: str, rules: Rules, saved: Run, *, was: str | None = None
) -> None:
    """It asks before other rules are lost. With `was`, those of that name are renamed."""

    def save() -> None:
        home.save_preset(name, rules, in_place_of=was)
        saved()

    if (lost := home.preset_lost_to(name, rules)) in (None, was):
        save()
    else:
        text = f'Other rules are saved as "{lost}". They would be lost.'
        stack.confirm(f'Replace "{lost}"?', text, "Yes, replace them", save, closes_all=False)


def saved_rules(stack: Stack, home: Home, changed: Run = lambda: None) -> Button:
    def done() -> None:
        stack.close()
        changed()

    def delete(name: str) -> None:
        home.delete_preset(name)
        done()

    def open_one(name: str, rules: Rules) -> None:
        def rename(typed: str) -> None:
            save_rules(stack, home, typed, rules, changed, was=name)
            stack.remove(page)

        field = Field("What are they called?", "Rename", rename, LONGEST_PRESET_NAME, value=name)
        text = "Games that were played by them keep their rules."
        sure = partial(
            stack.confirm, f'Delete "{name}"?', text, "Yes, delete", partial(delete, name), closes_all=False
        )
        body: list[Widget] = [
            Button("Rename", partial(stack.ask, "Rename these rules", "", field), "rules"),
            Button("Delete", sure, "leave"),
            Bullets(describe(rules)),
        ]
        stack.open(page := Page(f'The rules "{name}"', lambda: body))

    def names() -> list[Widget]:
        buttons = [Button(name, partial(open_one, name, rules)) for name, rules in home.presets().items()]
        return [*buttons] or [Paragraph("No rules are saved.", "quiet")]

    return Button("Saved rules", stack.opening("Saved rules", names), detail="Rename or delete them")
