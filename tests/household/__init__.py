"""A simulated household: the real program and its real pages, with no browser, socket, thread or wait.

    python -m tests.household --evenings 5000 --workers 2
    python -m tests.household --replay 1234

A `computer` runs in a `world` whose clock and disk are fake. Each `page` is read and tapped as a browser's
would be. In an `evening`, seeded people tap anything while things go wrong, and then use their `sense`. Every
page is held to the `promises`.
"""
