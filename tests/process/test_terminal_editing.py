"""Tab, history, paste and resize."""

import os
from concurrent.futures import ThreadPoolExecutor

from tests.process.repl_case import REFUSAL, TWO_THREES, X_WINS, last_board
from tests.process.terminal import AGAIN, PROMPT, UP, VI_MODE, TerminalCase, plain


class Tab(TerminalCase):
    def offers(self, terminal, typed, prompt=PROMPT):
        terminal.type(typed + "\t\t")
        terminal.expect("\n")
        listed = plain(terminal.expect(prompt)).rpartition("\n")[0].split()
        terminal.type("\x15")  # Ctrl-U
        return set(listed)

    def test_commands_and_arguments(self):
        terminal = self.start()
        self.assertIn("at level best", terminal.enter("LE\tB\t"))
        self.assertIn("Two people", terminal.enter("pl\th\t"))
        self.assertIn("take back", terminal.enter("help u\t"))
        self.assertIn("for a moment", terminal.enter("ti\td\t"))
        self.assertEqual(self.offers(terminal, "level "),
                         {"random", "easy", "medium", "hard", "best", *"123456789"})
        self.leave(terminal)

    def test_free_cells_only(self):
        terminal = self.start("--zero-based", until="choice: ")
        terminal.enter("4", "choice: ")
        offers = self.offers(terminal, "", "choice: ")
        self.assertEqual({word for word in offers if word.isdigit()}, set("01235678"))
        self.assertIn("hint", offers)
        self.leave(terminal)

    def test_coordinates_on_a_compact_board(self):
        terminal = self.start("--size", "12")
        terminal.enter("c11")
        self.assertEqual(self.offers(terminal, "c1"), {"c1", "c10", "c12"})
        self.assertEqual(self.offers(terminal, "") & {"c1", "review"}, {"review"})
        self.leave(terminal)

    def test_rules_and_no_forbidden_cell(self):
        terminal = self.start()
        self.assertEqual(self.offers(terminal, "rule "), {"freestyle", "exact", "renju"})
        self.assertIn("The rule is renju", terminal.enter("ru\tr\t"))
        self.assertIn("\033[1;33m*", terminal.enter(TWO_THREES))
        self.assertEqual(self.offers(terminal, "h") & {"h7", "h8", "h9"}, {"h7"})
        self.leave(terminal)

    def test_answers(self):
        (self.home / "notes").touch()
        terminal = self.start()
        terminal.enter("save notes", AGAIN)
        self.assertEqual(self.offers(terminal, "", AGAIN), {"yes", "no"})
        terminal.enter("no")
        for move in X_WINS:
            terminal.enter(move, "? ")
        offers = self.offers(terminal, "", AGAIN)
        self.assertEqual(offers & {"yes", "no", "undo", "hint", "9"}, {"yes", "no", "undo"})
        self.leave(terminal)

    def test_file_names_only_after_save_and_load(self):
        (self.home / "old games").mkdir()
        self.play("5", "save old games/first try")
        terminal = self.start()
        self.assertIn("Loaded old games/first try.", terminal.enter("load old g\t\t"))
        self.assertIn(f"Loaded {self.home}/old games/first", terminal.enter("load ~/o\tf\t"))
        self.assertIn("Cannot load old:", terminal.enter("old\t\x01load "))
        self.leave(terminal)


