"""Query files as scripts, editors and spreadsheets write them, and as they get damaged."""

import random
import shutil
import subprocess
import tempfile

from support import ENVIRONMENT, WORLDKIT, Case, main

SAMPLE = tempfile.mkdtemp(prefix="worldkit-")
WORLD = f"{SAMPLE}/paradise"
PLAIN = b"10.5 -20.25\n-150 160\n1e6 0\n"


class Batch(Case):
    @classmethod
    def setUpClass(cls):
        cls.addClassCleanup(shutil.rmtree, SAMPLE)
        subprocess.run([WORLDKIT, "sample", SAMPLE, "--game", "paradise"], env=ENVIRONMENT,
                       stdout=subprocess.DEVNULL, check=True)

    def locate(self, text, *options, **keywords):
        self.write("q.csv", text)
        return self.worldkit("locate", WORLD, "--batch", "q.csv", *options, **keywords)

    def test_every_spelling_reads_the_same(self):
        expected = "".join(f"{self.answer('locate', WORLD, '--at', at)['zone']}\n".lower()
                           for at in ("10.5,-20.25", "-150,160", "1e6,0"))
        self.assertEqual(len(set(expected.split())), 3)
        for text in (
            PLAIN,
            PLAIN.rstrip(),
            b"\xef\xbb\xbfx,z\r\n10.5,-20.25\r\n\r\n-150, 160\r\n1E+06,0\r\n",
            b"\xef\xbb\xbf10.5\t-20.25\r-150\t+160\r1000000\t0\r",
            b'\n"X (m)";"Z (m)"\n"10.5";"-20.25";;\n;;;\n-150 ; 160.\n1e6;.0\n',
            b"# Lap 2\nx1 z1\n  10.5   -20.25  \n \t\n# 1 2\n-150 160\n1e6 0\n\n",
        ):
            self.assertEqual(self.locate(text).stdout, expected, text)
        self.assertEqual(self.locate(b"").stdout, "")

    def test_a_bad_first_line_is_no_header(self):
        for line, advice in (
            (b"1O.5,20", '"1O.5" is not a number'),
            (b"abc,20", '"abc" is not a number'),
            (b"NaN,nan", '"NaN" is not a number'),
            (b"#N/A,#N/A", "is not a number"),
            (b"x=1 z=2", "is not a number"),
            ("\u22121 \u22122".encode(), "is not a number"),
            (b"\0\1 \2", "is not a number"),
            (b"1e39 0", "too large"),
            (b"10,5;20,25", "decimals with a point"),
            (b'"10,5","20"', "decimals with a point"),
            (b"1,234.5\t20", "thousands without a comma"),
            (b"1 2 3", "Remove the other columns"),
            (b"1", "missing"),
            (b"1,,2", "missing"),
            (b",1,2", "missing"),
            (b"1-2", "is not a number"),
            (b"1,2,checked", "Remove the other columns"),
            (b"Z,X", "in that order"),
            (b"Z (m),X (m)", "in that order"),
            (b"north,X", "in that order"),
        ):
            self.write("q.csv", line + b"\n" + PLAIN)
            message = self.refusal("locate", WORLD, "--batch", "q.csv")
            self.assertIn("q.csv: line 1: expected 2 numbers (x z)", message)
            self.assertIn(advice, message)

    def test_a_later_bad_line_ends_the_answers(self):
        result = self.locate(b"x z\r\n1 2\r\n\r\n3 4\r\nx\x1b z\r\n5 6\r\n", status=2)
        self.assertEqual(len(result.stdout.splitlines()), 2)
        self.assertIn('line 5: expected 2 numbers (x z), found "x\\x1b z"', result.stderr)

    def test_files_that_hold_no_queries(self):
        for text, advice in (("1 2\n".encode("utf-16"), "Save it as UTF-8"),
                             (b"7" * 3_000_000, "line 1 is over")):
            self.assertIn(advice, self.refusal("locate", WORLD, "--batch", "-", stdin=text))
        self.assertIn("gone: cannot be opened", self.refusal("locate", WORLD, "--batch", "gone"))
        self.assertIn(".: cannot be", self.refusal("locate", WORLD, "--batch", "."))
        self.assertIn("no point", self.refusal("stream", WORLD, "--path", "-", stdin=b"x,z\n"))
        self.assertIn("not both", self.refusal("locate", WORLD, "--batch", "-", "--at", "1,2"))

    def test_a_ray_needs_a_direction(self):
        self.assertRegex(self.refusal("raycast", WORLD, "--batch", "-", stdin=b"1 2 3 0 0 0"),
                         "line 1: the direction is zero")
        self.assertIn("direction is zero",
                      self.refusal("raycast", WORLD, "--origin", "1,2,3", "--direction", "0,0,0"))

    def test_long_files_give_the_same_on_any_thread_count_in_little_memory(self):
        draw = random.Random(1)
        for command, form in (("locate", "{} {}\r\n"), ("raycast", "{} 90 {} 0.1 -1 0\r\n")):
            text = "".join(form.format(draw.uniform(-300, 300), draw.uniform(-300, 300))
                           for _ in range(1000)).encode()
            block = self.worldkit(command, WORLD, "--batch", "-", "--json", stdin=text).stdout
            self.assertEqual(len(block.splitlines()), 1000)
            self.write("q.txt", text * 100)
            for threads in (1, 3):
                answers = self.worldkit(command, WORLD, "--batch", "q.txt", "--json",
                                        "--threads", threads, "--memory-limit", 12).stdout
                self.assertTrue(answers == block * 100, (command, threads))

    def test_a_script_gets_each_answer_before_it_asks_again(self):
        with subprocess.Popen([WORLDKIT, "locate", WORLD, "--batch", "-"], cwd=self.dir, bufsize=0,
                              env=ENVIRONMENT, stdin=subprocess.PIPE,
                              stdout=subprocess.PIPE) as process:
            for _ in range(3):
                process.stdin.write(b"1e6 0\n")
                self.assertEqual(process.stdout.readline(), b"none\n")
        self.assertEqual(process.returncode, 0)


if __name__ == "__main__":
    main()
