"""`prove` and ttt-check, as programs."""

import subprocess

from tests.process.test_solver_known_values import POSITIONS, set_up_request
from tests.process.harness import BUILD, ROOT, TIMEOUT, Engine, FolderCase, replies, run_engine

LONG_RUN_OF_FOURS = ("i11,k11,j11,l10,j10,j9,h9,h8,j8,i8,n8,k8,j7,i6,k7,j6,n7,m6,k5,j5,l5,m5,m4,j4,"
                     "n4,l3")
QUARTER_TURN = 6, 3, 0, 7, 4, 1, 8, 5, 2
MIRROR = 2, 1, 0, 5, 4, 3, 8, 7, 6


def check(data, *arguments):
    result = subprocess.run([BUILD / "ttt-check", *arguments], input=data, capture_output=True,
                            timeout=TIMEOUT)
    return result.returncode, result.stdout.decode().splitlines(), result.stderr.decode()


def verdict(claim, *lines):
    lines = f"claim {claim}", "version 1", *lines
    return check("".join(f"info proof {line}\n" for line in lines).encode())[0]


def output(*requests):
    return run_engine("".join(request + "\n" for request in requests)).stdout


class Certificates(FolderCase):
    def assert_verified(self, games, value, limit=""):
        status, lines, errors = check(output(*(f"new {game}\nprove {limit}" for game in games)))
        self.assertEqual((status, errors), (0, ""))
        self.assertEqual([line.split()[-1] for line in lines], [f"value={value}"] * len(games))

    def test_every_solved_position_is_certified(self):
        requests = [f"{set_up_request(row)}\nprove" for row in POSITIONS]
        status, lines, errors = check(output(*requests))
        self.assertEqual((status, errors), (0, ""))
        self.assertEqual(
            [line.split()[2:] for line in lines],
            [[f"{key}={row[key]}" for key in ("k", "board", "turn", "value")] for row in POSITIONS])

    def test_empty_boards_are_certified(self):
        self.assert_verified(["size=3", "size=7x4 k=4", "size=7 k=5", "size=12 k=8"], "draw")
        self.assert_verified(["size=4x3 k=3", "size=6x5 k=4", "size=8 k=4", "size=26 k=4"], "win")

    def test_a_pairing_is_found_for_nine_in_a_row(self):
        self.assert_verified([f"size={size} k=9" for size in range(9, 27)], "draw", "nodes=2000000")

    def test_a_long_run_of_fours_is_found_quickly(self):
        self.assert_verified([f"size=15 moves={LONG_RUN_OF_FOURS}"], "win", "nodes=200000")

    def test_four_in_a_row_is_decided_quickly_from_marks_near_the_edge(self):
        self.assert_verified(["size=7 k=4 moves=1,49,5"], "win", "nodes=50000")
        self.assert_verified(["size=8 k=4 moves=12,57,33,7,59", "size=8 k=4 moves=16,29"], "loss",
                             "nodes=50000")

    def test_most_gomoku_wins_are_proved_and_all_of_those_certified(self):
        rows = (ROOT / "tests/data/gomoku-wins.tsv").read_text().splitlines()[1::8]
        games = [f"new size=15 moves={row.split()[0]}\nprove nodes=300000" for row in rows]
        _, lines, errors = check(output(*games))
        self.assertRegex(errors, r"\A(.* has no end\n)*\Z")  # where the limit came in the writing
        self.assertEqual({line.split()[-1] for line in lines}, {"value=win"})
        self.assertGreaterEqual(len(lines), len(games) * 2 // 3)

    def test_prove_replies_as_solve_does(self):
        for game in "moves=5,2", "size=6x5 k=4", "size=15 moves=h8,a1,i8,a15,j9,o1,j10,o15,j8":
            lines = replies("set base=0", f"new {game}", "solve", "prove")
            self.assertEqual(lines[-1], lines[2])
            self.assertTrue(all(line.startswith("info proof ") for line in lines[3:-1]))

    def test_a_limit_that_ends_the_writing_leaves_the_value_unknown(self):
        report = replies("set info=on", "new size=7", "solve")[-2]
        nodes = int(report.split()[1].removeprefix("nodes=")) + 500
        data = output("new size=7", f"prove nodes={nodes}")
        self.assertTrue(data.endswith(b"\nok value=unknown\n"))
        status, lines, errors = check(data)
        self.assertEqual((status, lines), (1, []))
        self.assertIn("the certificate has no end", errors)

    def test_stop_ends_the_writing(self):
        with Engine() as engine:
            engine.ask("new size=7x4 k=4")
            engine.send("prove")  # which writes far more than a pipe holds
            self.assertTrue(engine.line().startswith("info proof claim size=7x4 "))
            engine.send("stop")
            self.assertEqual([engine.reply(), engine.reply()], [{"value": "unknown"}, {}])

    def test_most_wins_under_exact_and_renju_are_proved_and_certified(self):
        rows = [row.split("\t") for row in
                (ROOT / "tests/data/rule-wins.tsv").read_text().splitlines()[1::3]]
        _, lines, errors = check(output(*(
            f"new size=15 rule={row[0]} moves={row[1]}\nprove nodes=100000" for row in rows)))
        self.assertRegex(errors, r"\A(.* has no end\n)*\Z")
        self.assertEqual({(line.split()[3], line.split()[-1]) for line in lines},
                         {("rule=exact", "value=win"), ("rule=renju", "value=win")})
        self.assertGreaterEqual(len(lines), len(rows) * 2 // 3)

    def test_empty_boards_are_certified_under_exact(self):
        self.assert_verified([f"{game} rule=exact" for game in ("size=3", "size=12 k=9")], "draw")
        self.assert_verified(["size=4x3 k=3 rule=exact", "size=8 k=4 rule=exact"], "win")

    def test_a_win_by_a_foul_is_verified_only_for_the_restricted_side(self):
        proof = output("new board=xxx.xx./...o.../...o.../...o.../...o.../...x... rule=renju "
                       "turn=x", "prove")
        self.assertRegex(check(proof)[1][0], "^verified .* rule=renju first=x .* value=loss$")
        self.assertIn("nothing answers the reply 4",
                      check(proof.replace(b"first=x", b"first=o"))[2])

    def test_a_file_may_have_cr_lf_and_other_lines(self):
        data = output("help", "new moves=5,2", "prove", "show").replace(b"\n", b"\r\n")
        self.assertEqual(check(b"", self.write("proof.txt", data)),
                         (0, ["verified size=3x3 k=3 board=.o./.x./... turn=x value=win"], ""))

    def test_one_false_certificate_fails_the_run_and_the_rest_are_checked(self):
        true = output("new moves=5,2", "prove")
        last = len(true.splitlines()) - 1
        status, lines, errors = check(true.replace(b"value=win", b"value=loss") + true)
        self.assertEqual((status, len(lines)), (1, 1))
        self.assertEqual(errors, f"ttt-check: line {last}: the steps that the end cites do not "
                                 "show the claim\n")

    def test_what_is_no_certificate_is_refused_with_its_cause(self):
        for data, arguments, status, cause in [
            (output("solve"), [], 1, "no certificate"),
            (b"x" * 70000, [], 1, "line 1: the line is too long"),
            (b"ok\n\0\n", ["-"], 1, "line 2: the line is too long, or is not text"),
            (b"", [self.folder / "missing"], 1, "cannot open"),
            (b"", [self.folder], 1, "directory"),
            (b"", ["--fast"], 2, "usage"),
        ]:
            with self.subTest(cause=cause):
                result = check(data, *arguments)
                self.assertEqual(result[:2], (status, []))
                self.assertIn(cause, result[2])

    def test_help(self):
        self.assertEqual(check(b"", "--help")[1][0], "usage: ttt-check [FILE]")

    def test_a_pairs_line_does_not_use_a_line_that_its_move_finishes(self):
        self.assertEqual(verdict("size=4x3 k=4 board=x.../..../.... turn=x value=draw",
                                 "pairs 1 x xxx 4 5-6 9-10", "pairs 2 o x pass 2-3 5-6 9-10",
                                 "end 1 2"), 0)

    def test_a_mirrored_certificate_gets_the_same_verdict(self):
        # In the second, a reply is dominated only if a window in another line may outdo its own.
        for board, reply, finish, status in ("..xxo.xx.", 0, 8, 0), (".x.xox.xx", 2, 6, 1):
            order = list(range(9))
            for turn in range(8):
                order = [order[cell] for cell in (MIRROR if turn == 4 else QUARTER_TURN)]
                rows = "/".join("".join(board[cell] for cell in order[i:i + 3]) for i in (0, 3, 6))
                answer = f"{order.index(reply) + 1}!{order.index(finish) + 1}"
                with self.subTest(rows):
                    self.assertEqual(verdict(f"size=3x3 k=3 board={rows} turn=o value=loss",
                                             f"step 1 x {rows} pass {answer}", "end 1"), status)

    def test_a_table_too_small_for_the_proof_only_slows_it(self):
        status, lines, errors = check(output(
            "set hash=1", "new size=15 moves=k10,f11,j12,k12,e6,h11,g11", "prove nodes=2000000"))
        self.assertEqual((status, errors, lines[0].split()[-1]), (0, "", "value=win"))
