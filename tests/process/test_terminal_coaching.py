"""What a terminal teaches: hints with reasons, the review, and questions about likely slips."""

from tests.process.repl_case import TWO_THREES, last_board
from tests.process.terminal import AGAIN, CTRL_C, PROMPT, TerminalCase, plain

POINTER = "Type 'review' to see what went wrong and try again from there."


class Coaching(TerminalCase):
    def say(self, terminal, entry, until=PROMPT):
        return plain(terminal.enter(entry, until))

    def test_lose_review_try_again_save_and_open(self):
        terminal = self.start()
        for entry in ("moves 2,5,8,1", "best"):
            terminal.enter(entry)
        self.assertIn(f"AI won!\n{POINTER}\nWould", self.say(terminal, "4", AGAIN))
        review = self.say(terminal, "review", "Try move 3 again (yes/no)? ")
        self.assertEqual(last_board(review), "1X3/4O6/7X9")
        self.assertIn("Move 3: You played 8, which threw the game away.\n  The computer could",
                      review)
        self.assertRegex(review, r"Better was \d, to keep the draw\.")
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

    def test_ctrl_c_ends_a_review_and_says_so(self):
        terminal = self.start(*self.relayed_engine("review", "think", 1))
        terminal.enter("moves 5,1")
        terminal.enter("review", "Thinking")
        terminal.type(CTRL_C)
        self.assertIn("The review was stopped", terminal.expect(PROMPT))
        self.leave(terminal)

    def test_a_hint_says_why(self):
        terminal = self.start()
        for moves, hint in (
            ("1,4,2,5", "3, to win the game.\nX to move"),
            ("1,5,2", "3, to block X's line.\nWith best play, the game is a draw."),
            ("5,2,1,9", "[47], to make two threats at once, at [3-7] and [4-7].\n"
                        "X can win in 2 moves, whatever O does."),
            ("5,2,1", "9, to block X's line.\nX can win in 2 moves, whatever O does."),
            ("1,5,9", r"[2468], to threaten to win at \d.\nWith best play"),
        ):
            with self.subTest(moves=moves):
                terminal.enter(f"moves {moves}")
                self.assertRegex(self.say(terminal, "hint"), f"Hint: {hint}")
        self.leave(terminal)

    def test_a_hint_says_when_the_block_would_be_a_foul(self):
        rating = "ok moves=169 values=win plies=3 scores=1000 lines=169,1,113"
        terminal = self.start("--rule", "renju", *self.relayed_engine("evaluate", rating, 1))
        terminal.enter(f"{TWO_THREES} c3")
        self.assertIn("Hint: d4, to threaten to win at h8, where X may not play.",
                      self.say(terminal, "hint"))
        self.leave(terminal)

    def test_a_block_that_wins_is_two_threats_unless_a_foul_may_do_it(self):
        rating = "ok moves=215 values=win plies=3 scores=1000 lines=215,2,4"
        terminal = self.start("--size", "15", *self.relayed_engine("evaluate", rating, 2))
        for rule, words in (("exact", "make two threats at once while"), ("renju", "win in 2")):
            terminal.enter(rule)
            terminal.enter("moves a1 a15 b1 c15 c1 e15 d1")
            self.assertIn(f"Hint: e1, to {words}", self.say(terminal, "hint"))
        self.leave(terminal)

    def test_who_is_ahead_follows_the_score(self):
        for score, words in ((99, "The game is about even."), (100, "X is a little ahead."),
                             (-400, "O is ahead."), (750, "X is far ahead.")):
            rating = f"ok moves=5 values=unknown plies=0 scores={score} lines=5,1"
            terminal = self.start(*self.relayed_engine("evaluate", rating, 1))
            self.assertIn(f"Hint: 5.\n{words}\n", self.say(terminal, "hint"))
            self.leave(terminal)

    def test_analyze_ranks_the_moves_where_little_is_proved(self):
        rating = ("ok moves=113,1,2 values=unknown,loss,loss plies=0,0,4 scores=240,-1000,-1000"
                  " lines=113,99,98/1/2,3")
        terminal = self.start("--size", "15", *self.relayed_engine("evaluate", rating, 1))
        output = self.say(terminal, "analyze 1")
        self.assertNotIn(" ? ", output)
        self.assertIn(" 8  . . . . . . . 1 . . . . . . .  8\n", output)
        self.assertIn("X is a little ahead.\n", output)
        self.assertIn("  1. h8   62%        h8 i9 h9\n  2. a15  loss       a15\n"
                      "  3. b15  loss in 2  b15 c15\n", output)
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
