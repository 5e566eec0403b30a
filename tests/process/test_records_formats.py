"""SGF, .psq, .lib, .sav and move strings, through ttt-convert and through ttt."""

import random
import re
import subprocess

from tests.process.repl_case import ReplCase, last_board
from tests.process.harness import BUILD, ENGINE, ROOT, Engine, game_of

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
    "playok.txt": OPENING + " result=x end=declared",
    "yixin.sav": OPENING,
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
            self.assertEqual(done.returncode, 0, done.stderr)
            self.assertEqual(game_of(done.stdout), game)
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
            for form in (
                clean, clean.replace(b"\n", b"\r\n"), clean.replace(b"\n", b"\r"), clean.rstrip(),
                b"\xef\xbb\xbf" + clean, clean.upper(), clean.lower(), clean.replace(b" ", b"\t"),
                b"\n " + clean.replace(b"\n", b" \n\n\t"), clean.replace(b",", b" , "),
                clean.decode().encode("latin-1"),
            ):
                self.assert_reads(form, game)
            self.assert_refused(clean.decode().encode("utf-16"), "line 1", "UTF-16")

    def test_what_is_no_game(self):
        self.assert_refused(" \n", "standard input: line 1: the file is empty")
        self.assert_refused("\nint main(void) { for (;;); }\n", "line 2: this is not", "SGF")
        self.assert_refused(b"\x89PNG\r\n", "line 1: this is not")
        self.assert_refused('<?xml version="1.0"?>\n<database>', "RIF's database")
        self.assert_refused("ONE.ZIP\nTWO.ZIP\n10,10,0\n11,11,16\n", "old .rec")

    def test_a_title_line_becomes_the_name(self):
        for name in ("moves.txt", "tournament.psq", "yixin.sav"):
            content = "Our best game\n" + (FIXTURES / name).read_text()
            self.assert_reads(content, READINGS[name], "'Our best game', is taken as")

    def test_only_what_versions_1_and_2_cannot_hold_needs_version_3(self):
        self.assertEqual(self.convert(sgf(";B[hh];W[ig];B[jf]"), "--to=ttt").stdout, saved(OPENING))
        for nodes in ("PB[a]", ";B[hh]C[a]", "(;B[hh])(;B[aa])", ";B[]", "AB[aa][bb]", "XY[1]"):
            self.assertIn("version=3", self.convert(sgf(nodes), "--to=ttt").stdout)

    def test_what_a_format_leaves_out_is_said(self):
        done = self.convert("", "--to=psq", FIXTURES / "variations.sgf")
        self.assertEqual(done.returncode, 0)
        self.assertIn("leaves out the other games, the variations, the comments, the "
                      "players' names", done.stderr)

    def test_the_limit_of_size(self):
        largest = sgf(";B[hh]").ljust(64 * 2**20)
        self.assert_reads(largest, GOMOKU + "113")
        self.assert_refused(largest + " ", "larger than 64 MB")

    def test_what_is_written(self):
        self.assertEqual(self.written(OPENING, "ttt"), saved(OPENING))
        self.assertEqual(self.written(OPENING, "moves"), "h8i9j10\n")
        self.assertEqual(self.written(OPENING, "psq"), PSQ_HEAD + "8,8,0\n9,7,0\n10,6,0\n-1\n")
        self.assertEqual(self.written(OPENING, "SGF"),
                         "(;FF[4]GM[4]SZ[15]RU[0]\n;B[hh];W[ig];B[jf])\n")
        self.assertEqual(self.written(READINGS["set-up.sgf"], "sgf"),
                         "(;FF[4]GM[4]SZ[7:5]RU[0]AB[aa][ba][ca]AW[ab][bb]PL[W]\n;W[cb];B[ge])\n")
        won = READINGS["tournament.psq"]
        self.assertIn("RE[B+]", self.written(won, "sgf"))
        self.assertIn("RE[W+]", self.written(won.replace("first=x", "first=o"), "sgf"))

    def test_a_format_that_cannot_hold_the_game_refuses(self):
        set_up = OPENING.replace("moves", "board=xo" + "." * 13 + ("/" + "." * 15) * 14 + " moves")
        for game, formats, cause in (
            ("size=3x3 k=3 first=x moves=5", ("psq",), "this is 3 in a row"),
            (OPENING.replace("k=5", "k=6"), ("psq",), "this is 6 in a row"),
            ("size=9x4 k=5 first=x moves=5", ("psq",), "a side under 5"),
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
                size = f"{dice.randint(5, 26)}x{dice.randint(5, 26)}"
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
        self.assert_refused(record.replace(")", ";B[aa])"), "move 677 comes after the game is over")


class Sgf(ConvertCase):
    def test_forms_of_one_game(self):
        for content in (
            "(;GM[1]CA[gb2312]SZ[15]C[天元];B[hh];W[ig];B[jf])",
            "(;GM[5]CA[UTF-8]SZ[15]C[天元];B[hh];W[ig];B[jf]\n;)".encode("gbk"),
            "( ; B [ hh ] SZ\n[15:15] ; ; W[ig] ( ; ( ;B[jf] ) ) )",
            "(;GaMe[4]SiZe[15];Black[hh]BL[10];White[ig]WhiteLeft[9];B[jf]ABC[aa])",
            sgf(r"AB[]RU[0]C[\\];B[hh]C[中\];W[aa\]];W[ig]PL[W];B[jf]"),
            "(;sz[15];black[hh];white[ig];b[jf])",
            sgf(r"C[五子 [2段\] :-[];B[hh];W[ig];B[jf]"),
            sgf("(;" * 100_000 + "B[hh];W[ig];B[jf]" + ")" * 100_000),
        ):
            self.assert_reads(content, OPENING)

    def test_notes(self):
        self.assert_reads("(;GM[5];B[hh])", GOMOKU + "113", "no size; this is 15x15")
        self.assert_reads("(;GM[1];B[jj])", "size=19x19 k=5 first=x moves=181", "this is 19x19")
        self.assert_reads(sgf(";B[hh]") + "\n-- \nZoe", GOMOKU + "113", "text outside the games")
        self.assert_reads("Subject: (a game)\n" + sgf(";B[hh]"), GOMOKU + "113", "text outside")
        self.assert_reads(sgf(";B[hh](;W[hh])(;W[aa])"), GOMOKU + "113", "up to a fault")

    def test_set_up_stones_and_who_began(self):
        for nodes, game in (
            (";W[aa]", "first=o moves=1"),
            ("PL[W]", "first=o moves="),
            ("AW[aa]", "first=o board=o..../...../..... moves="),
            ("AB[aa]AW[ba]PL[2]", "first=o board=xo.../...../..... moves="),
            ("AB[aa:bb];AE[bb]AW[da][ea];W[ec]", "first=x board=xx.oo/x..../..... moves=15"),
            ("AB[aa][ba][ca]PL[B]", "first=x board=xxx../...../..... turn=x moves="),
            (";B[aa];AW[ba]PL[W];W[ca]", "first=o board=xo.../...../..... moves=3"),
            (";B[aa];W[];B[ba];W[tt]", "first=x moves=1,pass,2,pass"),
            (";B[aa];B[ba]", "first=x moves=1,pass,2"),
        ):
            self.assert_reads(f"(;SZ[5:3]{nodes})", f"size=5x3 k=5 {game}")
        self.assert_reads("(;SZ[20];B[tt])", "size=20x20 k=5 first=x moves=400")

    def test_faults_have_a_place_and_a_cause(self):
        for second_line, column, cause in (
            (";B[hh];W[hh]", 8, "move 2 is on a cell that is already taken"),
            (";B[pa]", 2, "move 1 is no point of the 15x15 board"),
            (";B[h8]", 2, "move 1 is no point"),
            (";AB[aa][az]", 2, "'az' is no point"),
            (";AB[ca:ac]", 2, "top left corner"),
            (";PL[X]", 2, "B or W"),
            (";B hh", 4, "expected '['"),
            (";B[hh]]", 7, "expected ')', not '])'"),
            ("(B[hh])", 2, "expected ';'"),
            ("(;B[hh]);W[ii]", 9, "expected ')'"),
            (";B[hh]);W[ii]", 8, "follows the ')'"),
            ("(;B[hh])(;B[ii", 12, "no ']'"),
        ):
            self.assert_refused(sgf("\r\n" + second_line), f"line 2, column {column}: ", cause)
        for content, cause in (("(;SZ[27])", "no board of size '27'"),
                               (sgf("GM[3]"), "another game"),
                               ("(;SZ[3];B[bb])", "5 in a row cannot be played on 3x3"),
                               (sgf("SZ[19]"), "second SZ")):
            self.assert_refused(content, "line 1, column 3: ", cause)

    def test_a_first_game_that_cannot_start_does_not_keep_the_others_shut(self):
        done = self.convert("(;SZ[1])(;SZ[30])" + sgf(";B[hh]"), "--to=moves")
        self.assertEqual(done.stdout, "h8\n")
        self.assertIn("This is game 3, since the first cannot be opened: ", done.stderr)

    def test_a_second_size_or_rule_must_agree_with_the_first(self):
        for extra in "SZ[9]", "KROW[4]KROW[5]", "RU[caro]RU[pente]", ";RU[renju]RU[1]":
            with self.subTest(extra):
                self.assertIn("a second", self.convert(sgf(extra), "--to=sgf").stderr)
        written = self.convert(sgf("RU[renju]RU[4];SZ[1\\\n5];KROW[\\5]"), "--to=sgf").stdout
        self.assertEqual(self.convert(written, "--to=sgf").stdout, written)
        self.assertIn("KROW[5]", written)

    def test_text_is_read_in_the_encoding_that_ca_names(self):
        for encoding, comment in (("UTF-8", "ゾーン"), ("Shift_JIS", "ゾーン"), ("GBK", "天元"),
                                  ("Big5", "功夫"), ("windows-1251", "Ход"), ("ISO-8859-1", "Zoë")):
            content = sgf(f"CA[{encoding}];B[hh]C[{comment}];W[ig]").encode(encoding)
            self.assertIn(f"CA[UTF-8]\n;B[hh]C[{comment}];W[ig]",
                          self.convert(content, "--to=sgf").stdout)
        for content in (sgf("CA[gb2312]C[(]") + sgf("C[天元]"),
                        sgf("CA[UTF-8]C[天元]") + sgf("CA[Big5]")):
            self.assertIn("C[天元]", self.convert(content, "--to=sgf").stdout)
        self.assert_refused(sgf("CA[UTF-8]C[é]") + sgf("CA[latin1]C[é]"), "CA differs")
        self.assert_refused(sgf("CA[runes]C[é]"), "'runes'")

    def test_a_file_cut_anywhere_is_refused(self):
        whole = (FIXTURES / "set-up.sgf").read_bytes().rstrip()
        lengths = range(1, len(whole))
        for length in lengths:
            (self.home / str(length)).write_bytes(whole[:length])
        output = self.play(*(f"load {length}" for length in lengths))
        self.assertEqual(output.count("cut short"), len(lengths))


class AnyTree(ConvertCase):
    """A node is (properties, children), and a property is (name, values)."""

    TEXTS = ("a", " ", "\n", "\\]", "\\\\", "[", "(;", ")", "%", "五", "é", "\\:", "\t", "B\\]")

    def grow(self, dice, free, side):
        def text():
            return "".join(dice.choices(self.TEXTS, k=dice.randrange(6)))
        names = dice.sample(["C", "N", "LB", "TR", "XYZ", "GB"], dice.randrange(3))
        properties = [(name, [text() for _ in range(dice.randint(1, 2))]) for name in names]
        if dice.random() < 0.9:
            point = dice.choice(free)
            properties.insert(0, ("BW"[side], [point]))
            free, side = [other for other in free if other != point], 1 - side
        branches = dice.choice([0, 1, 1, 1, 2, 3]) if len(free) > 9 else 0
        return properties, [self.grow(dice, free, side) for _ in range(branches)]

    def spell(self, node, gap):
        properties, children = node
        own = gap.join(name + "".join(f"[{v}]" for v in values) for name, values in properties)
        rest = [self.spell(child, gap) for child in children]
        return f";{own}{gap}" + (rest[0] if len(rest) == 1 else "".join(f"({r})" for r in rest))

    def test_it_survives_sgf_and_saved_games(self):
        dice = random.Random(1)
        points = [column + row for column in "acegi" for row in "adg"]
        for _ in range(25):
            root = [("FF", ["4"]), ("SZ", ["9"]), ("PB", ["a b"]), ("CA", ["UTF-8"])]
            games = [(root, [self.grow(dice, points, 0) for _ in range(dice.randrange(3))])
                     for _ in range(dice.randint(1, 3))]
            content = "".join(f"({self.spell(game, dice.choice(['', ' ']))})\n" for game in games)
            for format in ("ttt", "sgf"):
                written = self.convert(content, "--to", format).stdout
                again = self.convert(written, "--to=sgf").stdout
                tokens = re.findall(r"(?s)\[(?:\\.|[^]\\])*]|\S", again)
                self.assertEqual("".join(tokens), "".join(f"({self.spell(g, '')})" for g in games))

    def test_any_game_can_be_saved_as_sgf(self):
        for game in ("size=3x3 k=3 first=o moves=5,1", "size=26x3 k=26 first=x rule=exact moves=1",
                     "size=4x3 k=3 first=o board=oox./..../.... moves=12"):
            self.assert_reads(self.written(game, "sgf"), game)


class Psq(ConvertCase):
    def test_trailers_and_times_may_be_missing(self):
        for rest in ("8,8\n9,7\n10,6\n", "8,8,0\n9,7,-3\n10,6,1", "8,8\n9,7\n10,6\n5\n",
                     "8,8\n9,7\n10,6\n5x5 bot.exe\nNovák, Jan\n-1\n"):
            self.assert_reads(PSQ_HEAD + rest, OPENING)
        self.assert_reads(PSQ_HEAD, GOMOKU)

    def test_several_games(self):
        self.assert_reads((PSQ_HEAD + "8,8,0\n-1\n") * 2, GOMOKU + "113")
        both = PSQ_HEAD + "8,8,0\n-1\n" + PSQ_HEAD + "1,1,0\n-1\n"
        self.assert_reads(both, GOMOKU + "1", flags=("--game", "2"))

    def test_any_name_may_stand_in_the_trailer(self):
        done = self.convert(PSQ_HEAD + "8,8,0\nB 2,1.zip\nPiskvorky\n-1\n", "--to=sgf")
        self.assertIn("PB[B 2,1.zip]PW[Piskvorky]", done.stdout)

    def test_a_last_move_on_a_taken_cell_loses(self):
        self.assert_reads(PSQ_HEAD + "8,8,0\n8,8,0\n-1\n", GOMOKU + "113 result=x end=forfeit",
                          "on a taken cell, and loses")

    def test_a_game_that_goes_on_after_six_needs_its_rule(self):
        content = PSQ_HEAD + "".join(f"{x},1,0\n{2 * x},9,0\n" for x in (1, 2, 3, 5, 6, 4))
        self.assert_refused(content, "move 12 comes after", "--rule")
        self.assert_reads(content, under("exact", GOMOKU + "1,122,2,124,3,126,5,130,6,132,4,128"),
                          flags=("--rule", "exact"))

    def test_faults_have_a_place_and_a_cause(self):
        for rest, cause in (
            ("8,8,0\n9,9,0\n", "'8,8,0' is on a cell that is already taken"),
            ("9，7,0\n-1\n", "is not a move"), ("9，7，0\n", "is not a move"),
            ("0,3,0\n", "off the 15x15 board"), ("3,16,0\n", "off the 15x15 board"),
            ("9;7;0\n", "is not a move"), ("9 7\n", "is not a move"), ("9,\n", "is not a move"),
            ("9,7x,0\n", "is not a move"), ("9,7,0,0\n", "is not a move"),
            ("x,7,0\n", "is not a move"), ("9,7,x\n", "is not a move"),
            ("oops\n9,7,0\n", "'oops' is not a move"), ("9,1", "cut short"),
        ):
            self.assert_refused(PSQ_HEAD + "8,8,0\n" + rest, "line 3: ", cause)
        for head in ("15, 0:0, 0", "15x15", "15x15, 0:0, 2"):
            self.assert_refused(f"Piskvorky {head}\n8,8,0\n", "line 1: expected", head)
        self.assert_refused("Piskvorky 30x15, 0:0, 0\n", "line 1: ", "sides are 3 to 26")
        won = (FIXTURES / "tournament.psq").read_text().replace("first.zip", "9,9,0")
        self.assert_refused(won, "line 11: move 10 comes after the game is over")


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
            ("h8i9h8", "1, column 5", "move 3 is on a cell that is already taken"),
            ("h8p1", "1, column 3", "'p1' is off"), ("h8a16", "1, column 3", "'a16' is off"),
            ("h8a0", "1, column 3", "'a0' is off"), ("h8i", "1, column 3", "not 'i'"),
            ("h8 hi9", "1, column 4", "not 'hi9'"), ("h8 5i9", "1, column 4", "not '5i9'"),
            ("1.5", "1, column 1", "not '1.5'"), ("1.", "1, column 1", "no move follows"),
            ("5,1,9", "1, column 1", "--size"), ("h8i9\ng7j10\n", "2, column 1", "another game"),
        ):
            self.assert_refused(content, f"line {place}: ", cause)

    def test_a_cell_is_never_taken_for_a_move_number(self):
        for content in ("5,1,9.", "5. 1. 9"):
            self.assert_refused(content, "a cell has no full stop", flags=("--to=ttt", "--size=3"))

    def test_numbering_that_starts_again_is_another_game(self):
        content = "1. h8 i9\n1. a1 b2\n"
        self.assert_reads(content, GOMOKU + "113,99")
        self.assert_reads(content, GOMOKU + "211,197", flags=("--game", "2"))
        self.assert_refused(content, "only 2 games", flags=("--to=ttt", "--game=3"))

    def test_players_and_the_result_are_kept(self):
        self.assert_reads("1. h8 i9 2. j10 1-0", READINGS["playok.txt"])
        self.assertRegex(self.convert("", "--to=sgf", FIXTURES / "playok.txt").stdout,
                         r"PB\[a]PW\[b].*RE\[B\+]")


