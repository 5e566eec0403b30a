"""The Gomocup dialect's rules, Swap2, and Yixin-Board's extension."""

import re
import unittest

from tests.process.harness import ROOT, Engine, replies

POINT = r"\d+,\d+"


def points(text):
    return [tuple(map(int, point.split(","))) for point in text.split()]


def listing(command, own, other):
    return [command, *(f"{x},{y},1" for x, y in own), *(f"{x},{y},2" for x, y in other), "DONE"]


def answer(rule, *requests):
    """The last reply on a 15x15 board."""
    return replies("START 15", "INFO max_node 2000", f"INFO rule {rule}", *requests)[-1]


def move(rule, own, other):
    return answer(rule, *listing("BOARD", own, other))


def foul_cases():
    """Black's stones, white's and black's forbidden points, with black to move."""
    for row in (ROOT / "tests/data/renju-fouls.tsv").read_text().splitlines()[1:]:
        rows, cells = row.split("\t")
        marks = rows.replace("/", "")
        black, white = ([(i % 15, i // 15) for i in range(225) if marks[i] == m] for m in "xo")
        yield black, white, {divmod(int(n) - 1, 15)[::-1] for n in cells.split(",") if n}


class Rules(unittest.TestCase):
    SIX_AT_3_7 = points("0,7 1,7 2,7 4,7 5,7")
    FIVE_AT_4_0 = points("0,0 1,0 2,0 3,0")
    IDLE = points("14,14 12,14 14,12 10,14")

    def test_six_wins_only_where_the_rule_and_the_colour_allow(self):
        for rule, colour, expected in ((0, "black", "3,7"), (0, "white", "3,7"),
                                       (1, "black", "4,0"), (1, "white", "4,0"),
                                       (4, "black", "4,0"), (4, "white", "3,7")):
            with self.subTest(rule=rule, colour=colour):
                other = self.FIVE_AT_4_0 + self.IDLE[:1 if colour == "black" else 2]
                self.assertEqual(move(rule, self.SIX_AT_3_7, other), expected)

    def test_turn_and_takeback_keep_the_colours(self):
        other = self.FIVE_AT_4_0 + self.IDLE[:1]
        script = [*listing("BOARD", self.SIX_AT_3_7, other), "TAKEBACK 4,0", "TAKEBACK 14,14"]
        self.assertEqual(answer(4, *script, "TURN 12,12"), "4,0")

    def test_where_the_counts_do_not_tell_the_first_stone_is_black(self):
        other = self.FIVE_AT_4_0 + self.IDLE
        _, *stones, _ = listing("BOARD", self.SIX_AT_3_7, other)
        self.assertEqual(answer(4, "BOARD", *stones, "DONE"), "4,0")
        self.assertEqual(answer(4, "BOARD", *reversed(stones), "DONE"), "3,7")

    def test_six_on_the_board_ends_only_a_game_that_it_wins(self):
        six = self.SIX_AT_3_7 + [(3, 7)]
        self.assertRegex(move(0, self.FIVE_AT_4_0, six), "^ERROR the game is over")
        self.assertEqual(move(1, self.FIVE_AT_4_0, six), "4,0")

    def test_black_never_plays_a_foul(self):
        cases = [case for case in foul_cases() if len(case[0]) == len(case[1])]
        self.assertGreater(len(cases), 100)
        script = [line for own, other, _ in cases for line in listing("BOARD", own, other)]
        moves = replies("START 15", "INFO rule 4", "INFO max_node 300", *script)[1:]
        self.assertEqual(len(moves), len(cases))
        for played, (own, other, fouls) in zip(moves, cases):
            self.assertNotIn(points(played)[0], {*own, *other, *fouls})

    def test_black_does_not_block_with_a_foul(self):
        four = points("3,3 3,4 3,5 3,6")
        own = self.SIX_AT_3_7 + [(3, 2)]
        self.assertEqual(move(1, own, four + self.IDLE[:2]), "3,7")
        self.assertRegex(move(4, own, four + self.IDLE[:2]), f"^(?!3,7$){POINT}$")

    def test_black_may_be_left_with_only_fouls(self):
        rows = "xx.xxxo", "oxooxox", "ooxooxo"
        own, other = ([(x, y) for y in range(3) for x in range(7) if rows[y][x] == m] for m in "xo")
        self.assertEqual(answer(4, "RECTSTART 7,3", *listing("BOARD", own, other)),
                         "ERROR every free point is forbidden, and this dialect has no pass")

    def test_rule_2_is_renju_only_for_yixin_board(self):
        script = listing("BOARD", self.SIX_AT_3_7, self.FIVE_AT_4_0 + self.IDLE[:1])
        self.assertRegex(answer(2, "YXSTOP", *script), "^ERROR rule 2 is not supported")
        self.assertEqual(answer(2, "START 15 15", *script), "4,0")
        self.assertEqual(answer(2, "YXBOARD", "DONE", *script), "4,0")


class Swap2(unittest.TestCase):
    BLACK_LEADS = "7,7 0,0 8,8 0,14 9,9"
    WHITE_LEADS = "0,0 7,7 0,14 8,8 14,0"

    def choice(self, stones, *after, rule=1):
        return answer(rule, "INFO max_node 20000", "SWAP2BOARD", *stones.split(), "DONE", *after)

    def test_it_takes_the_colour_that_leads(self):
        for rule in 0, 1, 4:
            with self.subTest(rule=rule):
                self.assertEqual(self.choice("7,7 0,0 8,8", rule=rule), "SWAP")
                self.assertEqual(self.choice(self.BLACK_LEADS, rule=rule), "SWAP")
                self.assertRegex(self.choice("0,0 7,7 14,14", rule=rule), f"^{POINT}$")
                self.assertRegex(self.choice(self.WHITE_LEADS, rule=rule), f"^{POINT}$")

    def test_after_a_swap_the_black_stones_are_its_own(self):
        self.assertEqual(self.choice(self.BLACK_LEADS, "TURN 14,0", "TURN 14,14", "TURN 12,0"),
                         "ERROR the game is over: there are five in a row")

    def test_an_opening_is_three_points_on_any_board_and_at_any_limit(self):
        for width, height in (15, 15), (5, 3), (3, 26), (20, 20):
            for limit in "max_node 3000", "max_node 1", "timeout_turn 0":
                with self.subTest(width=width, height=height, limit=limit):
                    _, opening = replies(f"RECTSTART {width},{height}", f"INFO {limit}",
                                         "SWAP2BOARD", "DONE")
                    self.assertEqual(len(set(points(opening))), 3)
                    self.assertTrue(all(x < width and y < height for x, y in points(opening)))

    def test_with_no_limit_an_opening_takes_the_default(self):
        script = "START 9", "SWAP2BOARD", "DONE"
        self.assertEqual(replies(*script), replies("INFO max_node 300000", *script))

    def test_openings_vary_and_are_more_even_than_unsearched_ones(self):
        def imbalance(nodes):
            _, *openings = replies("START 15", f"INFO max_node {nodes}", *["SWAP2BOARD\nDONE"] * 6)
            self.assertEqual(len(set(openings)), 6)
            games = [",".join(str(y * 15 + x + 1) for x, y in points(o)) for o in openings]
            lines = replies(*(f"new size=15 moves={game}\nevaluate nodes=4000" for game in games))
            return sum(int(re.search(r"scores=-?(\d+)", line)[1]) for line in lines[1::2])

        self.assertLess(imbalance(40000), imbalance(1))


class YixinBoard(Engine):
    """Sends what Yixin-Board 609c060 does, with its default settings, and reads as it does."""

    def __init__(self, rule, nodes=3000):
        super().__init__()
        self.moves, self.log = [], []
        self.send("info show_detail 1", "yxshowinfo", "START 15 15", f"INFO max_node {nodes}",
                  "INFO timeout_match 100000000", "INFO time_left 100000000",
                  "INFO timeout_turn 2000000", "INFO max_depth 225", "INFO time_increment 0",
                  "INFO caution_factor 1", "INFO thread_num 1", "INFO hash_size 524288",
                  "INFO pondering 0", "INFO vcthread 0", f"INFO rule {rule}")
        self.show_forbid()
        self.send("info usedatabase 1")
        self.show_database()

    def __exit__(self, failure, *_):
        try:
            self.send("end")
            assert failure or self.exit_status() == 0
        finally:
            self.close()

    def show(self, command):
        stones = (f"{point},{1 if (len(self.moves) - i) % 2 == 0 else 2}"
                  for i, point in enumerate(self.moves))
        self.send("start 15 15", command, *stones, "done")

    def show_database(self):
        self.send("yxquerydatabaseall", *self.moves, "done")

    def show_forbid(self):
        self.show("yxboard")
        self.send("yxshowforbid")
        return self.forbidden()

    def think(self):
        self.send("INFO time_left 100000000")
        self.show("board")
        self.show_database()

    def until(self, pattern):
        """It would take any other line for a move, or show it as a fault."""
        while not (found := re.fullmatch(pattern, line := self.line())):
            assert re.fullmatch("OK|MESSAGE .+", line), line
            self.log.append(line)
        return found

    def forbidden(self):
        digits = self.until(r"FORBID ((?:\d{4})*)\.")[1]
        return {(int(x), int(y)) for x, y in re.findall(r"(\d\d)(\d\d)", digits)}

    def take_move(self):
        point = self.until(POINT)[0]
        assert point not in self.moves
        self.moves.append(point)


def label(point):
    (row, column), = points(point)
    return f"{chr(ord('A') + column)}{15 - row}"


class Yixin(unittest.TestCase):
    def test_a_person_plays_black_under_renju(self):
        with YixinBoard(2) as gui:
            self.assertIn("MESSAGE INFO MAX_THREAD_NUM 64", gui.log)
            gui.moves = "7,7 0,0 7,8 0,14 5,9 14,0 6,9".split()
            gui.think()
            gui.take_move()
            played = gui.moves[-1]
            self.assertRegex("\n".join(gui.log[-4:]), "^" + "\n".join([
                rf"MESSAGE depth \d+ score (-?\d+)(?: plies \d+)? line ({label(played)}\b.*)",
                f"MESSAGE REALTIME BEST {played}", r"MESSAGE REALTIME VAL \1",
                r"MESSAGE REALTIME PV \2$"]))
            gui.send("yxshowforbid")
            self.assertEqual(gui.forbidden(), gui.show_forbid())

            gui.send("INFO time_left 99999000", "turn 14,14")
            gui.show_database()
            gui.take_move()

    def test_forbidden_points_come_after_the_engines_own_move_too(self):
        script = listing("BOARD", points("1,0 14,14 12,14 14,12 10,14 14,10 12,12 8,14"),
                         points("1,1 1,2 1,3 1,4 7,7 8,7 9,5 9,6 3,12"))
        self.assertEqual(replies("START 15", "INFO rule 4", *script, "YXSHOWFORBID"),
                         ["OK", "1,5", "FORBID 0907."])

    def test_every_known_foul_is_shown(self):
        cases = list(foul_cases())
        script = [line for own, other, _ in cases
                  for line in (*listing("YXBOARD", own, other), "YXSHOWFORBID")]
        expected = ["FORBID " + "".join(f"{x:02}{y:02}" for x, y in sorted(
            fouls, key=lambda point: point[::-1])) + "." for _, _, fouls in cases]
        self.assertEqual(replies("START 15", "INFO rule 2", *script)[1:], expected)

    def test_undo_ends_a_search_without_limit_and_the_next_one_runs(self):
        with YixinBoard(0, nodes=-1) as gui:
            gui.moves = ["0,0"]
            for _ in range(2):
                gui.think()
                gui.until("MESSAGE depth [2-9].*")
                gui.show_database()
                gui.send("yxstop")
                gui.show_database()
                gui.until(POINT)

    def test_nbest_ranks_moves_and_plays_the_first(self):
        with YixinBoard(1) as gui:
            gui.moves = "7,7 8,8 6,8".split()
            gui.send("info nbestsym 0")
            gui.show("yxboard")
            gui.send("yxnbest 3")
            gui.take_move()
        ranks = re.findall(r"MESSAGE rank (\d+) depth \d+ score (-?\d+).* line (\w+)",
                           "\n".join(gui.log))[-3:]
        places, scores, cells = zip(*ranks)
        self.assertEqual(places, ("1", "2", "3"))
        self.assertEqual(list(scores), sorted(scores, key=int, reverse=True))
        self.assertEqual((cells[0], len(set(cells))), (label(gui.moves[-1]), 3))

    def test_its_own_form_of_swap2(self):
        with YixinBoard(1, nodes=20000) as gui:
            gui.send("yxswap2step1")
            opening = {gui.until(rf"MESSAGE SWAP2 MOVE{n} (\d+ \d+)")[1] for n in (1, 2, 3)}
            self.assertEqual(len(opening), 3)
            for moves, step, expected in (("7,7 0,0 8,8", 2, "SWAP1 YES"),
                                          ("0,0 7,7 14,14", 2, "SWAP1 NO"),
                                          (Swap2.BLACK_LEADS, 3, "SWAP2 YES"),
                                          (Swap2.WHITE_LEADS, 3, "SWAP2 NO")):
                gui.moves = moves.split()
                gui.show("yxboard")
                gui.send(f"yxswap2step{step}")
                self.assertEqual(gui.until("MESSAGE SWAP2 (.*)")[1], expected)

    def test_it_keeps_its_colour_for_a_whole_game_after_the_board_was_only_shown(self):
        leading = "7,7 0,0 7,8 0,14 7,9".split()
        for moves, command, own in ((leading, "yxswap2step3", 0), (leading[:3], "yxswap2step2", 0),
                                    (leading, "yxsearchdefend", 0),
                                    (leading[:4], "yxbalanceone 0", 1)):
            with self.subTest(command), YixinBoard(1) as gui:
                gui.moves = list(moves)
                gui.show("yxboard")
                gui.send(command)
                gui.until("MESSAGE SWAP2 SWAP. YES|UNKNOWN .*")
                for idle in "14,0 14,3 14,6 14,9 14,12 12,1 12,5 12,9 12,13".split():
                    gui.moves.append(idle)
                    gui.send(f"turn {idle}")
                    gui.take_move()
                    cells = ",".join(map(label, gui.moves))
                    if "result=none" not in (state := replies(f"new size=15 moves={cells}")[0]):
                        break
                self.assertIn(f"result={'xo'[own]} ", state)

    def test_nbestsym_leaves_mirror_images_out(self):
        for flag, distinct in (0, False), (1, True):
            with YixinBoard(0) as gui:
                gui.moves = ["7,7"]
                gui.send(f"info nbestsym {flag}")
                gui.show("yxboard")
                gui.send("yxnbest 4")
                gui.take_move()
            ranked = re.findall(r"MESSAGE rank .* line (\w)(\d+)", "\n".join(gui.log))[-4:]
            offsets = {frozenset((abs(ord(c) - ord("H")), abs(int(r) - 8))) for c, r in ranked}
            self.assertEqual(len(offsets) == 4, distinct)

    def test_max_depth_ends_a_search_in_place_of_the_default(self):
        for depth in 1, 4:
            *_, message, _ = replies("INFO show_detail 1", f"INFO max_depth {depth}", "START 15",
                                     *listing("BOARD", points("7,7"), points("8,8")))
            self.assertRegex(message, f"^MESSAGE depth {depth} ")

    def test_a_closing_end_does_not_cut_a_search_that_has_only_a_node_limit(self):
        script = ("INFO show_detail 1", "INFO max_node 1200000", "START 15",
                  *listing("BOARD", points("7,7"), points("8,8")))
        self.assertEqual(replies(*script, "END")[-2:], replies(*script)[-2:])

    def test_messages_come_only_when_asked_for(self):
        script = "INFO max_node 3000", "START 15", "TURN 7,7"
        plain = replies(*script)
        self.assertRegex("\n".join(plain), f"^OK\n{POINT}$")
        self.assertEqual(replies("INFO show_detail 1", "INFO show_detail 0", *script), plain)
        *_, message, played = replies("INFO show_detail 1", *script)
        self.assertEqual(played, plain[1])
        self.assertRegex(message, rf"^MESSAGE depth [1-9]\d* score -?\d+ line {played}( {POINT})*$")
