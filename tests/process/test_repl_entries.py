"""Entries and flags, in the forms that people type and pipe them."""

import re
import resource
import subprocess
import unittest

from tests.process.repl_case import DRAW, REFUSAL, X_WINS, ReplCase, last_board, lines
from tests.process.harness import REPL, ROOT, SANITIZED, TIMEOUT


def without_echo(output):
    return re.sub(r"\? .*", "?", output)


class Entries(ReplCase):
    def test_editor_forms_play_the_same_game(self):
        clean = lines("a3", "4", "analyze", "2", "5", "3", "yes", "quit")
        expected = without_echo(self.run_repl(clean).stdout)
        self.assertIn("Player X wins!", expected)
        for form in (
            clean.replace(b"\n", b"\r\n"),
            b"\xef\xbb\xbf" + clean,
            clean.upper(),
            clean.rstrip(),
            b"".join(b" \t" + line + b"\t \n" for line in clean.splitlines()),
        ):
            with self.subTest(form=form):
                self.assertEqual(without_echo(self.run_repl(form).stdout), expected)

    def test_forms_that_cannot_be_read_are_named_and_play_nothing(self):
        game = "".join(entry + "\n" for entry in X_WINS)
        for form, cause in (
            (game.encode("utf-16"), "UTF-16"),
            (game.encode("utf-16-be"), "UTF-16"),
            (game.replace("\n", "\r").encode(), "LF or CR LF"),
            (b"quit\rquit\n", "LF or CR LF"),
            (b"save a\0b\n", "NUL"),
            ("5\u00a0\n".encode(), "not printable ASCII"),
        ):
            with self.subTest(form=form):
                output = self.run_repl(form).stdout
                self.assertIn(cause, output)
                self.assertEqual(last_board(output), "123/456/789")

    def test_the_engine_judges_every_entry_in_one_request(self):
        entries = ("", "  ", "#5", "foo", "1 2", "5\rquit", "\0", "%s%n", "10", "x" * 20000)
        output = self.play(*entries, flags=self.relayed_engine())
        self.assertEqual(output.count(REFUSAL), len(entries))
        sent = self.requests()[-len(entries):]
        self.assertEqual([request.split()[0] for request in sent], ["move"] * len(entries))

    def test_the_repl_holds_no_rules(self):
        output = self.play("5", flags=self.relayed_engine("move", "error holiday not today", 1))
        self.assertIn(f"{REFUSAL}\nThe engine says: not today.", output)

    def test_repeated_entries_are_escaped_and_cut_short(self):
        for flags in ((), ("--zero-based",)):
            output = self.play("\033[2J\a\x7f\x9b", "y" * 500, "load \033[2J", flags=flags)
            self.assertRegex(output, r"\A[ -~\n]*\Z")
            self.assertIn(r"\x1b[2J\x07\x7f\xc2\x9b", output)
            self.assertLessEqual(max(map(len, output.splitlines())), 100)

    def test_a_board_that_the_engine_refuses_leaves_the_game(self):
        output = self.play("5", "size 27", "size 3 4", "1")
        self.assertEqual(output.count("Cannot play on that board: "), 2)
        self.assertEqual(last_board(output), "O23/4X6/789")

    def test_an_empty_file_name_is_refused(self):
        output = self.play('save ""', "save ''", 'load ""')
        self.assertEqual(output.count("The name is empty."), 3)
        self.assertEqual(list(self.home.iterdir()), [])
        self.assertIn("The name is empty", self.run_repl(b"", "--load", "").stderr)

    def test_short_forms(self):
        self.assertEqual(without_echo(self.play("?", "Easy", "human", "computer", "q", "5")),
                         without_echo(self.play("help", "level easy", "play human", "play computer",
                                                "quit")))
        self.assertIn(REFUSAL, self.play("q", flags=("--size", "17")))

    def test_the_line_limit(self):
        for line_end in ("", "\r"):
            self.assertEqual(last_board(self.play("5".ljust(16384) + line_end)), "123/4X6/789")
            output = self.play("5".ljust(16385) + line_end, "quit".ljust(16385), "1")
            self.assertEqual(output.count("longer than 16384 bytes"), 2)
            self.assertEqual(last_board(output), "X23/456/789")

    @unittest.skipIf(SANITIZED, "ASan needs more address space than the cap")
    def test_a_gigabyte_line_is_refused_under_a_memory_cap(self):
        with subprocess.Popen(
            [REPL], stdin=subprocess.PIPE, stdout=subprocess.PIPE,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (256 << 20, 256 << 20)),
        ) as repl:
            megabyte = b"1" * (1 << 20)
            for _ in range(1024):
                repl.stdin.write(megabyte)
            output = repl.communicate(b"\n5\n", TIMEOUT)[0].decode()
        self.assertEqual((repl.returncode, output.count(REFUSAL)), (0, 1))
        self.assertEqual(last_board(output), "123/4X6/789")


