"""redo, goto and moves."""

import re

from tests.process.repl_case import X_WINS, ReplCase, last_board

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
            self.assertEqual(len(listed(self.play(*LOST, "goto 1", entry, "moves"))), 2)

    def test_saving_keeps_what_goto_stepped_over_but_not_what_undo_took(self):
        self.play("moves 5,1,9", "goto 1", "save looked", "goto 3", "undo", "save undone")
        self.assertIn("moves=5,1,9\n", (self.home / "looked").read_text())
        self.assertIn("moves=5,1\n", (self.home / "undone").read_text())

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