class OtherPrograms(ConvertCase):
    HEADER = b"\xffRenLib\xff\x03\x00" + b"\xff" * 10
    # h8, with the comment "Hi"; then i9 and j10; and in place of i9, a1 with the label "A".
    NODES = b"\x78\x08Hi\0\0" b"\x69\x80" b"\x5a\x40" b"\xe1\x41\0\x01A\0"

    def test_a_library_is_read_whole_with_or_without_its_header(self):
        for content in (self.HEADER + self.NODES, self.HEADER + b"\0\0" + self.NODES, self.NODES):
            self.assertEqual(self.convert(content, "--to=sgf").stdout,
                             "(;FF[4]GM[4]SZ[15]RU[4]\n"
                             ";B[hh]C[Hi](;W[ig];B[jf])(;W[ao]LB[ao:A]))\n")

    def test_a_saved_position_may_announce_variations(self):
        self.assert_reads(self.HEADER + self.NODES[:8], under("renju", GOMOKU + "113,99"),
                          "saved position, or was cut short")

    def test_a_damaged_library_is_refused(self):
        for length in (3, 5, 10, 12, 15):
            self.assert_refused(self.HEADER + self.NODES[:length], "cut short")
        self.assert_refused(self.HEADER + self.NODES + b"\x11\x40", "follow the last move")
        self.assert_refused(self.HEADER + b"\xf1\x40", "no point")
        self.assert_refused(self.HEADER.replace(b"\x03", b"\x09") + self.NODES, "version 9.0")

    def test_a_sav_has_the_moves_that_it_counts(self):
        self.assert_reads("9\n12\n1\n2 3\n", "size=12x9 k=5 first=x moves=28")
        self.assert_refused("15\n15\n2\n7 7\n", "line 3", "counts '2' moves, but 1 follow")
        self.assert_refused("15\n15\n2\n7 7\n7\n", "line 5", "is not a move")


