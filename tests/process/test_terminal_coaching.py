"""What a terminal teaches: hints, the review, practice, puzzles, and questions about slips."""

import re
import shlex

from tests.process.repl_case import last_board
from tests.process.harness import ENGINE
from tests.process.terminal import AGAIN, CTRL_C, PROMPT, TerminalCase, plain

POINTER = "Type 'review' to see what went wrong and try again from there."


class Coaching(TerminalCase):
    def test_lose_review_try_again_save_and_open(self):
        terminal = self.start()
        for entry in ("moves 2,5,8,1", "best"):
            terminal.enter(entry)
        self.assertIn(f"AI won!\n{POINTER}\nWould", self.say(terminal, "4", AGAIN))
        review = self.say(terminal, "review", "Try move 3 again (yes/no)? ")
        self.assertEqual(last_board(review.split("Move 3")[0]), "1X3/4O6/789")
        self.assertIn("Move 3: You played 8, which threw the game away.\n  O could", review)
        self.assertRegex(review, r"Better was \d, to ")
        self.assertEqual(last_board(self.say(terminal, "yes")), "1X3/4O6/789")
        self.assertIn("AI chooses: 3", terminal.enter("1"))
        self.assertIn("Score: you 0, AI 1", terminal.enter("score"))
        terminal.enter("save second try")
        self.leave(terminal)
        terminal = self.start("--load", "second try")
        self.assertIn("1. X 2      2. O 5      3. X 1      4. O 3\n", self.say(terminal, "moves"))
        self.leave(terminal)

    def test_only_a_loss_to_the_computer_points_to_the_review(self):
        terminal = self.start()
        for opponent in ("human", "computer"):
            terminal.enter("moves 1,4,2,5")
            terminal.enter(opponent)
            self.assertNotIn(POINTER, terminal.enter("3", AGAIN))
        self.leave(terminal)

    def test_the_offer_loses_no_entry_and_no_move(self):
        terminal = self.start()
        terminal.enter("moves 5,2,1")
        for answer in ("no", "", "score"):
            terminal.enter("review", "Try move 2 again (yes/no)? ")
            output = terminal.enter(answer)
            self.assertEqual("Score" in output, answer == "score")
            self.assertNotIn("not a valid", output)
            self.assertEqual(last_board(self.say(terminal, "board")), "XO3/4X6/789")
        terminal.enter("review", AGAIN)
        self.leave(terminal)

    def test_a_long_review_leads_with_a_few_remarks(self):
        terminal = self.start("--size", "15")
        terminal.enter("moves h8 a1 i8 a3 j8 a5 k8 a7 b2 a9 c9 a11 l8", AGAIN)
        few, many = (self.say(terminal, f"{entry}\rno", "Would")
                     for entry in ("review", "review all"))
        self.assertEqual(few.count("The board before move"), 3)
        self.assertIn("'review all' has remarks on", few)
        self.assertGreater(many.count("The board before move"), 3)
        self.leave(terminal)

    def test_ctrl_c_ends_a_review_and_says_so(self):
        terminal = self.start("--size", "26", *self.script_engine(
            f"sed -u 's/^review/review nodes=999999999999/' | {shlex.quote(str(ENGINE))}"))
        terminal.enter("moves m13")
        terminal.enter("review", "Thinking")
        terminal.type(CTRL_C)
        self.assertIn("The review was stopped", terminal.expect(PROMPT))
        self.leave(terminal)

    def test_a_hint_says_why(self):
        terminal = self.start()
        for moves, hint in (
            ("1,4,2,5", "3, to win with the line 1-2-3.\nX to move"),
            ("1,5,2", "3, to block X's line 1-2-3.*\nWith best play, the game is then a draw."),
            ("5,2,1,9", "[47], to make two threats at once, at [3-7] and [4-7].\n"
                        "That wins in 2 moves, whatever O does."),
            ("5,2,1", "9, to block X's line 1-5-9.\nX can still win in 2 moves, whatever O does."),
            ("1,5,9", r"[2468], to threaten to win at \d.\nWith best play"),
        ):
            with self.subTest(moves=moves):
                terminal.enter(f"moves {moves}")
                self.assertRegex(self.say(terminal, "hint"), f"Hint: {hint}")
        self.leave(terminal)

    def test_analyze_ranks_the_moves_where_little_is_proved(self):
        terminal = self.start("--size", "15")
        output = self.say(terminal, "analyze 1")
        self.assertNotIn(" ? ", output)
        listed = re.findall(r"^  (\d)\. ([a-o])(\d+): \d+% for X", output, re.MULTILINE)
        self.assertEqual(len(listed), 3)
        for rank, column, row in listed:
            drawn = re.search(rf"^ ?{row}  (.{{29}})  {row}$", output, re.MULTILINE)[1].split()
            self.assertEqual(drawn[ord(column) - ord("a")], rank)
        self.leave(terminal)

    def test_a_run_of_losses_or_wins_suggests_another_level_once(self):
        terminal = self.start()
        for level, game, advice in (("medium", ("moves 1,4,2,5", "resign"), "'level easy'"),
                                    ("3", ("moves 1,4,2,5", "3"), "'level 4'")):
            said = []
            for _ in range(4):
                terminal.enter(game[0])
                terminal.enter(f"level {level}")
                said.append(advice in terminal.enter(game[1], AGAIN))
            self.assertEqual(said, [False, False, True, False])
        self.leave(terminal)

    def test_analyze_keeps_to_the_board_where_all_is_proved(self):
        terminal = self.start()
        output = self.say(terminal, "analyze")
        self.assertEqual(output.count("draw"), 9)
        self.assertNotIn("best moves", output)
        self.leave(terminal)

    def test_help_starts_with_the_goal_and_fits_a_screen(self):
        terminal = self.start("--size", "9")
        for rule, goal in (("freestyle", ": across"), ("renju", "; 'rule' says")):
            terminal.enter(rule)
            screen = self.say(terminal, "?").splitlines()
            self.assertIn(f"get 5 of your marks in a row{goal}", screen[0])
            self.assertLess(len(screen), 24)  # with the line that was typed
        self.leave(terminal)


