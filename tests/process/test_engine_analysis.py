"""Scores, lines, reviews and reports on boards too large to be exact."""

import unittest

from tests.process.harness import Engine, fields, replies

QUIET = "new size=15 moves=h8,i9,d12,j8"
OPEN_TWOS = "new size=15 moves=h8,a1,i8,a15,j9,o1,j10,o15"  # x wins by two threes at once
LISTS = ["moves", "values", "plies", "scores", "lines"]


def columns(reply):
    return {key: reply[key].split("/" if key == "lines" else ",") for key in LISTS}


def report(line):
    return fields(line.replace("info", "ok", 1))


def last_report(*requests):
    *_, line, reply = replies("set info=on", *requests)
    return report(line), fields(reply)


class EvaluateTest(unittest.TestCase):
    def evaluate(self, game, arguments):
        return columns(fields(replies(game, f"evaluate {arguments}")[1]))

    def test_wins_come_quickest_first_with_lines_that_win(self):
        ranking = self.evaluate(OPEN_TWOS, "top=3 nodes=100000")
        self.assertEqual(ranking["values"], ["win"] * 3)
        plies = list(map(int, ranking["plies"]))
        self.assertEqual((plies[0], plies), (5, sorted(plies)))
        self.assertEqual(fields(replies(f"{OPEN_TWOS},{ranking['lines'][0]}")[0])["result"], "x")

    def test_losses_come_slowest_first(self):
        ranking = self.evaluate("new size=15 moves=h8,a1,i8,a15,j8,g8,j9,o1,j10,o15,k8",
                                "moves=a4,l8,j7 top=3 nodes=50000")
        self.assertEqual(ranking["values"], ["loss"] * 3)
        self.assertEqual(ranking["scores"], ["-1000"] * 3)
        self.assertEqual((ranking["moves"][0], ranking["plies"]), ("117", ["4", "2", "2"]))
        ranking = self.evaluate(f"{OPEN_TWOS},j8", "top=4 nodes=100000")
        self.assertEqual((ranking["values"], ranking["plies"]), (["loss"] * 4, ["4"] * 4))

    def test_moves_that_ignore_a_three_are_proved_to_lose(self):
        ranking = self.evaluate("new size=15 moves=h8,h9,i8,i9,j8", "moves=a1,g8 top=2 nodes=20000")
        self.assertEqual((ranking["moves"], ranking["values"][1], ranking["plies"][1]),
                         (["112", "211"], "loss", "4"))

    def test_the_side_that_is_ahead_scores_so(self):
        game = "new size=15 moves=h8,a1,i9"
        self.assertLess(int(self.evaluate(game, "nodes=2000")["scores"][0]), -200)
        self.assertGreater(int(self.evaluate(f"{game},o1", "nodes=2000")["scores"][0]), 200)

    def test_every_move_of_the_largest_board_fits_one_reply(self):
        reply = replies("new size=26 moves=m13", "evaluate top=999 nodes=20000")[1]
        self.assertLess(len(reply), 16384)
        ranking = columns(fields(reply))
        self.assertEqual(len(set(ranking["moves"])), 675)
        self.assertEqual({len(column) for column in ranking.values()}, {675})

    def test_a_search_that_is_cut_short_gives_a_lost_position_no_false_hope(self):
        lines = replies("new size=15 moves=a9,g11,b10,e7,d12,g9",
                        *(f"evaluate nodes={nodes}" for nodes in range(5000, 15000, 500)))
        self.assertLess(max(int(fields(line)["scores"]) for line in lines[1:]), -750)

    def test_one_line_names_the_hint_and_costs_the_same(self):
        hint, move = last_report(QUIET, "hint nodes=30000")
        evaluation, ranking = last_report(QUIET, "evaluate nodes=30000")
        self.assertEqual((hint["nodes"], move["move"], hint["score"], hint["line"]),
                         (evaluation["nodes"], *map(ranking.get, ("moves", "scores", "lines"))))
        self.assertEqual({key: evaluation[key] for key in LISTS}, ranking)

    def test_the_reports_of_analyze_have_the_values(self):
        final, reply = last_report("new moves=5,2", "analyze")
        self.assertEqual(final["values"], reply["values"])


