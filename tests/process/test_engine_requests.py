"""Requests and flags, through the real program."""

import csv
import re
import unittest

from tests.process.harness import ROOT, fields, replies, run_engine


def coordinate(cell, side):
    return f"{chr(ord('a') + (cell - 1) % side)}{side - (cell - 1) // side}"


def drawn_game_26x26():
    """676 moves that never make three in a row."""
    cells = range(26 * 26)
    x = [cell + 1 for cell in cells if (cell % 26 // 2 + cell // 26) % 2 == 0]
    o = [cell + 1 for cell in cells if (cell % 26 // 2 + cell // 26) % 2 == 1]
    return [cell for pair in zip(x, o) for cell in pair]


class Requests(unittest.TestCase):
    def test_each_case_of_the_table(self):
        with open(ROOT / "tests/data/requests.tsv", newline="") as table:
            cases = list(csv.reader(table, delimiter="\t", quoting=csv.QUOTE_NONE))[1:]
        self.assertGreater(len(cases), 40)
        for script, expected, why in cases:
            with self.subTest(why):
                reply = fields(replies(*script.split(";"))[-1])
                for key, choices in (word.split("=") for word in expected.split()):
                    self.assertIn(reply.get(key), choices.split("|"))

    def test_the_longest_move_list_arrives_whole(self):
        moves = drawn_game_26x26()
        listed = ",".join(coordinate(cell, 26) for cell in moves)
        game, undone = map(fields, replies(f"new size=26 k=3 moves={listed}", "undo 676"))
        self.assertEqual(game["moves"], ",".join(map(str, moves)))
        self.assertEqual(game["result"], "draw")
        self.assertEqual(set(undone["board"]), {".", "/"})

    def test_show_rebuilds_the_game(self):
        shown = replies("new board=o.../.x../..o. k=4 moves=2,3", "show")[-1]
        again = "new size={size} k={k} first={first} board={start} moves={moves}"
        self.assertEqual(replies(again.format(**fields(shown))), [shown])

    def test_a_random_seed_is_new_each_time_and_can_be_set_again(self):
        script = ("set seed=random", "new size=26", "hint level=random")
        runs = [replies(*script, "set seed=RANDOM") for _ in range(3)]
        seeds = {fields(run[i])["seed"] for run in runs for i in (0, 3)}
        self.assertEqual(len(seeds), 6)
        seed = fields(runs[0][0])["seed"]
        self.assertEqual(replies(f"set seed={seed}", *script[1:]), runs[0][:3])

    def test_id_and_version_agree(self):
        identity = fields(replies("id")[0])
        self.assertEqual(list(identity), ["name", "version", "protocol"])
        self.assertEqual(identity["protocol"], "1")
        version = run_engine("", "--version").stdout.decode()
        self.assertEqual(version, "{name} {version}\n".format(**identity))

    def test_each_search_ends_with_an_info_line_when_asked(self):
        lines = replies("set info=on base=0", "new moves=0,3,1,4", "solve", "analyze", "perft 2",
                        "hint level=random", "ai")[2:]
        self.assertRegex(lines[0], r" move=2 value=win$")
        form = r"info nodes=\d+ time=\d+( depth=\d+)?( move=\d)?( value=(win|draw|loss))?"
        form += r"( values=\S+| score=1000 line=2)?"
        kinds = "".join("i" if re.fullmatch(form, line) else line[0].upper() for line in lines)
        self.assertRegex(kinds, "^(i+O){5}$")

    def test_a_limit_leaves_a_hard_position_unknown(self):
        for limit in ("nodes=50", "movetime=1"):
            _, solved, analysed, hinted = replies(
                "new size=12", f"solve {limit}", f"analyze {limit}", f"hint {limit}")
            self.assertEqual(solved, "ok value=unknown")
            unknown = ",".join(f"{cell}:unknown" for cell in range(1, 145))
            self.assertEqual(analysed, "ok values=" + unknown)
            self.assertIn(int(fields(hinted)["move"]), range(1, 145))

    def test_utf16_is_named(self):
        for encoding in ("utf-16", "utf-16-le", "utf-16-be"):
            lines = run_engine("new\r\nmove 5\r\n".encode(encoding)).stdout.splitlines()
            self.assertGreaterEqual(len(lines), 2)
            for line in lines:
                self.assertRegex(line, b"^error bad-line .*UTF-16")


class Flags(unittest.TestCase):
    def test_strict_names_the_line_of_the_first_error(self):
        result = run_engine("move 5\r\n\r\n# note\r\nmove 5\r\nshow\r\n", "--strict")
        self.assertEqual(result.returncode, 1)
        self.assertEqual([line.split()[0] for line in result.stdout.splitlines()],
                         [b"ok", b"error"])
        self.assertEqual(result.stderr, b"ttt-engine: line 4: cell 5 is already taken\n")

    def test_an_error_is_no_failure_without_strict_nor_strict_without_an_error(self):
        self.assertEqual(run_engine("nonsense\n").returncode, 0)
        self.assertEqual(run_engine("show\n", "--strict").returncode, 0)

    def test_a_wrong_flag_or_a_stray_word_exits_with_2(self):
        for word in ("--fast", "script.txt"):
            result = run_engine("", word)
            self.assertEqual((result.returncode, result.stdout), (2, b""))
            self.assertIn(word.encode(), result.stderr)

    def test_help_names_every_flag(self):
        result = run_engine("", "--help")
        self.assertEqual(result.returncode, 0)
        for flag in (b"--strict", b"--help", b"--version"):
            self.assertIn(flag, result.stdout)
