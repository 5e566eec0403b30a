"""Ctrl-C, Ctrl-D, Ctrl-Z and the signals that end the REPL."""

import resource
import shlex
import signal

from tests.process.repl_case import REFUSAL, last_board
from tests.process.harness import REPL, TIMEOUT
from tests.process.terminal import CTRL_C, CTRL_R, CTRL_Z, PROMPT, VI_MODE, TerminalCase, plain


PASTE = "\033[200~1"  # which never ends


class CtrlCInEmacsMode(TerminalCase):
    # Each state is a list of steps: keys, and what shows that they were taken, if anything does.
    STATES = (
        [("half", "half")], [(CTRL_R, "search")], [(CTRL_R + "z", "failed")], [("\033", "")],
        [(CTRL_R + "\udcc3", "search")], [("\x1d", "")], [(PASTE, "")],
        [(CTRL_R, "search"), (PASTE, "")],
    )
    SAVING_THE_PROMPT = ([("\0333", "(arg")], [("\033pab", "ab")], [("\033p", ":"), (PASTE, "")])

    def interrupt(self, terminal, steps):
        for keys, shown in steps:
            terminal.type(keys)
            terminal.expect(shown)
            self.wait_until(terminal.awaits_a_key)
        terminal.type(CTRL_C)
        output = terminal.expect("^C") + terminal.expect("\n") + terminal.expect(PROMPT)
        output += terminal.enter("score", "Score: ") + terminal.expect(PROMPT)
        self.assertNotIn(REFUSAL, output)
        self.assertLess(output.count("\a"), 3)

    def test_it_clears_the_line_wherever_readline_is(self):
        terminal = self.start(*self.watched_engine())
        for steps in self.STATES:
            with self.subTest(steps=steps):
                self.interrupt(terminal, steps)
        self.assertEqual(last_board(plain(terminal.enter("5"))), "123/4X6/789")
        self.leave(terminal)
        self.assertEqual(len(self.engine_pids()), 1)
        self.assert_no_engine_stays()

    def test_it_leaves_a_count_or_a_plain_search(self):
        # One run each, or the leak checker would find the prompt that readline saved before.
        for steps in self.SAVING_THE_PROMPT:
            with self.subTest(steps=steps):
                terminal = self.start()
                self.interrupt(terminal, steps)
                self.leave(terminal)

    def test_it_leaves_a_question_about_completions(self):
        self.env["LSAN_OPTIONS"] = "detect_leaks=0"  # readline loses the list
        for number in range(101):
            (self.home / f"game{number}").touch()
        terminal = self.start()
        self.interrupt(terminal, [("load game\t\t", "y or n")])
        self.leave(terminal)


class CtrlCInTheCLocale(CtrlCInEmacsMode):
    LOCALE = "C"


class CtrlCInViMode(CtrlCInEmacsMode):
    INPUTRC = VI_MODE
    ESCAPE = ("ab\033", "\b")
    STATES = (
        [("", "")], [("half", "half")], [ESCAPE], [ESCAPE, ("f", "")], [ESCAPE, ("r", "")],
        [(CTRL_R + "z", "failed")], [(PASTE, "")],
    )
    SAVING_THE_PROMPT = (
        [ESCAPE, ("3", "(arg")], [ESCAPE, ("d2", "(arg")], [ESCAPE, ("/", "/"), (PASTE, "")],
    )


class Interrupts(TerminalCase):
    def test_ctrl_c_makes_a_real_search_answer(self):
        terminal = self.start(*self.watched_engine(), "--size", "26")
        terminal.enter("analyze 3600", "Thinking")
        terminal.type(CTRL_C)
        self.assertRegex(plain(terminal.expect(PROMPT)),
                         r"best moves for X.*\n  1\. [a-z]\d+: \d+% for X")
        self.assertIn("(X)", plain(terminal.enter("a1")))
        self.leave(terminal)
        self.assertEqual(len(self.engine_pids()), 1)

    def test_ctrl_c_makes_the_computer_move_and_drops_the_rest_of_a_paste(self):
        terminal = self.start("--level", "best", "--first", "x",
                              *self.relayed_engine("ai", "think", 1))
        terminal.enter("\033[200~1\r9\r\033[201~", "Thinking")
        terminal.type(CTRL_C)
        terminal.expect("AI chooses: 5")
        terminal.expect(PROMPT)
        self.assertEqual(last_board(plain(terminal.enter("board"))), "X23/4O6/789")
        self.leave(terminal)


class Suspending(TerminalCase):
    def start_from_shell(self, *flags):
        self.env["PS1"] = "shell> "
        terminal = self.open(["sh", "-i"])
        terminal.expect("shell> ")
        self.shell_modes = terminal.modes()
        terminal.enter(shlex.join([str(REPL), *flags]))
        return terminal

    def suspend_and_resume(self, terminal):
        terminal.type(CTRL_Z)
        terminal.expect("shell> ")
        self.assertEqual(terminal.modes(), self.shell_modes)
        terminal.type("fg\r")

    def test_editing_goes_on_after_fg(self):
        terminal = self.start_from_shell()
        terminal.type("lev")
        terminal.expect("lev")
        self.suspend_and_resume(terminal)
        terminal.expect(PROMPT + "lev")
        self.assertIn("at level easy", terminal.enter("\te\t"))
        terminal.enter("quit", "shell> ")

    def test_a_search_goes_on_after_fg(self):
        terminal = self.start_from_shell("--size", "26", *self.watched_engine())
        terminal.enter("analyze 3600", "Thinking")
        self.suspend_and_resume(terminal)
        terminal.expect("Thinking")
        terminal.type(CTRL_C)
        terminal.expect(PROMPT)
        terminal.enter("quit", "shell> ")
        self.assertEqual(len(self.engine_pids()), 1)


class SuspendingInViMode(Suspending):
    INPUTRC = VI_MODE


class Endings(TerminalCase):
    def test_a_signal_leaves_a_sane_terminal_and_no_engine(self):
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        for number in (signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT):
            for keys, shown in (("half", "half"), ("analyze 3600\r", "Thinking")):
                with self.subTest(signal=number, keys=keys):
                    terminal = self.start("--size", "26", *self.watched_engine())
                    self.assertNotEqual(terminal.modes(), terminal.first_modes)
                    terminal.type(keys)
                    terminal.expect(shown)
                    terminal.process.send_signal(number)
                    self.assertEqual(terminal.process.wait(TIMEOUT), -number)
                    self.assertEqual(terminal.modes(), terminal.first_modes)
                    self.assert_no_engine_stays()

    def test_closing_the_window_leaves_no_engine(self):
        self.start(*self.watched_engine()).close()
        self.assert_no_engine_stays()

    def test_giving_up_on_the_engine_leaves_a_sane_terminal(self):
        terminal = self.start(*self.relayed_engine("move", "die", 9))
        terminal.enter("5", "giving up")
        self.assertEqual(terminal.process.wait(TIMEOUT), 1)
        self.assertEqual(terminal.modes(), terminal.first_modes)