class Rules(ConvertCase):
    def test_the_rule_that_a_file_names_is_the_one_played(self):
        for rule, names in (("freestyle", ("0", "", "Gomoku", "Free-style", "freestyle")),
                            ("exact", ("1", "Standard", "exactly five")),
                            ("renju", ("4", "RENJU", "Renju (Soosyrv-8)", "RIF", "Free Renju",
                                       "Standard Renju", "Ren\\\nju"))):
            for name in names:
                self.assert_reads(sgf(f"RU[{name}];B[hh]"), under(rule, GOMOKU + "113"))
        self.assert_reads("(;RU[4];B[hh])", under("renju", GOMOKU + "113"), "no size")
        for league, rule in (("Renju", "renju"), ("Standard2", "exact"), ("Fastgame", "freestyle")):
            self.assert_reads(f"{PSQ_HEAD}8,8,0\n-1\n2,{league}\n", under(rule, GOMOKU + "113"))

    def test_an_unknown_rule_is_never_passed_over(self):
        game = under("unknown", GOMOKU + "113")
        for rule, name in (("caro", "caro"), ("8", "8"), ("\033[m", r"\x1b[m")):
            self.assert_reads(sgf(f"RU[{rule}];B[hh]"), game, f"rule is '{name}'")
        self.assert_reads(f"{PSQ_HEAD}8,8,0\n-1\n2,Caro\n", game, "rule is 'Caro'")

    def test_an_unknown_rule_gets_no_result_and_no_advice_unless_a_rule_is_given(self):
        (self.home / "caro").write_text(sgf("RU[caro]AB[aa:da]AW[ac:dc];B[ea]"))
        output = self.play("hint", "review", "analyze", flags=("--load", "caro"))
        self.assertNotIn("wins!", output)
        self.assertEqual(output.count("rule is not one that the engine plays"), 3)
        self.assertIn("Player X wins!", self.play(flags=("--load", "caro", "--rule", "exact")))

    def test_a_given_rule_never_overrides_a_known_one(self):
        self.assert_reads(sgf("RU[4];B[hh]"), under("renju", GOMOKU + "113"),
                          flags=("--rule=exact",))

    def test_moves_are_judged_by_the_rule(self):
        six = "AB[aa:ca][ea:fa]AW[ac:dc][oo];B[da]"
        self.assertEqual(self.convert(sgf(f"RU[1]{six};W[hh]"), "--to", "sgf").returncode, 0)
        self.assert_refused(sgf(f"RU[4]{six};W[hh]"), "move 1 is a foul")
        self.assertRegex(game_of(self.convert(sgf(f"RU[4]{six}"), "--to=ttt").stdout),
                         "moves=4 result=o end=foul$")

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
        self.assert_reads(self.written(game, "sgf"), game)
        self.assertRegex(game_of(self.convert(sgf("RU[4];W[hh]"), "--to=ttt").stdout),
                         "first=x rule=renju .* turn=o moves=113")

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

    def test_the_only_full_copy_is_not_replaced(self):
        whole = (FIXTURES / "variations.sgf").read_bytes()
        (self.home / "g").write_bytes(whole)
        for flags in (["--to=psq"], ["--to=sgf", "--game=2"]):
            done = self.convert("", "g", "--output=./g", *flags)
            self.assertEqual((done.returncode, (self.home / "g").read_bytes()), (1, whole))
            self.assertIn("is the input", done.stderr)
        self.assertEqual(self.convert("", "g", "--output=g").returncode, 0)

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
        (self.home / "game").write_text("(;B[hh])")
        self.assertIn("this is 15x15.\n", self.play("load game"))
        self.assertIn("this is 15x15.\n", self.play(flags=("--load", "game")))

    def test_a_record_is_saved_whole_under_a_new_name_and_over_itself(self):
        whole = self.convert("", "--to=sgf", FIXTURES / "variations.sgf").stdout
        output = self.play(f"load {FIXTURES / 'variations.sgf'}", "save a", "load a", "save b.sgf",
                           "b2", "save b.sgf", "delete", "save c.sgf", "save a.psq")
        self.assertNotIn("Replace", output)
        self.assertIn("This format leaves out", output)
        self.assertEqual((self.home / "c.sgf").read_text(), whole)

    def test_a_bad_file_leaves_the_game_and_the_players(self):
        (self.home / "bad").write_text(sgf(";B[hh];W[ig];B[hh]"))
        output = self.play("1", "5", "2", "level best", "load bad", "7")
        self.assertIn("Cannot load bad: line 1, column 22: move 3", output)
        self.assertEqual(last_board(output), "XXO/OO6/X89")
        done = self.run_repl(b"", "--load", "bad")
        self.assertEqual((done.returncode, done.stdout), (1, ""))

    def test_a_refusal_to_save_asks_nothing_and_writes_nothing(self):
        (self.home / "old.psq").write_text("notes")
        output = self.play("5", "save old.psq", "save new.psq")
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
