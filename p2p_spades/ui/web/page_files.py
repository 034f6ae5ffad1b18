"""The page's own files. They are listed in advance, so that no request ever names a path."""

import gzip
import re
from dataclasses import dataclass
from functools import cache, cached_property
from graphlib import TopologicalSorter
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
_IMPORT = re.compile(r'^import (\{[^}]*\}) from "\./(\w+)\.js";', re.MULTILINE)
_EXPORT = re.compile(r"^export (?:\{\};|(?=(?:const|function|async function) (\w+)))", re.MULTILINE)


@dataclass(frozen=True)
class PageFile:
    kind: str
    text: str

    @cached_property
    def zipped(self) -> bytes:
        return gzip.compress(self.text.encode())


@cache
def page_files() -> dict[str, PageFile]:
    """By path. Each request is slow on a phone, so the styles come as one, and so do the scripts."""
    return {
        "/": PageFile("text/html", _read("index.html")),
        "/icon.svg": PageFile("image/svg+xml", _read("icon.svg")),
        "/styles.css": PageFile("text/css", "".join(_read(f"styles/{each}.css") for each in _STYLES)),
        "/scripts.js": PageFile("text/javascript", _joined_scripts()),
    }


def _joined_scripts() -> str:
    """Each module becomes a function that returns its exports, and runs after those that it imports."""
    sources = {each.stem: _read(f"scripts/{each.name}") for each in sorted(STATIC.glob("scripts/*.js"))}
    needs = {name: [needed for _, needed in _IMPORT.findall(source)] for name, source in sources.items()}
    joined = []
    for name in TopologicalSorter(needs).static_order():
        body = _IMPORT.sub(r"const \1 = \2_js;", _EXPORT.sub("", sources[name]))
        exports = ", ".join(_EXPORT.findall(sources[name]))
        joined.append(f"const {name}_js = (() => {{\n{body}return {{ {exports} }};\n}})();\n")
    return "".join(joined)


def _read(name: str) -> str:
    return (STATIC / name).read_text(encoding="utf-8")
