"""What the manual names is there: pages, headings, files, flags and quoted code."""

import re
import subprocess
import unittest
from functools import cache
from pathlib import Path

from manual import PAGES, ROOT, blocks, prose
from fixture import PROGRAM

FOLDERS = "api|bench|cli|cmake|docker|docs|examples|grading|renderer|scripts|server|tests|\\.ci"
SUBCOMMANDS = "compare|convert|explain|grade|health|render|serve|worker"


def anchors(page: Path) -> set[str]:
    headings = re.findall(r"(?m)^#+ (.*)", prose(page))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@cache
def flags_of(subcommand: str) -> set[str]:
    helps = [[str(PROGRAM), "--help"], [str(PROGRAM), subcommand, "--help"]]
    text = "".join(subprocess.check_output(command, text=True) for command in helps)
    return set(re.findall(r"--[\w-]+", text))


class References(unittest.TestCase):
    def test_links_lead_somewhere(self) -> None:
        for page in PAGES:
            for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose(page)):
                with self.subTest(page=page, path=path, anchor=anchor):
                    target = page.parent / path if path else page
                    self.assertTrue(target.exists())
                    if anchor:
                        self.assertIn(anchor, anchors(target))

    def test_each_page_and_picture_is_linked_to(self) -> None:
        text = "".join(prose(page) for page in PAGES)
        for file in (ROOT / "docs").rglob("*.*"):
            with self.subTest(file=file):
                self.assertTrue(str(file.relative_to(ROOT / "docs")) in text)

    def test_paths_exist(self) -> None:
        for page in PAGES:
            text = page.read_text()
            paths = re.findall(rf"(?m)(?:^|[` @])((?:{FOLDERS})/[\w./-]*[\w/])(?![\w*.-]*\*)", text)
            paths += re.findall(r"`([a-z]+/[\w-]+\.(?:cpp|h))`", text)
            for path in paths:
                with self.subTest(page=page, path=path):
                    self.assertTrue((ROOT / path).exists() or (ROOT / "renderer" / path).exists())

    def test_flags_exist(self) -> None:
        for page in PAGES:
            commands = re.findall(rf"lambert ({SUBCOMMANDS}) ([^`|&;#\n]*)", page.read_text())
            for subcommand, arguments in commands:
                with self.subTest(page=page, subcommand=subcommand):
                    self.assertFalse(set(re.findall(r"--[\w-]+", arguments)) - flags_of(subcommand))

    def test_quoted_code_is_from_the_example_project(self) -> None:
        project = "".join(file.read_text() for file in (ROOT / "examples/cpp").glob("*.*"))
        for page in PAGES:
            for block in blocks(page, "cpp") + blocks(page, "cmake"):
                for line in block.code.splitlines():
                    self.assertIn(line, project)
