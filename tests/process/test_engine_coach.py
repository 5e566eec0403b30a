"""The coach's requests: its words, the review, puzzles, answers and the deck."""

import random
import re
import unittest
from urllib.parse import quote, unquote

from tests.process.harness import Engine, fields, replies

GOMOKU = "new size=15 moves="


def told(*requests):
    """The sentences of the last request, each with its drawing, and the fields of its reply."""
    *lines, reply = replies(*requests)
    texts = [line.removeprefix("info text ") for line in lines if line.startswith("info text ")]
    drawings = [fields("ok" + line.removeprefix("info draw")) for line in lines
                if line.startswith("info draw ")]
    return list(zip(texts, drawings, strict=True)), fields(reply)


def remarks(start, number):
    sentences, _ = told(start, "review words=on")
    return " ".join(text for text, _ in sentences if text.startswith(f"Move {number}: "))


def played(seed, start, levels):
    with Engine() as engine:
        engine.ask(f"set seed={seed}")
        engine.ask(start)
        ply = 0
        while engine.ask(f"ai level={levels[ply % 2]} nodes=500")["result"] == "none":
            ply += 1
        return f"{start} moves={engine.ask('show')['moves']}"


class Review(unittest.TestCase):
    def test_it_mentions_what_a_teacher_would(self):
        missed_fives = GOMOKU + "h8,a1,i8,a3,j8,a5,k8,a7,b2,a9,c9,a11,l8"
        for start, number, words in (
            ("new moves=1,4,2,5,3", 4, "line 1-2-3 unblocked"),
            ("new moves=1,2,4,9,5,3,7", 5, "7.*line 1-4-7"),
            (missed_fives, 9, "[gl]8.*five"), (missed_fives, 11, "[gl]8.*five"),
            (missed_fives, 6, "open three"), ("new moves=1,5,9", 2, "Well done"),
        ):
            with self.subTest(start=start, number=number):
                self.assertRegex(remarks(start, number), words)

    def test_threats_have_their_own_names(self):
        for moves, cell, name in (("h8,g8,i8,a1,j8,a3", "k8", "a four,"),
                                  ("h8,g8,i8,a1,j8,a3,k9,a5,k10,c1", "k8", "a four-three,"),
                                  ("h8,a1,i8,a3,j8,a5", "k8", "an open four,"),
                                  ("h8,a1,i8,a3", "j8", "an open three")):
            with self.subTest(name):
                sentences, _ = told(GOMOKU + moves, f"explain {cell} words=on")
                self.assertIn(name, sentences[0][0])

    def test_blocking_a_four_is_no_neglect_of_an_open_three(self):
        four_three = GOMOKU + "h8,g8,i8,a1,j8,a3,k9,a5,k10,c1,k8,l8"
        self.assertNotIn("unblocked", remarks(four_three, 12))

    def test_the_key_move_comes_first_and_is_the_learners(self):
        for side, key in (("x", 5), ("o", 2)):
            sentences, reply = told("new moves=5,2,8,1,9,3", f"review words=on side={side}")
            self.assertEqual(reply["key"], str(key))
            self.assertRegex(sentences[0][0], f"^Move {key}: You played")
            self.assertEqual(reply["chances"], "50,100,50,50,0,0")

    def test_a_side_that_starts_nearly_lost_still_has_a_key_move(self):
        # The second player's chances after h8 are about 5%, and vary with the nodes.
        game = GOMOKU + "h8,a1,i8,a3,j8,a5,k8,a7,l8"
        for nodes in 200000, 800000:
            self.assertEqual(told(game, f"review words=on nodes={nodes}")[1]["key"], "2")

    def test_each_remark_draws_on_its_own_position_and_gives_a_reason(self):
        starts = ["new moves=1,4,7,6,3,8", played(1, "new size=15", "24"),
                  played(2, "new size=15 rule=renju", "33"), played(3, "new size=6 k=4", "12")]
        for start in starts:
            sentences, reply = told(start, "review words=on nodes=60000")
            self.assertGreater(len(sentences), 2)
            for text, drawing in sentences:
                ply = int(drawing["ply"])
                self.assertTrue(text.startswith(f"Move {ply + 1}: "), text)
                cells = [c for c in drawing.get("steps", "").split(",") if c not in ("", "pass")]
                self.assertFalse(set(cells) & set(reply["moves"].split(",")[:ply]), text)
                self.assertNotRegex(text, r"(could then play|Better was) \w+\.")

    def test_grades_do_not_depend_on_the_seed_or_on_words(self):
        start = played(4, "new size=15", "35")
        grades = {fields(replies(f"set seed={seed}", start, f"review {words}")[-1])["grades"]
                  for seed, words in ((1, ""), (2, ""), (3, "words=on"))}
        self.assertEqual(len(grades), 1)

    def test_a_move_that_there_was_no_time_for_is_unknown(self):
        sentences, reply = told(GOMOKU + "h8,a1,i9,o1", "review nodes=1 words=on")
        self.assertEqual(reply["grades"], ",".join(["unknown"] * 4))
        self.assertEqual(sentences[-1][0], "There was no time to look at 4 of the moves.")