class LimitTest(unittest.TestCase):
    def test_an_infinite_search_goes_on_until_it_is_stopped(self):
        with Engine() as engine:
            engine.ask("set info=on")
            engine.ask(QUIET)
            engine.send("evaluate top=2 movetime=infinite")
            while int((seen := report(engine.line()))["nodes"]) <= 320000:
                self.assertEqual(len(columns(seen)["lines"]), 2)
            engine.send("stop")
            self.assertEqual(list(engine.reply()), LISTS)

    def test_an_infinite_search_ends_when_nothing_is_left_to_find(self):
        for game in "new", "new size=5 k=4 moves=c3", OPEN_TWOS, f"{OPEN_TWOS},j8":
            for request in "evaluate", "hint":
                with self.subTest(game=game, request=request):
                    self.assertRegex(replies(game, f"{request} movetime=infinite")[1], "^ok move")
        self.assertIn("blunder", replies("new moves=5,2", "review movetime=infinite")[1])

    def test_a_clock_is_shared_among_the_moves(self):
        # The clock is far from limiting the first search, and limits the second at once.
        ample, _ = last_report(QUIET, "ai clock=10000000 increment=1000 nodes=50000")
        self.assertGreaterEqual(int(ample["nodes"]), 50000)
        spent, reply = last_report(QUIET, "ai clock=0 increment=10000000")
        self.assertLess(int(spent["nodes"]), 50000)
        self.assertEqual(reply["turn"], "o")

    def test_a_stopped_review_judges_every_move(self):
        with Engine() as engine:
            engine.ask("set info=on")
            engine.ask(QUIET)
            engine.send("review movetime=infinite")
            engine.line()
            engine.send("stop")
            reply = engine.reply()
        self.assertEqual([len(reply[key].split(",")) for key in reply], [4] * 4)


class ReviewTest(unittest.TestCase):
    def review(self, moves, limit="nodes=100000"):
        reply = fields(replies(f"new size=15 moves={moves}", f"review {limit}")[1])
        return [tuple(row) for row in zip(*(value.split(",") for value in reply.values()))]

    def test_ignoring_a_three_is_a_mistake_and_the_block_is_better(self):
        _, grade, score, better = self.review("h9,h8,g6,i8,k9,j8,o1,k8,g8,l8")[6]
        self.assertEqual((grade, score), ("mistake", "-1000"))
        self.assertIn(better, ("111", "112", "116", "117"))

    def test_a_win_that_is_thrown_away_is_a_blunder(self):
        *_, missed, finish = self.review("h8,h9,i8,i9,j8,j9,k8,k9,a1,l9")
        self.assertEqual(missed[1:3], ("blunder", "-1000"))
        self.assertIn(missed[3], ("112", "117"))
        self.assertEqual(finish, ("102", "good", "1000", "102"))

    def test_a_mistake_scores_clearly_less_than_the_better_move(self):
        losses = []
        for game in ("h8,i9,j9,g7,d12,h10,j8,f5,c3,i7", "h8,h9,b2,i8,g10,n3,j7,i9",
                     "c3,h8,i9,h9,m13,h10,h7,a1"):
            moves = game.split(",")
            for ply, (played, grade, score, better) in enumerate(self.review(game, "")):
                if grade == "mistake":
                    _, good, bad = replies(
                        f"new size=15 moves={','.join(moves[:ply])}",
                        *(f"evaluate moves={move} nodes=100000" for move in (better, played)))
                    losses += [int(fields(good)["scores"]) - int(worse)
                               for worse in (score, fields(bad)["scores"])]
        self.assertGreater(min(losses), 150)  # half the margin, as the searches differ

    def test_no_moves_give_empty_lists(self):
        self.assertEqual(replies("review"), ["ok moves= grades= scores= better="])


class Reports(unittest.TestCase):
    def test_every_report_of_evaluate_has_its_five_keys(self):
        lines = replies("set info=on", "new size=4 moves=1", "evaluate top=15")
        self.assertGreater(len(lines), 3)
        for report in lines[2:]:
            self.assertRegex(report, " moves=.* values=.* plies=.* scores=.* lines=")
