"""Each screen passes axe-core, and can be read whole in every window, at every size of text."""

from pathlib import Path

import pytest

from tests.ui.web.scenes import SCENES, screens

AXE = Path(__file__).parents[3] / ".ci" / "node_modules" / "axe-core" / "axe.min.js"
THUMB_PX = 36

_VIOLATIONS = """async (options) => (await axe.run({...options, resultTypes: ["violations"]})).violations
    .filter((each) => ["serious", "critical"].includes(each.impact))
    .flatMap((each) => each.nodes.map((node) => `${each.id}: ${node.html}`))"""

_FAULTS = Path(__file__).with_name("faults.js").read_text(encoding="utf-8").rstrip(";\n")

pytestmark = [pytest.mark.long, pytest.mark.usefixtures("cheap")]


@pytest.mark.parametrize("scene", SCENES)
def test_every_screen_fits_and_axe_finds_nothing_serious(chromium, scene):
    if not AXE.exists():
        pytest.skip("axe-core is missing: .ci/check-page installs it")
    faults = {}
    for name, phone, ways in screens(chromium, scene):
        if not phone.page.evaluate("'axe' in window"):
            phone.page.evaluate(AXE.read_text(encoding="utf-8"))
        for scheme, options in (("dark", {"runOnly": ["color-contrast"]}), ("light", {})):
            phone.page.emulate_media(color_scheme=scheme)
            faults[name, scheme] = phone.page.evaluate(_VIOLATIONS, options)
        for way, zoom in ways:
            faults[name, way] = phone.page.evaluate(_FAULTS, {"thumb": THUMB_PX, "zoom": zoom})
    assert not any(faults.values()), "\n".join(
        f"{where}: {found}" for where, found in faults.items() if found
    )