class Advice(unittest.TestCase):
    def test_who_is_ahead_is_always_told_from_xs_side(self):
        for moves in ("h8,a1", "h8,a1,o15,a15,h9"):
            for request in ("hint words=on nodes=300", "evaluate words=on nodes=300"):
                text = " ".join(text for text, _ in told(GOMOKU + moves, request)[0])
                self.assertGreater(int(re.search(r"X is .*ahead \((\d+)% for X\)", text)[1]), 50)

    def test_moves_are_explained_in_the_games_own_words(self):
        for start, cell, words in (
            (GOMOKU + "h8,a1,i8,a15", "j8", "open three"),
            (GOMOKU + "h8,g8,i8,a15,j8,o1", "k8", "a four"),
            (GOMOKU + "h8,g8,i8,a15,j8,o1,k9,o15,k10,a1", "k8", "four-three"),
            (GOMOKU + "h9,a1,h10,a15,i8,o1,j8,o15 rule=renju", "h8", "double three"),
            (GOMOKU + "h9,g7,h10,f6,i8,e5,j8,o1,c3 rule=renju", "d4", "h8.*foul"),
            (GOMOKU + "a1,a15,b1,c15,c1,e15,d1", "e1", "block X's four"),
            ("new moves=1,5,2", "3", "block X's line 1-2-3"),
        ):
            self.assertRegex(told(start, f"explain {cell} words=on")[0][0][0], words)

    def test_without_words_there_are_no_info_lines(self):
        lines = replies("new moves=5,2", "hint", "explain 1", "review", "evaluate", "goal")
        self.assertEqual([line.split()[0] for line in lines], ["ok"] * 6)


class Puzzles(unittest.TestCase):
    def test_the_seed_decides_which(self):
        made = [replies(f"set seed={seed}", "puzzle moves=3 size=15")[1] for seed in (1, 1, 2)]
        self.assertEqual(made[0], made[1])
        self.assertNotEqual(made[0], made[2])

    def test_a_board_without_one_says_so_and_the_game_stays(self):
        for request, code in (("puzzle moves=4", "no-puzzle"), ("puzzle", "bad-argument"),
                              ("puzzle moves=8 size=15", "bad-argument")):
            _, refusal, shown = map(fields, replies("move 5", request, "show"))
            self.assertEqual((refusal["error"], shown["moves"]), (code, "5"))

    def test_the_defence_lasts_to_the_last_move(self):
        with Engine() as engine:
            for rule in ("freestyle", "exact", "renju"):
                engine.ask("set seed=5")
                mover = engine.ask(f"puzzle moves=4 size=15 rule={rule}")["turn"]
                self.assertEqual(engine.ask("goal"), {"goal": "4"})
                for goal in range(4, 0, -1):
                    move = engine.ask(f"clue step=3 goal={goal}")["move"]
                    state = engine.ask(f"try {move} goal={goal}")
                    self.assertEqual(state.get("goal", "0"), str(goal - 1))
                self.assertEqual((state["verdict"], state["result"]), ("solved", mover))

    def test_every_move_that_is_as_good_is_accepted(self):
        dice = random.Random(1)
        with Engine() as engine:
            for _ in range(30):
                start = "new moves=" + ",".join(dice.sample("123456789", dice.randint(1, 4)))
                engine.ask(start)
                values = dict(re.findall(r"(\d):(\w+)", engine.ask("analyze")["values"]))
                best = max(values.values(), key=["loss", "draw", "win"].index)
                for cell, value in values.items():
                    engine.ask(start)
                    verdict = engine.ask(f"try {cell}")["verdict"]
                    if best != "loss":
                        self.assertEqual(verdict != "wrong", value == best, (start, cell))


class Deck(unittest.TestCase):
    def ask(self, *requests):
        *lines, reply = replies(*requests[:-1], "data " + quote(self.deck), requests[-1])
        if reply.startswith("ok"):
            self.deck = "".join(unquote(line[10:]) for line in lines if line[:9] == "info data")
        return fields(reply)

    def setUp(self):
        self.deck = ""

    def test_a_game_is_collected_once_and_its_key_move_comes_first(self):
        game = "new moves=5,2,8,1,9,3"
        self.assertEqual(self.ask(game, "collect side=x"), {"added": "2"})
        self.assertEqual(self.ask(game, "collect side=x"), {"added": "0"})
        self.ask(game, "collect side=x again=on")
        drawn = self.ask("practice")
        self.assertEqual((drawn["board"], drawn["due"]), ("oo./.x./.x.", "2"))

    def test_a_missed_position_comes_back_after_1_3_and_9_days(self):
        self.ask("new moves=5,2", "collect")
        self.assertEqual(self.ask("practice day=0 last=missed")["due"], "1")
        for day, back in ((0, 1), (1, 4), (4, 13)):
            self.assertEqual(self.ask(f"practice day={day} last=solved")["due"], "0")
            self.assertEqual(self.ask(f"practice day={back - 1}")["due"], "0")
            self.assertEqual(self.ask(f"practice day={back}")["due"], "1")
        self.ask("practice day=13 last=solved")
        self.assertNotIn("card", self.deck)

    def test_a_deck_is_read_as_editors_save_it_or_refused(self):
        self.ask("new moves=5,2", "collect")
        clean = self.deck
        for self.deck in (clean.replace("\n", "\r\n"), "\ufeff" + clean.upper() + "\n\n"):
            self.assertEqual(self.ask("practice")["board"], ".../.x./...")
        for self.deck in ("notes", clean + "junk\n", clean.replace("moves=b3", "moves=b2")):
            self.assertEqual(self.ask("practice"), {"error": "bad-record"})