class AgainstTheComputer(ReplCase):
    def choices(self, *flags):
        output = self.play(*["new"] * 7, flags=("--level", "random", "--size", "26", *flags))
        return re.findall(r"AI chooses: ([a-z]\d+)\n", output)

    def test_a_seed_repeats_the_series_and_each_game_has_its_own(self):
        series = self.choices("--seed", "18446744073709551615")
        self.assertEqual(len(series), 8)
        self.assertGreater(len(set(series)), 4)
        self.assertEqual(self.choices("--seed", "18446744073709551615"), series)
        self.assertNotEqual(self.choices("--seed", "100"), series)

    def test_without_a_seed_runs_differ(self):
        self.assertNotEqual(self.choices(), self.choices())

    def test_the_level_reaches_the_engine(self):
        self.play("level easy", "new", "level 3", "new", "HARD", "new",
                  flags=("--vs-ai", *self.relayed_engine()))
        asked = [request for request in self.requests() if request.startswith("ai")]
        self.assertEqual(asked, [f"ai level={level}" for level in ("medium", "easy", 3, "hard")])

    def test_the_time_reaches_the_engine(self):
        times = ("2", ".25", "0.0019", "3600.", "default")
        output = self.play(*(entry for time in times for entry in (f"time {time}", "new")),
                           flags=("--vs-ai", "--time", "1.5", *self.relayed_engine()))
        limits = [request.split()[2:] for request in self.requests() if request.startswith("ai")]
        expected = [[f"movetime={ms}"] for ms in (1500, 2000, 250, 1, 3600000)]
        self.assertEqual(limits, [*expected, []])
        self.assertIn("thinks for up to 0.25 s.", output)

    def test_a_wrong_time_changes_nothing(self):
        wrong = ("0", ".", "0.0001", "-1", "1,5", "1.2.3", "1e3", "3600.001", "2 s", "9" * 30)
        output = self.play(*(f"time {time}" for time in wrong), "time", flags=("--time", "2"))
        self.assertEqual(output.count("Usage:"), len(wrong))
        self.assertIn("thinks for up to 2 s.", output)

    def test_a_move_is_named_as_the_board_is_drawn(self):
        output = self.play("a1", "a15", "b1", "c15", "c1", "e15", "d1", "g15", "side o",
                           flags=("--size", "15"))
        self.assertIn("AI chooses: e1\n", output)
        self.assertIn("AI won!\n", output)

    def test_the_score_follows_the_person_and_undo(self):
        output = self.play(
            *X_WINS[:4], "side o", "score", "play human", "undo", "side x", "3", "score",
            "play human", "y", *DRAW, "y", "9", *X_WINS, "score",
        )
        self.assertEqual(re.findall("Score: (.*)", output), [
            "you 0, AI 1, ties 0", "you 1, AI 0, ties 0", "X 0, O 1, draws 1",
        ])

    def test_a_tie_is_scored_as_one_on_either_side(self):
        for side in "xo":
            output = self.play(*DRAW[:-1], f"side {side}", DRAW[-1], "score")
            self.assertIn("Score: you 0, AI 0, ties 1\n", output)

    def test_a_hint_is_called_proved_only_for_a_move_that_is(self):
        for entries, hint in (
            (("1",), "Hint: 5 (proved to hold the draw)"), (("1", "2"), "(proved to win)"),
            (("1", "2", "5"), "(but every move is proved to lose against best play)"),
            (("size 15",), "(a best guess)"),
        ):
            self.assertIn(hint, self.play(*entries, "hint"))

    def test_what_is_not_proved_says_so(self):
        flags = self.relayed_engine("analyze", "ok values=1:win,2:draw,3:loss,4:unknown", 9)
        output = self.play("analyze", "size 10", "analyze 7", flags=flags)
        self.assertIn(" win |draw |loss\n-----+-----+-----\n  ?  |", output)
        self.assertIn("10  w d l ? ", output)
        self.assertEqual(output.count("not proved in time"), 2)
        asked = [request for request in self.requests() if request.startswith("analyze")]
        self.assertEqual(asked, ["analyze movetime=3000", "analyze movetime=7000"])


class Flags(ReplCase):
    def test_a_wrong_flag_is_named_with_status_2(self):
        for flags, cause in (
            (["--bogus"], "--bogus"), (["--level"], "--level"), (["stray"], "stray"),
            (["--level", "10"], "1 to 9"), (["--first", "z"], "x or o"),
            (["--size", "3 moves=1"], "WxH"), (["--size", "27"], "26"), (["--size", "3x"], "WxH"),
            (["-k", "4"], "cannot play"), (["-k", "0"], "-k"), (["--seed", "-1"], "--seed"),
            (["--seed", "18446744073709551616"], "--seed"), (["--seed", ""], "--seed"),
            (["--load", "a", "-k", "3"], "its own"), (["--time", "0"], "--time"),
            (["--rule", "caro"], "exact or renju"), (["--resume", "--rule", "exact"], "its own"),
            (["--resume", "--load", "a"], "not both"),
            (["--rule", "renju", "--size", "4"], "renju"),
            (["--rule", "renju", "-k", "4"], "renju"),
        ):
            with self.subTest(flags=flags):
                done = self.run_repl(b"", *flags)
                self.assertEqual((done.returncode, done.stdout), (2, ""))
                self.assertIn(cause, done.stderr)

    def test_version(self):
        self.assertRegex(self.run_repl(b"", "--version").stdout, r"\Attt \d+\.\d+\.\d+\n\Z")

    def test_the_manual_has_the_programs_flags_and_commands(self):
        manual = (ROOT / "repl" / "ttt.6").read_text()
        flags = re.findall(r"^  -(\S+)", self.run_repl(b"", "--help").stdout, re.MULTILINE)
        self.assertEqual(re.findall(r"^\.It Fl (\S+)", manual, re.MULTILINE), flags)
        major, minor = self.play("help").split("  also: ")
        usages = [*re.findall(r"^  ([a-z].{21})", major, re.MULTILINE), minor.splitlines()[0]]
        commands = [usage.split()[0] for usage in ", ".join(usages).split(", ")]
        entries = re.findall(r"^\.It Ic (\w+(?: , \w+)?)", manual, re.MULTILINE)
        self.assertEqual(" , ".join(entries).split(" , "), commands)

    def test_every_board_fits_80_columns(self):
        sizes = [f"size {width}x{height}" for width in range(3, 27) for height in (3, 7, 26)]
        output = self.play(*sizes, "help")
        self.assertEqual(output.count("The board is"), len(sizes) - 1)
        self.assertLess(max(map(len, output.splitlines())), 80)
