"""The house rules that the expert practises under: all that change how a hand is best bid or played."""

import numpy as np

from p2p_spades.engine import Rules

_VARIANTS = {
    "spade_lead": ("never", "broken", "broken", "after_first", "always"),
    "failed_nil": ("bags", "help", "ignored"),
    "bag_limit": (0, 10, 10),
    "deck": ("plain", "jokers", "deuces"),
    "first_lead": ("left", "left", "lowest_club"),
    "trump_first_book": (True, True, False),
}
_PRESETS = ("basic", "basic", "basic", "tournament", "tournament")
_FORMS: tuple[dict[str, object], ...] = (
    {},
    {"nil": 0},
    {"nil": 0, "teams": "cutthroat"},
    {"teams": "cutthroat"},
    {"teams": "cutthroat"},
    {"bidding": "mirror"},
    {"bidding": "whiz"},
    {"bidding": "suicide"},
    {"min_team_bid": 4, "blind_nil": 100},
    {"bid_order": "teams", "ten_for_200": True},
    {"nil_pass": 1},
    {"nil_pass": 2},
)
_FORMS_ALONE: tuple[dict[str, object], ...] = ({}, {}, {"nil": 0}, {"bidding": "mirror"}, {"bidding": "whiz"})


def some_house(rng: np.random.Generator, players: int = 4) -> Rules:
    """A preset as it stands, or `standard` with changes."""
    presets, forms = (_PRESETS, _FORMS) if players == 4 else (_PRESETS[:3], _FORMS_ALONE)
    if (form := rng.integers(-len(presets), len(forms))) < 0:
        return Rules.from_settings({"preset": presets[form], "players": players})
    settings = {key: values[rng.integers(len(values))] for key, values in _VARIANTS.items()}
    if players < 4:
        settings |= {"players": players, "first_lead": "left"}
    return Rules.from_settings({"preset": "standard", **settings, **forms[form]})
