"""redo, goto and moves; variations and comments; passing, resigning and swap2."""

import re

from tests.process.repl_case import X_WINS, ReplCase, last_board, lines
from tests.process.harness import game_of

LOST = ("moves 2,5,8,1,4", "level best")  # the computer then wins at 9


def listed(output):
    return re.findall(r"\d+\. ([XO] \w+)", output)


class Stepping(ReplCase):
    def test_redo_brings_back_what_undo_took_until_another_move(self):
        self.assertEqual(last_board(self.play("5", "1", "undo", "undo", "redo", "redo")),
                         "O23/4X6/789")
        for between in ("2", "new"):
            output = self.play("5", "1", "undo", between, "redo")
            self.assertIn("There is no move to play again.", output)

    def test_a_refused_entry_keeps_the_later_moves(self):
        output = self.play("5", "1", "undo", "5", "moves 1,1", "load nothing", "goto 3", "goto x",
                           "size 99", "hint", "analyze", "review", "redo")
        self.assertIn("The game has no move 3; 'goto 2' shows its end.", output)
        self.assertEqual(last_board(output), "O23/4X6/789")

    def test_redo_brings_back_the_computers_answer_without_asking_it(self):
        output = self.play(*LOST, "undo", "undo", "redo")
        self.assertEqual(output.count("AI chooses"), 1)
        self.assertEqual(last_board(output), "OX3/4O6/7X9")

    def test_a_game_is_scored_once_however_often_its_end_is_seen(self):
        output = self.play(*LOST, "undo", "score", "redo", "score", "goto 2", "undo", "score",
                           "goto 6", "score", "goto 2", "1", "score")
        self.assertEqual(re.findall(r"Score: you 0, AI (\d)", output), list("01111"))

    def test_a_game_that_came_finished_is_never_scored(self):
        output = self.play("moves " + " ".join(X_WINS), "undo", "redo", "score")
        self.assertEqual(output.count("Player X wins!"), 2)
        self.assertIn("Score: X 0, O 0, draws 0", output)

    def test_the_computer_waits_after_goto(self):
        output = self.play(*LOST, "goto 1", "board", "moves")
        self.assertEqual((last_board(output), len(listed(output))), ("1X3/456/789", 6))
        self.assertIn("The computer is to move.", output)
        for entry in ("play computer", "9"):
            output = self.play(*LOST, "goto 1", entry)
            self.assertEqual(len(re.findall("[XO]", last_board(output))), 2)

    def test_saving_keeps_what_goto_stepped_over_and_what_undo_took(self):
        self.play("moves 5,1,9", "goto 1", "save looked", "goto 3", "undo", "save undone")
        self.assertIn("moves=5,1,9\n", (self.home / "looked").read_text())
        self.assertEqual(game_of((self.home / "undone").read_text()),
                         "size=3x3 k=3 first=x moves=5,1")
        self.assertEqual(last_board(self.play("load undone", "redo")), "O23/4X6/78X")

    def test_choosing_a_level_or_a_side_leaves_the_computer_waiting(self):
        for entry in ("level best", "side x", "hard"):
            output = self.play("5", "1", "9", "3", "goto 1", entry, "moves")
            self.assertNotIn("AI chooses", output)
            self.assertEqual(listed(output), ["X 5", "O 1", "X 9", "O 3"])

    def test_stepping_starts_from_a_board_that_was_set_up(self):
        self.play("save game")
        game = self.home / "game"
        game.write_text(game.read_text().replace("moves=", "board=x../.../... moves=5,9"))
        output = self.play("load game", "goto 0", "moves")
        self.assertEqual((last_board(output), listed(output)), ("X23/456/789", ["O 5", "X 9"]))

    def test_moves_are_listed_as_they_are_typed(self):
        for form in ("h8 i9 j10", "h8i9j10", "H8, I9,J10"):
            output = self.play(f"moves {form}", "moves", flags=("--size", "15", "--first", "o"))
            self.assertEqual(listed(output), ["O h8", "X i9", "O j10"])
        output = self.play("moves", "moves 4,0", "goto 1", "moves", flags=("--zero-based",))
        self.assertEqual((listed(output), last_board(output)), (["X 4", "O 0"], "012/3X5/678"))
        self.assertIn("No moves have been played yet.", output)

    def test_a_list_that_cannot_be_played_leaves_the_game(self):
        for moves, cause in (("1,1", "taken"), ("h8", "3x3"), ("1,4,2,5,3,6", "over")):
            output = self.play("5", f"moves {moves}", "board")
            self.assertRegex(output, f"Cannot play those moves: .*{cause}")
            self.assertEqual(last_board(output), "123/4X6/789")


