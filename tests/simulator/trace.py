"""What happened, in words. It draws no random numbers, so a game is the same with or without it."""

from p2p_spades.protocol import messages
from p2p_spades.protocol.entries import read_body
from p2p_spades.table import events
from p2p_spades.table.choices import Choose

_TOLD = (
    events.Away | events.Back | events.Stalled | events.NoQuorum | events.ReseatVotes | events.StopOffers
    | events.Watchers | events.SeatAsked | events.Refused | events.Notice | events.CaughtUp | events.Invited
    | events.AutoplayChanged
)  # fmt: skip


class Trace:
    """`write` takes each line, or is None for silence."""

    def __init__(self, clock, write):
        self._clock = clock
        self._write = write

    def say(self, who, text):
        if self._write:
            self._write(f"{self._clock.now:8.3f}  {who:<6} {text}")

    def choice(self, computer, choice):
        if self._write and not isinstance(choice, Choose):
            self.say(computer.name, f"chooses {choice}")

    def event(self, computer, event):
        if not self._write:
            return
        if isinstance(event, _TOLD):
            self.say(computer.name, f"  sees {event}")
        elif isinstance(event, events.Rewound | events.Reseated | events.Over):
            self.say(computer.name, f"  sees {type(event).__name__}")

    def arrival(self, computer, sender, data):
        """Only what could be news: entries that the receiver lacks, and votes on its head."""
        if not self._write or not computer.table:
            return
        chain = computer.table.ledger.chain
        match messages.read_message(data)[1]:
            case messages.Entries(entries):
                news = [self._entry_words(entry) for entry in entries if entry not in chain.entries]
            case messages.Votes(votes):
                on_head = [vote for vote in votes if read_body(vote.body).parent == chain.state.head]
                news = [self.vote_words(vote) for vote in on_head]
            case _:
                return
        if news:
            shortened = news if len(news) < 4 else [news[0], "...", news[-1]]
            self.say(computer.name, f"  gets {', '.join(shortened)} from {sender.name}")

    @staticmethod
    def vote_words(vote):
        return f"seat {vote.seat}'s {'yes' if vote.yes else 'no'} at #{read_body(vote.body).index}"

    @staticmethod
    def _entry_words(entry):
        return f"#{read_body(entry.body).index} {entry.hash[:3].hex()}"
