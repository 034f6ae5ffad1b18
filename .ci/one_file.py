"""What the one file runs. A double-click gives it no command."""

import multiprocessing
import os
import sys

from p2p_spades.cli import main

if __name__ == "__main__":
    multiprocessing.freeze_support()
    if not sys.argv[1:] and sys.platform == "linux":
        # The browser that it starts must load the system's libraries, not those unpacked from this file.
        os.environ["LD_LIBRARY_PATH"] = os.environ.get("LD_LIBRARY_PATH_ORIG", "")
    sys.exit(main(sys.argv[1:] or ["open"]))
