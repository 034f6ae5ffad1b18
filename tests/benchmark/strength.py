"""Duplicate matches of `expert` against the last release's, and against `steady` at every size."""

import shlex
import sys
from pathlib import Path

from p2p_spades.engine import STANDARD
from p2p_spades.study.match import match
from tests.benchmark.figures import Figure, margin
from tests.engine.helpers import house
from tests.whole_games.last_release import REPOSITORY, unpack_last_release

AGAINST_STEADY = {  # each with its target
    "standard for two": (house("standard", players=2), 8),
    "standard for three": (house("standard", players=3), 8),
    "basic": (house("basic"), 12),
    "standard with jokers": (house("standard", deck="jokers"), 12),
    "standard cutthroat": (house("standard", teams="cutthroat"), 12),
    "tournament": (house("tournament"), 12),
}


def strength(plan):
    release = unpack_last_release(plan.folder)
    for partner, deals, target, is_met in (
        ("expert", 3 * plan.deals, "+6, with the interval above 0", lambda r: r.mean >= 6 and r.low > 0),
        ("steady", plan.deals, "not behind", lambda r: r.mean >= 0),
    ):
        today, before = (_pair(source, partner) for source in (REPOSITORY, release))
        result = match(today, before, STANDARD, deals, seed=plan.seed)
        name = f"Against the last release's expert, each with {partner} as partner"
        yield Figure(name, margin(result, deals), "0", target, is_met(result))
    for name, (rules, least) in AGAINST_STEADY.items():
        result = match("expert", "steady", rules, plan.deals, seed=plan.seed)
        yield Figure(
            f"Against steady, {name}", margin(result, plan.deals), "0", f"+{least}", result.mean >= least
        )


def _pair(source, partner):
    script = Path(__file__).with_name("partnered.py")
    return shlex.join(["env", f"PYTHONPATH={source}", sys.executable, str(script), "expert", partner])