class Exercises(TerminalCase):
    ANSWER = "Your answer? "

    def lose(self):
        terminal = self.start()
        for entry in ("moves 2,5,8,1", "best"):
            terminal.enter(entry)
        terminal.enter("4", AGAIN)
        return terminal

    def test_a_mistake_is_practised_until_it_is_right(self):
        terminal = self.lose()
        output = self.say(terminal, "practice", self.ANSWER)
        self.assertEqual(last_board(output), "1X3/4O6/789")
        self.assertIn("Find a better move.", output)
        self.assertRegex(self.say(terminal, "8", self.ANSWER), "Not 8.*\nO could then play")
        self.assertIn("Type a free cell", terminal.enter("5", self.ANSWER))
        hints = [self.say(terminal, "hint", self.ANSWER) for _ in range(3)]
        self.assertEqual([hint.startswith("Play ") for hint in hints], [False, False, True])
        output = self.say(terminal, "9", AGAIN)
        self.assertIn("Right: 9", output)
        self.assertIn("that position will come back", output)
        self.assertEqual(last_board(output), "OX3/XO6/7XO")
        self.leave(terminal)

        terminal = self.start()
        self.assertEqual(last_board(self.say(terminal, "practice", self.ANSWER)), "1X3/4O6/789")
        self.assertIn("That is all for now.", terminal.enter("1"))
        self.assertIn("nothing to practise", terminal.enter("practice"))
        self.leave(terminal)

    def test_stored_games_come_after_this_one(self):
        self.leave(self.lose())
        terminal = self.start()
        terminal.enter("moves 5,2")
        self.assertEqual(last_board(self.say(terminal, "practice", self.ANSWER)), "123/4X6/789")
        self.assertEqual(last_board(self.say(terminal, "1", self.ANSWER)), "1X3/4O6/789")
        self.assertEqual(last_board(self.say(terminal, "done")), "1O3/4X6/789")
        self.leave(terminal)

    def test_a_puzzle_is_solved_against_the_best_defence_and_the_game_waits(self):
        terminal = self.start("--size", "15", "--seed", "1")
        for entry in ("h8", "i9", "undo"):
            terminal.enter(entry)
        self.assertIn("win in 3 moves", terminal.enter("puzzle 3", self.ANSWER))
        self.assertIn("Not a1", terminal.enter("a1", self.ANSWER))
        for until in (self.ANSWER, self.ANSWER, PROMPT):
            clue = [self.say(terminal, "hint", self.ANSWER) for _ in range(3)][-1]
            output = self.say(terminal, re.match(r"Play (\w+)", clue)[1], until)
        self.assertIn("Solved", output)
        self.assertIn("1. X h8     2. O i9\n", self.say(terminal, "moves"))
        self.leave(terminal)

    def test_a_loaded_set_up_is_a_puzzle_and_a_command_ends_it(self):
        (self.home / "p.sgf").write_text("(;SZ[6]KROW[4]AB[cc][dc]AW[aa][ff][fa]PL[B];B[bc])")
        terminal = self.start("--load", "p.sgf")
        self.assertIn("X to play, and win in 2 moves.", terminal.enter("puzzle", self.ANSWER))
        self.assertIn("Right", terminal.enter("17", self.ANSWER))
        self.assertIn("1. X 14\n", self.say(terminal, "moves"))
        self.leave(terminal)


class Slips(TerminalCase):
    def test_a_bare_number_on_a_lettered_board_is_asked_about(self):
        terminal = self.start("--size", "15")
        for answer in ("no", "h8", "yes"):
            terminal.enter("8", "Cell 8 is h15. Play there (yes/no)? ")
            terminal.enter(answer)
        self.assertIn("The cells are a1 to o15.", terminal.enter("226"))
        self.assertIn("1. X h8     2. O h15\n", plain(terminal.enter("moves")))
        self.leave(terminal)

    def test_q_is_asked_about_where_it_is_a_column(self):
        terminal = self.start("--size", "17")
        terminal.enter("q", AGAIN)
        self.assertIn("O to move.", terminal.enter("q9"))
        terminal.enter("q", AGAIN)
        terminal.enter("y", "Goodbye!")
        self.start("--size", "16").enter("q", "Goodbye!")
