"""What every command does alike."""

import re

from support import Case, main


class Usage(Case):
    def test_every_command_has_help_with_an_example(self):
        names = re.findall(r"^  (\w+) ", self.worldkit("--help").stdout, re.M)
        self.assertIn("info", names)
        for name in names:
            text = self.worldkit(name, "--help").stdout
            self.assertRegex(text, rf"Example:\n  worldkit {name} ")
            self.assertIn("--json", text)
            self.assertIn("--threads N", text)

    def test_mistakes_are_named(self):
        self.assertIn('no command "infp"', self.refusal("infp"))
        self.assertIn("--jsno is not an option", self.refusal("info", "x", "--jsno"))
        self.assertIn("--threads needs a value", self.refusal("info", "x", "--threads"))
        self.assertIn('found "two"', self.refusal("info", "x", "--threads", "two"))
        self.assertIn("in quotes", self.refusal("info", "Burnout", "Paradise"))
        self.assertIn("--output is needed", self.refusal("unpack", "x"))
        self.assertIn("absent: cannot be opened", self.refusal("info", "absent"))

    def test_a_command_that_reads_no_world_takes_no_overlay(self):
        for words in ("sample", "demo"), ("pack", ".", "-o", "out"):
            self.assertIn("--overlay is not an option", self.refusal(*words, "--overlay", "."))
            self.assertNotIn("--overlay", self.worldkit(words[0], "--help").stdout)

    def test_near_misses_are_named(self):
        for content, words in [(b"PK\3\4" + bytes(60), "zip archive"), (b"", "is empty"),
                               (bytes(0x8001) + b"CD001", "disc image"), (b"hello", "no file of")]:
            self.write("PVS.BNDL", content)
            for command in (["check"], ["unpack", "-o", "out"]):
                self.assertRegex(self.refusal(*command, "PVS.BNDL"), "PVS.BNDL: .*" + words)

    def test_a_name_cannot_command_the_terminal(self):
        self.write("a\x1b[2Jb", b"")
        self.assertIn("a\\x1b[2Jb", self.refusal("info", "a\x1b[2Jb"))


if __name__ == "__main__":
    main()
