"""What players call the house rules, so that a refusal can name the setting that they were after."""

from collections.abc import Mapping
from contextlib import suppress

from p2p_spades.engine.options import Option
from p2p_spades.engine.refusals import BadRules

# Each setting has a usual value, which gives way to the player's own if the rule can take that.
_WORDS_FOR = {
    "min_team_bid=4": "board minimum minimum_bid min_bid team_minimum",
    "min_player_bid=2": "player_minimum individual_minimum min_individual_bid",
    "tie=extra_hand": "ties tiebreak tiebreaker tie_break tie_breaker overtime sudden_death",
    "min_table_bid=11": "table_bid table_minimum throw_in",
    "deck=jokers": "jokers joker big_joker joker_joker jja",
    "deck=deuces": "deuces deuces_high twos twos_high jjdd",
    'top_spades="BJ LJ 2S"': "jjd jjda joker_joker_deuce trumps high_spades",
    'cards_out="2D 2H"': "remove removed red_twos red_twos_out",
    "bag_limit=10": "bags bag sandbags sandbag sandbagging",
    "extra_book=1": "overtricks overtrick overs overbooks bag_points",
    "target=500": "to points score goal winning_score play_to",
    "hands=8": "rounds deals",
    "minutes=40": "time time_limit game_time game_clock",
    "turn_seconds=30": "clock timer turn_timer turn_time shot_clock",
    "floor=-200": "mercy losing_score",
    "nil=100": "nello nillo zero",
    "blind_nil=200": "blind double_nil",
    "blind_team_bid=6": "blind_six blind_seven blind_6 blind_7 blind_bid",
    "nil_pass=2": "pass passing pass_cards exchange swap",
    "ten_for_200=true": "wheels ten_for_two 10_for_200 ten_for_2",
    "boston=true": "shoot_the_moon moon slam",
    "sets_lose=2": "sets two_sets set_limit",
    "sets_in_a_row_lose=2": "back_to_back back_to_back_sets consecutive_sets",
    "spade_lead=broken": "break_spades breaking_spades broken spades_broken",
    "first_lead=lowest_club": "two_of_clubs 2c lowest_club low_club",
    "first_hand=bids_itself": "bids_itself self_bid",
    "misdeal=either": "redeal no_spades no_faces",
    "bid_order=teams": "team_bidding bid_together",
    "players=2": "seats people two_handed two_player handed",
    "teams=cutthroat": "cutthroat solo individual",
    "bidding=mirror": "mirror mirrors",
    "bidding=whiz": "whiz wiz",
    "bidding=suicide": "suicide",
    "take_backs=false": "undo takebacks takeback take_back card_laid",
}
_SETTING_FOR = {word: setting for setting, words in _WORDS_FOR.items() for word in words.split()}


def setting_meant(word: str, written: object, options: Mapping[str, Option]) -> str | None:
    """As in "min_team_bid=5", for somebody who wrote `board=5`."""
    if (usual := _SETTING_FOR.get(word)) is None:
        return None
    option = options[usual.partition("=")[0]]
    with suppress(BadRules):
        shown = option.show(option.read(written))
        return f'{option.key}="{shown}"' if " " in shown else f"{option.key}={shown}"
    return usual
