"""The page's own files. They are listed in advance, so that no request ever names a path."""

import gzip
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

STATIC = Path(__file__).with_name("static")
_STYLES = (
    "base",
    "widgets",
    "panels",
    "cards",
    "lobby",
    "table",
    "felt",
    "hand",
    "sheet",
    "hall",
    "table-sizes",
    "large",
)  # a later one overrides


@dataclass(frozen=True)
class PageFile:
    kind: str
    text: str

    @cached_property
    def zipped(self) -> bytes:
        return gzip.compress(self.text.encode())


@cache
def page_files() -> dict[str, PageFile]:
    """By path. Each request is slow on a phone, so the styles come as one, and the scripts all at once."""
    scripts = [f"scripts/{each.name}" for each in sorted(STATIC.glob("scripts/*.js"))]
    preloads = "\n".join(f'<link rel="modulepreload" href="{each}">' for each in scripts)
    return {
        "/": PageFile("text/html", _read("index.html").replace("<!-- scripts -->", preloads)),
        "/icon.svg": PageFile("image/svg+xml", _read("icon.svg")),
        "/styles.css": PageFile("text/css", "".join(_read(f"styles/{each}.css") for each in _STYLES)),
        **{f"/{each}": PageFile("text/javascript", _read(each)) for each in scripts},
    }


def _read(name: str) -> str:
    return (STATIC / name).read_text(encoding="utf-8")
