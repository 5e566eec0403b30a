"""SGF, .psq and move strings, through ttt-convert and through ttt."""

import random
import subprocess

from tests.process.repl_case import ReplCase, last_board
from tests.process.harness import BUILD, ENGINE, ROOT, Engine

FIXTURES = ROOT / "tests" / "data" / "records"
GOMOKU = "size=15x15 k=5 first=x moves="
OPENING = GOMOKU + "113,99,85"  # h8 i9 j10
PSQ_HEAD = "Piskvorky 15x15, 0:0, 0\n"
READINGS = {
    "variations.sgf": OPENING + ",211",
    "set-up.sgf": "size=7x5 k=5 first=x board=xxx..../oo...../......./......./....... moves=10,35",
    "renju.sgf": OPENING.replace("moves=", "rule=renju moves="),
    "tournament.psq": "size=20x15 k=5 first=x moves=1,300,2,299,3,298,4,297,5",
    "moves.txt": OPENING + ",211",
}


def saved(game):
    return (f"# ttt-game version={2 if 'rule=' in game else 1}\n"
            f"# ttt-players opponent=human level=medium side=x\nnew {game}\n# ttt-end\n")


def under(rule, game):
    return game if rule == "freestyle" else game.replace(" moves=", f" rule={rule} moves=")


def sgf(nodes):
    return f"(;SZ[15]{nodes})"


class ConvertCase(ReplCase):
    def convert(self, content, *flags, **options):
        data = content.encode() if isinstance(content, str) else content
        return self.run_repl(data, *flags, program=BUILD / "ttt-convert", **options)

    def written(self, game, format, *flags):
        done = self.convert(saved(game), "--to", format, *flags)
        self.assertEqual((done.returncode, done.stderr), (0, ""))
        return done.stdout

    def assert_reads(self, content, game, *notes, flags=()):
        with self.subTest(content=content[:200]):
            done = self.convert(content, "--to", "ttt", *flags)
            self.assertEqual((done.returncode, done.stdout), (0, saved(game)), done.stderr)
            self.assertEqual(len(done.stderr.splitlines()), len(notes), done.stderr)
            for note in notes:
                self.assertIn(note, done.stderr)

    def assert_refused(self, content, *parts, flags=("--to", "ttt"), status=1):
        with self.subTest(content=content[:200], flags=flags):
            done = self.convert(content, *flags)
            self.assertEqual((done.returncode, done.stdout), (status, ""))
            self.assertRegex(done.stderr, r"\Attt-convert: [ -~]+\n\Z")
            for part in parts:
                self.assertIn(part, done.stderr)


