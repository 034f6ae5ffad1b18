"""How a program from before edition 3 is told to upgrade when it resumes a game.

It reads no beacon then, and the only words of ours that it will show are a line of chat in a presence.
"""

from p2p_spades.protocol.codec import encode
from p2p_spades.protocol.keys import Identity, Tag
from p2p_spades.protocol.messages import Gossip, SignedPresence

ADVICE = "This game goes on with a newer p2p-spades. Upgrade yours, then resume the game."
_BEYOND_ANY = 2**52


def advice_to_upgrade(identity: Identity, table: bytes) -> Gossip:
    """Its beat outranks every true presence, so that program shows it once, and has this player as gone.

    By its length, that program is behind, and so is not led to sign. With no `run`, no later one takes it.
    """
    beyond = dict.fromkeys(("beat", "length"), _BEYOND_ANY)
    line = {"beat": _BEYOND_ANY, "text": ADVICE}
    body = encode({"table": table, "key": identity.key, **beyond, "lines": [line], "leaving": True})
    return Gossip((SignedPresence(body, identity.sign(Tag.PRESENCE, body)),))
