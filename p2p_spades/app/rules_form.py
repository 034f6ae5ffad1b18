"""The form on which the rules are chosen, made from the engine's list of them."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from p2p_spades.app.rule_names import GAMES, label_of, summary, takes, value_words, why_not
from p2p_spades.app.rules_draft import RulesDraft, can_be_typed
from p2p_spades.app.saved_rules import save_rules, saved_rules
from p2p_spades.app.stack import Page, Stack
from p2p_spades.app.widgets import (
    Bullets,
    Button,
    Field,
    Fold,
    Heading,
    Paragraph,
    Picture,
    Select,
    Switch,
    Term,
    Widget,
    Widgets,
)
from p2p_spades.engine import OPTIONS, BadRules, Option, Rules, options
from p2p_spades.engine.wording import describe
from p2p_spades.store import Home
from p2p_spades.store.home import LONGEST_PRESET_NAME

RULES_HEADING = "The rules at this table"

_PRESETS_DIFFER = (
    "basic is the simplest game. standard adds nil and bags, and lets spades be led once broken. "
    "tournament has jokers, no take-backs, and two sets lose."
)
_LENGTH_HELP = "Play to a score, or a number of hands. For any other, see The end."


def odd_cards(rules: Rules) -> list[Picture]:
    """For a browser. A terminal has the sentence alone."""
    from p2p_spades.view import snapshot  # a home screen must not wait for it

    groups = {"Top spades": rules.pack.top_spades, "Taken out": rules.pack.out}
    return [
        Picture(
            "spread", {"label": label, "cards": [snapshot.card(rules, each) for each in cards], "apart": True}
        )
        for label, cards in groups.items()
        if cards
    ]


class RulesForm:
    """`hints` is None where they are not a matter of choice. `more` is settings that are not rules.

    Where it `is_at_a_table`, rules that are saved are also put in force.
    """

    def __init__(
        self,
        stack: Stack,
        home: Home,
        go: str,
        take: Callable[[Rules, bool], object],
        rules: Rules,
        hints: bool | None,
        more: Widgets = tuple,
        *,
        is_at_a_table: bool = False,
    ) -> None:
        self._stack, self._home, self._go, self._take = stack, home, go, take
        self._hints, self._more = hints, more
        self._draft = RulesDraft(rules, home.presets())
        self._is_at_a_table = is_at_a_table
        self._kept, self._saved_as = self._chosen, ""

    @property
    def _chosen(self) -> tuple[object, ...]:
        return *self._draft.values.values(), self._hints

    def open(self) -> None:
        self._stack.open(
            Page(
                "Choose the rules",
                self._body,
                self._foot,
                self._in_force,
                is_wide=True,
                has_edits=lambda: self._chosen != self._kept,
            )
        )

    def game(self) -> Select:
        """For a practice. A lobby asks at its start, when it knows who has come."""
        label, detail = GAMES[self._draft.players]
        sizes = {name: players for players, (name, _) in GAMES.items()}
        return Select("Game", sizes, label, self._draft.set_players, detail=f"{detail}.")

    def _body(self) -> list[Widget]:
        draft = self._draft
        presets = {name: name for name in draft.presets}
        heading, changed = draft.differing()
        hints = Switch(
            "Hints", bool(self._hints), self._allow_hints, detail="A player may ask a bot's advice."
        )
        return [
            Select(
                "Rules", presets, draft.preset() or "your own", draft.choose_preset, detail=_PRESETS_DIFFER
            ),
            Select("Length", draft.lengths(), draft.length(), draft.set_length, detail=_LENGTH_HELP),
            *self._more(),
            *([] if self._hints is None else [hints]),
            Fold(
                heading,
                [*map(self._house_rule, changed)],
                is_listed=True,
                detail=", ".join(summary(each, draft.values) for each in changed) or "Nothing yet.",
                id="changed",
            ),
            *([] if why_not(draft.values) else odd_cards(draft.rules())),
            Heading("House rules"),
            *(
                Fold(topic, [*map(self._house_rule, rules)], detail=", ".join(map(label_of, rules)))
                for topic, rules in draft.topics().items()
            ),
            Button("Save these rules", self._ask_for_name, detail="Under a name, here and for --rules"),
            *([saved_rules(self._stack, self._home, self._take_up_saved)] if draft.saved else []),
            Button("Read all the rules", self._read, detail="These in words, and every house rule", key="?"),
        ]

    def _foot(self) -> list[Widget]:
        if clash := why_not(self._draft.values):
            return [Paragraph(clash, "bad")]
        saved = f'Saved as "{self._saved_as}"{", and in force" if self._is_at_a_table else ""}.'
        return [
            *([Paragraph(saved, "good")] if self._saved_as and self._chosen == self._kept else []),
            Button(self._go, partial(self._finish, self._draft.rules()), is_main=True, key="G"),
        ]

    def _in_force(self) -> list[Widget]:
        try:
            return [Heading("In force"), Bullets(describe(self._draft.rules()))]
        except BadRules:
            return []

    def _house_rule(self, option: Option) -> Widget:
        label, value = label_of(option), self._draft.values[option.key]
        put = partial(self._draft.put, option)
        if isinstance(option, options.Switch):
            return Switch(label, value is True, put, detail=option.help)
        values = {value_words(option, each): each for each in option.suggestions}
        other = partial(self._ask_for_value, option) if can_be_typed(option) else None
        return Select(label, values, value_words(option, value), put, other, detail=option.help)

    def _allow_hints(self, is_on: bool) -> None:
        self._hints = is_on

    def _ask_for_value(self, option: Option) -> None:
        field = Field("Your own", "Set", lambda typed: self._draft.put(option, option.read(typed)), 80)
        self._stack.ask(f"{label_of(option)}: your own", f"{option.help}: {takes(option)}.", field)

    def _ask_for_name(self) -> None:
        def take(name: str) -> None:
            save_rules(self._stack, self._home, name, self._draft.rules(), partial(self._note_saving, name))

        if clash := why_not(self._draft.values):
            raise BadRules(clash)
        self._stack.ask(
            "Save these rules", "", Field("What are they called?", "Save", take, LONGEST_PRESET_NAME)
        )

    def _note_saving(self, name: str) -> None:
        self._take_up_saved(name)
        self._kept, self._saved_as = self._chosen, name
        if self._is_at_a_table:
            self._take(self._draft.rules(), bool(self._hints))
            self._remember(self._draft.rules())

    def _take_up_saved(self, name: str = "") -> None:
        self._draft.now_saved(self._home.presets(), name)

    def _read(self) -> None:
        every = [Term(label_of(option), f"{option.help}.") for option in OPTIONS]
        body = [Heading(RULES_HEADING), *self._in_force()[1:], Heading("House rules"), *every]
        self._stack.open(Page("The rules", lambda: body))

    def _finish(self, rules: Rules) -> None:
        self._take(rules, bool(self._hints))  # first, as it may refuse them
        self._stack.close_all()
        self._remember(rules)

    def _remember(self, rules: Rules) -> None:
        self._home.remember(rules=replace(rules, players=4))  # the next table may have more people