class Variations(ReplCase):
    BRANCHED = ("5", "1", "9", "goto 1", "2", "3", "undo", "8")

    def test_playing_on_keeps_the_old_moves_as_variations(self):
        self.assertIn("  1. move 2: O 1\n  2. move 3: X 3\n",
                      self.play(*self.BRANCHED, "variations"))
        output = self.play(*self.BRANCHED, "variations 3", "variations 1", "redo")
        self.assertIn("There is no variation 3", output)
        self.assertEqual(last_board(output), "O23/4X6/78X")

    def test_promote_and_delete(self):
        self.play(*self.BRANCHED, "save played.sgf", "variations 1", "promote", "save promoted.sgf",
                  "goto 2", "delete", "save deleted.sgf")
        for name, nodes in (("played", "(;W[ba](;B[bc])(;B[ca]))(;W[aa];B[cc])"),
                            ("promoted", "(;W[aa];B[cc])(;W[ba](;B[bc])(;B[ca]))"),
                            ("deleted", ";W[ba](;B[bc])(;B[ca])")):
            self.assertIn(f";B[bb]{nodes})\n", (self.home / f"{name}.sgf").read_text())

    def test_comments_add_up_and_stay_text(self):
        self.env["LC_ALL"] = "C.UTF-8"
        self.play("5", "comment Zoë: 100% ]\\", "comment \033[2J" + "x" * 9000, "1", "save game")
        output = self.play("load game", "comment", "undo", "comment", "delete comment", "comment")
        self.assertIn("Comment: Zoë: 100% ]\\\n\\x1b[2J" + "x" * 9000 + "\n", output)
        self.assertEqual(output.count("There is no comment here."), 2)

    def test_a_comment_that_is_not_utf_8_is_refused(self):
        self.assertIn("must be UTF-8", self.run_repl(b"comment Zo\xeb\n").stdout)

    def test_a_new_engine_gets_the_whole_tree(self):
        script = lines("moves 5,1,9", "goto 1", "2", "comment why", "hint", "variations", "comment",
                       "variations 1", "redo")
        done = self.run_repl(script, "--seed", "1", *self.relayed_engine("hint", "die", 1))
        self.assertEqual(done.stderr.count("starting a new one"), 1)
        self.assertEqual(done.stdout, self.run_repl(script, "--seed", "1").stdout)

    def test_each_game_of_a_file_can_be_opened(self):
        (self.home / "two").write_text("(;SZ[3]KROW[3];B[aa])(;SZ[3]KROW[3];B[cc])")
        output = self.play("load two", "goto game 2", "goto game 3")
        self.assertEqual(last_board(output), "123/456/78X")
        self.assertIn("has only 2 games", output)


class OffTheBoard(ReplCase):
    def test_a_pass_is_a_move(self):
        self.assertEqual(listed(self.play("5", "pass", "1", "moves")), ["X 5", "O pass", "X 1"])

    def test_a_resignation_is_scored_and_can_be_taken_back(self):
        output = self.play("5", "resign", "score", "undo", "score", "side o", "resign", "score")
        self.assertIn("O has resigned.\nPlayer X wins!", output)
        self.assertEqual(re.findall("Score: (.*)", output),
                         ["X 1, O 0, draws 0", "X 0, O 0, draws 0", "you 0, AI 1, ties 0"])


class Swap2(ReplCase):
    OPENED = ("opening swap2", "h8", "a1", "i9")

    def test_two_people_with_each_choice(self):
        for entries, said, choices in (
            (["x"], "The second player will play X.", "x"),
            (["h7", "o"], "not one of the choices", "o"),
            (["add", "b2", "c3", "add", "o"], "The first player will play O.", "add,o"),
        ):
            self.assertIn(said, self.play(*self.OPENED, *entries, f"save {choices}.sgf"))
            self.play(f"load {choices}.sgf", f"save {choices}")
            self.assertRegex(game_of((self.home / choices).read_text()), f"choices={choices}$")

    def test_the_computer_takes_the_better_side_and_the_score_follows(self):
        output = self.play("side x", *self.OPENED, "resign", "score")
        self.assertIn("The computer will play X.", output)
        self.assertIn("You are O. The computer is X", output)
        self.assertIn("O has resigned.\nAI won!", output)

    def test_the_computer_opens(self):
        output = self.play("opening swap2", "side o", "x", "moves", flags=("--time", "0.05"))
        self.assertEqual(output.count("AI chooses"), 4)
        self.assertIn("You will play X.", output)

    def test_it_lasts_until_the_board_is_too_small_for_it(self):
        output = self.play("opening swap2", "new", "size 3", "5")
        self.assertEqual(output.count("The opening is swap2"), 2)
        self.assertIn("so the opening is now free", output)
