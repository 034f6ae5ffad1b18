"""The commands that change a setting, which is then remembered."""

from p2p_spades.engine.refusals import either
from p2p_spades.errors import Trouble
from p2p_spades.store.settings import LONGEST_PACE_S, PACES, Setting
from p2p_spades.ui.plain.arguments import one_of
from p2p_spades.ui.plain.conversation import Conversation


def usage(setting: Setting) -> str:
    return f"{setting.word} {'SECONDS' if setting.values is PACES else '|'.join(setting.values)}"


def change(setting: Setting, context: Conversation, rest: str) -> None:
    """Its word alone switches it on, or where it has other values, says how it stands."""
    if rest and setting.values is PACES:
        context.preferences.change(pace=_seconds(rest))
    elif rest or "on" in setting.values:
        word = one_of(rest or "on", list(setting.values), "way")
        context.preferences.change(**{setting.key: setting.values[word]})
    word = setting.word_for(getattr(context.settings, setting.key))
    more = "" if word == "off" else setting.help_for(word)
    context.show(f"{setting.word.capitalize()}: {word}." + (more and f" {more}."))


def cards(context: Conversation, rest: str) -> None:
    style = one_of(rest, ("symbols", "letters", "words"), "way to show cards")
    letters = context.settings.suit_letters if style == "words" else style == "letters"
    context.preferences.change(cards_in_words=style == "words", suit_letters=letters)
    context.show("Cards look like this: Q♠.")


def _seconds(typed: str) -> float:
    try:
        seconds = PACES[typed.casefold()] if typed.casefold() in PACES else float(typed.replace(",", "."))
    except ValueError:
        seconds = -1
    if not 0 <= seconds <= LONGEST_PACE_S:
        raise Trouble(f"Give seconds from 0 to {LONGEST_PACE_S}, as in pace 2, or {either(PACES)}.")
    return seconds
