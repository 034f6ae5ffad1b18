"""The command line: arguments to calls. Only the chosen command's module is imported, for a quick start."""

import gc
import sys
from collections.abc import Sequence

from p2p_spades.cli import exits, terminal


def main(arguments: Sequence[str] | None = None) -> int:
    gc.set_threshold(10_000, 30)  # or the imports, and later each drawn screen, set off long collections
    try:
        exits.treat_signals_as_interrupts()
        terminal.prepare_streams()
        from p2p_spades.cli import commands

        status = commands.run(sys.argv[1:] if arguments is None else arguments)
        sys.stdout.flush()
    except (Exception, KeyboardInterrupt) as error:
        return exits.report(error)
    return status
