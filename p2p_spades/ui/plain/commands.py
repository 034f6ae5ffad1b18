"""Every command, declared once with its help. Any other line is taken for a bid or a card."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from p2p_spades.store.settings import SETTINGS
from p2p_spades.table import choices as ch
from p2p_spades.ui.plain import acts, hosting, moves, settings
from p2p_spades.ui.plain.conversation import Conversation
from p2p_spades.view import game_text


class Command(NamedTuple):
    """One that makes a choice is in the help only while the table offers a choice of that kind."""

    usage: str
    help: str
    act: Callable[[Conversation, str], None]
    makes: type[ch.Choice] | None = None


def _help(context: Conversation, rest: str) -> None:
    """Only what applies now, unless all is asked for."""
    view = context.view
    groups = {
        "Before the game, for the host:": (_HOSTING, view.lobby is not None and view.lobby.hosting),
        "To look:": (_LOOKING, view.sitting is not None),
        "During the game:": (_PLAYING, view.sitting is not None and not view.ending),
        "Without a seat:": (_SEATLESS, view.seat is None),
        "After the game:": (_AFTER, view.ending is not None),
        "At any time:": (_ALWAYS, True),
    }
    lines = ["Type a bid as 4 or pass, and a card as QS, 10h or queen of spades."]
    offered = {None, *map(type, view.offers.choices)}
    for heading, (commands, applies) in groups.items():
        if shown := [each for each in commands if rest or (applies and each.makes in offered)]:
            lines += [heading, *game_text.indented(f"{each.usage:<24}{each.help}" for each in shown)]
    context.console.show("\n".join(lines))


_HOSTING = (
    Command("start", "Put these rules and seats to the others", hosting.start),
    Command("bot [SEAT]", "Seat a bot", hosting.bot, ch.AddBot),
    Command("level SEAT LEVEL", "Set how well that bot plays", hosting.level, ch.SetLevel),
    Command("partner NAME", "Choose your partner", hosting.partner),
    Command("swap SEAT SEAT", "Swap two seats", hosting.swap),
    Command("rotate [WAY]", "How the seats change between games", hosting.rotate, ch.Rotate),
    Command("seat NAME for SEAT", "Seat somebody who waits in line", hosting.call_up, ch.CallUp),
    Command("remove SEAT", "Empty a seat", hosting.remove, ch.Remove),
    Command("set [PRESET] KEY=VALUE", "Change the rules; set alone lists them", hosting.set_rules),
    Command("hints on|off [for SEAT]", "Allow hints, for everybody or for one", hosting.hints),
)
_LOOKING = (
    Command("table", "Where the game stands", acts.table),
    Command("hand [SUIT]", "Your cards, or those of one suit", acts.hand),
    Command("book", "The cards on the table", acts.book),
    Command("last", "The last book", acts.last),
    Command("bids", "Bids, and books against them", acts.bids),
    Command("score", "The score, and how each hand added up", acts.score),
)
_PLAYING = (
    Command("queue [CARD]", "Play this card when your turn comes", moves.queue),
    Command("undo", "Take back your last bid or card, if all agree", acts.undo, ch.AskTakeBack),
    Command("claim", "Show that the rest is yours, and sweep it up", acts.claim, ch.ClaimRest),
    Command("hint", "What a bot would do, and why", acts.hint),
    Command("review", "The bids and plays that cost you most in the last hand", acts.review),
    Command("auto on|off", "Let a bot play for you", acts.auto, ch.Autoplay),
    Command("nudge", "Remind a slow player", acts.nudge, ch.Nudge),
    Command(
        "vote SEAT [for NAME]", "Have a bot or a watcher play for an absent player", acts.vote, ch.VoteReseat
    ),
    Command("veto SEAT", "Say no to that bot, and keep waiting", acts.veto, ch.KeepWaiting),
    Command("give [SEAT to] NAME", "Hand your seat, or your bot's, to a watcher", acts.give, ch.HandOver),
    Command("allow [no]", "Allow a change of seats that could show your hand", acts.allow, ch.AllowSeat),
    Command("continue", "With two away, deal again at a new table", acts.carry_on, ch.CarryOn),
    Command("forfeit", "Or count this hand against them", partial(acts.carry_on, forfeit=True), ch.CarryOn),
    Command("anyway", "After resuming, go on without those who are away", acts.anyway, ch.GoOnWithout),
    Command("pause", "Pause until later, and tell the others", acts.pause, ch.PauseGame),
    Command("stop [off]", "Offer to end the game now, for good", acts.stop, ch.OfferStop),
)
_SEATLESS = (
    Command("watch", "Watch a game that has begun", acts.watch, ch.Watch),
    Command("wait [off]", "Wait in line for the next game", acts.wait, ch.WaitInLine),
    Command("ask SEAT", "Ask for a bot's or an absent player's seat", acts.ask, ch.AskForSeat),
)
_AFTER = (
    Command("rematch", "Play again with the same people", acts.rematch, ch.Rematch),
    Command("review", "The bids and plays that cost you most", acts.review),
)
_ALWAYS = (
    Command("say MESSAGE", "Chat with the whole table", acts.say),
    Command("seats", "Who sits where; a SEAT is a number or a name", acts.seats),
    Command("rules", "The rules in force", acts.rules),
    Command("how", "How to play, under these rules", acts.how),
    Command("phones [NAME|off]", "Show a code for phones, or to move NAME's seat", acts.phones, ch.ShowCode),
    Command("host [NAME]", "Be the host when the host is away, or make NAME the host", hosting.host),
    Command("save NAME", "Keep these rules as a preset", acts.save),
    Command("admit [NAME]", "Let somebody in", acts.admit, ch.Admit),
    Command("refuse [NAME]", "Turn somebody away", acts.refuse, ch.TurnAway),
    Command("address ADDRESS", "Look for the table at the host's new address", acts.address),
    *(
        Command(settings.usage(each), each.label, partial(settings.change, each))
        for each in SETTINGS.values()
        if each.word
    ),
    Command("cards STYLE", "Show cards as symbols, letters or words", settings.cards),
    Command("menu", "All that can be done now, and the settings, by number", acts.menu),
    Command("help [all]", "This list", _help),
    Command("quit", "Leave; an unfinished game is saved", acts.leave),
)

COMMANDS = {
    command.usage.split()[0]: command
    for command in (*_HOSTING, *_LOOKING, *_PLAYING, *_SEATLESS, *_AFTER, *_ALWAYS)
}
COMMANDS |= {"?": COMMANDS["help"], "books": COMMANDS["bids"], "exit": COMMANDS["quit"]}
