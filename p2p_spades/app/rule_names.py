"""The house rules as players speak of them. Keys are for commands and files."""

from collections.abc import Mapping

from p2p_spades.engine import OPTIONS, Option, Rules, cards
from p2p_spades.engine.options import CardList, Number, Value
from p2p_spades.engine.refusals import Clashing

GAMES = {
    4: ("Four players", "The usual game"),
    3: ("Three-handed", "17 cards each, and each plays alone"),
    2: ("Two-handed", "You draw your cards in turn, and each plays alone"),
}

# Any other rule is called by its key.
_LABELS = {
    "target": "Winning score", "hands": "Number of hands", "floor": "Losing score",
    "spade_lead": "Leading spades", "failed_nil": "A failed nil's books", "set_penalty": "Being set",
    "blind_behind": "Behind to bid blind", "min_team_bid": "A team's least bid",
    "min_player_bid": "A player's least bid", "min_table_bid": "A table's least bid",
    "take_backs": "Take-backs", "cards_out": "Cards taken out", "trump_first_book": "Trump the first book",
    "bid_order": "Order of bidding", "first_hand_minimum": "Least in hand one",
    "nil_pass": "Cards passed on nil", "blind_nil_pass": "Passed on blind nil",
    "extra_book": "Points for a bag", "ten_made": "Making ten", "ten_set": "Set on ten",
    "thirteen_made": "Making thirteen", "sets_lose": "Sets that lose",
    "sets_in_a_row_lose": "Sets in a row", "tie": "A level score", "blind_set": "A failed blind bid",
    "minutes": "Minutes for a game", "turn_seconds": "Seconds for a turn",
}  # fmt: skip
_VALUES: Mapping[str, Mapping[Value, str]] = {
    "spade_lead": {"broken": "once broken", "after_first": "after the first book"},
    "failed_nil": {"bags": "are bags", "help": "help the partner", "ignored": "do not count"},
    "set_penalty": {"bid": "loses the bid", "none": "costs nothing"},
    "deck": {"plain": "no jokers", "deuces": "jokers and deuces"},
    "first_lead": {"left": "the dealer's left"},
    "bid_order": {"seats": "clockwise", "teams": "team by team"},
    "first_hand": {"bid": "is bid"},
    "misdeal": {
        "none": "off",
        "no_faces": "no face cards",
        "either": "no spades, or no faces",
        "both": "no spades and no faces",
    },
    "tie": {"draw": "is a draw", "extra_hand": "plays on", "bags": "goes to fewer bags"},
    "blind_set": {"bid": "loses the bid", "double": "loses double"},
}
_BY_KEY = {option.key: option for option in OPTIONS}


def label_of(option: Option) -> str:
    return _LABELS.get(option.key) or option.key.replace("_", " ").capitalize()


def value_words(option: Option, value: Value) -> str:
    if isinstance(option, CardList):
        named = [card.words if card.is_joker else card.pretty for card in cards(str(value or ""))]
        return ", ".join(named).replace("big joker, little joker", "jokers") or "as usual"
    if value is False or value is None or (isinstance(option, Number) and value in option.off):
        return "off"
    if value is True:
        return "on"
    return _VALUES.get(option.key, {}).get(value) or option.show(value).replace("_", " ")


def takes(option: Option) -> str:
    """What can be typed for it."""
    if isinstance(option, CardList):
        example = (card.words for card in cards(str(option.suggestions[1])))
        return f'{option.kinds}, such as "{", ".join(example)}"'
    return option.takes


def summary(option: Option, values: Mapping[str, Value]) -> str:
    return f"{label_of(option)}: {value_words(option, values[option.key])}"


def why_not(values: Mapping[str, Value]) -> str | None:
    """Which of these house rules stand in each other's way."""
    try:
        Rules.from_json(values)
    except Clashing as clash:
        if fewer := [label_of(_BY_KEY[keys[0]]) for keys in clash.between if "players" in keys]:
            game = next(name for players, (name, _) in GAMES.items() if players == values["players"])
            cure = f"Change these: {', '.join(fewer)}."
            return f"{game} cannot be played with house rules that need four players. {cure}"
        first, second = (summary(_BY_KEY[key], values) for key in clash.between[0])
        if "target" in clash.between[0]:
            return "The game has no end. Choose its length."
        return f'"{first}" does not go with "{second}". Change one of them.'
    return None
