"""What the one file runs. A double-click gives it no command."""

import multiprocessing
import sys

from p2p_spades.cli import main

if __name__ == "__main__":
    multiprocessing.freeze_support()
    sys.exit(main(sys.argv[1:] or ["open"]))
