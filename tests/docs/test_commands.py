"""The commands, programs and scenes that the manual shows do what it says."""

import json
import re

from manual import PAGES, Block, blocks
from fixture import WithServer

# Their commands start containers, further servers or benchmarks, which have tests of their own.
NOT_RUN = {"deployment.md", "performance.md", "playground.md"}
RUN = [page for page in PAGES if page.name not in NOT_RUN]
END_OF_BLOCK = "=== end of block ==="


def expecting_failures(script: str) -> str:
    return re.sub(r"(?m)^(.*?) +# exits with (\d)$", r"s=0; \1 || s=$?; ((s == \2))", script)


class Commands(WithServer):
    def for_our_server(self, code: str) -> str:
        code = code.replace("localhost:8080", self.address)
        self.assertNotRegex(code, r"localhost|:8080\b|https?://(?!127\.0\.0\.1:)")
        return code

    def check_output(self, block: Block, output: str) -> None:
        if block.output:
            self.assertRegex(output, ".*".join(map(re.escape, block.output.split("…"))))

    def test_shell_blocks(self) -> None:
        self.serve()
        shown = {page: blocks(page, "sh") for page in RUN if blocks(page, "sh")}
        self.assertGreater(len(shown), 5)
        for page, parts in shown.items():
            with self.subTest(page=page):
                self.start_afresh()
                script = f"echo '{END_OF_BLOCK}'\n".join(part.code for part in parts)
                script = expecting_failures(self.for_our_server(script))
                report_failure = "trap 'echo failed: $BASH_COMMAND' ERR\n"
                output = self.run_command("bash", "-euo", "pipefail", "-c", report_failure + script)
                for part, printed in zip(parts, output.split(END_OF_BLOCK), strict=True):
                    self.check_output(part, printed)

    def test_python_blocks(self) -> None:
        self.serve()
        programs = [block for page in RUN for block in blocks(page, "python")]
        self.assertTrue(programs)
        for program in programs:
            output = self.run_command("python3", "-c", self.for_our_server(program.code))
            self.check_output(program, output)

    def test_scenes(self) -> None:
        texts = [block.code for page in PAGES for block in blocks(page, "json")]
        scenes = [text for text in texts if "objects" in json.loads(text)]
        self.assertTrue(scenes)
        for scene in scenes:
            (self.folder / "scene.json").write_text(scene)
            warnings = self.run_command("lambert", "render", "scene.json")
            self.assertEqual(warnings, "", scene)
