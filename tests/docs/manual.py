"""The manual's pages, and the blocks of code in them."""

import re
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[2]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), *ROOT.glob("examples/**/*.md")])

BLOCK = re.compile(
    r"^(?P<skip><!-- not run -->\n)?```(?P<language>\w*)\n(?P<code>.*?)^```\n"
    r"(\n```text\n(?P<output>.*?)^```\n)?",
    re.MULTILINE | re.DOTALL,
)


class Block(NamedTuple):
    code: str
    output: str  # What the page says that it prints.


def blocks(page: Path, language: str) -> list[Block]:
    return [
        Block(match["code"], match["output"] or "")
        for match in BLOCK.finditer(page.read_text())
        if match["language"] == language and not match["skip"]
    ]


def prose(page: Path) -> str:
    return BLOCK.sub("", page.read_text())
