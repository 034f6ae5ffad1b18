"""A slow tunnel between two network namespaces. Not every kernel has netem, so the delay is made here."""

import ctypes
import os
import select
import struct
import threading
import time
from collections import deque
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

_TUN, _TUNSETIFF, _IP_PACKETS_ALONE = "/dev/net/tun", 0x400454CA, 0x1001


def tunnel_end(namespace, name):
    """A new interface there, as a file of packets."""
    if not Path(_TUN).exists():
        pytest.skip(f"a tunnel needs {_TUN}")

    def make():
        import fcntl

        with Path("/run/netns", namespace).open() as place:
            assert ctypes.CDLL(None).setns(place.fileno(), 0) == 0
        end = os.open(_TUN, os.O_RDWR)
        fcntl.ioctl(end, _TUNSETIFF, struct.pack("16sH22x", name.encode(), _IP_PACKETS_ALONE))
        return end

    with ThreadPoolExecutor(1) as thread:  # which alone enters the namespace
        return thread.submit(make).result()


@contextmanager
def carrying(one, other, delay_s):
    """Each packet takes `delay_s`, in either direction."""
    closed, on_the_way = threading.Event(), deque()

    def carry():
        while not closed.is_set():
            wait_s = on_the_way[0][0] - time.monotonic() if on_the_way else 0.1
            for end in select.select([one, other], [], [], max(wait_s, 0))[0]:
                on_the_way.append(
                    (time.monotonic() + delay_s, other if end == one else one, os.read(end, 2048))
                )
            while on_the_way and on_the_way[0][0] <= time.monotonic():
                with suppress(OSError):
                    os.write(*on_the_way.popleft()[1:])

    carrier = threading.Thread(target=carry)
    carrier.start()
    try:
        yield
    finally:
        closed.set()
        carrier.join()
        os.close(one)
        os.close(other)
