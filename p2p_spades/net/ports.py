"""A computer takes one port number for both TCP and UDP, so that a player has one address to pass on."""

import errno
import socket
from contextlib import suppress

from p2p_spades.errors import PROGRAM, Trouble
from p2p_spades.net.address import ALL_OF_IPV6, PORTS, family_of
from p2p_spades.net.datagrams import bind_udp
from p2p_spades.net.scope import foreign_bind

# The system offers a port that is free for UDP, and now and then it is taken for TCP.
_ANY_PORT = [0] * 20


def take_port(bind: str | None, port: int | None) -> tuple[socket.socket, socket.socket]:
    """A listening TCP socket and a UDP socket. None is the first free one of PORTS, and 0 is any."""
    if port is not None and not 0 <= port < 65536:
        raise Trouble(f"{port} is not a port. Give --port a number from 1024 to 65535, or leave it out.")
    reason = None
    for candidate in [*PORTS, *_ANY_PORT] if port is None else [port] if port else _ANY_PORT:
        try:
            return bind_both(bind or "", candidate)
        except OSError as error:
            if bind and error.errno == errno.EADDRNOTAVAIL:
                raise foreign_bind(bind) from error
            reason = "it is in use" if error.errno == errno.EADDRINUSE else error.strerror
    if not port:
        raise Trouble(f"Cannot listen on any port: {reason}. `{PROGRAM} doctor` can help.")
    raise Trouble(f"Cannot listen on port {port}: {reason}. Choose another with --port, or leave --port out.")


def take_ports(bind: str | None, port: int | None) -> tuple[list[socket.socket], list[socket.socket]]:
    """Likewise, and the same number for IPv6 where this machine has that."""
    pairs = [take_port(bind, port)]
    if bind is None:
        with suppress(OSError):
            pairs.append(bind_both(ALL_OF_IPV6, pairs[0][0].getsockname()[1]))
    return [tcp for tcp, _ in pairs], [udp for _, udp in pairs]


def bind_both(bind: str, port: int) -> tuple[socket.socket, socket.socket]:
    # UDP first: it is never shared, so it settles a race between two programs that start together.
    udp = bind_udp(bind, port)
    try:
        return socket.create_server((bind, udp.getsockname()[1]), family=family_of(bind)), udp
    except OSError:
        udp.close()
        raise
