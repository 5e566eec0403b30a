"""The game as a tree: variations, comments, set-ups, passes, ends off the board, and swap2."""

import random
import unittest
from urllib.parse import quote, unquote_to_bytes

from tests.process.harness import Engine, fields, replies

REBUILT_BY = {"size": "size", "k": "k", "first": "first", "moves": "moves", "rule": "rule",
              "start": "board", "starter": "turn", "opening": "opening", "choices": "choices"}


def last(*requests):
    return fields(replies(*requests)[-1])


def new_from(shown):
    """The request that PROTOCOL.txt says rebuilds the game of this reply to show."""
    keys = {**REBUILT_BY, **({"result": "result", "end": "end"} if "end" in shown else {})}
    return "new " + " ".join(f"{keys[key]}={shown[key]}" for key in keys if key in shown)


class Variations(unittest.TestCase):
    def test_playing_on_after_undo_keeps_the_old_moves(self):
        start = ("new moves=5,1,9,3", "undo 3", "move 2", "goto 1")
        self.assertEqual(last(*start, "line"),
                         {"node": "2", "ply": "1", "moves": "5,2", "main": "yes",
                          "next": "6:2,3:1"})
        self.assertEqual(last(*start, "goto node=3", "goto end")["moves"], "5,1,9,3")
        self.assertEqual(last(*start, "move 1", "redo 2", "show")["moves"], "5,1,9,3")

    def test_redo_takes_all_its_steps_or_none(self):
        start = ("new moves=5,1,9", "undo 2")
        self.assertEqual(last(*start, "redo 3"), {"error": "nothing-to-redo"})
        self.assertEqual(last(*start, "redo 3", "show")["moves"], "5")
        self.assertEqual(last(*start, "goto 4"), {"error": "out-of-range"})

    def test_promote_and_delete(self):
        start = ("new moves=5,1,9", "goto 1", "move 2")
        self.assertEqual(last(*start, "promote node=4", "line")["main"], "no")
        self.assertEqual(last(*start, "delete")["moves"], "5")
        self.assertEqual(last(*start, "delete", "goto end")["moves"], "5,1,9")
        self.assertEqual(last(*start, "delete node=3")["moves"], "5,2")
        self.assertEqual(last(*start, "delete node=3", "goto node=4"), {"error": "out-of-range"})
        self.assertEqual(last(*start, "delete node=1"), {"error": "bad-argument"})

    def test_a_comment_comes_back_as_it_was_given(self):
        text = "五子 [2段] \\ 100%\nquit\n\x1b[2J".encode()
        lines = replies("move 5", "comment text=" + quote(text), "undo", "comment node=2")
        self.assertEqual(unquote_to_bytes(lines[3].removeprefix("info data ")), text)
        self.assertEqual(lines[4], f"ok bytes={len(text)}")
        self.assertEqual(last("comment text=a", "comment text=", "comment"), {"bytes": "0"})
        self.assertEqual(last("comment text=a%2"), {"error": "bad-argument"})

    def test_tree_always_lists_the_line_and_what_branches_from_it(self):
        lines = replies("new moves=5,1,9", "goto 1", "move 2", "tree most=0")[3:]
        self.assertEqual(lines, ["info node id=1 parent=0 move=none line=yes",
                                 "info node id=2 parent=1 move=5 side=x line=yes",
                                 "info node id=5 parent=2 move=2 side=o line=yes",
                                 "info node id=3 parent=2 move=1 side=o more=yes",
                                 "ok node=5"])


class Replacing(unittest.TestCase):
    def loses(self, new, old):
        def data(text):
            return [f"data {quote(text[i:i + 5000])}" for i in range(0, len(text), 5000)]

        return last(*data(new), "read", *data(old), "compare format=sgf")["loses"]

    def test_every_line_and_property_of_the_old_file_is_looked_for(self):
        new = "(;SZ[15]PB[a]PW[b];B[hh](;W[aa]C[c];B[cc])(;W[bb]))"
        for old, loses in (("(;PW[b]PB[a]SZ[15];B[hh](;W[bb])(;W[aa]))", "nothing"),
                           ("(;SZ[15];B[hh];W[dd])", "game"),
                           ("(;SZ[15];B[hh](;W[aa];B[cc])(;W[dd]))", "extras"),
                           ("(;SZ[15];B[hh])(;SZ[9])", "extras"),
                           ("(;SZ[15];B[hh];W[bb]C[c])", "extras")):
            with self.subTest(old):
                self.assertEqual(self.loses(new, old), loses)

    def test_a_node_of_many_properties_is_compared_in_one_pass(self):
        many = "".join(f"X[{i}]" for i in range(200000))
        self.assertEqual(self.loses(f"(;SZ[15]{many}C[a])", f"(;SZ[15]{many})"), "nothing")