class AnyFormat(ConvertCase):
    def test_files_as_editors_save_them(self):
        for name, game in READINGS.items():
            clean = (FIXTURES / name).read_bytes().replace(b"\r", b"")
            notes = ("main line", "the first") if name == "variations.sgf" else ()
            for form in (
                clean, clean.replace(b"\n", b"\r\n"), clean.replace(b"\n", b"\r"), clean.rstrip(),
                b"\xef\xbb\xbf" + clean, clean.upper(), clean.lower(), clean.replace(b" ", b"\t"),
                b"\n " + clean.replace(b"\n", b" \n\n\t"), clean.replace(b",", b" , "),
                clean.decode().encode("latin-1"),
            ):
                self.assert_reads(form, game, *notes)
            self.assert_refused(clean.decode().encode("utf-16"), "line 1", "UTF-16")

    def test_what_is_no_game(self):
        self.assert_refused(" \n", "standard input: line 1: the file is empty")
        self.assert_refused("\nint main(void) { for (;;); }\n", "line 2: this is not", "SGF")
        self.assert_refused(b"\x89PNG\r\n", "line 1: this is not")

    def test_the_limit_of_size(self):
        padding = 16 * 2**20 - len(sgf("C[];B[hh]"))
        self.assert_reads(sgf(f"C[{'a' * padding}];B[hh]"), GOMOKU + "113")
        self.assert_refused(sgf(f"C[{'a' * padding}];B[hh] "), "larger than 16 MB")

    def test_what_is_written(self):
        self.assertEqual(self.written(OPENING, "ttt"), saved(OPENING))
        self.assertEqual(self.written(OPENING, "moves"), "h8i9j10\n")
        self.assertEqual(self.written(OPENING, "psq"), PSQ_HEAD + "8,8,0\n9,7,0\n10,6,0\n-1\n")
        self.assertEqual(self.written(OPENING, "SGF"),
                         "(;FF[4]GM[4]SZ[15]RU[0]\n;B[hh];W[ig];B[jf])\n")
        self.assertEqual(self.written(READINGS["set-up.sgf"], "sgf"),
                         (FIXTURES / "set-up.sgf").read_text())
        won = READINGS["tournament.psq"]
        self.assertIn("RE[B+]", self.written(won, "sgf"))
        self.assertIn("RE[W+]", self.written(won.replace("first=x", "first=o"), "sgf"))

    def test_a_format_that_cannot_hold_the_game_refuses(self):
        set_up = OPENING.replace("moves", "board=xo" + "." * 13 + ("/" + "." * 15) * 14 + " moves")
        for game, formats, cause in (
            ("size=3x3 k=3 first=x moves=5", ("sgf", "psq"), "this is 3 in a row"),
            (OPENING.replace("k=5", "k=6"), ("sgf", "psq"), "this is 6 in a row"),
            (OPENING.replace("k=5", "k=6"), ("moves",), "--size 15x15 -k 6"),
            (OPENING.replace("15x15", "15x20"), ("moves",), "--size 15x20"),
            (OPENING.replace("first=x", "first=o"), ("moves",), "O began"),
            (GOMOKU, ("moves",), "no moves"),
            (set_up, ("psq", "moves"), "set-up stones"),
        ):
            for format in formats:
                self.assert_refused(saved(game), cause, flags=("--to", format))

    def test_random_games_come_back_the_same(self):
        dice = random.Random(1)
        with Engine() as engine:
            for _ in range(20):
                size = f"{dice.randint(5, 26)}x{dice.randint(3, 26)}"
                first = dice.choice("xo")
                state = engine.ask(f"new size={size} k=5 first={first}")
                engine.ask(f"set seed={dice.randrange(1000)}")
                boards = []
                while state["result"] == "none" and (len(boards) < 2 or dice.random() < 0.99):
                    state = engine.ask("ai level=random")
                    boards.append(state["board"])
                moves = engine.ask("show")["moves"].split(",")
                head = f"size={size} k=5 first={first}"
                flags = ("--size", size, "-k", "5")
                game = f"{head} moves={','.join(moves)}"
                for format in ("sgf", "psq", "moves")[:2 + (first == "x")]:
                    self.assert_reads(self.written(game, format, *flags), game, flags=flags)
                played = dice.randint(1, len(moves))
                game = f"{head} board={boards[played - 1]} moves={','.join(moves[played:])}"
                self.assert_reads(self.written(game, "sgf"), game)

    def test_the_longest_game_comes_back_the_same(self):
        marks = [[], []]
        for cell in range(676):
            marks[(cell % 26 + cell // 26 // 2) % 2].append(cell + 1)
        game = "size=26x26 k=5 first=x moves=" + ",".join(f"{x},{o}" for x, o in zip(*marks))
        for format in ("sgf", "psq", "moves"):
            self.assert_reads(self.written(game, format, "--size", "26"), game,
                              flags=("--size", "26"))
        record = self.written(game, "sgf")
        self.assertIn("RE[0]", record)
        self.assert_refused(record.replace(")", ";B[aa])"), "more moves than cells")


class Sgf(ConvertCase):
    def test_forms_of_one_game(self):
        for content in (
            "(;GM[1]CA[gb2312]SZ[15]C[天元];B[hh];W[ig];B[jf])",
            "(;GM[5]CA[UTF-8]SZ[15]C[天元];B[hh];W[ig];B[jf]\n;)".encode("gbk"),
            "( ; B [ hh ] SZ\n[15:15] ; ; W[ig] ( ; ( ;B[jf] ) ) )",
            "(;GaMe[4]SiZe[15];Black[hh]BL[10];White[ig]WhiteLeft[9];B[jf]ABC[aa])",
            "Subject: our game (the long one)\n\n" + sgf(";B[hh];W[ig];B[jf]"),
            sgf(r"AB[]RU[0]C[\\];B[hh]C[中\];W[aa\]];W[ig]PL[W];B[jf];W[];B[tt]"),
            sgf("(;" * 100_000 + "B[hh];W[ig];B[jf]" + ")" * 100_000),
        ):
            self.assert_reads(content, OPENING)

    def test_notes(self):
        self.assert_reads("(;GM[5];B[hh])", GOMOKU + "113", "no size; this is 15x15")
        self.assert_reads("(;GM[1];B[jj])", "size=19x19 k=5 first=x moves=181", "this is 19x19")
        self.assert_reads(sgf(";B[hh]") + "\n-- \nZoe", GOMOKU + "113", "text after the game")

    def test_set_up_stones_and_who_began(self):
        for nodes, game in (
            (";W[aa]", "first=o moves=1"),
            ("PL[W]", "first=o moves="),
            ("AW[aa]", "first=o board=o..../...../..... moves="),
            ("AB[aa]AW[ba]PL[2]", "first=o board=xo.../...../..... moves="),
            ("AB[aa:bb];AE[bb]AW[da][ea];W[ec]", "first=x board=xx.oo/x..../..... moves=15"),
        ):
            self.assert_reads(f"(;SZ[5:3]{nodes})", f"size=5x3 k=5 {game}")
        self.assert_reads("(;SZ[20];B[tt])", "size=20x20 k=5 first=x moves=400")

    def test_faults_have_a_place_and_a_cause(self):
        for second_line, column, cause in (
            (";B[hh];W[hh]", 8, "move 2, 'W[hh]': the cell is already taken"),
            (";B[hh];B[ii]", 8, "second move in a row"),
            (";B[hh];W[];B[ii]", 8, "passes"),
            (";B[pa]", 2, "'B[pa]' is off the 15x15 board"),
            (";B[h8]", 2, "names no point"),
            (";B[hh];AW[aa]", 8, "mid-game"),
            ("AB[aa][bb][cc]", 1, "set-up stones"),
            ("AB[aa];B[bb]", 1, "set-up stones"),
            ("AB[aa][az]", 7, "'[az]' is off"),
            ("AB[ca:ac]", 1, "top left corner"),
            ("PL[X]", 1, "neither B nor W"),
            ("GM[3]", 1, "another game"),
            ("SZ[19]", 1, "second size"),
            (";B hh", 4, "expected '['"),
            (";B[hh]]", 7, "expected ')', not '])'"),
            ("(B[hh])", 2, "expected ';'"),
            ("(;B[hh]);W[ii]", 9, "expected ')'"),
            (";B[hh]);W[ii]", 8, "follows the ')'"),
            ("(;B[hh])(;B[ii", 12, "no ']'"),
        ):
            self.assert_refused(sgf("\r\n" + second_line), f"line 2, column {column}: ", cause)
        for comment in ("可能", "ゾ", "ゾーン"):
            content = sgf(f";B[hh]C[{comment}];W[ig]")
            self.assert_reads(content, GOMOKU + "113,99")
            self.assert_refused(content.encode("shift_jis"), "column 16", "UTF-8")
        self.assert_refused("(;SZ[27])", "column 6", "no board of '27' by '27'")
        self.assert_refused("(;SZ[3];B[bb])", "column 6", "5 in a row cannot be played on 3x3")

    def test_a_file_cut_anywhere_is_refused(self):
        whole = (FIXTURES / "set-up.sgf").read_bytes().rstrip()
        lengths = range(1, len(whole))
        for length in lengths:
            (self.home / str(length)).write_bytes(whole[:length])
        output = self.play(*(f"load {length}" for length in lengths))
        self.assertEqual(output.count("cut short"), len(lengths))


class Psq(ConvertCase):
    def test_trailers_and_times_may_be_missing(self):
        for rest in ("8,8\n9,7\n10,6\n", "8,8,0\n9,7,-3\n10,6,1", "8,8\n9,7\n10,6\n5\n",
                     "8,8\n9,7\n10,6\n5x5 bot.exe\nNovák, Jan\n-1\n"):
            self.assert_reads(PSQ_HEAD + rest, OPENING)
        self.assert_reads(PSQ_HEAD, GOMOKU)

    def test_several_games(self):
        self.assert_reads((PSQ_HEAD + "8,8,0\n-1\n") * 2, GOMOKU + "113", "several games")

    def test_faults_have_a_place_and_a_cause(self):
        for rest, cause in (
            ("8,8,0\n", "move 2, '8,8,0': the cell is already taken"),
            ("0,3,0\n", "off the 15x15 board"), ("3,16,0\n", "off the 15x15 board"),
            ("9;7;0\n", "is not a move"), ("9 7\n", "is not a move"), ("9,\n", "is not a move"),
            ("9,7x,0\n", "is not a move"), ("9,7,0,0\n", "is not a move"),
            ("x,7,0\n", "is not a move"), ("9,7,x\n", "is not a move"),
            ("oops\n9,7,0\n", "'oops' is not a move"), ("9,1", "cut short"),
        ):
            self.assert_refused(PSQ_HEAD + "8,8,0\n" + rest, "line 3: ", cause)
        for head in ("15, 0:0, 0", "15x15", "15x15, 0:0, 2"):
            self.assert_refused(f"Piskvorky {head}\n8,8,0\n", "line 1: expected", head)
        self.assert_refused("Piskvorky 30x15, 0:0, 0\n", "line 1: ", "26x26 is the most")
        won = (FIXTURES / "tournament.psq").read_text().replace("first.zip", "9,9,0")
        self.assert_refused(won, "line 11: move 10, '9,9,0': the game is already over")


class MoveStrings(ConvertCase):
    def test_forms_of_one_game(self):
        for content in ("H8 I9 J10", "h8, i9, j10,", "h8\ni9\nj10\n", "1. h8 i9\n2.j10\n",
                        "h08\ti9j10"):
            self.assert_reads(content, OPENING)

    def test_the_size_says_what_they_mean(self):
        flags = ("--size", "4x3")
        self.assert_reads("a1d3", "size=4x3 k=3 first=x moves=9,4", flags=flags)
        self.assert_reads("5,1 b2", "size=4x3 k=3 first=x moves=5,1,6", flags=flags)
        for number in ("0", "13", "9" * 30):
            self.assert_refused(f"1,{number}", "column 3", "off the 4x3 board",
                                flags=("--to", "ttt", *flags))

    def test_faults_have_a_place_and_a_cause(self):
        for content, place, cause in (
            ("h8i9h8", "1, column 5", "move 3, 'h8': the cell is already taken"),
            ("h8p1", "1, column 3", "'p1' is off"), ("h8a16", "1, column 3", "'a16' is off"),
            ("h8a0", "1, column 3", "'a0' is off"), ("h8i", "1, column 3", "not 'i'"),
            ("h8 hi9", "1, column 4", "not 'hi9'"), ("h8 5i9", "1, column 4", "not '5i9'"),
            ("1.5", "1, column 1", "not '1.5'"), ("1.", "1, column 1", "no moves"),
            ("5,1,9", "1, column 1", "--size"), ("h8i9\ng7j10\n", "2, column 1", "another game"),
        ):
            self.assert_refused(content, f"line {place}: ", cause)


class Rules(ConvertCase):
    def test_the_rule_that_a_file_names_is_the_one_played(self):
        for rule, names in (("freestyle", ("0", "", "Gomoku", "Free-style", "freestyle")),
                            ("exact", ("1", "Standard", "exactly five")),
                            ("renju", ("4", "RENJU", "Renju (Soosyrv-8)", "RIF"))):
            for name in names:
                self.assert_reads(sgf(f"RU[{name}];B[hh]"), under(rule, GOMOKU + "113"))
        self.assert_reads("(;RU[4];B[hh])", under("renju", GOMOKU + "113"), "no size")
        for league, rule in (("Renju", "renju"), ("Standard2", "exact"), ("Fastgame", "freestyle")):
            self.assert_reads(f"{PSQ_HEAD}8,8,0\n-1\n2,{league}\n", under(rule, GOMOKU + "113"))

    def test_an_unknown_rule_is_never_passed_over(self):
        for rule, name in (("Japanese", "Japanese"), ("8", "8"), ("\033[m", r"\x1b[m")):
            self.assert_reads(sgf(f"RU[{rule}];B[hh]"), GOMOKU + "113", f"rule is '{name}'")
        self.assert_reads(f"{PSQ_HEAD}8,8,0\n-1\n2,Caro\n", GOMOKU + "113", "rule is 'Caro'")

    def test_moves_are_judged_by_the_rule(self):
        six = "AB[aa:ca][ea:fa]AW[ac:dc][oo];B[da];W[hh]"
        self.assertEqual(self.convert(sgf(f"RU[1]{six}"), "--to", "sgf").returncode, 0)
        self.assert_refused(sgf(f"RU[4]{six}"), "'B[da]': renju forbids six or more in a row")
        self.assert_refused(sgf(f"RU[Caro]{six}"), "'W[hh]': the game is already over", "'Caro'")

    def test_a_rule_is_written_or_refused(self):
        for rule, number in (("exact", 1), ("renju", 4)):
            game = under(rule, OPENING)
            self.assert_reads(saved(game), game)
            self.assert_reads(saved(game).replace("version=2", "version=1"), game)
            self.assertIn(f"RU[{number}]", self.written(game, "sgf"))
            self.assert_refused(saved(game), rule, flags=("--to", "psq"))
            self.assert_refused(saved(game), f"--rule {rule}", flags=("--to", "moves"))
            flags = ("--rule", rule)
            self.assert_reads(self.written(game, "moves", *flags), game, flags=flags)
        self.assert_reads(saved(OPENING + " rule=freestyle"), OPENING)
        self.assert_refused(saved(OPENING + " rule=go"), "line 3: ", "'go'")

    def test_renju_never_changes_who_may_not_foul(self):
        game = under("renju", OPENING.replace("first=x", "first=o"))
        self.assert_reads(saved(game), game)
        self.assert_refused(saved(game), "O began", flags=("--to", "sgf"))
        self.assert_refused(sgf("RU[4];W[hh]"), "White began")

    def test_the_game_keeps_the_rule_of_the_last_file_loaded(self):
        (self.home / "renju").write_text(sgf("RU[4];B[hh];W[ig]"))
        self.play("load renju", "j10", "save one", f"load {FIXTURES / 'moves.txt'}", "save two")
        self.assertEqual((self.home / "one").read_text(), saved(under("renju", OPENING)))
        self.assertEqual((self.home / "two").read_text(), saved(READINGS["moves.txt"]))


class Flags(ConvertCase):
    def test_input_and_output_files(self):
        source = str(FIXTURES / "moves.txt")
        self.assertEqual(self.convert("", "--to", "moves", source).stdout, "h8i9j10a1\n")
        self.assertEqual(self.convert("a1", "--to=moves", "--engine", ENGINE, "-").stdout, "a1\n")
        for flags, start in ((["g.SGF"], "(;"), (["g.psq"], "Piskvorky"), (["g.moves"], "# ttt"),
                             (["g.sgf", "--to", "moves"], "h8")):
            done = self.convert("", source, "--output", *flags)
            self.assertEqual((done.returncode, done.stdout, done.stderr), (0, "", ""))
            self.assertTrue((self.home / flags[0]).read_text().startswith(start))

    def test_failures_and_their_statuses(self):
        for flags, cause, status in (
            ("--to sgf missing", "missing: No such file", 1), ("--to sgf .", "directory", 1),
            ("--output a/b", "a/b: No such file", 1), ("--to sgf --engine ./no", "engine", 1),
            ("", "give --to", 2), ("--to rec", "'rec'", 2), ("--to sgf a b", "'b'", 2),
            ("--to sgf --size big", "'big'", 2), ("--to sgf --size 27", "no such game", 2),
            ("--to sgf -k 0", "'0'", 2), ("--to sgf --rule go", "'go'", 2),
        ):
            self.assert_refused("h8", cause, flags=flags.split(), status=status)
        self.assertEqual(self.convert("", "--what").returncode, 2)
        self.assertIn("Usage: ttt-convert", self.convert("", "--help").stdout)
        self.assertRegex(self.convert("", "--version").stdout, r"^ttt-convert \d")

    def test_output_that_cannot_be_written(self):
        with subprocess.Popen(["true"], stdin=subprocess.PIPE) as reader:
            reader.wait()
            done = self.convert("h8", "--to", "sgf", stdout=reader.stdin)
        self.assertEqual(done.returncode, 1)
        self.assertIn("cannot write", done.stderr)


class InTheGame(ConvertCase):
    def test_the_name_decides_what_is_saved_and_the_content_what_is_loaded(self):
        self.play("h8", "i9", "j10", "save g.sgf", "save g.PSQ", flags=("--size", "15"))
        for name in ("g.sgf", "g.PSQ"):
            self.assertEqual((self.home / name).read_text(), self.written(OPENING, name[2:]))
            (self.home / name).rename(self.home / "other.ttt")
            self.play("load other.ttt", "save again", flags=("--zero-based", "--vs-ai"))
            self.assertEqual((self.home / "again").read_text(), saved(OPENING))

    def test_notes_are_shown(self):
        path = FIXTURES / "variations.sgf"
        self.assertIn("this is the main line.\n", self.play(f"load {path}"))
        self.assertIn("this is the main line.\n", self.play(flags=("--load", path)))

    def test_a_bad_file_leaves_the_game_and_the_players(self):
        (self.home / "bad").write_text(sgf(";B[hh];W[ig];B[hh]"))
        output = self.play("1", "5", "2", "level best", "load bad", "7")
        self.assertIn("Cannot load bad: line 1, column 22: move 3", output)
        self.assertEqual(last_board(output), "XXO/OO6/X89")
        done = self.run_repl(b"", "--load", "bad")
        self.assertEqual((done.returncode, done.stdout), (1, ""))

    def test_a_refusal_to_save_asks_nothing_and_writes_nothing(self):
        (self.home / "old.sgf").write_text("notes")
        output = self.play("5", "save old.sgf", "save new.psq")
        self.assertEqual(output.count("holds only games of five in a row"), 2)
        self.assertNotIn("Replace", output)
        self.assertEqual([path.read_text() for path in self.home.iterdir()], ["notes"])

    def test_saving_asks_before_it_loses_more_than_a_game(self):
        for name, content, asks in (
            ("g.sgf", self.written(OPENING, "sgf"), False), ("g.sgf", saved(OPENING), False),
            ("g.psq", self.written(OPENING, "psq"), False), ("g.ttt", sgf(""), True),
            ("g.sgf", sgf("C[a comment]"), True), ("g.sgf", sgf("(;B[aa])(;B[bb])"), True),
            ("g.sgf", sgf("") * 2, True), ("g.sgf", "Title\n" + sgf(""), True),
            ("g.sgf", sgf("RU[Caro]"), True), ("g.psq", PSQ_HEAD + "1,1,50\n", True),
            ("g.psq", PSQ_HEAD + "a.exe\n", True), ("g.txt", "h8i9", True),
        ):
            with self.subTest(name=name, content=content):
                (self.home / name).write_text(content)
                output = self.play("a1", f"save {name}", flags=("--size", "9"))
                self.assertEqual("Replace it" in output, asks)
                self.assertEqual((self.home / name).read_text() == content, asks)
