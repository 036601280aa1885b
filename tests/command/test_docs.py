"""The manual: its commands run, and its links lead somewhere."""

import os
import re
import subprocess
from pathlib import Path

from support import ENVIRONMENT, ROOT, WORLDKIT, Case, main

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").rglob("*.md"))]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


class Manual(Case):
    def test_the_commands_of_each_page_run_in_order(self):
        self.worldkit("sample", "demo")
        path = str(Path(WORLDKIT).parent) + os.pathsep + os.environ["PATH"]
        for number, page in enumerate(PAGES):
            blocks = re.findall(r"^```sh\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)
            if not blocks:
                continue
            with self.subTest(page.name):
                folder = self.copy(self.dir / "demo", f"{number}/demo").parent
                result = subprocess.run(["sh", "-exc", "".join(blocks)], cwd=folder, text=True,
                                        env={**ENVIRONMENT, "PATH": path}, capture_output=True)
                self.assertEqual(result.returncode, 0, result.stderr[-2000:])

    def test_links(self):
        for page in PAGES:
            for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)",
                                             page.read_text("utf-8")):
                linked = page.parent / target if target else page
                self.assertTrue(linked.exists(), f"{page.name}: {target}")
                if anchor:
                    self.assertIn(anchor, anchors(linked), page.name)

    def test_every_command_and_option_is_in_the_reference(self):
        reference = (ROOT / "docs/commands.md").read_text("utf-8")
        for name in re.findall(r"^  (\w+) ", self.worldkit("--help").stdout, re.M):
            row, = re.findall(rf"^\| `{name} .*", reference, re.M)
            common = "".join(re.findall(r"^## Options of every.*?^## ", reference, re.M | re.S))
            for option in re.findall(r"^ +(-\w|--[\w-]+)", self.worldkit(name, "--help").stdout,
                                     re.M):
                self.assertRegex(row + common, rf"[` ]{option}[` ]", name)


if __name__ == "__main__":
    main()
