"""Rules as people write them, and as peers sign them."""

from dataclasses import replace

import pytest
from hypothesis import given

from p2p_spades.engine import BASIC, OPTIONS, STANDARD, BadRules, Rules
from p2p_spades.engine.wording import describe
from tests.engine.helpers import any_rules, house


def test_the_presets_never_change():
    assert BASIC.to_json() == {
        "target": 500,
        "hands": None,
        "floor": None,
        "spade_lead": "never",
        "nil": 0,
        "failed_nil": "bags",
        "bag_limit": 0,
        "set_penalty": "bid",
        "blind_nil": 0,
        "blind_behind": 100,
        "min_team_bid": 0,
        "ten_for_200": False,
        "boston": False,
        "deck": "plain",
        "bidding": "free",
        "teams": "partners",
    }
    assert replace(BASIC, floor=-200, spade_lead="broken", nil=100, bag_limit=10) == STANDARD


@pytest.mark.parametrize(
    ("key", "written", "meant"),
    [
        ("Target", " 300 ", 300),
        ("target", "1,000", 1000),
        ("target", 300.0, 300),
        ("floor", "\N{MINUS SIGN}300", -300),
        ("floor", "None", None),
        ("floor", None, None),
        ("NIL", "off", 0),
        ("Spade-Lead", "After-First", "after_first"),
        ("set penalty", None, "none"),
        ("boston", "Yes", True),
        ("boston", "FALSE", False),
    ],
)
def test_keys_and_values_are_read_as_people_write_them(key, written, meant):
    rules = Rules.from_settings({"Preset": "Standard", key: written})
    assert rules == replace(STANDARD, **{key.lower().replace("-", "_").replace(" ", "_"): meant})


def test_hands_clears_the_presets_target_and_floor_but_never_the_users():
    assert house("standard", hands=4) == replace(STANDARD, hands=4, target=None, floor=None)
    assert house("standard", target=500, hands=4, floor=-200) == replace(STANDARD, hands=4)
    assert house("standard", hands="none") == STANDARD


@pytest.mark.parametrize(
    ("settings", "advice"),
    [
        ({"bag_limt": 5}, "Did you mean bag_limit?"),
        ({"deck": "Joker"}, "Did you mean jokers?"),
        ({"preset": "standrad"}, "Did you mean standard?"),
        ({"teams": 4}, "Choose from partners or cutthroat"),
        ({"target": 0}, "target cannot be 0. It takes 1 to 1000000, or none"),
        ({"target": True}, "target cannot be true"),
        ({"target": "1.000"}, "target cannot be '1.000'"),
        ({"target": float("inf")}, "target cannot be inf"),
        ({"target": 10**5000}, "target cannot be a huge number"),
        ({"target": "9" * 5000}, "target cannot be '9999"),
        ({"hands": -1}, "hands cannot be -1"),
        ({"floor": 200}, "-1000000 to -1"),
        ({"nil": [100]}, "nil cannot be a list"),
        ({"blind_behind": "none"}, "blind_behind cannot be 'none'"),
        ({"min_team_bid": 14}, "min_team_bid cannot be 14"),
        ({"boston": "maybe"}, "true or false"),
    ],
)
def test_a_bad_key_or_value_is_refused_with_advice(settings, advice):
    with pytest.raises(BadRules) as refused:
        Rules.from_settings(settings)
    assert advice in str(refused.value)


@pytest.mark.parametrize(
    "clash",
    [
        {"target": None, "hands": None},
        {"min_team_bid": 4, "bidding": "mirror"},
        {"min_team_bid": 4, "bidding": "whiz"},
        {"min_team_bid": 4, "bidding": "suicide"},
        {"min_team_bid": 4, "teams": "cutthroat"},
        {"min_player_bid": 2, "bidding": "mirror"},
        {"min_player_bid": 2, "bidding": "whiz"},
        {"players": 3, "min_team_bid": 4},
        {"players": 2, "nil_pass": 2},
        {"players": 2, "bidding": "suicide"},
        {"players": 3, "first_lead": "lowest_club"},
        {"bidding": "whiz", "nil": 0},
        {"bidding": "suicide", "nil": 0},
        {"blind_nil": 200, "nil": 0},
        {"blind_nil": 200, "bidding": "mirror"},
        {"blind_nil": 200, "bidding": "suicide"},
        {"bidding": "suicide", "teams": "cutthroat"},
    ],
)
def test_rules_that_clash_are_refused_naming_the_keys(clash):
    with pytest.raises(BadRules) as refused:
        house("standard", **clash)
    assert all(key in str(refused.value) for key in clash)


@pytest.mark.parametrize(
    "change",
    [
        {"target": "500"},
        {"target": 500.0},
        {"nil": False},
        {"boston": 0},
        {"deck": "Plain"},
        {"preset": "basic"},
    ],
)
def test_the_wire_form_forgives_nothing(change):
    with pytest.raises(BadRules, match=next(iter(change))):
        Rules.from_json(BASIC.to_json() | change)


def test_the_wire_form_needs_every_key():
    with pytest.raises(BadRules, match="leave out hands"):
        Rules.from_json({"target": 500})
    with pytest.raises(BadRules, match="keys and values"):
        Rules.from_json([])


@given(any_rules())
def test_every_written_form_gives_the_same_rules_back(rules):
    typed = {option.key: option.show(getattr(rules, option.key)) for option in OPTIONS}
    assert Rules.from_json(rules.to_json()) == rules
    for settings in (rules.to_json(), rules.to_settings(), typed):
        assert Rules.from_settings(settings) == rules


def test_saved_settings_say_only_what_differs_from_the_nearest_preset():
    assert house("standard", nil=50).to_settings() == {"preset": "standard", "nil": 50}
    assert house("standard", floor=None).to_settings() == {"preset": "standard", "floor": "none"}


@pytest.mark.parametrize("option", OPTIONS, ids=lambda option: option.key)
def test_each_suggestion_changes_the_description(option):
    base = replace(STANDARD, hands=3, blind_nil=200 if option.key.startswith("blind_") else 0)
    if option.key == "blind_set":
        base = replace(base, blind_team_bid=6)
    if option.key == "cards_out":
        base = replace(base, deck="jokers")
    descriptions = {tuple(describe(replace(base, **{option.key: value}))) for value in option.suggestions}
    assert len(descriptions) == len(option.suggestions)


def test_a_bid_of_0_is_called_what_it_is():
    assert [BASIC.bid_words(0), STANDARD.bid_words(0), STANDARD.bid_words(4)] == ["pass", "nil", "4"]
    assert STANDARD.bid_words(0, blind=True) == "blind nil"
