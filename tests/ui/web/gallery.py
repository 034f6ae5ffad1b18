"""Pictures of every screen at every size: `python -m tests.ui.web.gallery FOLDER [SCENE...]`."""

import os
import sys
import tempfile
from pathlib import Path

from tests.simulator.stand_ins import cheap_proofs
from tests.ui.web.phone import launched
from tests.ui.web.scenes import SCENES, screens


def main(folder, *only):
    with launched() as chromium, cheap_proofs(), tempfile.TemporaryDirectory() as home:
        os.environ["P2P_SPADES_HOME"] = home
        for scene in (each for each in SCENES if not only or each.__name__ in only):
            for name, phone, ways in screens(chromium, scene):
                for way, _ in ways:
                    phone.page.screenshot(path=Path(folder, f"{name}-{way}.jpg"), quality=88)
                phone.page.emulate_media(color_scheme="dark")
                phone.resize("phone")
                phone.page.screenshot(path=Path(folder, f"{name}-phone-dark.jpg"), quality=88)
                phone.page.emulate_media(color_scheme="light")


if __name__ == "__main__":
    main(*sys.argv[1:])
