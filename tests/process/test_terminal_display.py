"""What only a terminal shows: colour, brackets, the score and progress."""

from tests.process.repl_case import X_WINS
from tests.process.terminal import AGAIN, CTRL_C, PROMPT, TerminalCase, plain

COLOUR = r"\033\[[\d;]*m"


class Display(TerminalCase):
    def win(self, terminal, moves=X_WINS):
        output = "".join(terminal.enter(move) for move in moves[:-1])
        return output + terminal.enter(moves[-1], AGAIN)

    def test_the_sides_have_colours_of_their_own(self):
        self.env["NO_COLOR"] = ""
        terminal = self.start()
        output = self.win(terminal)
        for mark in ("\033[1;31mX\033[0m", "\033[1;36mO\033[0m", "\033[1;7;31mX\033[0m"):
            self.assertIn(mark, output)
        self.leave(terminal)

    def test_last_move_and_line_show_without_colour(self):
        for setting in ({"NO_COLOR": "1"}, {"NO_COLOR": "", "TERM": "dumb"}):
            self.env.update(setting)
            terminal = self.start()
            output = self.win(terminal)
            self.assertNotRegex(output, "\033" if "TERM" in setting else COLOUR)
            self.assertIn("  X  |  X  |  3\n-----+-----+-----\n  O  | (O) |  6\n", plain(output))
            self.assertIn(" [X] | [X] | [X]\n-----+-----+-----\n  O  |  O  |  6\n", plain(output))
            self.assertIn("(X) is the last move", terminal.enter("help", AGAIN))
            self.leave(terminal)

    def test_last_move_and_line_on_a_compact_board(self):
        terminal = self.start("--size", "14x3")
        output = plain(self.win(terminal, ("a3", "m1", "b3", "n1", "c3")))
        self.assertIn(" 1  . . . . . . . . . . . . O(O) 1\n", output)
        self.assertIn(" 3 [X X X]. . . . . . . . . . .  3\n", output)
        self.leave(terminal)

    def test_the_score_is_shown_from_the_second_game_on(self):
        terminal = self.start()
        self.assertNotIn("Score", self.win(terminal))
        self.assertIn("Score: X 1, O 0, draws 0", terminal.enter("y"))
        self.assertIn("wins!\r\nScore: X 1, O 1, draws 0", self.win(terminal, ("9", *X_WINS)))
        self.leave(terminal)

    def test_a_long_search_shows_progress_on_one_line_and_erases_it(self):
        terminal = self.start(*self.relayed_engine("hint", "think", 1))
        terminal.type("hint\r")
        terminal.expect("\n")
        output = terminal.expect("4321 positions") + terminal.expect("4321 positions")
        self.assertNotRegex(output, r"Thinking: 0\.[0-4]")
        terminal.type(CTRL_C)
        output += terminal.expect("Hint: ")
        self.assertNotIn("\n", output)
        self.assertRegex(output, r"\r {50,}\r[\r ]*Hint: \Z")
        self.assertIn("info=on", " ".join(self.requests()))
        terminal.expect(PROMPT)
        self.leave(terminal)