class History(TerminalCase):
    def setUp(self):
        super().setUp()
        self.env["XDG_STATE_HOME"] = str(self.home / "state" / "deep")
        self.file = self.home / "state" / "deep" / "ttt" / "history"

    def test_it_outlives_even_a_kill(self):
        terminal = self.start()
        for entry in ("score", "score", "", " 5 "):
            terminal.enter(entry)
        terminal.process.kill()
        self.assertEqual(self.file.read_text(), "score\n5\n")
        self.assertEqual(self.file.stat().st_mode & 0o777, 0o600)
        terminal = self.start()
        self.assertEqual(last_board(plain(terminal.enter(UP))), "123/4X6/789")
        self.leave(terminal)

    def test_it_is_bounded(self):
        self.file.parent.mkdir(parents=True)
        self.file.write_text("".join(f"entry {number}\n" for number in range(3000)))
        terminal = self.start()
        terminal.enter("score")
        self.leave(terminal)
        kept = self.file.read_text().splitlines()
        self.assertEqual((len(kept), kept[-1]), (1000, "score"))

    def test_its_default_place(self):
        self.env["XDG_STATE_HOME"] = "relative"
        terminal = self.start()
        terminal.enter("score")
        self.leave(terminal)
        self.assertEqual((self.home / ".local/state/ttt/history").read_text(), "score\n")

    def test_an_unwritable_home_is_no_error(self):
        del self.env["XDG_STATE_HOME"]
        (self.home / "file").touch()
        self.env["HOME"] = str(self.home / "file")
        terminal = self.start()
        first = terminal.enter("score")
        self.assertEqual(terminal.enter(UP), first)
        self.leave(terminal)

    def test_what_is_no_regular_file_is_left_alone(self):
        self.file.parent.mkdir(parents=True)
        for path in (self.file, self.file.with_suffix(".lock")):
            for make, remove in ((os.mkfifo, os.unlink), (os.mkdir, os.rmdir)):
                with self.subTest(path=path.name, make=make):
                    path.unlink(missing_ok=True)
                    make(path)
                    terminal = self.start()
                    self.assertEqual(terminal.enter("score"), terminal.enter(UP))
                    self.leave(terminal)
                    remove(path)

    def test_a_fifo_that_comes_later_is_left_alone(self):
        terminal = self.start()
        self.file.unlink()
        os.mkfifo(self.file)
        self.assertIn("Score", terminal.enter("score"))
        self.leave(terminal)

    def test_games_that_share_a_full_history_lose_nothing(self):
        self.file.parent.mkdir(parents=True)
        self.file.write_text("".join(f"{number:500}\n" for number in range(1000)))
        entries = {self.start(): [f"score {game} {number}" for number in range(60)]
                   for game in range(3)}
        for terminal, own in entries.items():
            terminal.type("\r".join(own) + "\rquit\r")
        with ThreadPoolExecutor() as readers:
            list(readers.map(lambda terminal: terminal.expect("Goodbye!"), entries))
        kept = self.file.read_text().splitlines()
        self.assertEqual([entry for own in entries.values() for entry in own if entry not in kept],
                         [])

    def test_a_piped_game_leaves_none(self):
        self.play("5")
        self.assertEqual(os.listdir(self.home), [])


class PasteAndResize(TerminalCase):
    def test_a_pasted_block_is_one_entry_for_each_line(self):
        for keys in ("\033[200~1\r4\r2\r5\r3\r\033[201~\r", "1\r4\r2\r5\r3\r"):
            terminal = self.start()
            terminal.type(keys)
            output = plain(terminal.expect(AGAIN))
            self.assertIn(PROMPT + "5\n", output)
            self.assertIn("Player X wins!", output)
            self.assertNotIn(REFUSAL, output)
            self.assertNotIn("not a valid entry", terminal.enter("score", AGAIN))
            self.leave(terminal)

    def test_a_resize_keeps_the_half_typed_line(self):
        terminal = self.start()
        terminal.type("level ea")
        terminal.expect("level ea")
        terminal.resize(40)
        terminal.expect(PROMPT + "level ea")
        self.assertIn("at level easy", terminal.enter("sy"))
        self.leave(terminal)


class PasteAndResizeInViMode(PasteAndResize):
    INPUTRC = VI_MODE


class Inputrc(TerminalCase):
    INPUTRC = '$if ttt\n"\\C-o": "5\\n1\\n"\n$endif'

    def test_a_macro_may_hold_several_entries(self):
        terminal = self.start()
        terminal.type("\x0f")
        terminal.expect("O to move.")
        self.assertEqual(last_board(plain(terminal.expect("X to move."))), "O23/4X6/789")
        terminal.expect(PROMPT)
        self.leave(terminal)
