"""A deal is thousands of multiplications, and libsodium releases the GIL for each, so all cores can help."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")

_WORTH_A_THREAD = 12  # items
_HELPERS = min((os.cpu_count() or 1) - 1, 3)  # more would only queue for the GIL
_pool = ThreadPoolExecutor(max(_HELPERS, 1), "deck")


def side_by_side(work: Callable[[T], R], items: Sequence[T]) -> list[R]:
    """Like `map`. The caller works too, and waits for no helper that is busy with another table's deal."""
    results: dict[int, R] = {}
    left = iter(range(len(items)))

    def take_turns() -> None:
        for at in left:
            results[at] = work(items[at])

    helpers = [_pool.submit(take_turns) for _ in range(min(_HELPERS, len(items) // _WORTH_A_THREAD))]
    take_turns()
    for helper in helpers:
        if not helper.cancel():
            helper.result()
    return [results[at] for at in range(len(items))]
