"""A test case with a server on the loopback interface, and a folder laid out like the checkout."""

import os
import re
import shutil
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

from manual import ROOT

PROGRAM = Path(os.environ["PROGRAM"])


class WithServer(unittest.TestCase):
    def setUp(self) -> None:
        self.home = Path(self.enterContext(tempfile.TemporaryDirectory()))
        (self.home / ".curlrc").write_text("fail-with-body\nsilent\nshow-error\n")
        self.environment = {"HOME": str(self.home), "PATH": f"{PROGRAM.parent}:/usr/bin:/bin"}
        self.start_afresh()

    def start_afresh(self) -> None:
        self.folder = Path(tempfile.mkdtemp(dir=self.home))
        shutil.copytree(ROOT / "examples", self.folder / "examples")
        (self.folder / "build").symlink_to(PROGRAM.parent)

    def serve(self, *flags: str) -> None:
        log = self.home / "log"
        with log.open("w") as stream:
            command = [str(PROGRAM), "serve", "--listen", "127.0.0.1:0", *flags]
            server = subprocess.Popen(command, stderr=stream, env=self.environment)
        self.addCleanup(server.wait)
        self.addCleanup(server.terminate)
        while not (found := re.search(r"url=http://(127\.0\.0\.1:\d+)\s", log.read_text())):
            self.assertIsNone(server.poll(), log.read_text())
            time.sleep(0.02)
        self.address = found[1]
        self.environment["LAMBERT_URL"] = "http://" + self.address

    def run_command(self, *command: str, status: int = 0) -> str:
        """Returns all that it printed."""
        ended = subprocess.run(
            command, cwd=self.folder, env=self.environment, stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE, stderr=subprocess.STDOUT, errors="replace",
        )
        self.assertEqual(ended.returncode, status, ended.stdout[-2000:])
        return ended.stdout