class SetUpsAndEnds(unittest.TestCase):
    def test_any_counts_need_a_turn(self):
        self.assertEqual(last("new board=xx./x../..."), {"error": "bad-position"})
        shown = last("new board=xx./x../... turn=x")
        self.assertEqual((shown["turn"], shown["starter"]), ("x", "x"))
        self.assertEqual(last("new board=xxx/ooo/... turn=x"), {"error": "bad-position"})

    def test_under_renju_first_names_the_restricted_side(self):
        start = "new rule=renju board=ooo.oo./......./....... turn=o"
        self.assertEqual(last(start, "move 4")["result"], "o")
        self.assertEqual(last(start + " first=o", "move 4"), {"error": "forbidden"})

    def test_a_foul_loses_only_in_a_game_that_is_rebuilt(self):
        start = "new rule=renju board=xxx.xx./......./....... turn=x moves=4"
        self.assertEqual(last(start), {"error": "forbidden"})
        self.assertEqual(last(start + " result=o end=foul")["end"], "foul")
        self.assertEqual(last(start + " result=x end=foul"), {"error": "bad-argument"})

    def test_a_resignation_is_a_step_of_its_own(self):
        start = ("new moves=5,1", "resign")
        self.assertEqual((last(*start)["result"], last(*start)["end"]), ("o", "resignation"))
        self.assertEqual(last("move 5", "resign x")["result"], "o")
        self.assertEqual(last(*start, "move 2"), {"error": "game-over"})
        self.assertEqual(last(*start, "undo", "show"), last("new moves=5,1"))
        self.assertEqual(last(*start, "undo 3", "goto end")["end"], "resignation")
        self.assertEqual(last(*start, "undo", "move 2", "undo", "line")["next"], "5:2,4:end")


class Swap2(unittest.TestCase):
    START = "new size=15 opening=swap2 moves=h8,a1,i9"

    def test_each_choice_gives_the_next_move_to_the_right_seat(self):
        added = ("choose add", "move b5", "move c9")
        for requests, seat, task, swapped in (
            (("undo",), "x", "place", "no"), ((), "o", "choose", "no"),
            (("choose o",), "o", "play", "no"), (("choose x",), "x", "play", "yes"),
            (added[:2], "o", "place", "no"), (added, "x", "choose", "no"),
            ((*added, "choose x"), "o", "play", "no"), ((*added, "choose o"), "x", "play", "yes"),
            ((*added, "choose o", "move d4"), "o", "play", "yes"),
        ):
            with self.subTest(requests):
                state = last(self.START, *requests)
                self.assertEqual((state["seat"], state["task"], state["swapped"]),
                                 (seat, task, swapped))

    def test_what_is_out_of_turn_is_refused(self):
        for requests in (("move 2",), ("pass",), ("undo", "pass"), ("undo", "choose x"),
                         ("choose x", "choose o"),
                         ("choose add", "move 2", "move 3", "choose add"),
                         (self.START + ",2",), (self.START + " choices=x,o",)):
            with self.subTest(requests):
                self.assertEqual(last(self.START, *requests), {"error": "out-of-turn"})
        self.assertEqual(last("new opening=swap2"), {"error": "bad-argument"})

    def test_the_computer_takes_the_better_side(self):
        for moves, choice in (("h8,a1,i9", "x"), ("a1,h8,o15", "o")):
            start = f"new size=15 opening=swap2 moves={moves}"
            self.assertEqual(last(start, "ai nodes=5000")["choice"], choice)

    def test_the_computer_opens_evenly_and_sometimes_adds_two_marks(self):
        choices, leads = set(), []
        for seed in range(12):
            opening = (f"set seed={seed}", "new size=15 opening=swap2", *["ai nodes=20000"] * 3)
            *_, score, choice = replies(*opening, "evaluate nodes=3000", "ai nodes=3000")
            leads.append(abs(int(fields(score)["scores"])))
            choices.add(fields(choice)["choice"])
        self.assertLess(max(leads), 350)
        self.assertLess(sum(leads) / len(leads), 110)
        self.assertIn("add", choices)


class AnyWalk(unittest.TestCase):
    def test_each_node_keeps_its_position_and_show_rebuilds_it(self):
        starts = ("new", "new size=5 k=4 opening=swap2", "new size=5 k=4 first=o opening=swap2",
                  "new board=xx../x.../..../...o turn=x", "new size=6 rule=renju turn=o")
        generator = random.Random(1)
        with Engine() as engine, Engine() as other:
            for start in starts:
                engine.ask(start)
                seen = {}
                for _ in range(300):
                    request = generator.choice(
                        [f"move {generator.randint(1, 9)}"] * 6
                        + [f"choose {generator.choice(['x', 'o', 'add'])}"] * 2
                        + ["pass", "resign", "undo", "undo 2", "redo", "redo 2", "goto end",
                           f"goto {generator.randint(0, 6)}", "promote"])
                    before = engine.ask("show")
                    failed = "error" in engine.ask(request)
                    shown = engine.ask("show")
                    if failed:
                        self.assertEqual(shown, before, request)
                    self.assertEqual(other.ask(new_from(shown)), shown)
                    node = engine.ask("line")["node"]
                    self.assertEqual(seen.setdefault(node, shown), shown, request)
                self.assertGreater(len(seen), 20)
                for node, shown in seen.items():
                    self.assertEqual(engine.ask(f"goto node={node}"), shown)
